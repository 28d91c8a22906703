"""What shows only from the side: stacks of two, and the colour of a pedestal."""

from collections.abc import Sequence

import numpy as np

from models.arrays import Array
from models.formats import (
    PEDESTAL_SCORES,
    SIDES_HEIGHT,
    SIDES_PIXELS,
    SIDES_VIEW,
    STACK_SCORES,
    WALL_SCORE,
    lean_angle,
    levelled,
    square_view,
)
from models.runner import run, softmax
from okto.board import Cell
from okto.position import Colour
from vision.grid import Grid
from vision.resample import cut_out

SURE_PEDESTAL = 0.97
STEEP = 13  # degrees; from nearer the vertical, a stack looks like one disc
FEWEST_TO_COMPARE = 10


def _scores(picture: Array, grid: Grid, cells: Sequence[Cell]) -> Array:
    crops = []
    for cell in cells:
        centre, pixels = grid.above(cell, SIDES_HEIGHT)
        view = square_view(centre, pixels * SIDES_VIEW, SIDES_PIXELS, lean_angle(grid.above(cell, 0)[0], centre))
        crops.append(levelled(cut_out(picture, view, (SIDES_PIXELS, SIDES_PIXELS))))
    return run("sides", crops)


def pedestal_colour(picture: Array, grid: Grid, cell: Cell) -> Colour | None:
    """The colour that is up under this die, where it clearly shows."""
    chances = softmax(_scores(picture, grid, [cell])[0, PEDESTAL_SCORES])
    return (None, Colour.RED, Colour.YELLOW)[chances.argmax()] if chances.max() > SURE_PEDESTAL else None


def stack_odds(picture: Array, grid: Grid, discs: Sequence[Cell]) -> Array:
    """For each disc, the log odds that it is a stack. Seen steeply, they never rule one out."""
    scores = _scores(picture, grid, discs)
    odds, tilts = np.diff(scores[:, STACK_SCORES])[:, 0], np.array([grid.tilt(cell) for cell in discs])
    slanted = tilts >= STEEP
    if slanted.sum() >= FEWEST_TO_COMPARE:
        # A thick disc looks like two thin ones. Most discs are single, so the typical wall gives the set's thickness.
        walls, lean = scores[:, WALL_SCORE], np.sin(np.radians(tilts))
        single = np.percentile(walls[slanted] / lean[slanted], 40) * lean
        odds -= max(0.0, float(np.percentile(odds[slanted], 40)) + 3)
        odds += np.clip((walls - 1.5 * single) * single * 5, -3, 3) * slanted
    return np.where(slanted, odds, np.maximum(odds, -3.4 + odds / 100))
