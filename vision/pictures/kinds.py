"""Tell what a file is from its first bytes. Light to import, since commands that need no picture use it too."""

from pathlib import Path

import filetype

from okto.errors import OktoError, file_error

PHOTO_KINDS = {"jpg", "png", "apng", "webp", "tif", "bmp", "gif", "heic", "avif"}


def kind_of(path: Path) -> str | None:
    """The file's usual extension, judged by its first bytes."""
    try:
        with path.open("rb") as file:
            head = file.read(8192)
    except OSError as error:
        raise file_error(error) from None
    if not head:
        raise OktoError("the file is empty")
    if head[4:8] == b"ftyp" and head[8:12] in (b"heic", b"heix", b"mif1", b"msf1") and b"avif" not in head[:32]:
        return "heic"
    kind: str | None = filetype.guess_extension(head)
    return kind


def is_photo(path: Path) -> bool:
    return kind_of(path) in PHOTO_KINDS
