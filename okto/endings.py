"""How a game ends, and when it has jammed."""

from dataclasses import dataclass
from enum import StrEnum

from okto.bits import layout_of
from okto.board import Cell
from okto.moves import discs_needed
from okto.paths import outcome
from okto.position import Colour, Position


class Ending(StrEnum):
    """The ways in which a game can end."""

    CONNECTED = "connected"
    OUT_OF_PIECES = "out_of_pieces"
    RESIGNED = "resigned"
    DRAWN = "drawn"


@dataclass(frozen=True)
class Result:
    """A draw has no `winner`, and only a connection has a `path`."""

    ending: Ending
    winner: Colour | None = None
    path: tuple[Cell, ...] = ()


def result_on_board(position: Position) -> Result | None:
    ended = outcome(position)
    if ended is None:
        return None
    return Result(Ending.CONNECTED if ended.path else Ending.OUT_OF_PIECES, ended.winner, ended.path)


def is_jammed(position: Position) -> bool:
    """Whether there is no room for two dice, or no die could pay for a cell from wherever it stood.

    The free piece of a double 8 is left out, as the rules leave it out: it could reopen nearly any board.
    """
    if outcome(position):
        return False
    layout = layout_of(position.board)
    free = layout.marked(position.pieces, ".")
    if free.bit_count() < 2:
        return True
    beside_a_die = layout.around(free)
    if free.bit_count() > 2 and beside_a_die & free:
        return False
    for colour in Colour:
        prey = layout.marked(position.pieces, colour.other.mark) & ~layout.worth[1] & beside_a_die
        if any(discs_needed(position, cell) <= position.stock.of(colour) for cell in layout.cells(prey)):
            return False
    return True
