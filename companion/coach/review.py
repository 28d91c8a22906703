"""Go through a game: the chances after each turn, and the few turns that decided it.

A turn's swing has two parts. Luck is what the roll did to the best that the roller could make of it.
Loss is how far the turn that was played falls short of that best.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from companion.storage.saved_game import is_listed
from okto import Colour, Hint, Position, Turn, hint, outcome
from okto.computer.effort import Stop
from okto.computer.opinions import chance_after, chance_before_roll
from okto.position import is_playable
from okto.rounds import after_turn

DECISIVE = 0.07  # the least swing in the chances that is worth a player's attention
NOTICEABLE = 0.03  # a smaller loss is within the evaluation's own error
MOST_KEY_TURNS, MOST_FOR_ONE_PLAYER, MOST_FOR_LUCK = 5, 3, 2


class Cause(StrEnum):
    """Why the chances swung."""

    MISSED_WIN = "missed_win"
    MISTAKE = "mistake"
    BAD_LUCK = "bad_luck"
    GOOD_LUCK = "good_luck"
    FOUL = "foul"


@dataclass(frozen=True)
class KeyTurn:
    """A turn that decided the game. The chances are its player's."""

    index: int  # in the game's turns
    number: int  # as people count turns, with passes left out: a pass has the number of the turn before it
    turn: Turn
    cause: Cause
    expected: float  # before the roll; for a follower, the same as `best`
    best: float  # after the best turn found
    played: float  # after the turn that was played
    start: Position  # where the player had the choice, with a roller's dice still in hand
    better: Hint | None  # None where the turn played was as good as any

    @property
    def is_luck(self) -> bool:
        return self.cause in (Cause.BAD_LUCK, Cause.GOOD_LUCK)

    @property
    def swing(self) -> float:
        return abs(self.best - (self.expected if self.is_luck else self.played))


@dataclass(frozen=True)
class Review:
    chances: tuple[float, ...]  # red's: at the start, and then after each turn
    key_turns: tuple[KeyTurn, ...]  # in the order of play
    unjudged: tuple[int, ...]  # the turns that nobody is praised or blamed for, as their dice or pieces were unclear


def review(
    turns: Sequence[Turn], *, stop: Stop | None = None, progress: Callable[[int, int], None] | None = None
) -> Review:
    """`progress` is told how many of how many turns are done. Raises `okto.Interrupted` once `stop` returns True."""
    chances = [_red_chance_without_dice(turns[0].before)] if turns else []
    key_turns, unjudged = [], []
    for index, turn in enumerate(turns):
        if is_playable(turn.before):
            played = chance_after(turn.before, turn.after, stop)
            chances.append(played if turn.player is Colour.RED else 1 - played)
        else:
            chances.append(_red_chance_without_dice(after_turn(turn.before, turn.after)))
        if turn.legal is None or not is_playable(turn.before):
            unjudged.append(index)
        elif not outcome(turn.before):
            key_turns.append(_key_turn(turns, index, played, stop))
        if progress:
            progress(index + 1, len(turns))
    return Review(tuple(chances), _decisive(key_turns), tuple(unjudged))


def _red_chance_without_dice(position: Position) -> float:
    """Where the roller is not known, either may roll next."""
    by_roller = {
        Colour.RED: chance_before_roll(position, Colour.RED),
        Colour.YELLOW: 1 - chance_before_roll(position, Colour.YELLOW),
    }
    if position.roller and position.mover is position.roller:
        return by_roller[position.roller]
    return sum(by_roller.values()) / 2


def turn_number(turns: Sequence[Turn], index: int) -> int:
    return sum(map(is_listed, turns[: index + 1]))


def _key_turn(turns: Sequence[Turn], index: int, played: float, stop: Stop | None) -> KeyTurn:
    turn = turns[index]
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
    return KeyTurn(index, turn_number(turns, index), turn, cause, expected, best, played, start, better)


def _decisive(key_turns: list[KeyTurn]) -> tuple[KeyTurn, ...]:
    chosen: list[KeyTurn] = []
    for candidate in sorted(key_turns, key=lambda each: -each.swing):
        player_has_room = sum(each.turn.player is candidate.turn.player for each in chosen) < MOST_FOR_ONE_PLAYER
        too_much_luck = candidate.is_luck and sum(each.is_luck for each in chosen) == MOST_FOR_LUCK
        if candidate.swing >= DECISIVE and player_has_room and not too_much_luck:
            chosen.append(candidate)
    return tuple(sorted(chosen[:MOST_KEY_TURNS], key=lambda each: each.index))
