"""Which cells the dice stand on."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field, replace

import numpy as np

from models.arrays import Array
from models.formats import Content
from okto.board import Cell
from vision.chances.odds import Question, Signs, log_odds
from vision.dice.faces import SURE, DiceInPicture, DieView, Face, find_top
from vision.dice.geometry import cells_under, is_too_low, same_face, top_misses
from vision.dice.mirroring import as_seen, numeral_odds
from vision.grid import Grid, cells_where
from vision.pieces.cells import Cells

MOST_DICE_READ, MOST_FAINT_READ = 6, 3
FAINT_DIE = 0.001  # the chance from which a cell is worth a closer look, unless two dice are clear
MOST_SEARCHED, MOST_FOUND_READ = 24, 2  # cells, where one die lacks its partner
FAINTEST_DIE = 0.0001  # the chance from which a cell is searched
LEGIBLE = 0.8  # the chance of a numeral that no counter shows
CLEAR_DIE = 0.95  # the chance from which a die stands even if its top cannot be found
PARTNER = 3.0  # log odds for a second die, since they come in pairs
CLOSE_RIVAL = 3.0  # log odds, within which it is unclear which of two cells a top face belongs to
MOST_ODDS = 9.0  # log odds, beyond which a network's chance says no more
LOW_VIEW = 45  # degrees off vertical, from which a top face may belong to any of several cells
FOUND_TOP = 0.9
BESIDE = 1.5  # cells


@dataclass(frozen=True)
class StandingDice:
    faces: dict[Cell, Face]
    mistaken: frozenset[Cell]  # they only looked like dice: one leans over them, or a counter glints
    suspects: frozenset[Cell]  # cells that may or may not hold a die
    considered: dict[Cell, Face] = field(default_factory=dict)  # every cell above which a face was looked for

    @property
    def mirror_odds(self) -> float:
        """What the numerals say: the log odds that the picture is mirrored."""
        return sum(numeral_odds(face) for face in self.faces.values())

    def seen(self, mirror_odds: float) -> "StandingDice":
        """With each face read as these log odds of a mirrored picture say."""
        faces = {cell: as_seen(face, mirror_odds) for cell, face in self.faces.items()}
        return replace(self, faces=faces)


def standing_question(grid: Grid, cell: Cell, face: Face, chance: float) -> Question:
    """For each height that a die may have: whether one stands on this cell, which has this `chance` of it."""
    misses = top_misses(grid, cell, face)
    signs: Signs = {
        "always": 1.0,
        "the cell looks like a die": log_odds(chance).clip(-MOST_ODDS, MOST_ODDS),
        "a top face shows": log_odds(face.presence).clip(-MOST_ODDS, MOST_ODDS),
        "it shows out of place": 10 * misses * face.presence,
    }
    return Question("standing", np.zeros((len(misses), 2)), {"a die": np.array([0, 1])}, signs)


def _standing_odds(grid: Grid, chance: Array, faces: dict[Cell, Face]) -> dict[Cell, float]:
    """The log odds for each cell. A tall die looks like a short one a cell behind, but a set's two are equally tall."""
    by_height = {cell: standing_question(grid, cell, face, chance[cell]).scores()[:, 1] for cell, face in faces.items()}
    odds = {}
    for cell, own in by_height.items():
        others = [by_height[other] + PARTNER for other in faces if not same_face(grid, faces[cell], faces[other])]
        partner = np.max([np.zeros_like(own), *others], axis=0)
        odds[cell] = float((own + partner).max() - partner.max())
    return odds


def _count_plain(chance: Array, faces: dict[Cell, Face]) -> int:
    """How many of these are plainly dice, by their looks or by a numeral."""
    return sum(chance[cell] >= CLEAR_DIE or face.by_hand.max() > LEGIBLE for cell, face in faces.items())


def _support_of_a_partner(grid: Grid, face: Face, faces: dict[Cell, Face], odds: dict[Cell, float]) -> float:
    """In log odds. Two dice that each fall just short are likely as a pair."""
    return max([0, *(odds[cell] + PARTNER for cell in faces if not same_face(grid, face, faces[cell]))])


