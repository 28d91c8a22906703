"""What bears on how far the networks are to be believed, for each cell and for the picture as a whole."""

import cv2
import numpy as np

from models.arrays import Array
from models.formats import Content
from okto.board import Board
from vision.board.orientation import board_values, clear_dots, slipped_cells
from vision.chances.odds import Signs
from vision.chances.parallax import drawn_to_tops
from vision.dice.standing import StandingDice
from vision.grid import Grid, within_reach
from vision.pieces.cells import Cells
from vision.reading import SURE_CELL, Holds

FULL_SUPPORT = 0.4  # from which a cell's centre has plainly shown
LEAST_SUPPORT = 0.45  # of the cells around one, whose centres must show for the grid to be vouched for there
AMPLE_CELL = 24  # pixels


def raw_chances(cells: Cells, dice: StandingDice) -> Array:
    """Of each `Holds`, as the networks give them."""
    chances = cells.content[..., : len(Holds)].astype(float)
    # The grid is settled by now, so a cell that looks like bare table is a cell with nothing on it.
    chances[..., Holds.FREE] += cells.content[..., Content.OFF_BOARD]
    for cell in dice.mistaken:
        chances[cell][Holds.DIE] = 0
    chances[..., Holds.OTHER] = 1 - chances[..., : Holds.OTHER].sum(-1)
    return np.asarray(chances.clip(0))


def _scaled(hesitation: Array) -> Array:
    """From 0, where a network is all but certain, to about 1, where it guesses."""
    return np.asarray(np.log10(1 + hesitation * 1e4) / 4)


def _hesitations(chances: Array, hidden: Array) -> Array:
    return np.asarray((1 - chances.max(-1)).clip(0) * ~hidden)


def misplaced_cells(grid: Grid, cells: Cells, board: Board | None, hidden: Array) -> Array:
    """Where the grid may be off: its cells' centres did not show, or its dots or counters are out of place."""
    misplaced = drawn_to_tops(grid, cells)
    if board:
        misplaced |= slipped_cells(grid, cells, board)
    if grid.support is not None:
        has_dots = clear_dots(cells) > 0
        confirmed = np.maximum(np.minimum(grid.support / FULL_SUPPORT, 1), hidden | has_dots)
        misplaced |= cv2.blur(confirmed, (3, 3)) < LEAST_SUPPORT
        # With a whole edge unseen, the rows may have been miscounted on the way there. Only dots can vouch for them.
        if min(*grid.support[[0, -1]].max(1), *grid.support[:, [0, -1]].max(0)) == 0:
            misplaced |= ~within_reach(has_dots, 2)
    return misplaced


def picture_signs(chances: Array, hidden: Array) -> Signs:
    return {"always": 1.0, "unclear picture": _scaled(_hesitations(chances, hidden).mean())}


def soundness_signs(cells: Cells, board: Board | None, chances: Array, hidden: Array) -> Signs:
    """Besides the picture's signs, those that say whether it is to be believed at all."""
    return {
        "an edge lies on the table": cells.edge_off_board,
        "unclear share": ((chances.max(-1) < SURE_CELL) & ~hidden).mean(),
        "dots that agree": (clear_dots(cells) == board_values(board)).mean() if board else 0.0,
    }


def cell_signs(
    grid: Grid, cells: Cells, dice: StandingDice, board: Board | None, chances: Array, hidden: Array
) -> Signs:
    hesitations = _hesitations(chances, hidden)
    colour_doubts = np.minimum(chances[..., Holds.RED], chances[..., Holds.YELLOW]) * ~hidden
    own_dots = np.take_along_axis(cells.values, board_values(board)[..., None], -1)[..., 0] if board else 0.0
    free = chances[..., Holds.FREE]
    usually_shown = (own_dots * free).sum() / (free.sum() + 1)
    stands, suspect = np.zeros((2, *grid.shape))
    for cell in dice.faces:
        stands[cell] = 1
    for cell in dice.suspects:
        suspect[cell] = 1
    return {
        "unclear nearby": _scaled((cv2.blur(hesitations, (5, 5)) - hesitations / 25).clip(0)),
        "unclear colours nearby": _scaled((cv2.blur(colour_doubts, (5, 5)) - colour_doubts / 25).clip(0)),
        "bare table": _scaled(cells.content[..., Content.OFF_BOARD]),
        "small cells": max(0.0, np.log(AMPLE_CELL / grid.pitch)),
        "slant": (grid.tilts / 60) ** 2,
        "values known": float(board is not None),
        "its own dots": own_dots,
        "free, but lacks its dots": free * (1 - own_dots) * usually_shown * 3,
        "any dots": 1 - cells.values[..., 0],
        "unclear": _scaled(hesitations),
        "a die stands": stands,
        "may be a die": suspect,
    }
