"""Within a round, the colours of the new pieces say who rolled and when the follower has started."""

from dataclasses import replace

from companion.live.history import following
from companion.live.play import Play, colours_laid
from companion.live.record import Turn
from okto import Colour, Fault, Violation
from okto.position import Pieces, changes, with_marks


def follow_colours(play: Play, now: Pieces, ending: bool = False) -> None:
    """End the roller's turn once the follower starts."""
    laid = colours_laid(play.base.pieces, now) | _follower_starting(play, now)
    if not play.base.dice or not laid:
        return
    if play.base.roller is None:
        _name_roller(play, now, laid)
    base = play.base
    if base.mover is None or base.mover is not base.roller or base.mover.other not in laid:
        return
    follower, part = base.mover.other, _part_of(play, base.mover, now)
    if colours_laid(base.pieces, play.pieces) == {follower}:  # the follower went first, and it was called
        if base.mover in laid or ending:
            _close_out_of_turn(play, follower)
    elif (turn := play.rule(part)).changed or turn.legal is not False:
        play.close(turn)
    elif ending:
        play.pieces = now
        _close_out_of_turn(play, follower)


def _follower_starting(play: Play, now: Pieces) -> set[Colour]:
    """If the roller has removed a follower's piece, a new one could be that piece put down. Its place decides."""
    base = play.base
    if (
        not base.dice
        or not base.mover
        or base.mover is not base.roller
        or base.mover.other not in colours_laid(play.pieces, now)
    ):
        return set()
    start = following(base, _part_of(play, base.mover, now))
    gone = {cell: old for cell, (old, new) in changes(start.pieces, now).items() if new == "."}
    return {base.mover.other} if play.evidence.progress(start, with_marks(now, gone)) else set()


def _part_of(play: Play, colour: Colour, now: Pieces) -> Pieces:
    """The board without what the other colour has just laid, or just removed from earlier turns."""
    fresh = changes(play.pieces, now).items()
    others = {
        cell: old
        for cell, (old, new) in fresh
        if new.lower() == colour.other.mark or (new == "." and old == play.base.at(cell))
    }
    part, complete = with_marks(now, others), play.complete
    if complete and complete.before == play.base:
        # No camera sees whose hand it was, but a player with a finished turn has no cause to take their own piece.
        since = changes(complete.after, part).items()
        rethought = any(old != play.base.at(cell) for cell, (old, _) in changes(complete.after, play.pieces).items())
        if not rethought and all(new == "." and old.lower() == colour.mark for _, (old, new) in since):
            return complete.after
    return part


def could_pass(play: Play, roller: Colour | None) -> bool:
    passing = replace(play.base, roller=roller, mover=roller)
    return roller is None or play.evidence.rule(passing, passing.pieces).legal is not False


def _name_roller(play: Play, now: Pieces, laid: set[Colour]) -> None:
    def legal_as_roller(colour: Colour) -> bool:
        return bool(
            play.evidence.rule(replace(play.base, roller=colour, mover=colour), _part_of(play, colour, now)).legal
        )

    roller = max(sorted(laid), key=legal_as_roller) if len(laid) > 1 else min(laid)
    # If this colour's opponent could pass, the opponent may have rolled, unless the pedestals say otherwise.
    shown = play.evidence.reading.roller is roller
    play.trusted &= len(laid) == 1 and (shown or not could_pass(play, roller.other))
    play.base = replace(play.base, roller=roller, mover=roller)


def _close_out_of_turn(play: Play, player: Colour) -> None:
    fault = Violation("3C", Fault.OUT_OF_TURN, tuple(changes(play.base.pieces, play.pieces)))
    play.close(Turn(replace(play.base, roller=player, mover=player), play.pieces, False, (fault,)))
    play.trusted = False  # the players may now go on in either role
