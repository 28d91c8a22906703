"""The Java classes that we use, looked up at import: only the main thread's class loader finds the app's own."""

from typing import Any, TypeVar

from jnius import autoclass

Build = autoclass("android.os.Build")
Camera = autoclass("android.hardware.Camera")
CameraInfo = autoclass("android.hardware.Camera$CameraInfo")
Intent = autoclass("android.content.Intent")
Locale = autoclass("java.util.Locale")
PythonActivity = autoclass("org.kivy.android.PythonActivity")
Rect = autoclass("android.graphics.Rect")
String = autoclass("java.lang.String")
SurfaceTexture = autoclass("android.graphics.SurfaceTexture")
TextToSpeech = autoclass("android.speech.tts.TextToSpeech")
Version = autoclass("android.os.Build$VERSION")

Listener = TypeVar("Listener")
_listeners: list[object] = []


def activity() -> Any:
    return PythonActivity.mActivity


def string(text: str) -> Any:
    """For a Python string pyjnius picks the char[] overload of a method, and String's own would garble an emoji."""
    return String(text.encode(errors="replace"), "UTF-8")


def kept_for_good(listener: Listener) -> Listener:
    """If Java called a listener that Python had freed, the process would die."""
    _listeners.append(listener)
    return listener
