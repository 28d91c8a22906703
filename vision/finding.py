"""Find the board in a picture, or say why not."""

import cv2
import numpy as np

from models.arrays import Array
from models.formats import Content
from okto.board import MAX_SIDE, MIN_SIDE
from vision.cells import Cells, glance
from vision.grid import Grid
from vision.lattice import Lattice, best_box, lattices, windows
from vision.refusals import Cause, other_board, refusal
from vision.refusals import OtherBoardError as OtherBoardError
from vision.resample import fitted, size_of
from vision.spots import Maps

LONG_SIDES = (480, 768, 288, 1200, 176)  # the network knows cells of 11 to 38 pixels
BEST_PITCH = 19
FAINTEST_PEAK = 0.18
MOST_LATTICES = 2  # tried at each scale
RIVAL_SUPPORT = 0.3  # of the strongest lattice's
LONGEST = MAX_SIDE + 8  # cells; stray peaks stretch a lattice beyond its board
TOO_DARK = 28  # of 255, for the brightest hundredth of the picture


def check_light(picture: Array) -> None:
    if np.percentile(cv2.cvtColor(fitted(picture[::4, ::4], 120), cv2.COLOR_BGR2GRAY), 99) < TOO_DARK:
        raise refusal(Cause.TOO_DARK)


def _lattices(picture: Array, long_side: int) -> list[Lattice]:
    """The strongest first. A checked cloth is a lattice too, and may outweigh the board."""
    maps = Maps("grid", picture, long_side)
    found = lattices(*maps.peaks(maps.layers[0], FAINTEST_PEAK), size_of(picture))
    ranked = sorted(found, key=lambda lattice: -lattice.support.sum())[:MOST_LATTICES]
    strong = [lattice for lattice in ranked if lattice.support.sum() >= RIVAL_SUPPORT * ranked[0].support.sum()]
    return [lattice for lattice in strong if MIN_SIDE <= min(lattice.grid.shape) <= max(lattice.grid.shape) <= LONGEST]


def _presence(lattice: Lattice) -> Array:
    return np.minimum(lattice.support / 0.5, 1)


def _plain_fit(lattice: Lattice, shape: tuple[int, int]) -> Grid | None:
    """The board, where the peaks alone leave no doubt about its edges."""
    presence = _presence(lattice)
    top, left, found = best_box(presence - 0.3)
    inside = presence[top : top + found[0], left : left + found[1]]
    if sorted(found) == sorted(shape) and min(inside.mean(0).min(), inside.mean(1).min()) > 0.7:
        return lattice.grid.window(top, left, found)
    return None


def _evidence(picture: Array, lattice: Lattice) -> tuple[Grid, Cells, Array]:
    """A wider grid, its cells, and for each a score from -0.5 (table) to 0.5 (board) on which both networks vote."""
    wide = lattice.grid.widened(2)
    cells = glance(picture, wide)
    votes = (np.pad(_presence(lattice), 2) + 1 - cells.content[..., Content.OFF_BOARD]) / 2 - 0.5
    return wide, cells, np.where(wide.in_view(0.1), votes * (1 - cells.content[..., Content.COVERED]), -0.02)


def _cut_off(picture: Array, grid: Grid) -> bool:
    """Whether the board may go on beyond the picture: on some side, neither table nor border shows."""
    wide = grid.widened(1)
    bare = glance(picture, wide).content[..., Content.OFF_BOARD] > 0.8
    ends = wide.in_view(0.5) | (wide.in_view(-0.38) & bare)
    return not grid.in_view(0.2).all() or bool(min(*ends[[0, -1], 1:-1].mean(1), *ends[1:-1, [0, -1]].mean(0)) < 0.5)


def _fit(wide: Grid, votes: Array, shape: tuple[int, int]) -> Grid | None:
    """The one window of this shape that neither takes in bare table nor leaves out a clear row of cells."""
    ranked = windows(votes, shape)
    if not ranked:
        return None
    total, top, left, (rows, columns) = ranked[0]
    inside = votes[top : top + rows, left : left + columns]
    around = np.pad(votes, 1, constant_values=-0.5)[top : top + rows + 2, left : left + columns + 2]
    spill = max(*around[[0, -1], 1:-1].mean(1), *around[1:-1, [0, -1]].mean(0))
    lead = total - ranked[1][0] if len(ranked) > 1 else total
    weakest = min(inside.mean(0).min(), inside.mean(1).min())
    if inside.mean() > 0.15 and weakest > -0.15 and spill < 0.3 and lead > 0.2 * min(shape):
        return wide.window(top, left, (rows, columns))
    return None


def _whole(grid: Grid) -> Grid:
    if not grid.in_view(0.15).all():
        raise refusal(Cause.OUT_OF_VIEW)
    return grid


def refit_grid(picture: Array, near: Grid) -> Grid | None:
    """A quick, fresh fit of a board that lies about here; None unless the whole of it is plain to see."""
    side = int(np.clip(BEST_PITCH / near.pitch * max(near.frame), LONG_SIDES[-1], max(LONG_SIDES))) // 32 * 32
    fits = filter(None, (_plain_fit(lattice, near.shape) for lattice in _lattices(picture, side)))
    grids = (grid.flipped() if near.mirrored else grid for grid in fits)
    turns = [turn for grid in grids for turn in map(grid.turned, range(4)) if turn.shape == near.shape]
    return next((turn for turn in turns if turn.distance(near) < 1.5 * near.pitch), None)


def find_grid(picture: Array, shape: tuple[int, int] | None = None) -> Grid:
    """The board's grid, in any of its four turns. With no shape, the board's own edges give it."""
    check_light(picture)
    best: tuple[tuple[bool, float], Grid] | None = None
    for lattice in (lattice for side in LONG_SIDES for lattice in _lattices(picture, side)):
        if shape and (plain := _plain_fit(lattice, shape)):
            return _whole(plain)
        wide, cells, votes = _evidence(picture, lattice)
        if shape and (fit := _fit(wide, votes, shape)):
            return _whole(fit)
        top, left, found = best_box(votes)
        box = np.s_[top : top + found[0], left : left + found[1]]
        merit = bool(cells.marked[box].mean() > 0.6), float(votes[box].sum())
        if min(found) >= MIN_SIDE and votes[box].mean() > 0.2 and (best is None or merit > best[0]):
            best = merit, wide.window(top, left, found)
    if best is None:
        raise refusal(Cause.NO_BOARD)
    grid = best[1]
    smaller = shape is None or all(a <= b for a, b in zip(sorted(grid.shape), sorted(shape), strict=True))
    if smaller and _cut_off(picture, grid):
        raise refusal(Cause.OUT_OF_VIEW)
    if shape is None:
        return grid
    if smaller and glance(picture, grid.widened(1)).content[..., Content.COVERED].sum() > 3:
        raise refusal(Cause.COVERED)
    raise other_board(shape)
