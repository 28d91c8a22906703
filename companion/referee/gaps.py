"""Telling that play went on unseen: from the clock, and from a change that no one visit of a hand explains."""

from dataclasses import replace

from companion.referee.dice_changes import round_is_done
from companion.referee.round import Round
from okto import Colour, Die
from okto.conduct import colours_laid
from okto.position import Pieces, changes
from okto.rounds import after_turn

LOST_SECONDS = 1.0  # without the board, after which play may have gone on unseen
BUSY_SECONDS = 20.0  # the same, with the board in view but never still
MOST_STRAY_PIECES = 2  # laid at once beyond the dice's reach, and still taken for a foul


class SightClock:
    """Only looks that failed count as time without the board, so a slow reader is no gap."""

    def __init__(self) -> None:
        self._lost_since: float | None = None
        self._still_at: float | None = None

    def is_gap(self, seconds: float, *, lost: bool, still: bool) -> bool:
        lost_long = self._lost_since is not None and seconds - self._lost_since > LOST_SECONDS
        busy_long = self._still_at is not None and seconds - self._still_at > BUSY_SECONDS
        if not lost:
            self._lost_since = None
        elif self._lost_since is None:
            self._lost_since = seconds
        if still:
            self._still_at = seconds
        return lost_long or busy_long


def _is_quick_play(round_: Round, dice: tuple[Die, ...], now: Pieces, mark: str) -> bool:
    """Whether one player has ended their turn and stood the next dice, or stood them and played on, with no pause."""
    start, player = round_.start, Colour.RED if mark == "r" else Colour.YELLOW
    next_roller = start.roller and (start.roller.other if start.dice else start.roller)
    if next_roller not in (None, player):
        return False
    if start.dice and not round_is_done(round_, round_.pieces):
        return True  # closing the round will show whether these pieces belong to it
    table = after_turn(start, round_.pieces) if start.dice else start
    rolled = replace(table, dice=dice, in_hand=(), roller=player, mover=player)
    return round_.evidence.progress(rolled, now) is not None


def is_one_step(round_: Round, dice: tuple[Die, ...]) -> bool:
    """Whether the table could come from the last reading by one player's doing, or by one round's."""
    now, start = round_.now(), round_.start
    if round_.undoing(now) or (not start.dice and round_.setting_up(now)):
        return True
    # A cell that has only now come into view may have changed at any time.
    changed = changes(round_.pieces, now).items()
    laid = [cell for cell, (_, new) in changed if new != "." and cell not in round_.evidence.was_unclear]
    colours = {now[r][c].lower() for r, c in laid}
    new_dice = set(dice) - set(round_.standing) - set(start.dice)
    if new_dice and laid:
        return len(colours) == 1 and len(new_dice) == len(dice) and _is_quick_play(round_, dice, now, colours.pop())
    if not start.dice:
        return len(laid) <= MOST_STRAY_PIECES
    stray = round_.evidence.beyond_reach(start, laid)
    if len(colours) > 1 and len(colours_laid(round_.pieces, now)) > 1:
        return not stray and set(dice) == set(round_.standing)
    return len(stray) <= MOST_STRAY_PIECES
