"""The result of looking at a table once: the chances, and the marks and doubts that follow from them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import TypeVar

import numpy as np

from models.arrays import Array
from okto.board import Cell
from okto.position import Colour, Pieces, Position, with_marks
from vision.refusals import Cause

T = TypeVar("T")

SURE_CELL = 0.95  # the chance below which a person is asked about a cell
SURE_FACE = 0.98  # the same for a die, on which a whole turn depends
SURE_CELL_AT_ONE_LOOK, SURE_FACE_AT_ONE_LOOK = 0.99, 0.995  # in a photo, which no later frame checks
MOST_UNCLEAR_HEIGHTS = 20  # that are doubts, the likeliest stacks first; two players have 16 immortals between them
FACES = 8
ANY_FACE = (1 / FACES,) * FACES


class Holds(IntEnum):
    """What a cell may hold."""

    FREE = 0
    RED = 1
    YELLOW = 2
    DIE = 3
    OTHER = 4  # no piece that rests on this cell: an unknown thing, or a disc in hand or between cells


MARKS = {".": Holds.FREE, "r": Holds.RED, "y": Holds.YELLOW}
ANY_MARK = np.array([1, 1, 1, 0, 0]) / 3  # the chances of a cell of which nothing is known


def _likeliest(chances: Mapping[T, float], enough: float) -> list[T]:
    """The fewest that together have this chance, likeliest first."""
    ranked = sorted(chances, key=lambda option: -chances[option])
    return ranked[: int(np.searchsorted(np.cumsum([chances[option] for option in ranked]), enough)) + 1]


@dataclass(frozen=True)
class SeenDie:
    cell: Cell
    value: int | None  # None: too small to read
    options: tuple[int, ...]  # the values that it may show, likeliest first; one if sure
    confidence: float = 1.0
    pedestal: Colour | None = None
    faces: tuple[float, ...] = field(default=ANY_FACE, compare=False)  # the chance of each value from 1 to 8

    @classmethod
    def from_faces(
        cls, cell: Cell, faces: Iterable[float], pedestal: Colour | None = None, *, is_only_look: bool = False
    ) -> "SeenDie":
        """A die whose faces are all equally likely is unreadable."""
        chances = dict(enumerate(map(float, faces), 1))
        best = max(chances, key=lambda value: chances[value])
        if chances[best] == min(chances.values()):
            return cls(cell, None, tuple(chances), 0.0, pedestal)
        sure_from = SURE_FACE_AT_ONE_LOOK if is_only_look else SURE_FACE
        options = [best] if chances[best] >= sure_from else _likeliest(chances, 1 - (1 - sure_from) / 5)
        return cls(cell, best, tuple(options), round(chances[best], 3), pedestal, tuple(chances.values()))

    @classmethod
    def certain(cls, cell: Cell, value: int) -> "SeenDie":
        return cls.from_faces(cell, np.eye(FACES)[value - 1])

    @property
    def sure(self) -> bool:
        return len(self.options) == 1


@dataclass(frozen=True)
class Reading:
    """What the pixels say, and how sure they are. Make one with `from_chances` or `of`.

    `doubts` gives each unclear cell the marks that it may hold, likeliest first. A `hidden` cell may hold anything.
    `behind_dice` are the hidden cells that will show when the dice are lifted. `advice` is what would clear up doubts.
    Two readings are equal if they show a person the same, however their chances differ.
    """

    pieces: Pieces
    dice: tuple[SeenDie, ...]
    doubts: Mapping[Cell, str]
    hidden: frozenset[Cell]
    confidence: tuple[tuple[float, ...], ...] = field(compare=False)  # the chance of what each cell shows
    behind_dice: frozenset[Cell]
    advice: Cause | None
    chances: Array = field(compare=False, repr=False)  # by row, column and `Holds`, if the picture is to be believed
    stacked: Array = field(compare=False, repr=False)  # by row and column, the chance that a disc there is a stack
    trust: float = field(compare=False)  # the chance that the picture as a whole is to be believed

    @classmethod
    def from_chances(
        cls,
        chances: Array,
        dice: Sequence[SeenDie] = (),
        *,
        stacked: Array | None = None,
        hidden: frozenset[Cell] = frozenset(),
        behind_dice: frozenset[Cell] = frozenset(),
        trust: float = 1.0,
        advice: Cause | None = None,
        is_only_look: bool = False,
    ) -> "Reading":
        """The one place where chances become marks and doubts. A photo `is_only_look`: no later frame checks it."""
        stacked = np.zeros(chances.shape[:2]) if stacked is None else stacked
        hidden |= behind_dice
        believed = trust * chances + (1 - trust) * ANY_MARK
        shown = chances[..., : Holds.OTHER].argmax(-1)
        shown[shown == Holds.DIE] = Holds.FREE
        in_sight = np.ones(shown.shape, bool)
        for cell in hidden:
            in_sight[cell] = False
            if cell not in behind_dice or believed[cell][shown[cell]] < 0.5:
                shown[cell] = Holds.FREE
        for die in dice:
            shown[die.cell] = Holds.DIE
        marks = np.array(list(".ry."))[shown]
        confidence, if_believed = (
            np.take_along_axis(each, shown[..., None], -1)[..., 0] for each in (believed, chances)
        )
        unsure = (confidence < SURE_CELL) | _unclear_heights(np.where((marks != ".") & in_sight, stacked, 0))
        if is_only_look:
            unsure |= if_believed < SURE_CELL_AT_ONE_LOOK
        marks = np.where(stacked > 0.5, np.char.upper(marks), marks)
        doubted = [(row, column) for row, column in np.argwhere(unsure & in_sight).tolist()]
        return cls(
            tuple("".join(row) for row in marks),
            tuple(dice),
            {cell: _marks_in_doubt(marks[cell], believed[cell], stacked[cell]) for cell in doubted},
            hidden,
            tuple(map(tuple, confidence.astype(float).round(3).tolist())),
            behind_dice,
            advice,
            chances,
            stacked,
            trust,
        )

    @classmethod
    def of(cls, position: Position, uncertain: Iterable[Cell] = ()) -> "Reading":
        """A position that is certain, but for the piece or the die's face on each `uncertain` cell."""
        marks = np.array([list(row) for row in position.pieces])
        chances = np.eye(len(Holds))[[[MARKS[mark] for mark in row.lower()] for row in position.pieces]]
        dice = {cell: SeenDie.certain(cell, value) for cell, value in position.dice}
        for cell in dice:
            chances[cell] = np.eye(len(Holds))[Holds.DIE]
        for cell in set(uncertain):
            if cell in dice:
                dice[cell] = SeenDie.from_faces(cell, np.add(dice[cell].faces, ANY_FACE) / 2)
            else:
                chances[cell] = (chances[cell] + ANY_MARK) / 2
        return cls.from_chances(chances, tuple(dice.values()), stacked=np.char.isupper(marks).astype(float))

    @property
    def uncertain(self) -> list[Cell]:
        """The cells to ask a person about."""
        return sorted({*self.doubts, *self.hidden, *(die.cell for die in self.dice if not die.sure)})

    @property
    def gist(self) -> tuple[Pieces, tuple[tuple[Cell, int | None], ...]]:
        """What two readings of the same table have in common, whatever their confidence."""
        return tuple(row.lower() for row in self.pieces), tuple((die.cell, die.value) for die in self.dice)

    @property
    def roller(self) -> Colour | None:
        """The colour that the pedestals show, if they show and agree."""
        shown = {die.pedestal for die in self.dice} - {None}
        return shown.pop() if len(shown) == 1 else None

    def corrected(self, cell: Cell, content: str | int) -> "Reading":
        """With what a person has said of this cell: a piece's mark, or a die's value. That is certain."""
        dice = [die for die in self.dice if die.cell != cell]
        mark = content if isinstance(content, str) else "."
        if isinstance(content, int):
            pedestal = next((die.pedestal for die in self.dice if die.cell == cell), None)
            dice.append(replace(SeenDie.certain(cell, content), pedestal=pedestal))
        chances, stacked = self.chances.copy(), self.stacked.copy()
        chances[cell] = np.eye(len(Holds))[Holds.DIE if isinstance(content, int) else MARKS[mark.lower()]]
        stacked[cell] = mark.isupper()
        return replace(
            self,
            pieces=with_marks(self.pieces, {cell: mark}),
            dice=tuple(dice),
            doubts={other: marks for other, marks in self.doubts.items() if other != cell},
            hidden=self.hidden - {cell},
            behind_dice=self.behind_dice - {cell},
            chances=chances,
            stacked=stacked,
        )

    def half_turned(self) -> "Reading":
        def moved(cell: Cell) -> Cell:
            return len(self.pieces) - 1 - cell[0], len(self.pieces[0]) - 1 - cell[1]

        return replace(
            self,
            pieces=tuple(row[::-1] for row in reversed(self.pieces)),
            dice=tuple(replace(die, cell=moved(die.cell)) for die in self.dice),
            doubts={moved(cell): marks for cell, marks in self.doubts.items()},
            hidden=frozenset(map(moved, self.hidden)),
            confidence=tuple(row[::-1] for row in reversed(self.confidence)),
            behind_dice=frozenset(map(moved, self.behind_dice)),
            chances=self.chances[::-1, ::-1],
            stacked=self.stacked[::-1, ::-1],
        )

    def with_colours_swapped(self) -> "Reading":
        other_colour = str.maketrans("ryRY", "yrYR")
        return replace(
            self,
            pieces=tuple(row.translate(other_colour) for row in self.pieces),
            dice=tuple(replace(die, pedestal=die.pedestal and die.pedestal.other) for die in self.dice),
            doubts={cell: marks.translate(other_colour) for cell, marks in self.doubts.items()},
            chances=self.chances[..., [Holds.FREE, Holds.YELLOW, Holds.RED, Holds.DIE, Holds.OTHER]],
        )


def _unclear_heights(stacked: Array) -> Array:
    unclear = np.maximum(stacked, 1 - stacked) < SURE_CELL
    ranks = np.argsort(np.argsort(-(stacked * unclear), axis=None)).reshape(stacked.shape)
    return np.asarray(unclear & (ranks < MOST_UNCLEAR_HEIGHTS))


def _marks_in_doubt(shown: str, chances: Array, stacked: float) -> str:
    """The marks that an unclear cell may hold, the one shown first. Under an unknown thing, it may hold any."""
    free, red, yellow = (chances + chances[Holds.OTHER] * ANY_MARK)[: Holds.DIE]
    by_mark = {".": free + chances[Holds.DIE], "r": red * (1 - stacked), "y": yellow * (1 - stacked)}
    by_mark |= {"R": red * stacked, "Y": yellow * stacked}
    return "".join(dict.fromkeys([shown, *_likeliest(by_mark, 1 - min(1 - SURE_CELL, 1 - by_mark[shown]) / 5)]))
