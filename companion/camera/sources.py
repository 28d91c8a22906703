"""Where frames come from: a camera by its number, a photo or a video by its path, or a stream."""

import os
import time
from pathlib import Path

from companion.camera.addresses import Stream, is_url
from companion.camera.streams import stream_frames
from companion.language import _
from companion.platform.device import Device, Frames
from okto import OktoError
from vision.pictures.kinds import is_photo
from vision.pictures.photo import open_photo
from vision.pictures.video import Video

__all__ = ["Source", "Stream", "frames", "is_live", "parse_source", "source_name"]

Source = int | Path | Stream
LONGEST_PAUSE = 1.0  # seconds; a video's longer jumps in time are not sat through


def parse_source(text: str) -> Source:
    if os.path.exists(text):
        return Path(text)
    if is_url(text):
        return Stream.parse(text)
    if text.isdecimal() and len(text) < 4:
        return int(text)
    return Path(text)


def is_live(source: Source) -> bool:
    return not isinstance(source, Path)


def source_name(source: Source) -> str:
    """For people. It never holds a password."""
    if isinstance(source, int):
        return _("Camera {number}", number=source)
    return source.name


def frames(source: Source, device: Device) -> Frames:
    """Every frame, with its time on the monotonic clock. A video plays at its own pace, as a camera would."""
    if isinstance(source, int):
        yield from device.camera_frames(source)
    elif isinstance(source, Stream):
        if not device.takes_streams:
            raise OktoError("this device cannot open a stream: the app has no network permission")
        yield from stream_frames(source)
    elif is_photo(source):
        yield open_photo(source).pixels, time.monotonic()
    else:
        yield from _played(Video(source))


def _played(video: Video) -> Frames:
    started, shown_until = time.monotonic(), 0.0
    due = started
    for frame, seconds in video:
        due += min(seconds - shown_until, LONGEST_PAUSE)
        shown_until = seconds
        time.sleep(max(0.0, due - time.monotonic()))
        yield frame, started + seconds
