"""A desktop's cameras, through OpenCV."""

import os
import time
from collections.abc import Callable

import cv2

from companion.language import _
from companion.platform.device import CAMERA_SIZE, Camera, Frames
from okto import OktoError

# A camera's number holds for one backend only. Windows's default, Media Foundation, can take 12 s to open.
BACKENDS = {"Linux": cv2.CAP_V4L2, "Darwin": cv2.CAP_AVFOUNDATION, "Windows": cv2.CAP_DSHOW}
MJPG = cv2.VideoWriter.fourcc(*"MJPG")


def listed(system: str) -> list[Camera]:
    from cv2_enumerate_cameras import enumerate_cameras

    found = enumerate_cameras(BACKENDS.get(system, cv2.CAP_ANY))
    return sorted(Camera(each.index, each.name or _("Camera {number}", number=each.index)) for each in found)


def ask_macos(answer: Callable[[bool], None]) -> None:
    """OpenCV would ask too, but fails without waiting for the answer, and cannot ask from a worker thread."""
    import AVFoundation

    capture, video = AVFoundation.AVCaptureDevice, AVFoundation.AVMediaTypeVideo
    status = capture.authorizationStatusForMediaType_(video)
    if status == AVFoundation.AVAuthorizationStatusNotDetermined:
        capture.requestAccessForMediaType_completionHandler_(video, answer)
    else:
        answer(status == AVFoundation.AVAuthorizationStatusAuthorized)


def frames(number: int, system: str) -> Frames:
    capture = cv2.VideoCapture(number, BACKENDS.get(system, cv2.CAP_ANY))
    try:
        _ask_for_full_size(capture, system)
        working, frame = capture.read()
        if not working:
            raise _why_not_open(number, system)
        while working:
            yield frame, time.monotonic()
            working, frame = capture.read()
    finally:
        capture.release()
    raise OktoError("the camera has stopped: check its cable")


def _ask_for_full_size(capture: cv2.VideoCapture, system: str) -> None:
    """Uncompressed, 1080p over USB 2 gives five frames a second. Each backend wants MJPG at its own moment."""
    if system == "Linux":
        capture.set(cv2.CAP_PROP_FOURCC, MJPG)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, CAMERA_SIZE[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, CAMERA_SIZE[1])
    if system == "Windows":
        capture.set(cv2.CAP_PROP_FOURCC, MJPG)


def _why_not_open(number: int, system: str) -> OktoError:
    node = f"/dev/video{number}"
    if system == "Linux" and os.path.exists(node) and not os.access(node, os.R_OK | os.W_OK):
        return OktoError("you may not use {node}: join the group named video, and log in again", node=node)
    if system == "Windows":
        return OktoError(
            "camera {index} is missing, in use, or turned off in Settings, Privacy & security, Camera", index=number
        )
    return OktoError("camera {index} is missing, or another program is using it", index=number)
