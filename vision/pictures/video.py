"""Frames from a video file."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2

from models.arrays import Array
from okto.errors import OktoError
from vision.pictures.kinds import PHOTO_KINDS, kind_of
from vision.pictures.photo import MOST_PIXELS

FRAME_SECONDS = 0.095  # more than ten frames a second would show nothing new


class Video:
    """A file's frames with their times, upright. One that is cut short ends where it is cut."""

    def __init__(self, path: Path) -> None:
        kind = kind_of(path)
        if kind in PHOTO_KINDS:
            raise OktoError("this is a photo, not a video: use okto read")
        # Only known containers: ffmpeg would also follow a playlist, and draw plain text as a video.
        readable = kind is not None or _is_container(path)
        name: Any = os.fsencode(path.resolve())  # as text, a name that is not UTF-8 crashes OpenCV
        self._capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG) if readable else cv2.VideoCapture()
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        if self._capture.get(cv2.CAP_PROP_FRAME_WIDTH) * self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MOST_PIXELS:
            raise OktoError("the video's frames are over the limit of 200 megapixels")
        if not self._capture.grab():
            raise OktoError("not a video, or one that was cut short before its index was written")
        self.skip_until = -1.0  # frames before this time are passed over without being converted
        self._count = self._capture.get(cv2.CAP_PROP_FRAME_COUNT)

    @property
    def share_done(self) -> float:
        return min(1.0, self._capture.get(cv2.CAP_PROP_POS_FRAMES) / max(self._count, 1))

    def __iter__(self) -> Iterator[tuple[Array, float]]:
        seconds, given, more = -1.0, -1.0, True
        while more:
            stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            seconds = stamp if stamp > seconds else seconds + 1 / 30
            if seconds - given >= FRAME_SECONDS and seconds >= self.skip_until:
                decoded, frame = self._capture.retrieve()
                if decoded:
                    given = seconds
                    yield frame, seconds
            more = self._capture.grab()
        self._capture.release()


def _is_container(path: Path) -> bool:
    """MP4's many brands and MPEG transport streams, which `filetype` does not all know."""
    with path.open("rb") as file:
        head = file.read(400)
    return head[4:8] in (b"ftyp", b"moov", b"mdat", b"wide") or head[:377:188] == b"GGG" or head[4:389:192] == b"GGG"
