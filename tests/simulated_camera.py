"""A camera with no pixels. It gives chances as the reader does: true to their odds, and so at times sure and wrong."""

import zlib
from dataclasses import dataclass

import numpy as np

from vision.reading import ANY_MARK, FACES, MARKS, Holds, Reading, SeenDie

# How plainly a thing shows: the gap between its signal and the others', in units of the noise.
PLAIN_CELL, STAINED_CELL, PLAIN_DIE, VAGUE_DIE, PLAIN_HEIGHT, VAGUE_HEIGHT = 7.0, 2.2, 6.5, 2.4, 7.0, 3.5
SUREST_DIE = 0.996


def chances_of(luck, truth, count, plainness):
    """The exact chances, given a signal on the true one of `count` options and noise on all."""
    signals = luck.normal(size=count) + plainness * (np.arange(count) == truth)
    weights = np.exp(plainness * (signals - signals.max()))
    return weights / weights.sum()


@dataclass
class Camera:
    """With no ills it is certain of everything. A thing looks the same for as long as it lies there."""

    seed: int = 0
    stains: int = 0  # cells that are hard to read while they are free
    faint_pieces: float = 0.0  # the share of pieces that are
    vague_dice: float = 0.0  # the share of dice that are
    low: bool = False  # each die hides the cell behind it
    elbow: bool = False  # two cells at one end are hidden for all of every other round

    @property
    def is_perfect(self):
        return self == Camera(self.seed)

    def _luck(self, *key):
        return np.random.default_rng([self.seed, zlib.crc32(repr(key).encode())])

    def _cell(self, cell, mark, is_stained, round_number):
        """Its chances, and the chance that it is a stack. A stain looks another way in each round."""
        luck = self._luck(cell, mark, round_number if is_stained else 0)
        is_faint = is_stained or (mark != "." and luck.random() < self.faint_pieces)
        chances = chances_of(luck, MARKS[mark.lower()], len(MARKS), STAINED_CELL if is_faint else PLAIN_CELL)
        return chances, chances_of(luck, mark.isupper(), 2, VAGUE_HEIGHT if is_faint else PLAIN_HEIGHT)[1]

    def _die(self, die, round_number):
        if self.is_perfect:
            return SeenDie.certain(*die)
        luck = self._luck(die, round_number)
        faces = chances_of(luck, die.value - 1, FACES, VAGUE_DIE if luck.random() < self.vague_dice else PLAIN_DIE)
        return SeenDie.from_faces(die.cell, SUREST_DIE * faces + (1 - SUREST_DIE) / FACES)

    def read(self, board, pieces, dice, round_number, under_hand=frozenset()):
        cells, standing = list(board.cells()), dict(dice)
        chances = np.eye(len(Holds))[[[MARKS[mark] for mark in row.lower()] for row in pieces]]
        stacked = np.array([[mark.isupper() for mark in row] for row in pieces], float)
        stained = {cells[at] for at in self._luck("stains").choice(len(cells), self.stains, replace=False)}
        for cell in () if self.is_perfect else cells:
            mark = pieces[cell[0]][cell[1]]
            if mark != "." or cell in stained:
                chances[cell][: len(MARKS)], stacked[cell] = self._cell(cell, mark, mark == ".", round_number)
        for cell in standing:
            chances[cell] = np.eye(len(Holds))[Holds.DIE]
        behind = {(row - 1, column) for row, column in standing if row and self.low} - standing.keys()
        hidden = set(under_hand) | ({(0, 3), (0, 4)} - standing.keys() if self.elbow and round_number % 2 else set())
        for cell in hidden | behind:
            chances[cell], stacked[cell] = ANY_MARK, 0
        seen = [self._die(die, round_number) for die in dice if die.cell not in hidden]
        return Reading.from_chances(
            chances, seen, stacked=stacked, hidden=frozenset(hidden), behind_dice=frozenset(behind - hidden)
        )
