"""Where a standing die shows in the picture: its top above its cell, and its body over the cells behind."""

import numpy as np

from models.arrays import Array
from okto.board import Cell
from vision.dice.faces import MIDDLE_HEIGHT, Face
from vision.grid import Grid, cell_places, cells_where

TOP_HEIGHTS = np.linspace(0.55, 1.35, 9)  # cells, from a small die alone to a large one on a tall pedestal
SAME_PLACE = 0.35  # cells
CARELESS = 0.2  # cells by which a die may stand off its cell's centre
STEEP = 25  # degrees off vertical, below which a die hides no other cell, and its sides hardly show
DIE_RADIUS, DISC_HEIGHT = 0.36, 0.1  # cells
DISC_POINTS = np.array(
    [(x, y, 0) for x in np.linspace(-0.3, 0.3, 5) for y in np.linspace(-0.3, 0.3, 5) if np.hypot(x, y) < 0.35]
)
FARTHEST_HIDDEN = 5  # cells from the die


def top_misses(grid: Grid, cell: Cell, face: Face) -> Array:
    """How far this top face shows from each of `TOP_HEIGHTS` above this cell, in cells."""
    tops = grid.project([(cell[1], cell[0], height) for height in TOP_HEIGHTS])
    return np.asarray(np.linalg.norm(tops - face.centre, axis=1) / grid.above(cell, MIDDLE_HEIGHT)[1])


def is_too_low(grid: Grid, cell: Cell, face: Face) -> bool:
    """Whether this face shows below the top of the shortest die, as a side face does."""
    lowest, pixels = grid.above(cell, TOP_HEIGHTS[0])
    up = lowest - grid.above(cell, 0)[0]
    return grid.tilt(cell) > STEEP and bool((lowest - face.centre) @ up > CARELESS * pixels * np.linalg.norm(up))


def cells_under(grid: Grid, face: Face) -> list[Cell]:
    """Those on which a die of some height would show its top here. From a low stand there are several."""
    points = np.stack([np.insert(cell_places(grid.shape), 2, height, axis=-1) for height in TOP_HEIGHTS])
    return cells_where(np.linalg.norm(grid.project(points) - face.centre, axis=-1).min(0) < SAME_PLACE * grid.pitch)


def same_face(grid: Grid, one: Face, other: Face) -> bool:
    return bool(np.linalg.norm(one.centre - other.centre) < SAME_PLACE * grid.pitch)


def hidden_shares(grid: Grid, faces: dict[Cell, Face]) -> Array:
    """For each cell, how much of a disc on it a die and its pedestal would hide."""
    shares = np.zeros(grid.shape)
    for (row, column), face in faces.items():
        if grid.tilt((row, column)) < STEEP:
            continue
        top = TOP_HEIGHTS[top_misses(grid, (row, column), face).argmin()]
        column_of_die = grid.project([(column, row, height) for height in np.linspace(0.2, top - 0.28, 5)])
        near = np.abs(cell_places(grid.shape) - (column, row)).max(-1) <= FARTHEST_HIDDEN
        discs = grid.project(np.insert(cell_places(grid.shape)[near], 2, DISC_HEIGHT, axis=1)[:, None] + DISC_POINTS)
        gaps = np.linalg.norm(discs[:, :, None] - column_of_die, axis=-1).min(-1)
        shares[near] = np.maximum(shares[near], (gaps < DIE_RADIUS * grid.above((row, column), 0.5)[1]).mean(1))
    for cell in faces:
        shares[cell] = 0
    return shares
