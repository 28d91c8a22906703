"""Android's cameras. Kivy's own class does not turn its frames and fails on resume, so this goes to the system."""

import queue
import threading
import time
from contextlib import suppress
from functools import cache
from typing import Any

import cv2
import numpy as np
from jnius import JavaException, PythonJavaClass, java_method

from companion.language import _
from companion.platform.android import java
from companion.platform.device import CAMERA_SIZE, Camera, Frames
from models.arrays import Array
from okto import OktoError

NV21 = 17
FRAME_TIMEOUT = 4.0  # seconds
FRAME_PAUSE = 0.06  # seconds between frames, to spare the battery
FOCUS_MODES = ("continuous-video", "continuous-picture")  # the first hunts less
TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}

_focus_is_held = threading.Event()


def hold_focus(held: bool) -> None:
    """The thread that reads the camera acts on it before its next frame."""
    if held:
        _focus_is_held.set()
    else:
        _focus_is_held.clear()


def listed() -> list[Camera]:
    cameras: list[Camera] = []
    for number in range(java.Camera.getNumberOfCameras()):
        name = _("Front camera") if _faces_front(_info(number)) else _("Back camera")
        alike = sum(camera.name.startswith(name) for camera in cameras)
        cameras.append(Camera(number, f"{name} {alike + 1}" if alike else name))
    return cameras


def frames(number: int) -> Frames:
    try:
        info, camera = _info(number), java.Camera.open(number)
    except JavaException:
        raise OktoError("camera {index} is missing, or another program is using it", index=number) from None
    surface = java.SurfaceTexture(10)  # no frames come without a surface
    try:
        size, is_held = _configure(camera), False
        camera.setPreviewTexture(surface)
        camera.startPreview()
        while True:
            if is_held != _focus_is_held.is_set():
                is_held = not is_held
                _lock_focus(camera, is_held)
            data = _receiver(number).next_frame(camera)
            display = java.activity().getWindowManager().getDefaultDisplay().getRotation()
            degrees = upright_degrees(info.orientation, display, _faces_front(info))
            yield decode_nv21(data, size, degrees), time.monotonic()
            time.sleep(FRAME_PAUSE)
    except (JavaException, queue.Empty):
        raise OktoError("the camera has stopped") from None
    finally:
        camera.release()
        surface.release()


def decode_nv21(data: bytes, size: tuple[int, int], degrees: int) -> Array:
    """A preview frame as BGR, turned clockwise by so many degrees."""
    width, height = size
    if len(data) < width * height * 3 // 2:
        raise OktoError("the camera has stopped")
    planes = np.frombuffer(data, np.uint8, width * height * 3 // 2).reshape(-1, width)
    frame = cv2.cvtColor(planes, cv2.COLOR_YUV2BGR_NV21)
    return cv2.rotate(frame, TURNS[degrees]) if degrees else frame


def upright_degrees(sensor: int, display_quarters: int, front: bool) -> int:
    """Frames are never mirrored, not even the front camera's."""
    return (sensor + display_quarters * (90 if front else -90)) % 360


class _Receiver(PythonJavaClass):
    __javainterfaces__ = ("android/hardware/Camera$PreviewCallback",)

    def __init__(self) -> None:
        super().__init__()
        self._frames: queue.Queue[bytes] = queue.Queue()

    def next_frame(self, camera: Any) -> bytes:
        """One at a time, so that none is copied out of Java only to be dropped."""
        self._frames = queue.Queue()  # without any frame that came after an earlier time-out
        camera.setOneShotPreviewCallback(self)
        return self._frames.get(timeout=FRAME_TIMEOUT)

    @java_method("([BLandroid/hardware/Camera;)V")
    def onPreviewFrame(self, data: Any, _camera: Any) -> None:
        self._frames.put(b"" if data is None else data.tostring())


@cache
def _receiver(_number: int) -> _Receiver:
    """One for each camera, and kept for good: a frame can still arrive after its camera has been let go."""
    return _Receiver()


def _info(number: int) -> Any:
    info = java.CameraInfo()
    java.Camera.getCameraInfo(number, info)
    return info


def _faces_front(info: Any) -> bool:
    return bool(info.facing == java.CameraInfo.CAMERA_FACING_FRONT)


def _lock_focus(camera: Any, locked: bool) -> None:
    """In a continuous mode, `autoFocus` stops the lens where it is. A camera that refuses still gives pictures."""
    with suppress(JavaException):
        if camera.getParameters().getFocusMode() not in FOCUS_MODES:
            return
        if locked:
            camera.autoFocus(None)
        else:
            camera.cancelAutoFocus()


def _configure(camera: Any) -> tuple[int, int]:
    settings = camera.getParameters()
    sizes = [(size.width, size.height) for size in settings.getSupportedPreviewSizes().toArray()]
    size = min(sizes, key=lambda each: abs(each[0] * each[1] - CAMERA_SIZE[0] * CAMERA_SIZE[1]))
    settings.setPreviewSize(*size)
    settings.setPreviewFormat(NV21)
    if mode := next(filter(settings.getSupportedFocusModes().contains, FOCUS_MODES), None):
        settings.setFocusMode(mode)
    camera.setParameters(settings)
    return size
