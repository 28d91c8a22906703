"""A stream's address as people type it, and the part of it that may be shown or stored."""

import re
from dataclasses import dataclass, field
from itertools import takewhile
from urllib.parse import quote, unquote

from okto import OktoError

SCHEMES = ("http", "https", "rtsp", "rtsps")
# People type a password as it is, with any @, / or # in it. So the login runs to the last @, unless that is in a
# parameter, as in /video?pwd=a@b.
URL = re.compile(
    r"(?P<scheme>[a-z][a-z0-9+.-]+)://(?:(?![^@]*/[^@]*=)(?P<login>.*)@)?(?P<host>[^/?#]*)(?P<path>.*)", re.I | re.S
)
WITHOUT_SCHEME = re.compile(r"(?:[^/]*@)?\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?(?:/.*)?")  # as a phone's app may show it
HOST = re.compile(r"(?:[\w-]{1,63}(?:\.[\w-]{1,63})*\.?|\[[\w:.%]+\])(?::(?P<port>\d{1,5}))?", re.ASCII)
# A password can hide under any key, or under none. So only what cameras' usual addresses are made of is stored.
WORD = (
    r"(?:video|videofeed|videostream|mjpe?g|mjpegfeed|stream|streaming|live|cam|camera|webcam|feed|ch|channels?|main|sub"
    r"|media|axis|cgi|bin|amp|sdp|realmonitor|unicast|onvif|profile|preview|h26[45]|ulaw|pcm|aac|opus)"
)
SIZE = r"\d{3,4}x\d{3,4}"
HARMLESS_PATH = re.compile(rf"(?:[/._-]{WORD}\d{{0,2}})*(?:/\d{{1,3}})?/?", re.I)
HARMLESS_PARAMETER = re.compile(
    rf"(?:resolution=|size=)?{SIZE}|action=stream|(?:camera|channel|subtype|stream|fps|quality)=\d{{1,3}}", re.I
)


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
        path, _mark, query = self.path.partition("?")
        if not HARMLESS_PATH.fullmatch(path):
            return self.name
        # What follows an unknown parameter may be the rest of a password with an & in it.
        query = "&".join(takewhile(HARMLESS_PARAMETER.fullmatch, query.split("&")))
        return f"{self.name}{path}?{query}" if query else self.name + path

    def __str__(self) -> str:
        return self.name


def storable_address(text: str) -> str:
    """Empty for what is no address."""
    try:
        return Stream.parse(text).address
    except OktoError:
        return ""
