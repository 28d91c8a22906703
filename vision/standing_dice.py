"""Which cells the dice stand on, and which cells they hide."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from models.arrays import Array
from models.formats import Content
from okto.board import Cell
from vision.cells import Cells
from vision.dice import Face, read_die
from vision.grid import Grid, cells_where

MOST_DICE_READ = 6
FAINT_DIE = 0.001  # the chance from which a cell is worth a closer look, when a die is missing
TOP_HEIGHTS = (0.55, 0.75, 0.95, 1.15, 1.35)  # cells, from a small die alone to a large one on a tall pedestal


@dataclass(frozen=True)
class StandingDice:
    faces: dict[Cell, Face]
    leaned_over: frozenset[Cell]  # they looked like dice only because one leans over them
    overlooked: frozenset[Cell]  # dice that the cells network took for something else
    suspects: frozenset[Cell]  # cells that may or may not hold a die


def _read_face(picture: Array, grid: Grid, cell: Cell) -> Face:
    if not grid.mirrored:
        return read_die(picture, grid, cell)
    mirror = np.array([[-1.0, 0, grid.frame[0] - 1], [0, 1, 0], [0, 0, 1]])
    face = read_die(cv2.flip(picture, 1), grid.moved(mirror), cell)
    return Face(face.chances, face.pixels, (mirror @ (*face.centre, 1))[:2])


def _same_face(grid: Grid, one: Face, other: Face) -> bool:
    return bool(np.linalg.norm(one.centre - other.centre) < 0.35 * grid.pitch)


def _leaned_over(grid: Grid, faces: dict[Cell, Face]) -> set[Cell]:
    """Where two cells show the same top face, the die stands on the one that puts that face at a die's height."""

    def miss(cell: Cell) -> float:
        return min(float(np.linalg.norm(grid.above(cell, height)[0] - faces[cell].centre)) for height in TOP_HEIGHTS)

    twins = [(one, other) for one, other in combinations(faces, 2) if _same_face(grid, faces[one], faces[other])]
    return {max(pair, key=miss) for pair in twins}


def _overlooked(picture: Array, grid: Grid, suspects: list[Cell], faces: dict[Cell, Face]) -> dict[Cell, Face]:
    """From above, a red or yellow die can pass for a disc. A clear numeral gives it away."""
    found: dict[Cell, Face] = {}
    for cell in suspects[:3]:
        if len(faces) + len(found) < 2:
            face = _read_face(picture, grid, cell)
            if face.sure and not any(_same_face(grid, face, known) for known in (faces | found).values()):
                found[cell] = face
    return found


def find_dice(picture: Array, grid: Grid, cells: Cells, hidden: Array) -> StandingDice:
    chance = np.where(hidden, 0, cells.content[..., Content.DIE])
    ranked = sorted(cells_where(chance > FAINT_DIE), key=lambda cell: -chance[cell])
    likely = [cell for cell in ranked if cells.content[cell].argmax() == Content.DIE]
    faint = [cell for cell in ranked if cell not in likely]
    faces = {cell: _read_face(picture, grid, cell) for cell in likely[:MOST_DICE_READ]}
    leaned_over = _leaned_over(grid, faces)
    faces = {cell: face for cell, face in faces.items() if cell not in leaned_over}
    overlooked = _overlooked(picture, grid, faint, faces)
    faces |= overlooked
    # A set has two dice. A third is suspect, and with only one, so is the cell that looks most like the other.
    suspects = [*overlooked, *likely[MOST_DICE_READ:], *list(faces)[2:]]
    if len(faces) == 1:
        suspects += [cell for cell in faint if cell not in faces][:1]
    return StandingDice(faces, frozenset(leaned_over), frozenset(overlooked), frozenset(suspects))
