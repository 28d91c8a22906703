"""When a game has stalled, and why. The players may then agree on a draw, or play on."""

from enum import StrEnum

from okto.endings import is_jammed
from okto.position import Colour, count_pieces
from okto.state import GameState
from okto.ways import can_ever_connect

STALL_ROUNDS = 15
FEW_CELLS = 2  # a die that must spend its points fills a cell now and then, even while pieces are only traded


class Stall(StrEnum):
    """Why a game is going nowhere."""

    JAMMED = "jammed"  # no die can lay or capture a piece
    NO_WAY_THROUGH = "no_way_through"  # neither player can connect without the free piece of a double 8
    NO_PROGRESS = "no_progress"  # for `STALL_ROUNDS` rounds, there has been little but captures and passes


def stall(state: GameState) -> Stall | None:
    """The strongest reason that holds as the present turn began. A game that is over has not stalled."""
    position = state.turn_start
    if state.result:
        return None
    if is_jammed(position):
        return Stall.JAMMED
    if not any(can_ever_connect(position, colour) for colour in Colour):
        return Stall.NO_WAY_THROUGH
    if len(state.turns) >= 2 * STALL_ROUNDS:
        earlier = state.turns[-2 * STALL_ROUNDS].before
        if count_pieces(position.pieces) - count_pieces(earlier.pieces) <= FEW_CELLS:
            return Stall.NO_PROGRESS
    return None
