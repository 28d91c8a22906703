"""Small pictures of the photos in a folder."""

from pathlib import Path

import imagesize

from companion.camera.feed import Preview
from okto import OktoError
from vision.pictures.kinds import is_photo
from vision.pictures.photo import open_photo

THUMBNAIL_SIDE = 192
MOST_PIXELS = 64_000_000  # browsing a folder should not take the memory that opening a huge photo does


def thumbnail(path: Path) -> Preview | None:
    """None for a video, and for a photo that is damaged or huge."""
    try:
        if not is_photo(path):
            return None
        width, height = imagesize.get(path)
        return Preview.of(open_photo(path).pixels, THUMBNAIL_SIDE) if width * height <= MOST_PIXELS else None
    except (OktoError, OSError):
        return None
