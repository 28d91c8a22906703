"""The result of looking at a table once."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from okto.board import Cell
from okto.position import Colour, Pieces, Position
from vision.refusals import Cause

FIRM = 0.992  # the confidence in a die's face on which a live ruling may rest. Just below it, a few in 100 are wrong


@dataclass(frozen=True)
class SeenDie:
    cell: Cell
    value: int | None  # None: too small to read
    options: tuple[int, ...]  # the values that it may show, likeliest first; one if sure
    confidence: float = 1.0
    pedestal: Colour | None = None

    @property
    def sure(self) -> bool:
        return len(self.options) == 1


@dataclass(frozen=True)
class Reading:
    """What the pixels say, and how sure they are.

    `doubts` gives each unclear cell the marks that it may hold, likeliest first. A `hidden` cell may hold anything.
    `behind_dice` are the hidden cells that will show when the dice are lifted. `advice` is what would clear up doubts.
    """

    pieces: Pieces
    dice: tuple[SeenDie, ...] = ()
    doubts: Mapping[Cell, str] = field(default_factory=dict)
    hidden: frozenset[Cell] = frozenset()
    confidence: tuple[tuple[float, ...], ...] = ()
    behind_dice: frozenset[Cell] = frozenset()
    advice: Cause | None = None

    @classmethod
    def of(cls, position: Position) -> "Reading":
        """A position of which everything is certain."""
        return cls(position.pieces, tuple(SeenDie(cell, value, (value,)) for cell, value in position.dice))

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

    def half_turned(self) -> "Reading":
        def moved(cell: Cell) -> Cell:
            return len(self.pieces) - 1 - cell[0], len(self.pieces[0]) - 1 - cell[1]

        return Reading(
            tuple(row[::-1] for row in reversed(self.pieces)),
            tuple(SeenDie(moved(d.cell), d.value, d.options, d.confidence, d.pedestal) for d in self.dice),
            {moved(cell): marks for cell, marks in self.doubts.items()},
            frozenset(map(moved, self.hidden)),
            tuple(row[::-1] for row in reversed(self.confidence)),
            frozenset(map(moved, self.behind_dice)),
            self.advice,
        )
