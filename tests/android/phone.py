"""Real pyjnius and python-for-android's real `android` package, on the JDK, over the stand-ins in java/.

A process has one Java machine for good, and a fault in it kills the process, so this runs only in a child.
"""

import os
import sys
from importlib import metadata
from types import ModuleType

import cv2
import numpy as np

CLASSES = "OKTO_STAND_INS"  # the variable that names the folder of compiled stand-ins


def boot():
    import jnius_config

    jnius_config.add_options("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData")  # to start quickly
    jnius_config.add_options(f"-XX:ErrorFile={os.environ[CLASSES]}/crash.log")
    jnius_config.set_classpath(os.environ[CLASSES])
    # Given this, pyjnius detaches each thread from Java as it ends, which it must. Kivy must not see it.
    os.environ["ANDROID_ARGUMENT"] = ""
    import jnius

    del os.environ["ANDROID_ARGUMENT"]
    package = ModuleType("android")  # its own __init__ only imports a compiled part that we do not use
    recipe = metadata.distribution("python-for-android").locate_file("pythonforandroid/recipes/android/src/android")
    package.__path__ = [str(recipe)]
    config = ModuleType("android.config")  # written by the build
    config.ACTIVITY_CLASS_NAME = "org.kivy.android.PythonActivity"
    config.ACTIVITY_CLASS_NAMESPACE = "org/kivy/android/PythonActivity"
    sys.modules.update({"android": package, "android.config": config})
    return jnius.autoclass("standin.Phone")


def nv21(picture):
    height, width = picture.shape[:2]
    planes = cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).ravel()
    luma, u, v = np.split(planes, [width * height, width * height * 5 // 4])
    return luma.tobytes() + np.column_stack([v, u]).tobytes()


def aim(phone, picture):
    """The back camera's sensor is mounted a quarter turn round, as in most phones."""
    sensed = cv2.rotate(picture, cv2.ROTATE_90_COUNTERCLOCKWISE)
    phone.setFrame(bytearray(nv21(sensed)), sensed.shape[1], sensed.shape[0])
