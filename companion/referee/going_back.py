"""Tables that no round explains: turns taken back, a board being cleared, and a new game."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from okto import Cell, Turn, outcome
from okto.position import Pieces, changes, count_pieces
from okto.rounds import OPENING_PIECES, is_fresh_set_up
from okto.state import GameState

MOST_TAKEN_BACK = 6  # turns at once; a table that has gone further back shows another game
MANY_GONE = 5  # pieces that have left the board: more than a slip of the hand, or a player about to capture


def _changes(before: Pieces, after: Pieces) -> dict[Cell, tuple[str, str]]:
    """A stack may be misread, so it counts as its colour."""
    return changes([row.lower() for row in before], [row.lower() for row in after])


def _has_dice(turn: Turn, dice: Collection[Cell]) -> bool:
    return dict(turn.before.dice).keys() == set(dice)


def _gone(game: GameState, now: Pieces) -> int:
    return sum(new == "." for _, new in _changes(game.turn_start.pieces, now).values())


def taken_back_to(game: GameState, now: Pieces, dice: Collection[Cell]) -> int | None:
    """The recent turn whose start the table shows again. A follower's turn needs its dice back too."""
    if not _changes(game.turn_start.pieces, now):
        return None
    for index in reversed(range(len(game.turns))[-MOST_TAKEN_BACK:]):
        turn = game.turns[index]
        opens_round = turn.before.mover is turn.before.roller
        if turn.changed and not _changes(turn.before.pieces, now) and (opens_round or _has_dice(turn, dice)):
            return index
    return None


def is_being_undone(game: GameState, now: Pieces) -> bool:
    """Whether all that has happened since the last turn is that recent turns' pieces were put back."""
    recent: Sequence[Turn] = game.turns[-MOST_TAKEN_BACK:]
    played = {(cell, old) for turn in recent for cell, (old, _) in _changes(turn.before.pieces, turn.after).items()}
    undone, cells = _changes(game.turn_start.pieces, now), {cell for cell, _ in played}
    return bool(undone) and all(
        (cell, new) in played or (new == "." and cell in cells) for cell, (_, new) in undone.items()
    )


def is_being_cleared(game: GameState, now: Pieces) -> bool:
    return _gone(game, now) >= MANY_GONE


def shows_new_game(game: GameState, now: Pieces, dice: Collection[Cell], *, was_watched: bool) -> bool:
    """A swept board or a fresh set-up; or new dice among so few of the old pieces that its set-up went unseen."""
    start = game.turn_start
    if not _changes(start.pieces, now):
        return False
    is_take_back = taken_back_to(game, now, dice) is not None
    if is_fresh_set_up(replace(start, pieces=now)) or not (count_pieces(now) or dice):
        has_old_dice = any(_has_dice(turn, dice) for turn in game.turns[-MOST_TAKEN_BACK:])
        is_early = has_old_dice or (len(game.turns) <= 2 and was_watched)
        return not (is_take_back and is_early and not outcome(start))
    has_new_dice = len(dice) == 2 and not set(dice) & dict(game.position.dice).keys()
    if not has_new_dice or not is_being_cleared(game, now) or is_take_back or is_being_undone(game, now):
        return False
    played = count_pieces(start.pieces) - OPENING_PIECES[start.rules.start]
    return bool(outcome(start)) or 2 * _gone(game, now) > played
