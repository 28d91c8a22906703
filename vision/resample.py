"""Shrink and warp pictures without aliasing."""

import cv2
import numpy as np

from models.arrays import Array
from vision.grid import mapped, shift, zoom


def size_of(picture: Array) -> tuple[int, int]:
    return picture.shape[1], picture.shape[0]


def _halved(picture: Array) -> Array:
    height, width = picture.shape[0] // 2, picture.shape[1] // 2
    return cv2.resize(picture[: height * 2, : width * 2], (width, height), interpolation=cv2.INTER_AREA)


def fitted(picture: Array, long_side: int) -> Array:
    """A copy with this long side. Halving first is several times quicker than one area resize."""
    scale = long_side / max(picture.shape[:2])
    size = (max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale)))
    while picture.shape[1] >= size[0] * 2 and picture.shape[0] >= size[1] * 2:
        picture = _halved(picture)
    return picture if size == size_of(picture) else cv2.resize(picture, size)


def cut_out(picture: Array, to_picture: Array, size: tuple[int, int]) -> Array:
    """A new picture of `size`, whose pixels `to_picture` (2x3 or 3x3) maps into the old one."""
    matrix = to_picture if len(to_picture) == 3 else np.vstack([to_picture, (0, 0, 1)])
    outline = mapped(matrix, np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size)
    coarser = np.sqrt(cv2.contourArea(outline.astype(np.float32)) / size[0] / size[1])
    if coarser > 1.6:
        left, top = np.clip(outline.min(0) - 2, 0, np.array(size_of(picture)) - 1).astype(int)
        right, bottom = np.maximum(outline.max(0) + 3, (left + 1, top + 1)).astype(int)
        picture, matrix = picture[top:bottom, left:right], shift(-left, -top) @ matrix
        while coarser > 1.6 and min(picture.shape[:2]) > 3:
            picture, matrix, coarser = _halved(picture), zoom(0.5, 0.5) @ matrix, coarser / 2
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(picture, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
