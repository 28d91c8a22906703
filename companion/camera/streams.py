"""A phone's or a network camera's stream: MJPEG over HTTP, or RTSP. No message from here holds a password."""

import http.client
import re
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

import cv2
import numpy as np

from companion.platform.device import Frames
from okto import OktoError

TIMEOUT = 5.0  # seconds, to connect and for each frame
MOST_FRAME_BYTES = 30_000_000
SCHEMES = ("http", "https", "rtsp", "rtsps")
# People type a password as it is, with any @, / or # in it. So the login runs to the last @, unless that is in a
# parameter, as in /video?pwd=a@b.
URL = re.compile(
    r"(?P<scheme>[a-z][a-z0-9+.-]+)://(?:(?![^@]*/[^@]*=)(?P<login>.*)@)?(?P<host>[^/?#]*)(?P<path>.*)", re.I | re.S
)
WITHOUT_SCHEME = re.compile(r"(?:[^/]*@)?\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?(?:/.*)?")  # as a phone's app may show it
HOST = re.compile(r"(?:[\w-]{1,63}(?:\.[\w-]{1,63})*\.?|\[[\w:.%]+\])(?::(?P<port>\d{1,5}))?", re.ASCII)
SECRET_IN_PATH = re.compile("pass|pwd|token|key|auth|secret", re.I)


def _url_parts(text: str) -> re.Match[str] | None:
    text = text.strip()
    return URL.fullmatch(f"http://{text}" if WITHOUT_SCHEME.fullmatch(text) else text)


def is_url(text: str) -> bool:
    return _url_parts(text) is not None


@dataclass(frozen=True)
class Stream:
    scheme: str
    host: str  # with its port
    path: str = field(default="", repr=False)  # some cameras take their password here
    user: str = field(default="", repr=False)
    password: str = field(default="", repr=False)

    @classmethod
    def parse(cls, text: str) -> "Stream":
        parts = _url_parts(text)
        if parts is None or parts["scheme"].lower() not in SCHEMES:
            raise OktoError("a stream's address starts with http:// or rtsp://")
        host = HOST.fullmatch(parts["host"])
        if host is None or int(host["port"] or 0) > 65535:
            raise OktoError("write a stream's address as in http://192.168.1.20:8080/video")
        user, _colon, password = (parts["login"] or "").partition(":")
        path = quote(parts["path"], safe="%/?&=:;,+", errors="replace")
        return cls(parts["scheme"].lower(), parts["host"], path, unquote(user), unquote(password))

    @property
    def name(self) -> str:
        return f"{self.scheme}://{self.host}"

    @property
    def address(self) -> str:
        """As much of the URL as is safe to store."""
        return self.name if SECRET_IN_PATH.search(self.path) else self.name + self.path

    def __str__(self) -> str:
        return self.name

    def frames(self) -> Frames:
        return _mjpeg_frames(self) if self.scheme.startswith("http") else _rtsp_frames(self)


def _rtsp_frames(stream: Stream) -> Frames:
    login = f"{quote(stream.user, safe='')}:{quote(stream.password, safe='')}@" if stream.user else ""
    milliseconds = round(TIMEOUT * 1000)
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, milliseconds, cv2.CAP_PROP_READ_TIMEOUT_MSEC, milliseconds]
    capture = cv2.VideoCapture(f"{stream.scheme}://{login}{stream.host}{stream.path}", cv2.CAP_FFMPEG, limits)
    try:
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
    """Read here, because OpenCV gives one answer for a wrong password, a wrong path and a phone that is off."""
    with _connect(stream) as response:
        boundary = response.headers.get_boundary()
        if not boundary:
            raise OktoError("{name} answers, but not with MJPEG video: try /video after it", name=stream.name)
        last_picture = time.monotonic()
        try:
            for part in _parts(response, boundary.strip("-").encode()):
                frame = cv2.imdecode(np.frombuffer(part, np.uint8), cv2.IMREAD_COLOR) if part else None
                if frame is not None:
                    yield frame, time.monotonic()
                    last_picture = time.monotonic()
                elif time.monotonic() - last_picture > TIMEOUT:
                    break
        except (OSError, http.client.HTTPException):
            raise _stopped(stream) from None
    raise _stopped(stream)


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


def _parts(response: http.client.HTTPResponse, boundary: bytes) -> Iterator[bytes]:
    """The bodies of a multipart answer. Cameras disagree on the boundary's dashes, and some give no lengths."""
    _read_to_boundary(response, boundary)
    while response.peek(1):
        length = http.client.parse_headers(response).get("Content-Length", "").strip()
        if length.isdecimal():
            yield response.read(min(int(length), MOST_FRAME_BYTES))
            _read_to_boundary(response, boundary)
        else:
            yield _read_to_boundary(response, boundary)


def _read_to_boundary(response: http.client.HTTPResponse, boundary: bytes) -> bytes:
    body = bytearray()
    while len(body) < MOST_FRAME_BYTES and (line := response.readline(MOST_FRAME_BYTES)):
        if line.strip(b"-\r\n ") == boundary:
            break
        body += line
    return bytes(body)
