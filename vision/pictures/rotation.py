"""Turn a WebP or an AVIF upright. OpenCV does so for the other kinds of photo, but not in every version for these."""

from typing import Literal

import numpy as np

from models.arrays import Array

ORIENTATION_TAG = 0x0112
# By EXIF orientation: the quarter turns anticlockwise, and whether left and right then change places.
EXIF_TURNS = {2: (0, True), 3: (2, False), 4: (2, True), 5: (3, True), 6: (3, False), 7: (1, True), 8: (1, False)}


def upright_webp(pixels: Array, data: bytes) -> Array:
    turns, mirrored = EXIF_TURNS.get(_orientation(_riff_chunk(data, b"EXIF")), (0, False))
    turned = np.rot90(pixels, turns)
    return np.ascontiguousarray(turned[:, ::-1] if mirrored else turned)


def upright_avif(pixels: Array, data: bytes) -> Array:
    """The format keeps a turn and then a mirror as properties of its own, which override any EXIF."""
    meta = _box(data, b"meta")[4:]  # after its version and flags
    properties = _box(_box(meta, b"iprp"), b"ipco")
    if turn := _box(properties, b"irot"):
        pixels = np.rot90(pixels, turn[0] & 3)
    if mirror := _box(properties, b"imir"):
        pixels = np.flip(pixels, mirror[0] & 1)
    return np.ascontiguousarray(pixels)


def _riff_chunk(data: bytes, name: bytes) -> bytes:
    at = 12
    while at < len(data):
        size = int.from_bytes(data[at + 4 : at + 8], "little")
        if data[at : at + 4] == name:
            return data[at + 8 : at + 8 + size]
        at += 8 + size + size % 2
    return b""


def _orientation(exif: bytes) -> int:
    exif = exif.removeprefix(b"Exif\0\0")
    order: Literal["little", "big"] = "little" if exif.startswith(b"II") else "big"

    def number(at: int, size: int) -> int:
        return int.from_bytes(exif[at : at + size], order)

    directory = number(4, 4)
    entries = (directory + 2 + 12 * index for index in range(number(directory, 2)))
    return next((number(at + 8, 2) for at in entries if number(at, 2) == ORIENTATION_TAG), 1)


def _box(data: bytes, name: bytes) -> bytes:
    """What the first box of this name holds; nothing if there is none."""
    at = 0
    while at < len(data):
        size, start = int.from_bytes(data[at : at + 4], "big"), at + 8
        if size == 1:  # the true size follows the name
            size, start = int.from_bytes(data[start : start + 8], "big"), start + 8
        end = at + size if size else len(data)
        if data[at + 4 : at + 8] == name:
            return data[start:end]
        at = end
    return b""
