"""From a low stand, thick counters hide their cells, and a bent grid can follow their tops instead of the board."""

import cv2
import numpy as np

from models.arrays import Array
from vision.board.orientation import SLIP_REACH
from vision.grid import Grid, cell_places, within_reach
from vision.pieces.cells import Cells

CLEAR_COUNTER = 0.9
FEWEST_COUNTERS = 8
HEIGHT = 0.1  # cells, about a counter's
WINDOW, DAMPING = (5, 5), 3  # in cells, and in counters: a few that are laid carelessly say little
MOST_SHORTFALL = 0.2  # cells


def _sums_nearby(values: Array) -> Array:
    return cv2.boxFilter(values.astype(np.float32), -1, WINDOW, normalize=False, borderType=cv2.BORDER_CONSTANT)


def drawn_to_tops(grid: Grid, cells: Cells) -> Array:
    """The regions where that has happened. Counters are equally thick, so there they seem to lean too little."""
    present = cells.counter > CLEAR_COUNTER
    if grid.bend is None or present.sum() < FEWEST_COUNTERS:
        return np.zeros(grid.shape, bool)
    places = cell_places(grid.shape)
    leans = grid.to_places(grid.project(np.insert(places, 2, HEIGHT, axis=-1))) - places
    lengths = np.linalg.norm(leans, axis=-1) + 1e-6
    seen = (cells.tops * leans).sum(-1) / lengths
    shortfalls = np.median((seen / lengths)[present]) * lengths - seen
    drawn = _sums_nearby(shortfalls * present) > MOST_SHORTFALL * (_sums_nearby(present) + DAMPING)
    return within_reach(drawn, SLIP_REACH)