def _standing(grid: Grid, chance: Array, faces: dict[Cell, Face], odds: dict[Cell, float]) -> dict[Cell, Face]:
    """Of the cells that were read, those that hold a die, likeliest first. Cells that show one face hold one die."""
    standing: dict[Cell, Face] = {}
    for cell in sorted(faces, key=lambda cell: -odds[cell]):
        face, is_clear = faces[cell], chance[cell] >= CLEAR_DIE
        if _count_plain(chance, standing) == 1 and face.by_hand.max() > LEGIBLE:
            stands = True
        elif len(standing) >= 2:  # a glossy counter can pass for a third
            stands = chance[cell] > 0.5 and face.by_hand.max() >= SURE
        else:
            partner = PARTNER if standing else _support_of_a_partner(grid, face, faces, odds)
            stands = is_clear or face.sure or odds[cell] + partner > 0
        if stands and not any(same_face(grid, face, known) for known in standing.values()):
            standing[cell] = face
    return standing


class _Search:
    """The cells that have been read so far, and the dice that stand on them."""

    def __init__(self, picture: Array, grid: Grid, chance: Array) -> None:
        self._dice, self._grid, self._chance = DiceInPicture(picture, grid), grid, chance
        self.read: dict[Cell, Face] = {}
        self.odds: dict[Cell, float] = {}
        self.faces: dict[Cell, Face] = {}

    def add(self, cell: Cell) -> None:
        self.read[cell] = face = self._dice.read(cell)
        if self._grid.tilt(cell) > LOW_VIEW and face.presence > FOUND_TOP:
            self.read = dict.fromkeys(cells_under(self._grid, face), face) | self.read
        self.odds = _standing_odds(self._grid, self._chance, self.read)
        self.faces = _standing(self._grid, self._chance, self.read, self.odds)


def _likeliest_tops(picture: Array, grid: Grid, cells: list[Cell], found: Collection[Cell]) -> list[Cell]:
    """Of these cells, those above which a top face shows best. Beside a die that is found, it would be that die's."""
    apart = [cell for cell in cells if all(math.dist(cell, die) > BESIDE for die in found)]
    presences = {cell: find_top(picture, DieView.on(grid, cell))[0] for cell in apart[:MOST_SEARCHED]}
    showing = [cell for cell in presences if presences[cell] > FOUND_TOP]
    return sorted(showing, key=lambda cell: -presences[cell])[:MOST_FOUND_READ]


def find_dice(picture: Array, grid: Grid, cells: Cells) -> StandingDice:
    chance = cells.content[..., Content.DIE] * (cells.content[..., Content.COVERED] < 0.5) * grid.in_view()
    ranked = sorted(cells_where(chance > FAINTEST_DIE), key=lambda cell: -chance[cell])
    likely = [cell for cell in ranked if cells.content[cell].argmax() == Content.DIE]
    faint = [cell for cell in ranked if cell not in likely and chance[cell] > FAINT_DIE]
    search = _Search(picture, grid, chance)
    # The faint cells count too: a red or yellow die can pass for a disc, and from low down for a die one cell behind.
    for cell in likely[:MOST_DICE_READ] + faint[:MOST_FAINT_READ]:
        if cell in likely or sum(chance[each] >= CLEAR_DIE for each in search.faces) < 2:
            search.add(cell)
    if _count_plain(chance, search.faces) == 1:
        for cell in _likeliest_tops(picture, grid, [cell for cell in ranked if cell not in search.read], search.faces):
            search.add(cell)
    read, odds, faces = search.read, search.odds, search.faces
    mistaken, overlooked = set(likely) - faces.keys(), faces.keys() - set(likely)
    twins = [(die, cell) for die in faces for cell in read if cell != die and same_face(grid, faces[die], read[cell])]
    rivals = [cell for twin in twins if odds[twin[0]] - odds[twin[1]] < CLOSE_RIVAL for cell in twin]
    # A set has two dice. A third is suspect, and with only one, so is the cell that looks most like the other.
    suspects = [*overlooked, *rivals, *(mistaken - {cell for _, cell in twins}), *list(faces)[2:]]
    if len(faces) == 1:
        suspects += [cell for cell in faint if cell not in faces][:1]
    faces |= {cell: face.maybe_a_side() for cell, face in faces.items() if is_too_low(grid, cell, face)}
    return StandingDice(faces, frozenset(mistaken), frozenset(suspects), read)
