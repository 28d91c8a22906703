"""A phone's or a network camera's stream: MJPEG over HTTP, or RTSP. No message from here holds a password."""

import http.client
import io
import time
import urllib.error
import urllib.request
from contextlib import suppress
from urllib.parse import quote

import cv2
import imagesize
import numpy as np

from companion.camera.addresses import Stream
from companion.camera.mjpeg import JpegFinder
from companion.platform.device import Frames
from models.arrays import Array
from okto import OktoError

TIMEOUT = 5.0  # seconds, to connect and for each frame
MOST_FRAME_PIXELS = 40_000_000  # more than 8K video has
CHUNK_BYTES = 1 << 18


def stream_frames(stream: Stream) -> Frames:
    return _mjpeg_frames(stream) if stream.scheme.startswith("http") else _rtsp_frames(stream)


def _rtsp_frames(stream: Stream) -> Frames:
    login = f"{quote(stream.user, safe='')}:{quote(stream.password, safe='')}@" if stream.user else ""
    milliseconds = round(TIMEOUT * 1000)
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, milliseconds, cv2.CAP_PROP_READ_TIMEOUT_MSEC, milliseconds]
    capture = cv2.VideoCapture(f"{stream.scheme}://{login}{stream.host}{stream.path}", cv2.CAP_FFMPEG, limits)
    try:
        _check_size(stream, capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT))
        working, frame = capture.read()
        if not working:
            raise OktoError("no picture came from {name}: check the address and the password", name=stream.name)
        while working:
            yield frame, time.monotonic()
            working, frame = capture.read()
    finally:
        capture.release()
    raise _stopped(stream)


def _mjpeg_frames(stream: Stream) -> Frames:
    """Not through `cv2.VideoCapture`, which decodes a frame of any size, hands the address to a web proxy, and gives
    one answer for a wrong password, a wrong path and a phone that is off.
    """
    ending = OktoError("{name} answers, but not with MJPEG video: try /video after it", name=stream.name)
    with _connect(stream) as response, suppress(OSError, http.client.HTTPException):
        if response.headers.get_content_type().startswith(("text/html", "image/")):
            raise ending
        finder, deadline = JpegFinder(), time.monotonic() + TIMEOUT
        while time.monotonic() < deadline and (chunk := response.read1(CHUNK_BYTES)):
            for jpeg in finder.add(chunk):
                if (frame := _decoded(stream, jpeg)) is not None:
                    yield frame, time.monotonic()
                    ending, deadline = _stopped(stream), time.monotonic() + TIMEOUT
    raise ending


def _decoded(stream: Stream, jpeg: bytes) -> Array | None:
    """None for a damaged picture."""
    width, height = imagesize.get(io.BytesIO(jpeg), exif_rotation=False)
    _check_size(stream, width, height)
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if min(width, height) > 0 else None


def _check_size(stream: Stream, width: float, height: float) -> None:
    if width * height > MOST_FRAME_PIXELS:
        raise OktoError(
            "{name} sends pictures of {width}×{height}, over the limit of 40 megapixels: choose a smaller size there",
            name=stream.name, width=round(width), height=round(height),
        )  # fmt: skip


def _connect(stream: Stream) -> http.client.HTTPResponse:
    handlers: list[urllib.request.BaseHandler] = [urllib.request.ProxyHandler({})]  # the phone is on this network
    if stream.user:
        logins = urllib.request.HTTPPasswordMgrWithDefaultRealm()
        logins.add_password(None, stream.name, stream.user, stream.password)
        handlers += [urllib.request.HTTPDigestAuthHandler(logins), urllib.request.HTTPBasicAuthHandler(logins)]
    try:
        response: http.client.HTTPResponse = urllib.request.build_opener(*handlers).open(
            stream.name + stream.path, timeout=TIMEOUT
        )
    except urllib.error.HTTPError as error:
        if error.code in (http.client.UNAUTHORIZED, http.client.FORBIDDEN):
            raise OktoError(
                "{name} wants the right password: write http://user:password@ before its address", name=stream.name
            ) from None
        raise OktoError(
            "{name} has no video at that address (HTTP {code})", name=stream.name, code=error.code
        ) from None
    except (OSError, http.client.HTTPException, ValueError) as error:
        raise _unreachable(stream, getattr(error, "reason", error)) from None
    return response


def _unreachable(stream: Stream, cause: object) -> OktoError:
    if isinstance(cause, TimeoutError):
        return OktoError("{name} did not answer in time: check that it is on the same network", name=stream.name)
    reason = getattr(cause, "strerror", None) or type(cause).__name__  # other texts may quote the URL
    return OktoError(
        "cannot reach {name} ({reason}): check the address, and that the camera's app is running",
        name=stream.name,
        reason=reason,
    )


def _stopped(stream: Stream) -> OktoError:
    return OktoError("{name} has stopped sending pictures", name=stream.name)
