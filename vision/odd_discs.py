"""Discs of one colour look alike. Something that passes for one, but looks like none of the others, is a doubt."""

from collections.abc import Sequence

import numpy as np

from models.arrays import Array
from okto.board import Cell
from vision.grid import Grid

INSIDE = np.array([(x, y) for x in (-0.12, 0, 0.12) for y in (-0.12, 0, 0.12)])
CORNERS = np.array([(x * a, y * b) for x in (-1, 1) for y in (-1, 1) for a, b in ((0.42, 0.42), (0.36, 0.45))])
DARKER = 0.55  # as a log ratio
ALIKE = 2  # other discs that must look like it


def _brightness(picture: Array, grid: Grid, cells: Sequence[Cell], offsets: Array) -> Array:
    x, y = np.rint(grid.to_pixels(np.array(cells)[:, None, ::-1] + offsets)).astype(int).transpose(2, 0, 1)
    samples = picture[y.clip(0, picture.shape[0] - 1), x.clip(0, picture.shape[1] - 1)].max(-1)
    return np.asarray(np.log(np.median(samples, axis=1) + 8.0))


def far_darker(picture: Array, grid: Grid, discs: Sequence[Cell]) -> list[Cell]:
    """Those far darker than the rest. A shadow also darkens the board around a disc, and so excuses it."""
    if len(discs) <= ALIKE:
        return []
    own, around = (_brightness(picture, grid, discs, offsets) for offsets in (INSIDE, CORNERS))
    brighter = np.minimum(own - own[:, None], (own - around) - (own - around)[:, None]) > DARKER
    return [cell for cell, count in zip(discs, brighter.sum(1), strict=True) if count >= max(ALIKE, len(discs) - ALIKE)]
