"""Fouls that the pieces before and after a turn cannot show: they lie in the order of things at a real table."""

from collections.abc import Sequence
from dataclasses import replace

from okto.paths import outcome
from okto.position import Colour, Die, Pieces, Position, changes
from okto.state import Turn
from okto.verdict import Fault, Violation


def colours_laid(before: Pieces, now: Pieces) -> set[Colour]:
    """The colours that have gained pieces. One that was only moved counts for nothing."""
    changed = [(old.lower(), new.lower()) for old, new in changes(before, now).values()]
    laid = set()
    for colour in Colour:
        captured = (colour.other.mark, colour.mark) in changed
        if captured or changed.count((".", colour.mark)) > changed.count((colour.mark, ".")):
            laid.add(colour)
    return laid


def with_moved_dice(turn: Turn, stood: Sequence[Die], standing: Sequence[Die]) -> Turn:
    """3A: the dice stay as they are for the whole round. A lone die means that the other is in someone's hand."""
    moved = [die for die in stood if die not in standing]
    if not moved or len(standing) < 2:
        return turn
    faults = tuple(Violation("3A", Fault.DIE_MOVED, (die.cell,), die.value) for die in moved)
    return replace(turn, legal=False, violations=faults + turn.violations)


def turn_out_of_order(before: Position, player: Colour, after: Pieces) -> Turn:
    """3C: the follower played first. The round goes on as if they had rolled."""
    fault = Violation("3C", Fault.OUT_OF_TURN, tuple(changes(before.pieces, after)))
    return Turn(replace(before, roller=player, mover=player), after, False, (fault,))


def may_be_okto_piece(before: Position, now: Pieces) -> bool:
    """3E: one piece of the roller's, laid before the dice stand, is right if they turn out to be a double 8."""
    laid = colours_laid(before.pieces, now)
    return len(changes(before.pieces, now)) == 1 and bool(laid) and before.roller in (None, *laid)


def late_piece_faults(finished: Position, now: Pieces) -> tuple[Violation, ...]:
    """2 and 5E: nothing is laid once the game is over. Clearing the board is no foul."""
    ended, late = outcome(finished), changes(finished.pieces, now)
    clearing = any(new == "." for _, new in late.values())
    if not ended or clearing or not colours_laid(finished.pieces, now):
        return ()
    return (Violation("2" if ended.path else "5E", Fault.GAME_OVER, tuple(late)),)
