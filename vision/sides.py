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
STEEP, SLANTED = 13, 38  # degrees off vertical: where a stack's wall begins to show, and where it shows well
# Logistic fits to rendered stacks seen so: a constant, the network's odds, the height, and the extra wall that shows.
STEEP_WEIGHTS, SLANTED_WEIGHTS = (-3.2, 0.65, 1.0, 3.0), (-4.9, 0.42, 6.0, 4.2)
FEWEST_TO_COMPARE, NEIGHBOURS = 10, 20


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


def _odds_among_neighbours(odds: Array, walls: Array, tilts: Array, discs: Array) -> Array:
    """A thick disc looks like two thin ones. But most discs are single, so the nearest show what a single is like."""
    leans = np.sin(np.radians(np.maximum(tilts, STEEP)))
    heights = np.maximum(walls, 0.1) / leans
    distances = np.linalg.norm(discs[:, None] - discs, axis=-1)
    nearest = np.argsort(distances, axis=1)[:, :NEIGHBOURS]
    usual_height, usual_odds = (np.percentile(each[nearest], 40, axis=1) for each in (heights, odds))
    taller = np.log(heights / usual_height)
    extra_wall = np.clip(taller, 0, 1) * usual_height * leans
    signs = np.stack([np.ones(len(discs)), np.clip(odds - usual_odds, -8, 8), taller, extra_wall], axis=1)
    slant = np.interp(tilts, (STEEP, SLANTED), (0, 1))
    return np.asarray(signs @ STEEP_WEIGHTS * (1 - slant) + signs @ SLANTED_WEIGHTS * slant)


def stack_odds(picture: Array, grid: Grid, discs: Sequence[Cell]) -> Array:
    """For each disc, the log odds that it is a stack."""
    scores = _scores(picture, grid, discs)
    odds, tilts = np.diff(scores[:, STACK_SCORES])[:, 0], np.array([grid.tilt(cell) for cell in discs])
    if len(discs) < FEWEST_TO_COMPARE:
        return odds
    return _odds_among_neighbours(odds, scores[:, WALL_SCORE], tilts, np.array(discs))
