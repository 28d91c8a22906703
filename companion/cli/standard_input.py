"""`-` in place of a file's name."""

import atexit
import os
import sys
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from okto import OktoError

STANDARD_INPUT = Path("-")
MOST_BYTES = 200_000_000


@lru_cache(maxsize=1)
def _copied(stream: BinaryIO) -> Path:
    """A pipe can be read only once, and from its start. The folder is deleted when Python ends."""
    content = stream.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise OktoError("standard input is over the limit of 200 MB: give a file's name")
    folder = TemporaryDirectory(prefix="okto-")
    atexit.register(folder.cleanup)
    copy = Path(folder.name, "input")
    copy.write_bytes(content)
    return copy


def on_disk(path: Path) -> Path:
    """The file itself, or for `-` a copy of standard input."""
    if path != STANDARD_INPUT:
        if os.path.isdir(path):  # Windows would say only that permission is denied
            raise OktoError("this is a folder, not a file")
        return path
    if sys.stdin is None:
        raise OktoError("the file is empty")
    return _copied(sys.stdin.buffer)
