"""Open a photo, however it was saved, or say what is wrong with the file."""

import io
import os
import sys
from dataclasses import dataclass
from pathlib import Path

import cv2
import imagesize
import numpy as np

from models.arrays import Array
from okto.errors import OktoError
from vision.pictures.kinds import PHOTO_KINDS, kind_of
from vision.pictures.resample import fitted, size_of
from vision.pictures.rotation import upright_avif, upright_webp

MOST_PIXELS = 200_000_000
MOST_BYTES = 1_300_000_000  # 200 megapixels of uncompressed 16-bit colour
WORKING_SIDE = 2400  # a photo twice this long is halved: the networks gain nothing from more
SHORTEST_SIDE = 16
REDUCED = {1: cv2.IMREAD_COLOR, 2: cv2.IMREAD_REDUCED_COLOR_2, 4: cv2.IMREAD_REDUCED_COLOR_4}

TURNED_BY_US = {"webp": upright_webp, "avif": upright_avif}


@dataclass(frozen=True, eq=False)
class Photo:
    pixels: Array  # upright, 8-bit BGR
    size: tuple[int, int]  # of the upright original, which may be larger


def _damaged() -> OktoError:
    return OktoError("the picture is damaged or cut short")


def _decode_heif(data: bytes) -> Array:
    try:
        import pillow_heif
    except ImportError:
        if "ANDROID_ARGUMENT" in os.environ or getattr(sys, "frozen", False):  # neither can install an extra
            raise OktoError(
                "HEIC photos cannot be opened here: choose a JPEG, or set the camera app to save JPEG"
            ) from None
        raise OktoError(
            "HEIC needs an extra: run pipx inject okto-companion pillow-heif, or save the photo as JPEG"
        ) from None
    try:
        return np.ascontiguousarray(
            np.asarray(pillow_heif.open_heif(io.BytesIO(data)).to_pillow().convert("RGB"))[..., ::-1]
        )
    except (ValueError, RuntimeError, EOFError, SyntaxError, OSError):
        raise _damaged() from None


def _jpeg_is_whole(data: bytes) -> bool:
    """libjpeg pads a cut file with grey, which would read as free cells. Thumbnails and trailers have end marks too."""
    at = 2
    while data[at : at + 1] == b"\xff" and data[at + 1 : at + 2] != b"\xda":
        at += 1 if data[at + 1 : at + 2] == b"\xff" else 2 + int.from_bytes(data[at + 2 : at + 4], "big")
    return data.rfind(b"\xff\xd9", at) >= 0


def _decode(data: bytes, kind: str, reduction: int) -> Array:
    if kind == "heic":
        return _decode_heif(data)
    if kind == "avif" and not cv2.haveImageWriter(".avif"):  # OpenCV for Windows has neither half of this codec
        raise OktoError("AVIF photos cannot be opened here: save the photo as JPEG")
    if kind == "jpg" and not _jpeg_is_whole(data):
        raise _damaged()
    turn = TURNED_BY_US.get(kind)
    flags = REDUCED[reduction] | (cv2.IMREAD_IGNORE_ORIENTATION if turn else 0)
    try:
        pixels = cv2.imdecode(np.frombuffer(data, np.uint8), flags)
    except cv2.error:
        pixels = None
    if pixels is None:
        raise _damaged()
    return turn(pixels, data) if turn else pixels


def open_photo(path: Path) -> Photo:
    kind = kind_of(path)
    if kind is None or kind not in PHOTO_KINDS:
        raise OktoError("not a picture: use JPEG, PNG, WebP, TIFF, BMP or HEIC")
    with path.open("rb") as file:
        width, height = imagesize.get(file, exif_rotation=False)
    if width * height > MOST_PIXELS or path.stat().st_size > MOST_BYTES:
        raise OktoError("the picture is {width}×{height}; the limit is 200 megapixels", width=width, height=height)
    if min(width, height) <= 0:
        raise _damaged()
    if min(width, height) < SHORTEST_SIDE:
        raise OktoError("the picture is only {width}×{height} pixels", width=width, height=height)
    reduction = max(step for step in REDUCED if step == 1 or max(width, height) >= WORKING_SIDE * step)
    pixels = _decode(path.read_bytes(), kind, reduction if kind == "jpg" else 1)
    if kind != "jpg" and reduction > 1:
        pixels = fitted(pixels, max(width, height) // reduction)
    if (pixels.shape[1] > pixels.shape[0]) != (width > height):
        width, height = height, width
    return Photo(pixels, size_of(pixels) if reduction == 1 else (width, height))


def check_colour(picture: Array) -> None:
    step = max(1, max(picture.shape) // 120)
    blue, green, red = cv2.split(np.ascontiguousarray(picture[::step, ::step]))
    if max(cv2.absdiff(blue, green).max(), cv2.absdiff(red, green).max()) <= 2:
        raise OktoError("the photo is grey: colour is needed to tell red from yellow")
