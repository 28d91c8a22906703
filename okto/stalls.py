"""When a game has stalled, and why. The players may then agree on a draw, or play on."""

from enum import StrEnum

from okto.endings import is_jammed
from okto.position import Colour, count_pieces
from okto.state import GameState
from okto.ways import HIGHEST_FACE, can_ever_connect, cheapest_way

# A die that must spend its points fills a cell now and then, even while pieces are only traded.
STALL_ROUNDS, FEW_CELLS = 15, 12
TENSE_ROUNDS, HARDLY_ANY_CELLS = 20, 2


class Stall(StrEnum):
    """Why a game is going nowhere."""

    JAMMED = "jammed"  # no die can lay or capture a piece
    NO_WAY_THROUGH = "no_way_through"  # neither player can connect without the free piece of a double 8
    NO_PROGRESS = "no_progress"  # for `STALL_ROUNDS` rounds or more, there has been little but captures and passes


def stall(state: GameState) -> Stall | None:
    """The strongest reason that holds as the present turn began. A game that is over has not stalled."""
    position = state.turn_start
    if state.result:
        return None
    if is_jammed(position):
        return Stall.JAMMED
    if not any(can_ever_connect(position, colour) for colour in Colour):
        return Stall.NO_WAY_THROUGH
    return Stall.NO_PROGRESS if _has_dragged(state) else None


def _has_dragged(state: GameState) -> bool:
    """A game in which the next roll could win gets longer, since such games are often won after all."""
    if _filled_at_most(state, HARDLY_ANY_CELLS, TENSE_ROUNDS):
        return True
    if not _filled_at_most(state, FEW_CELLS, STALL_ROUNDS):
        return False
    lately = state.turn_start, state.turns[-2].before  # pieces that are traded change hands from round to round
    ways = (cheapest_way(position, colour) for position in lately for colour in Colour)
    return all(way is None or way.points > 2 * HIGHEST_FACE for way in ways)


def _filled_at_most(state: GameState, cells: int, rounds: int) -> bool:
    if len(state.turns) < 2 * rounds:
        return False
    return count_pieces(state.turn_start.pieces) - count_pieces(state.turns[-2 * rounds].before.pieces) <= cells
