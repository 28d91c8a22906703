"""Go through a game: the chances after each turn, and the few turns that decided it.

A turn's swing has two parts. Luck is what the roll did to the best that the roller could make of it.
Loss is how far the turn that was played falls short of that best.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from okto import Colour, Hint, Position, Turn, hint, outcome
from okto.computer.effort import Stop
from okto.computer.opinions import chance_after, chance_before_roll
from okto.position import is_playable
from okto.rounds import after_turn

DECISIVE = 0.07  # the least swing in the chances that is worth a player's attention
NOTICEABLE = 0.03  # a smaller loss is within the evaluation's own error
MOST_MOMENTS, MOST_FOR_ONE_PLAYER = 5, 3


class Cause(StrEnum):
    """Why the chances swung."""

    MISSED_WIN = "missed_win"
    MISTAKE = "mistake"
    BAD_LUCK = "bad_luck"
    GOOD_LUCK = "good_luck"
    FOUL = "foul"


@dataclass(frozen=True)
class Moment:
    """A turn that decided the game. The chances are its player's."""

    index: int  # in the game's turns
    turn: Turn
    cause: Cause
    expected: float  # before the roll; for a follower, the same as `best`
    best: float  # after the best turn found
    played: float  # after the turn that was played
    start: Position  # where the player had the choice, with a roller's dice still in hand
    better: Hint | None  # None where the turn played was as good as any

    @property
    def swing(self) -> float:
        lucky = self.cause in (Cause.BAD_LUCK, Cause.GOOD_LUCK)
        return abs(self.best - (self.expected if lucky else self.played))


@dataclass(frozen=True)
class Review:
    chances: tuple[float, ...]  # red's: at the start, and then after each turn
    moments: tuple[Moment, ...]  # in the order of play
    unjudged: tuple[int, ...]  # the turns that nobody is praised or blamed for, as their dice or pieces were unclear


def review(
    turns: Sequence[Turn], *, stop: Stop | None = None, progress: Callable[[int, int], None] | None = None
) -> Review:
    """`progress` is told how many of how many turns are done. Raises `okto.Interrupted` once `stop` returns True."""
    chances = [_red_chance_without_dice(turns[0].before)] if turns else []
    moments, unjudged = [], []
    for index, turn in enumerate(turns):
        if is_playable(turn.before):
            played = chance_after(turn.before, turn.after, stop)
            chances.append(played if turn.player is Colour.RED else 1 - played)
        else:
            chances.append(_red_chance_without_dice(after_turn(turn.before, turn.after)))
        if turn.legal is None or not is_playable(turn.before):
            unjudged.append(index)
        elif not outcome(turn.before):
            moments.append(_moment(index, turn, played, stop))
        if progress:
            progress(index + 1, len(turns))
    return Review(tuple(chances), _decisive(moments), tuple(unjudged))


def _red_chance_without_dice(position: Position) -> float:
    """Where the roller is not known, either may roll next."""
    by_roller = {
        Colour.RED: chance_before_roll(position, Colour.RED),
        Colour.YELLOW: 1 - chance_before_roll(position, Colour.YELLOW),
    }
    if position.roller and position.mover is position.roller:
        return by_roller[position.roller]
    return sum(by_roller.values()) / 2


def _moment(index: int, turn: Turn, played: float, stop: Stop | None) -> Moment:
    start = turn.before
    rolled = start.mover is start.roller and not start.played
    if rolled:
        start = replace(start, dice=(), in_hand=tuple(die.value for die in start.dice))
    found = hint(start, stop=stop)
    best = max(found.chance, played) if turn.legal else found.chance
    expected = chance_before_roll(start, turn.player) if rolled else best
    luck, loss = best - expected, best - played
    if not turn.legal:
        cause = Cause.FOUL
    elif loss > 0 and outcome(after_turn(start, found.pieces)) and best == 1:
        cause = Cause.MISSED_WIN
    elif loss >= min(abs(luck), DECISIVE):  # a player can learn from a loss, and not from luck
        cause = Cause.MISTAKE
    else:
        cause = Cause.GOOD_LUCK if luck > 0 else Cause.BAD_LUCK
    better = found if loss >= NOTICEABLE or cause is Cause.FOUL else None
    return Moment(index, turn, cause, expected, best, played, start, better)


def _decisive(moments: list[Moment]) -> tuple[Moment, ...]:
    chosen: list[Moment] = []
    count: Counter[Colour] = Counter()
    for moment in sorted(moments, key=lambda moment: -moment.swing):
        if moment.swing >= DECISIVE and count[moment.turn.player] < MOST_FOR_ONE_PLAYER:
            chosen.append(moment)
            count[moment.turn.player] += 1
    return tuple(sorted(chosen[:MOST_MOMENTS], key=lambda moment: moment.index))
