"""Which cells the dice stand on, and which cells they hide."""

from dataclasses import dataclass, replace

import numpy as np

from models.arrays import Array
from models.formats import Content
from okto.board import Cell
from vision.cells import Cells
from vision.dice import MIDDLE_HEIGHT, SURE, DiceInPicture, Face
from vision.grid import Grid, cell_places, cells_where
from vision.mirroring import as_seen, numeral_odds

MOST_DICE_READ, MOST_FAINT_READ = 6, 3
FAINT_DIE = 0.001  # the chance from which a cell is worth a closer look, unless two dice are clear
CLEAR_DIE = 0.95  # the chance from which a die stands even if its top cannot be found
# The log odds of a die, as a logistic regression on painted tables gave them. A miss is in cells.
BASE, BY_CELL, BY_TOP, BY_MISS = -2.1, 0.9, 0.5, -13.0
PARTNER = 3.0  # log odds for a second die, since they come in pairs
CLOSE_RIVAL = 3.0  # log odds, within which it is unclear which of two cells a top face belongs to
TINY = 1e-4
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


def _log_odds(chance: float) -> float:
    return float(np.log((chance + TINY) / (1 - chance + TINY)))


def _standing_odds(grid: Grid, cell: Cell, face: Face, chance: float) -> float:
    """The log odds of a die on this cell: from the cells network, the locator, and where the top face shows."""
    miss = _top_height(grid, cell, face)[1] / grid.above(cell, MIDDLE_HEIGHT)[1]
    return BASE + BY_CELL * _log_odds(chance) + BY_TOP * _log_odds(face.presence) + BY_MISS * miss


def _standing(grid: Grid, chance: Array, faces: dict[Cell, Face], odds: dict[Cell, float]) -> dict[Cell, Face]:
    """Of the cells that were read, those that hold a die, likeliest first. Cells that show one face hold one die."""
    standing: dict[Cell, Face] = {}
    for cell in sorted(faces, key=lambda cell: -odds[cell]):
        face, is_clear = faces[cell], chance[cell] >= CLEAR_DIE
        if len(standing) >= 2:  # a glossy counter can pass for a third
            stands = chance[cell] > 0.5 and face.by_hand.max() >= SURE
        else:
            stands = is_clear or face.sure or odds[cell] + PARTNER * len(standing) > 0
        if stands and not any(_same_face(grid, face, known) for known in standing.values()):
            standing[cell] = face
    return standing


def find_dice(picture: Array, grid: Grid, cells: Cells) -> StandingDice:
    chance = cells.content[..., Content.DIE] * (cells.content[..., Content.COVERED] < 0.5) * grid.in_view()
    ranked = sorted(cells_where(chance > FAINT_DIE), key=lambda cell: -chance[cell])
    likely = [cell for cell in ranked if cells.content[cell].argmax() == Content.DIE]
    faint = [cell for cell in ranked if cell not in likely]
    dice = DiceInPicture(picture, grid)
    read: dict[Cell, Face] = {}
    odds: dict[Cell, float] = {}
    faces: dict[Cell, Face] = {}
    # The faint cells count too: a red or yellow die can pass for a disc, and from low down for a die one cell behind.
    for cell in likely[:MOST_DICE_READ] + faint[:MOST_FAINT_READ]:
        if cell in likely or sum(chance[each] >= CLEAR_DIE for each in faces) < 2:
            read[cell] = dice.read(cell)
            odds[cell] = _standing_odds(grid, cell, read[cell], chance[cell])
            faces = _standing(grid, chance, read, odds)
    mistaken, overlooked = set(likely) - faces.keys(), faces.keys() - set(likely)
    twins = [(die, cell) for die in faces for cell in read if cell != die and _same_face(grid, faces[die], read[cell])]
    rivals = [cell for twin in twins if odds[twin[0]] - odds[twin[1]] < CLOSE_RIVAL for cell in twin]
    # A set has two dice. A third is suspect, and with only one, so is the cell that looks most like the other.
    suspects = [*overlooked, *rivals, *(mistaken - {cell for _, cell in twins}), *list(faces)[2:]]
    if len(faces) == 1:
        suspects += [cell for cell in faint if cell not in faces][:1]
    return StandingDice(faces, frozenset(mistaken), frozenset(overlooked), frozenset(suspects))
