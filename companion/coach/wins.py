"""Is there a win in this turn, or with some roll? The search is exact, but gives up on a very crowded board."""

from dataclasses import replace
from itertools import combinations_with_replacement

from okto import Colour, Hint, Position, Turn, hint, outcome
from okto.computer.effort import Effort, Stop
from okto.computer.evaluation import FOLLOWER, ROLLER
from okto.computer.groups import Stand
from okto.computer.opinions import prospect_of
from okto.computer.wins import WinSearch
from okto.moves import FACES
from okto.rounds import with_turn_laid

MOST_POSITIONS = 400  # of work for one roll
ROLLS = sorted(set(combinations_with_replacement(FACES, 2)) - {(8, 8)}, key=lambda roll: (-sum(roll), roll))
ROLLS_TRIED = 4  # for a threat, the highest ones


def dice_can_win(position: Position) -> bool:
    """Whether the mover's two dice, standing or in hand, can connect the ends without an OKTO piece."""
    prospect = prospect_of(position, (position.roller or Colour.RED).other)
    standing = [Stand(die.value, prospect.ground.layout.bit(die.cell)) for die in position.dice]
    side, blocked = ROLLER if position.mover is position.roller else FOLLOWER, sum(die.origin for die in standing)
    dice = standing + [Stand(value, 0) for value in position.in_hand]
    return WinSearch(prospect, side, blocked, Effort(), MOST_POSITIONS).find(dice) is not None


def threatens_to_win(position: Position, colour: Colour) -> bool:
    """Whether a high roll, though no double 8, would win for this colour if the board stayed as it is."""
    lifted = replace(position, dice=(), played=(), roller=colour, mover=colour, okto_played=False)
    return any(dice_can_win(replace(lifted, in_hand=roll)) for roll in ROLLS[:ROLLS_TRIED])


def wins(start: Position, pieces: tuple[str, ...]) -> bool:
    """Whether the mover has won, once their turn has left these pieces."""
    ended = outcome(with_turn_laid(start, pieces))
    return ended is not None and ended.winner is start.mover


def winning_turn(start: Position, stop: Stop | None = None) -> Hint | None:
    if not (start.okto_open or dice_can_win(start)):
        return None
    found = hint(start, stop=stop)
    return found if wins(start, found.pieces) else None


def choice_in(turn: Turn) -> Position:
    """Where the player had the choice: a roller's dice are back in hand."""
    start = turn.before
    if start.mover is not start.roller or start.played:
        return start
    return replace(start, dice=(), in_hand=start.dice_values)
