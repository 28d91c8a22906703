"""Where a callout's words go: beside its cells, and over as little that matters as can be."""

from collections.abc import Sequence

import numpy as np

from companion.ui.board.projection import Projection
from companion.ui.kit.icons import Point
from models.arrays import Array
from okto import Cell

WAYS = np.array([(0, 1), (0, -1), (1, 0), (-1, 0)])  # above is best


def place_words(size: Point, cells: Sequence[Cell], projection: Projection, avoided: Array) -> Array:
    """The box for words of this size, within the board. A box is its centre and half its size: x, y, across, up."""
    rows, columns = projection.shape
    corners = projection.corners([(0, 0), (0, columns - 1), (rows - 1, 0), (rows - 1, columns - 1)], 0.5).reshape(-1, 2)
    half = np.array(size) / 2
    near = projection.centres(cells)[:, None] + WAYS * (half + projection.pitch * 0.6)
    centres = np.clip(near.transpose(1, 0, 2).reshape(-1, 2), corners.min(0) + half, corners.max(0) - half)
    overlaps = np.maximum(half + avoided[:, 2:] - np.abs(centres[:, None] - avoided[:, :2]), 0)
    return np.array([*centres[np.argmin(overlaps.prod(axis=2).sum(axis=1))], *half])


def cell_boxes(cells: Sequence[Cell], projection: Projection) -> Array:
    return np.column_stack([projection.centres(cells), *[projection.sides(cells) / 2] * 2])
