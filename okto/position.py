"""A position: the board, what stands on it, whose turn it is and what each player has left."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from okto.board import Board, Cell, cell_name, check_rows, column_name
from okto.errors import OktoError
from okto.rules import Rules, check_number

Pieces = tuple[str, ...]
"""One string a row: `.` free, `r` red, `y` yellow, `R` and `Y` immortal stacks."""


class Colour(StrEnum):
    """A player."""

    RED = "red"
    YELLOW = "yellow"

    @property
    def other(self) -> "Colour":
        return Colour.YELLOW if self is Colour.RED else Colour.RED

    @property
    def mark(self) -> str:
        """Its letter in `Position.pieces`."""
        return self.value[0]


class Die(NamedTuple):
    """A D8 standing on a cell."""

    cell: Cell
    value: int


class Stock(NamedTuple):
    """The discs that each player still holds."""

    red: int
    yellow: int

    def of(self, colour: Colour) -> int:
        return self.red if colour is Colour.RED else self.yellow

    def plus(self, colour: Colour, discs: int) -> "Stock":
        return self._replace(**{colour.value: self.of(colour) + discs})


def count_pieces(pieces: Sequence[str]) -> int:
    return sum(len(row) - row.count(".") for row in pieces)


def discs_on_board(pieces: Sequence[str], colour: Colour) -> int:
    marks = "".join(pieces)
    return marks.count(colour.mark) + 2 * marks.count(colour.mark.upper())


def stock_from_board(pieces: Sequence[str], rules: Rules) -> Stock:
    return Stock(*(rules.pieces - discs_on_board(pieces, colour) for colour in Colour))


def with_marks(pieces: Sequence[str], marks: Mapping[Cell, str]) -> Pieces:
    rows = list(pieces)
    for (r, c), mark in marks.items():
        rows[r] = rows[r][:c] + mark + rows[r][c + 1 :]
    return tuple(rows)


def changes(before: Sequence[str], after: Sequence[str]) -> dict[Cell, tuple[str, str]]:
    """The old and the new mark of each cell that differs."""
    return {
        (r, c): marks
        for r, (old, new) in enumerate(zip(before, after, strict=True))
        if old != new
        for c, marks in enumerate(zip(old, new, strict=True))
        if marks[0] != marks[1]
    }


def check_pieces(pieces: Sequence[str], board: Board) -> None:
    rows, columns = board.shape
    if len(pieces) != rows:
        raise OktoError("pieces has {found} rows, but the board has {rows}", found=len(pieces), rows=rows)
    check_rows("pieces", pieces, columns, ".ryRY")


@dataclass(frozen=True)
class Position:
    """Any table that can be written down. `Position.of` fills in the defaults."""

    board: Board
    pieces: Pieces
    stock: Stock
    dice: tuple[Die, ...] = ()
    roller: Colour | None = None
    mover: Colour | None = None
    rules: Rules = field(default_factory=Rules)
    okto_played: bool = False
    in_hand: tuple[int, ...] = ()  # the values that were rolled, and do not stand on the board yet
    played: tuple[int, ...] = ()  # which of `dice` the mover has played in this turn

    def __post_init__(self) -> None:
        check_pieces(self.pieces, self.board)
        for die in self.dice:
            check_number("a die's value", die.value, 1, 8)
            if die.cell not in self.board:
                raise OktoError("the die at {cell} is off the board", cell=list(die.cell))
        for value in self.in_hand:
            check_number("a die's value", value, 1, 8)

    @classmethod
    def of(
        cls,
        board: Board,
        pieces: Sequence[str] | None = None,
        *,
        dice: Sequence[Die] = (),
        roller: Colour | None = None,
        mover: Colour | None = None,
        stock: Stock | None = None,
        rules: Rules | None = None,
        okto_played: bool = False,
    ) -> "Position":
        """By default the board is empty, the roller moves, and the stock is the set less the discs on the board."""
        rules = rules or Rules()
        rows = tuple("." * len(row) for row in board.values) if pieces is None else tuple(pieces)
        stock = stock or stock_from_board(rows, rules)
        return cls(board, rows, stock, tuple(dice), roller, mover or roller, rules, okto_played)

    def __str__(self) -> str:
        """A diagram, in which a free cell shows its value and a die stands between < and >."""
        dice, (rows, columns) = dict(self.dice), self.board.shape

        def shown(cell: Cell) -> str:
            return f"<{dice[cell]}>" if cell in dice else f" {self.at(cell).replace('.', str(self.board.value(cell)))} "

        lines = ["   " + "".join(f"{column_name(column):^3}" for column in range(columns))]
        lines += [f"{r + 1:>2} " + "".join(shown((r, c)) for c in range(columns)) for r in range(rows)]
        facts = {"roller": self.roller, "mover": self.mover, "in hand": " and ".join(map(str, self.in_hand))}
        facts["stock"] = f"red {self.stock.red}, yellow {self.stock.yellow}"
        lines.append("; ".join(f"{name}: {fact}" for name, fact in facts.items() if fact))
        return "\n".join(line.rstrip() for line in lines)

    @property
    def dice_values(self) -> tuple[int, ...]:
        """Of the dice that stand, and then of those in hand."""
        return (*(die.value for die in self.dice), *self.in_hand)

    def at(self, cell: Cell) -> str:
        return self.pieces[cell[0]][cell[1]]

    @property
    def okto_open(self) -> bool:
        """Whether the mover may still lay the free piece of a double 8."""
        rolled = (*self.in_hand, *(die.value for die in self.dice))
        return rolled == (8, 8) and self.mover is self.roller and not self.okto_played and not self.played


def free_cells(position: Position) -> list[Cell]:
    """With neither a piece nor a die."""
    dice = dict(position.dice)
    return [cell for cell in position.board.cells() if position.at(cell) == "." and cell not in dice]


def stacks_left(position: Position, colour: Colour) -> int:
    """How many more immortals this player may make."""
    return max(0, position.rules.immortals - "".join(position.pieces).count(colour.mark.upper()))


def check_stock(position: Position) -> None:
    for colour in Colour:
        if position.stock.of(colour) < 0:
            raise OktoError(
                "the board holds more {colour} discs than the {pieces} in play",
                colour=colour,
                pieces=position.rules.pieces,
            )


def playable(position: Position) -> Colour:
    """The mover, if a turn can be played from here."""
    if len(position.dice) != 2:
        raise OktoError("a turn needs two dice on the board; found {count}", count=len(position.dice))
    if position.dice[0].cell == position.dice[1].cell:
        raise OktoError("both dice stand on {cell}", cell=cell_name(position.dice[0].cell))
    for die in position.dice:
        if position.at(die.cell) != ".":
            raise OktoError("the die on {cell} stands on a piece", cell=cell_name(die.cell))
    if position.roller is None or position.mover is None:
        raise OktoError("the roller is not known: say whether red or yellow rolled")
    check_stock(position)
    return position.mover


def is_playable(position: Position) -> bool:
    try:
        playable(position)
    except OktoError:
        return False
    return True
