"""What a lesson is made of. Texts are English, and are translated as they are shown."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from okto import Board, Cell, Colour, Die, Position, Rules

BOARD = Board(tuple(value * 5 for value in "12344321"))


class Goal(Enum):
    """What a turn must do, besides being legal and not losing."""

    ANY = auto()
    WIN = auto()
    DENY_WIN = auto()  # the follower cannot win with these dice
    STACK = auto()


@dataclass(frozen=True)
class Step:
    """By itself, something to look at. The `headline` stays in view whatever is tried, so it holds the whole task."""

    headline: str
    detail: str
    position: Position
    pointed: str = ""  # the cells that the words call marked
    priced: str = ""  # those that show their value
    doubled: str = ""  # and those that show what a capture costs
    shows_stock: bool = False


@dataclass(frozen=True, kw_only=True)
class Play(Step):
    """Red's turn. A legal turn that misses the goal gets the `reminder`.

    `solution` names the taps of one right answer, with a * for a press of Immortal.
    """

    solution: str
    praise: str
    goal: Goal = Goal.ANY
    must_fill: str = ""
    reminder: str = ""
    may_pass: bool = False


@dataclass(frozen=True, kw_only=True)
class SetUp(Step):
    """Red lays its opening pieces."""

    solution: str
    praise: str


@dataclass(frozen=True, kw_only=True)
class Question(Step):
    answers: tuple[str, ...]
    right: int
    praise: str
    reminder: str


@dataclass(frozen=True)
class Lesson:
    key: str  # stored once the lesson is done, so it never changes
    title: str
    rule: str  # the booklet's code
    steps: tuple[Step, ...]


def cells_named(names: str) -> list[Cell]:
    """As in "c7 d7"."""
    return [(int(name[1:]) - 1, ord(name[0]) - ord("a")) for name in names.split()]


def table(
    drawing: str,
    *,
    roller: Colour = Colour.RED,
    in_hand: tuple[int, ...] = (),
    stock: int | None = None,
    rules: Rules | None = None,
    board: Board = BOARD,
) -> Position:
    """Red to move. The drawing has a word for each row, from row 1, and a digit in it is a die."""
    rows = drawing.split()
    dice = [Die((r, c), int(rows[r][c])) for r, c in board.cells() if rows[r][c].isdigit()]
    pieces = ["".join("." if mark.isdigit() else mark for mark in row) for row in rows]
    position = Position.of(board, pieces, dice=dice, roller=roller, mover=Colour.RED, rules=rules)
    return replace(position, in_hand=in_hand, stock=position.stock._replace(red=stock or position.stock.red))
