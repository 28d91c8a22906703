"""A verdict as data. The command line and the screens put it into words."""

from dataclasses import dataclass, field
from enum import StrEnum

from okto.board import Cell
from okto.position import Colour, Pieces, Stock


class Fault(StrEnum):
    """The kind of a violation. Later releases may add kinds."""

    SET_UP = "set_up"
    GAME_OVER = "game_over"
    DIE_MOVED = "die_moved"
    ON_DIE = "on_die"
    OUT_OF_TURN = "out_of_turn"
    REMOVED = "removed"
    WRONG_COLOUR = "wrong_colour"
    UNCONNECTED = "unconnected"
    OFF_LINE = "off_line"
    UNDERSPENT = "underspent"
    TOO_FEW_CELLS = "too_few_cells"
    OVERSPENT = "overspent"
    BOTH_OVERSPENT = "both_overspent"
    NO_SPLIT = "no_split"
    FOLLOWER_CAPTURE = "follower_capture"
    SAFE_CAPTURE = "safe_capture"
    EXTRA_OKTO = "extra_okto"
    OUT_OF_STOCK = "out_of_stock"
    IMMORTAL_TOUCHED = "immortal_touched"
    LATE_STACK = "late_stack"
    TOO_MANY_STACKS = "too_many_stacks"


@dataclass(frozen=True)
class Violation:
    """One broken rule, under the booklet's code.

    `used` and `allowed` are the two numbers in dispute: points, discs or stacks, as the fault has it.
    For a die that spent too little, `better` is a placement that spends `allowed`, and `choices` lists them all
    where there are only a few.
    """

    rule: str
    fault: Fault
    cells: tuple[Cell, ...] = ()
    die: int | None = None
    used: int | None = None
    allowed: int | None = None
    better: tuple[Cell, ...] = ()
    choices: tuple[tuple[Cell, ...], ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Share:
    """What one die paid for in a legal turn. The OKTO piece has no die."""

    die: int | None
    cells: tuple[Cell, ...]
    spend: int


@dataclass(frozen=True)
class Verdict:
    """`winner`, `path` and `stock` are those after a legal turn, and otherwise those before it.

    `nearest` is the board after the nearest legal turn found, and `shares` splits that turn, or the legal one played.
    `flipped_by` holds each house rule, as (key, value), under which the verdict would be the opposite.
    """

    legal: bool
    violations: tuple[Violation, ...]
    winner: Colour | None
    path: tuple[Cell, ...]
    stock: Stock
    shares: tuple[Share, ...] = ()
    nearest: Pieces | None = None
    flipped_by: tuple[tuple[str, str], ...] = ()
