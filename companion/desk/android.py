"""Android's camera, gallery and documents, through pyjnius.

Kivy's own camera does not rotate its frames and fails on resume, so this uses android.hardware.Camera directly.
"""

import mimetypes
import queue
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from android import activity, permissions
from android.runnable import run_on_ui_thread
from jnius import JavaException, PythonJavaClass, autoclass, java_method

from companion.desk.devices import Desktop
from companion.desk.feed import Frames, Post
from companion.language import language_for
from companion.storage import make_folder, write_atomically
from models.arrays import Array
from okto import OktoError
from vision.video import CAMERA_SIZE

NV21 = 17
FRONT_FACING = 1
RESULT_OK = -1
KEEP_SCREEN_ON = 128
FRAME_TIMEOUT = 4.0  # seconds
FRAME_SECONDS = 0.06
TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}

# Looked up at import, on the main thread: other threads have a class loader that cannot find the app's classes.
PythonActivity = autoclass("org.kivy.android.PythonActivity")
Camera, CameraInfo = autoclass("android.hardware.Camera"), autoclass("android.hardware.Camera$CameraInfo")
SurfaceTexture, Intent = autoclass("android.graphics.SurfaceTexture"), autoclass("android.content.Intent")


def decode_nv21(data: bytes, size: tuple[int, int], degrees: int) -> Array:
    """A preview frame as BGR, turned clockwise by so many degrees."""
    width, height = size
    if len(data) < width * height * 3 // 2:
        raise OktoError("the camera has stopped")
    planes = np.frombuffer(data, np.uint8, width * height * 3 // 2).reshape(-1, width)
    frame = cv2.cvtColor(planes, cv2.COLOR_YUV2BGR_NV21)
    return cv2.rotate(frame, TURNS[degrees]) if degrees else frame


def upright_degrees(sensor: int, display_quarters: int, front: bool) -> int:
    """Frames are never mirrored, not even the front camera's: a mirrored numeral cannot be read."""
    return (sensor + display_quarters * (90 if front else -90)) % 360


class _Receiver(PythonJavaClass):
    __javainterfaces__ = ("android/hardware/Camera$PreviewCallback",)

    def __init__(self) -> None:
        super().__init__()
        self.frames: queue.Queue[bytes] = queue.Queue()

    @java_method("([BLandroid/hardware/Camera;)V")
    def onPreviewFrame(self, data: Any, _camera: Any) -> None:
        self.frames.put(data.tostring() if hasattr(data, "tostring") else bytes(data or b""))


class AndroidCamera:
    """The camera is held only while it is being iterated, so stopping the feed on pause releases it."""

    def __init__(self, index: int) -> None:
        self._index, self._receiver = index, _Receiver()

    def _configure(self, camera: Any) -> tuple[int, int]:
        settings = camera.getParameters()
        sizes = [(size.width, size.height) for size in settings.getSupportedPreviewSizes().toArray()]
        size = min(sizes, key=lambda each: abs(each[0] * each[1] - CAMERA_SIZE[0] * CAMERA_SIZE[1]))
        settings.setPreviewSize(*size)
        settings.setPreviewFormat(NV21)
        if settings.getSupportedFocusModes().contains("continuous-picture"):
            settings.setFocusMode("continuous-picture")
        camera.setParameters(settings)
        return size

    def __iter__(self) -> Iterator[tuple[Array, float]]:
        camera, info = None, CameraInfo()
        try:
            camera = Camera.open(self._index)
            Camera.getCameraInfo(self._index, info)
            size, surface = self._configure(camera), SurfaceTexture(10)  # no frames come without a surface
            camera.setPreviewTexture(surface)
            camera.startPreview()
            while True:
                # One frame at a time, so that none is copied out of Java only to be dropped.
                camera.setOneShotPreviewCallback(self._receiver)
                data = self._receiver.frames.get(timeout=FRAME_TIMEOUT)
                display = PythonActivity.mActivity.getWindowManager().getDefaultDisplay().getRotation()
                yield (
                    decode_nv21(data, size, upright_degrees(info.orientation, display, info.facing == FRONT_FACING)),
                    time.monotonic(),
                )
                time.sleep(FRAME_SECONDS)
        except (JavaException, queue.Empty):
            raise OktoError("camera {index} is missing, or another program is using it", index=self._index) from None
        finally:
            if camera is not None:
                camera.release()


@run_on_ui_thread
def _keep_screen_on() -> None:
    PythonActivity.mActivity.getWindow().addFlags(KEEP_SCREEN_ON)


class Android(Desktop):
    has_gallery = True

    def __init__(self, post: Post, warn: Callable[[OktoError], None]) -> None:
        self._post, self._warn = post, warn
        self._requests = 0
        self._waiting: dict[int, Callable[[Any], None]] = {}
        activity.bind(on_activity_result=self._on_result)
        _keep_screen_on()

    def language(self) -> str | None:
        return language_for(autoclass("java.util.Locale").getDefault().getLanguage()) or "en"

    def cameras(self) -> list[int]:
        return list(range(Camera.getNumberOfCameras()))

    def allow_camera(self, answer: Callable[[bool], None]) -> None:
        if permissions.check_permission(permissions.Permission.CAMERA):
            answer(True)
        else:
            permissions.request_permissions(
                [permissions.Permission.CAMERA],
                lambda _, grants: self._post(lambda: answer(bool(grants) and all(grants))),
            )

    def camera(self, index: int) -> Frames:
        return AndroidCamera(index)

    def _ask(self, intent: Any, kind: str, then: Callable[[Any], None]) -> None:
        """The system's own chooser grants access to one file, so no storage permission is needed."""
        intent.setType(kind)
        intent.addCategory(Intent.CATEGORY_OPENABLE)
        self._requests += 1
        self._waiting[self._requests] = then
        PythonActivity.mActivity.startActivityForResult(intent, self._requests)

    def _on_result(self, request: int, result: int, intent: Any) -> None:
        then = self._waiting.pop(request, None)
        if then and result == RESULT_OK and intent is not None:
            uri = intent.getData()
            self._post(lambda: self._guarded(then, uri))

    def _guarded(self, then: Callable[[Any], None], uri: Any) -> None:
        try:
            then(uri)
        except OktoError as error:
            self._warn(error)
        except (JavaException, OSError) as error:
            self._warn(OktoError("{reason}", reason=error))

    @staticmethod
    def _descriptor(uri: Any, mode: str) -> int:
        return int(PythonActivity.mActivity.getContentResolver().openFileDescriptor(uri, mode).detachFd())

    def pick_photo(self, folder: Path, picked: Callable[[Path], None]) -> None:
        def copy(uri: Any) -> None:
            with open(self._descriptor(uri, "r"), "rb") as file:
                write_atomically(make_folder(folder) / "photo", file.read())
            picked(folder / "photo")

        self._ask(Intent(Intent.ACTION_GET_CONTENT), "image/*", copy)

    def export(self, name: str, content: bytes, saved: Callable[[str], None]) -> None:
        def write(uri: Any) -> None:
            with open(self._descriptor(uri, "w"), "wb") as file:
                file.write(content)
            saved(name)

        intent = Intent(Intent.ACTION_CREATE_DOCUMENT)
        intent.putExtra(Intent.EXTRA_TITLE, name)
        self._ask(intent, mimetypes.guess_type(name)[0] or "text/plain", write)
