"""Shrink and warp pictures without aliasing."""

import cv2
import numpy as np

from models.arrays import Array
from models.formats import CELL_PIXELS
from vision.grid import Grid, cell_places, mapped, shift, zoom

COARSEST = 1.6  # old pixels to a new one, beyond which plain interpolation would skip some


def size_of(picture: Array) -> tuple[int, int]:
    return picture.shape[1], picture.shape[0]


def box_around(picture: Array, pixels: Array) -> tuple[slice, slice]:
    """The rows and columns that hold these pixels, as far as they are in the picture."""
    left, top, width, height = cv2.boundingRect(np.clip(pixels, 0, np.array(size_of(picture)) - 1).astype(np.int32))
    return slice(top, top + height), slice(left, left + width)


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


def _part_around(picture: Array, points: Array, coarser: float) -> tuple[Array, Array]:
    """The part that holds these pixels, halved until it is fit to sample so coarsely, and the map into it."""
    if coarser <= COARSEST:
        return picture, np.eye(3)
    left, top = np.clip(points.min(0) - 2, 0, np.array(size_of(picture)) - 1).astype(int)
    right, bottom = np.maximum(points.max(0) + 3, (left + 1, top + 1)).astype(int)
    part, to_part = picture[top:bottom, left:right], shift(-left, -top)
    while coarser > COARSEST and min(part.shape[:2]) > 3:
        part, to_part, coarser = _halved(part), zoom(0.5, 0.5) @ to_part, coarser / 2
    return part, to_part


def cut_out(picture: Array, to_picture: Array, size: tuple[int, int]) -> Array:
    """A new picture of `size`, whose pixels `to_picture` (2x3 or 3x3) maps into the old one."""
    matrix = to_picture if len(to_picture) == 3 else np.vstack([to_picture, (0, 0, 1)])
    outline = mapped(matrix, np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size)
    coarser = np.sqrt(cv2.contourArea(outline.astype(np.float32)) / size[0] / size[1])
    part, to_part = _part_around(picture, outline, coarser)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(part, to_part @ matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def flattened(picture: Array, grid: Grid, pixels: int = CELL_PIXELS) -> Array:
    """The board from straight above, with half a cell of margin. `pixels`, to a cell, is an even number."""
    rows, columns = grid.shape
    nodes = grid.to_pixels(cell_places((rows + 2, columns + 2)) - 1)
    part, to_part = _part_around(picture, nodes.reshape(-1, 2), grid.pitch / pixels)
    nodes = mapped(to_part, nodes).astype(np.float32)
    half = pixels // 2
    across, down = (cv2.resize(nodes[..., axis], None, fx=pixels, fy=pixels)[half:-half, half:-half] for axis in (0, 1))
    return cv2.remap(part, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
