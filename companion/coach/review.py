"""Go through a game: the chances after each turn, each player's accuracy, and the few turns that decided it.

A turn's swing has two parts. Luck is what the roll did to the best that the roller could make of it.
Loss is how far the turn that was played falls short of that best.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from statistics import fmean

from companion.coach.wins import choice_in, wins
from okto import Colour, Die, Hint, Position, Turn, hint, legal_placements, outcome
from okto.computer.effort import Stop
from okto.computer.opinions import chance_after, chance_before_roll
from okto.position import free_cells, is_playable
from okto.rounds import with_turn_laid

DECISIVE = 0.07  # the least swing in the chances that is worth a player's attention
NOTICEABLE = 0.03  # a smaller loss is within the evaluation's own error
HALVING_LOSS = 0.05  # each loss of this much halves a turn's accuracy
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

    number: int  # from 1, passes included: also its place in `Review.chances`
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

    @property
    def accuracy(self) -> float:
        if self.cause in (Cause.MISSED_WIN, Cause.FOUL):
            return 0
        return float(0.5 ** ((self.best - self.played) / HALVING_LOSS))


@dataclass(frozen=True)
class Review:
    chances: tuple[float, ...]  # red's: at the start, and then after each turn
    key_turns: tuple[KeyTurn, ...]  # in the order of play
    unjudged: tuple[int, ...]  # the turns that nobody is praised or blamed for, as their dice or pieces were unclear
    accuracy: dict[Colour, float] = field(default_factory=dict)  # from 0 to 1, for each player who had a choice

    @property
    def missed(self) -> dict[int, float]:
        """By turn number, red's chance after the better turn that was not played."""
        blamed = [each for each in self.key_turns if each.cause in (Cause.MISSED_WIN, Cause.MISTAKE)]
        return {each.number: _for_red(each.best, each.turn.player) for each in blamed}


def review(
    turns: Sequence[Turn], *, stop: Stop | None = None, progress: Callable[[int, int], None] | None = None
) -> Review:
    """`progress` is told how many of how many turns are done. Raises `okto.Interrupted` once `stop` returns True."""
    chances = [_red_chance_without_dice(turns[0].before)] if turns else []
    graded, unjudged = [], []
    for index, turn in enumerate(map(_with_dice_standing, turns)):
        if is_playable(turn.before):
            played = chance_after(turn.before, turn.after, stop)
            chances.append(_for_red(played, turn.player))
        else:
            chances.append(_red_chance_without_dice(with_turn_laid(turn.before, turn.after)))
        if turn.legal is None or not is_playable(turn.before):
            unjudged.append(index)
        elif not outcome(turn.before):
            graded.append(_graded(index + 1, turn, played, stop))
        if progress:
            progress(index + 1, len(turns))
    return Review(tuple(chances), _decisive(graded), tuple(unjudged), _accuracies(graded))


def _for_red(chance: float, player: Colour) -> float:
    return chance if player is Colour.RED else 1 - chance


def _with_dice_standing(turn: Turn) -> Turn:
    """An OKTO piece can end the game with the dice still in hand. They then stand anywhere, to no effect."""
    before = turn.before
    if not before.okto_open:
        return turn
    stood = map(Die, free_cells(replace(before, pieces=turn.after)), before.in_hand)
    return replace(turn, before=replace(before, dice=(*before.dice, *stood), in_hand=()))


def _red_chance_without_dice(position: Position) -> float:
    """Where the roller is not known, either may roll next."""
    by_roller = {roller: _for_red(chance_before_roll(position, roller), roller) for roller in Colour}
    if position.roller and position.mover is position.roller:
        return by_roller[position.roller]
    return fmean(by_roller.values())


def _graded(number: int, turn: Turn, played: float, stop: Stop | None) -> KeyTurn:
    start = choice_in(turn)
    found = hint(start, stop=stop)
    best = max(found.chance, played) if turn.legal else found.chance
    expected = chance_before_roll(start, turn.player) if start.in_hand else best
    luck, loss = best - expected, best - played
    if not turn.legal:
        cause = Cause.FOUL
    elif wins(start, found.pieces) and not wins(start, turn.after):
        cause = Cause.MISSED_WIN
    elif loss >= min(abs(luck), DECISIVE):  # a player can learn from a loss, and not from luck
        cause = Cause.MISTAKE
    else:
        cause = Cause.GOOD_LUCK if luck > 0 else Cause.BAD_LUCK
    better = found if loss >= NOTICEABLE or cause in (Cause.FOUL, Cause.MISSED_WIN) else None
    return KeyTurn(number, turn, cause, expected, best, played, start, better)


def _had_choice(graded: KeyTurn) -> bool:
    start = graded.start
    return bool(start.in_hand or graded.better) or any(len(legal_placements(start, die)) > 1 for die in (0, 1))


def _accuracies(graded: list[KeyTurn]) -> dict[Colour, float]:
    by_player: dict[Colour, list[float]] = {}
    for each in filter(_had_choice, graded):
        by_player.setdefault(each.turn.player, []).append(each.accuracy)
    return {colour: fmean(by_player[colour]) for colour in Colour if colour in by_player}


def _decisive(graded: list[KeyTurn]) -> tuple[KeyTurn, ...]:
    """A missed win comes first, however little it cost a player who was far ahead."""
    chosen: list[KeyTurn] = []
    for candidate in sorted(graded, key=lambda each: (each.cause is not Cause.MISSED_WIN, -each.swing)):
        matters = candidate.swing >= DECISIVE or candidate.cause is Cause.MISSED_WIN
        player_has_room = sum(each.turn.player is candidate.turn.player for each in chosen) < MOST_FOR_ONE_PLAYER
        too_much_luck = candidate.is_luck and sum(each.is_luck for each in chosen) == MOST_FOR_LUCK
        if matters and player_has_room and not too_much_luck:
            chosen.append(candidate)
    return tuple(sorted(chosen[:MOST_KEY_TURNS], key=lambda each: each.number))
