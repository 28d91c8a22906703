"""Discs of one colour look alike. One that is far darker than the others, or washed out by glare, is a doubt."""

from collections.abc import Sequence

import numpy as np

from models.arrays import Array
from models.formats import Content
from okto.board import Cell
from vision.cells import Cells
from vision.grid import Grid, cells_where, within_reach

INSIDE = np.array([(x, y) for x in (-0.12, 0, 0.12) for y in (-0.12, 0, 0.12)])
CORNERS = np.array([(x * a, y * b) for x in (-1, 1) for y in (-1, 1) for a, b in ((0.42, 0.42), (0.36, 0.45))])
DARKER = 0.55  # as a log ratio
ALIKE = 2  # other discs that must look like it
CLEAR_COLOUR, CLEAR_IF_WHITENED, CLEAR_IN_GLARE = 0.95, 0.99, 0.998
GLARE_REACH = 2  # cells
PALER, WHITENED = 0.85, 0.5  # of the saturation that the richer discs of its colour have


def _samples(picture: Array, grid: Grid, places: Array) -> Array:
    x, y = np.rint(grid.to_pixels(places)).astype(int).transpose(2, 0, 1)
    return np.asarray(picture[y.clip(0, picture.shape[0] - 1), x.clip(0, picture.shape[1] - 1)])


def _brightness(picture: Array, grid: Grid, cells: Sequence[Cell], offsets: Array) -> Array:
    samples = _samples(picture, grid, np.array(cells)[:, None, ::-1] + offsets).max(-1)
    return np.asarray(np.log(np.median(samples, axis=1) + 8.0))


def far_darker(picture: Array, grid: Grid, discs: Sequence[Cell]) -> list[Cell]:
    """Those far darker than the rest. A shadow also darkens the board around a disc, and so excuses it."""
    if len(discs) <= ALIKE:
        return []
    own, around = (_brightness(picture, grid, discs, offsets) for offsets in (INSIDE, CORNERS))
    brighter = np.minimum(own - own[:, None], (own - around) - (own - around)[:, None]) > DARKER
    return [cell for cell, count in zip(discs, brighter.sum(1), strict=True) if count >= max(ALIKE, len(discs) - ALIKE)]


def _saturations(picture: Array, grid: Grid, cells: Cells, discs: Array) -> Array:
    tops = np.argwhere(discs)[:, ::-1] + cells.tops[discs]
    colours = _samples(picture, grid, tops[:, None] + INSIDE).mean(1)
    return np.asarray((np.ptp(colours, axis=1) + 2) / (colours.max(1) + 8))


def washed_out(picture: Array, grid: Grid, cells: Cells, colour: Content) -> list[Cell]:
    """Discs of this colour that are whitened, or pale and near an unclear one. In glare, red can pass for yellow."""
    unclear = cells.content[..., [Content.RED, Content.YELLOW]].max(-1) < CLEAR_COLOUR * cells.counter
    near = within_reach(unclear & (cells.counter > 0.5), GLARE_REACH)
    discs = cells.content[..., colour] >= CLEAR_COLOUR
    suspects = discs & (cells.content[..., colour] < np.where(near, CLEAR_IN_GLARE, CLEAR_IF_WHITENED))
    if suspects.any():
        saturations = _saturations(picture, grid, cells, discs)
        suspects[discs] &= saturations < np.where(near[discs], PALER, WHITENED) * np.percentile(saturations, 70)
    return cells_where(suspects)
