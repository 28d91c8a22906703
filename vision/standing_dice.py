"""Which cells the dice stand on, and which cells they hide."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from models.arrays import Array
from models.formats import Content
from okto.board import Cell
from vision.cells import Cells
from vision.dice import SURE, DiceInPicture, Face
from vision.grid import Grid, cell_places, cells_where
from vision.mirroring import as_seen, numeral_odds

MOST_DICE_READ = 6
FAINT_DIE = 0.001  # the chance from which a cell is worth a closer look, when a die is missing
CLEAR_DIE = 0.95  # the chance from which a die stands even if its top cannot be found
TOP_HEIGHTS = np.linspace(0.55, 1.35, 9)  # cells, from a small die alone to a large one on a tall pedestal
STEEP = 25  # degrees off vertical, below which a die hides no other cell
DIE_RADIUS, DISC_HEIGHT = 0.36, 0.1  # cells
DISC_POINTS = np.array(
    [(x, y, 0) for x in np.linspace(-0.3, 0.3, 5) for y in np.linspace(-0.3, 0.3, 5) if np.hypot(x, y) < 0.35]
)
FARTHEST_HIDDEN = 5  # cells from the die


@dataclass(frozen=True)
class StandingDice:
    faces: dict[Cell, Face]
    mistaken: frozenset[Cell]  # they only looked like dice: one leans over them, or a counter glints
    overlooked: frozenset[Cell]  # dice that the cells network took for something else
    suspects: frozenset[Cell]  # cells that may or may not hold a die

    @property
    def mirror_odds(self) -> float:
        """What the numerals say: the log odds that the picture is mirrored."""
        return sum(numeral_odds(face) for face in self.faces.values())

    def seen(self, mirror_odds: float) -> "StandingDice":
        """With each face read as these log odds of a mirrored picture say."""
        faces = {cell: as_seen(face, mirror_odds) for cell, face in self.faces.items()}
        return replace(self, faces=faces)


def _top_height(grid: Grid, cell: Cell, face: Face) -> tuple[float, float]:
    """The height above this cell that best explains where a top face shows, and the pixels that it is out by."""
    misses = np.linalg.norm(grid.project([(cell[1], cell[0], height) for height in TOP_HEIGHTS]) - face.centre, axis=1)
    return float(TOP_HEIGHTS[misses.argmin()]), float(misses.min())


def hidden_shares(grid: Grid, faces: dict[Cell, Face]) -> Array:
    """For each cell, how much of a disc on it a die and its pedestal would hide."""
    shares = np.zeros(grid.shape)
    for (row, column), face in faces.items():
        if grid.tilt((row, column)) < STEEP:
            continue
        top = _top_height(grid, (row, column), face)[0]
        column_of_die = grid.project([(column, row, height) for height in np.linspace(0.2, top - 0.28, 5)])
        near = np.abs(cell_places(grid.shape) - (column, row)).max(-1) <= FARTHEST_HIDDEN
        discs = grid.project(np.insert(cell_places(grid.shape)[near], 2, DISC_HEIGHT, axis=1)[:, None] + DISC_POINTS)
        gaps = np.linalg.norm(discs[:, :, None] - column_of_die, axis=-1).min(-1)
        shares[near] = np.maximum(shares[near], (gaps < DIE_RADIUS * grid.above((row, column), 0.5)[1]).mean(1))
    for cell in faces:
        shares[cell] = 0
    return shares


def _same_face(grid: Grid, one: Face, other: Face) -> bool:
    return bool(np.linalg.norm(one.centre - other.centre) < 0.35 * grid.pitch)


def _leaned_over(grid: Grid, faces: dict[Cell, Face]) -> set[Cell]:
    """Where two cells show the same top face, the die stands on the one that puts that face at a die's height."""

    twins = [(one, other) for one, other in combinations(faces, 2) if _same_face(grid, faces[one], faces[other])]
    return {max(pair, key=lambda cell: _top_height(grid, cell, faces[cell])[1]) for pair in twins}


def _lookalikes(chance: Array, faces: dict[Cell, Face]) -> set[Cell]:
    """A glossy counter can pass for a die. It shows no top face, or there are two better dice already."""
    ranked = sorted(faces, key=lambda cell: -chance[cell] * (0.5 + faces[cell].by_hand.max()))
    faceless = {cell for cell in ranked if chance[cell] < CLEAR_DIE and faces[cell].by_hand.sum(1).max() < 0.5}
    return faceless | {cell for cell in ranked[2:] if faces[cell].by_hand.max() < SURE}


def _overlooked(dice: DiceInPicture, suspects: list[Cell], faces: dict[Cell, Face]) -> dict[Cell, Face]:
    """From above, a red or yellow die can pass for a disc. A clear numeral gives it away."""
    found: dict[Cell, Face] = {}
    for cell in suspects[:3]:
        if len(faces) + len(found) < 2:
            face = dice.read(cell)
            if face.sure and not any(_same_face(dice.grid, face, known) for known in (faces | found).values()):
                found[cell] = face
    return found


def find_dice(picture: Array, grid: Grid, cells: Cells) -> StandingDice:
    chance = cells.content[..., Content.DIE] * (cells.content[..., Content.COVERED] < 0.5) * grid.in_view()
    ranked = sorted(cells_where(chance > FAINT_DIE), key=lambda cell: -chance[cell])
    likely = [cell for cell in ranked if cells.content[cell].argmax() == Content.DIE]
    faint = [cell for cell in ranked if cell not in likely]
    dice = DiceInPicture(picture, grid)
    faces = {cell: dice.read(cell) for cell in likely[:MOST_DICE_READ]}
    leaned_over = _leaned_over(grid, faces)
    faces = {cell: face for cell, face in faces.items() if cell not in leaned_over}
    lookalikes = _lookalikes(chance, faces) | set(likely[MOST_DICE_READ:])
    faces = {cell: face for cell, face in faces.items() if cell not in lookalikes}
    overlooked = _overlooked(dice, faint, faces)
    faces |= overlooked
    # A set has two dice. A third is suspect, and with only one, so is the cell that looks most like the other.
    suspects = [*overlooked, *lookalikes, *list(faces)[2:]]
    if len(faces) == 1:
        suspects += [cell for cell in faint if cell not in faces][:1]
    return StandingDice(faces, frozenset(leaned_over | lookalikes), frozenset(overlooked), frozenset(suspects))
