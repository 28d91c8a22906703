"""Stand-ins for pyjnius and python-for-android's modules: enough of a device to follow the life cycle."""

import os
import sys
from types import ModuleType, SimpleNamespace
from unittest.mock import MagicMock

import cv2
import numpy as np


def nv21(picture):
    height, width = picture.shape[:2]
    planes = cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).ravel()
    luma, u, v = np.split(planes, [width * height, width * height * 5 // 4])
    return luma.tobytes() + np.column_stack([v, u]).tobytes()


class JavaError(Exception):
    pass


class Device:
    """Its sensor is mounted a quarter turn round, as in most phones."""

    def __init__(self, picture):
        self.frame = nv21(cv2.rotate(picture, cv2.ROTATE_90_COUNTERCLOCKWISE))
        self.size = picture.shape[:2]
        self.granted, self.busy, self.held, self.asked = False, False, 0, []
        self.activity = MagicMock()
        self.activity.getWindowManager().getDefaultDisplay().getRotation.return_value = 0
        self.activity.getContentResolver().openFileDescriptor = self._open_document
        self.on_result = None

    @staticmethod
    def _open_document(uri, mode):
        return SimpleNamespace(detachFd=lambda: os.open(uri, os.O_RDONLY if mode == "r" else os.O_WRONLY | os.O_CREAT))

    def choose(self, path):
        """The user picks this document in the system's chooser."""
        self.on_result(
            self.activity.startActivityForResult.call_args.args[1], -1, SimpleNamespace(getData=lambda: path)
        )

    def _open_camera(self, _index):
        if self.busy or self.held or not self.granted:
            raise JavaError
        self.held += 1
        camera, sizes = MagicMock(), [SimpleNamespace(width=w, height=h) for w, h in ((320, 240), self.size)]
        camera.getParameters().getSupportedPreviewSizes().toArray.return_value = sizes
        camera.setOneShotPreviewCallback = lambda receiver: receiver.onPreviewFrame(self.frame, camera)
        camera.release = lambda: setattr(self, "held", self.held - 1)
        return camera

    def install(self, monkeypatch):
        classes = {
            "android.hardware.Camera": SimpleNamespace(
                open=self._open_camera, getCameraInfo=MagicMock(), getNumberOfCameras=lambda: 1
            ),
            "android.hardware.Camera$CameraInfo": lambda: SimpleNamespace(orientation=90, facing=0),
            "org.kivy.android.PythonActivity": SimpleNamespace(mActivity=self.activity),
            "java.util.Locale": SimpleNamespace(getDefault=lambda: SimpleNamespace(getLanguage=lambda: "pt")),
        }
        permissions = SimpleNamespace(
            Permission=SimpleNamespace(CAMERA="camera"),
            check_permission=lambda name: self.granted,
            request_permissions=lambda names, answer: self.asked.append((names, answer)),
        )
        activity = SimpleNamespace(bind=lambda on_activity_result: setattr(self, "on_result", on_activity_result))
        contents = {
            "jnius": {
                "JavaException": JavaError,
                "PythonJavaClass": object,
                "autoclass": lambda name: classes.get(name, MagicMock()),
                "java_method": lambda signature: lambda method: method,
            },
            "android": {"activity": activity, "permissions": permissions},
            "android.runnable": {"run_on_ui_thread": lambda function: function},
        }
        for name, members in contents.items():
            monkeypatch.setitem(sys.modules, name, ModuleType(name))
            vars(sys.modules[name]).update(members)
        sys.modules.pop("companion.desk.android", None)
