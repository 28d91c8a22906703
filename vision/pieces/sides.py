"""What shows only from the side: stacks of two, and the colour of a pedestal."""

from collections.abc import Sequence

import numpy as np

from models.arrays import Array
from models.formats import (
    PEDESTAL_PIXELS,
    SIDE_HEIGHT,
    SIDE_VIEW,
    STACK_PIXELS,
    STACK_SCORE,
    lean_angle,
    levelled,
    square_view,
    stacks_picture,
)
from models.runner import run, softmax
from okto.board import Cell
from okto.position import Colour
from vision.grid import Grid
from vision.pictures.resample import cut_out

SURE_PEDESTAL = 0.97


def _side_view(picture: Array, grid: Grid, cell: Cell, side: int) -> Array:
    centre, pixels = grid.above(cell, SIDE_HEIGHT)
    view = square_view(centre, pixels * SIDE_VIEW, side, lean_angle(grid.above(cell, 0)[0], centre))
    return cut_out(picture, view, (side, side))


def pedestal_colour(picture: Array, grid: Grid, cell: Cell) -> Colour | None:
    """The colour that is up under this die, where it clearly shows."""
    chances = softmax(run("pedestal", [levelled(_side_view(picture, grid, cell, PEDESTAL_PIXELS))])[0])
    return (None, Colour.RED, Colour.YELLOW)[chances.argmax()] if chances.max() > SURE_PEDESTAL else None


def stack_odds(picture: Array, grid: Grid, discs: Sequence[Cell]) -> Array:
    """For each disc, the log odds that it is a stack. Give it all the board's discs, as it compares them."""
    views = [_side_view(picture, grid, cell, STACK_PIXELS) for cell in discs]
    scores = run("stacks", [stacks_picture(views, [grid.tilt(cell) for cell in discs])])
    return np.asarray(scores[0, STACK_SCORE, 0])
