"""Within a round, the colours of the new pieces say who rolled and when the follower has started."""

from dataclasses import replace

from companion.referee.coverage import Happening
from companion.referee.round import Round
from okto import Colour, outcome
from okto.conduct import colours_laid, late_piece_faults, turn_out_of_order
from okto.position import Pieces, changes, with_marks
from okto.rounds import after_turn
from okto.state import Turn, position_after


def follow_colours(round_: Round, now: Pieces, ending: bool = False) -> None:
    """End the roller's turn once the follower starts."""
    laid = colours_laid(round_.start.pieces, now) | _follower_starting(round_, now)
    if not round_.start.dice or not laid:
        return
    if round_.start.roller is None:
        _name_roller(round_, now, laid)
    start = round_.start
    if start.mover is None or start.mover is not start.roller or start.mover.other not in laid:
        return
    follower = start.mover.other
    if colours_laid(start.pieces, round_.pieces) == {follower}:  # the follower went first, and it was called
        if start.mover in laid or ending:
            _close_out_of_order(round_, follower)
        return
    turn = round_.rule(_part_of(round_, start.mover, now))
    if turn.changed or turn.legal is not False:
        round_.close_turn(turn)
    elif ending:
        round_.note_pieces(now)
        _close_out_of_order(round_, follower)


def close_winning_turn(round_: Round) -> None:
    """A win counts at once, since players often clear the board straight after. It never rests on an unclear cell."""
    start, now = round_.start, round_.pieces
    if start.dice and start.mover and not outcome(start) and outcome(after_turn(start, now)):
        turn = round_.rule(now)
        if turn.legal and turn.after == now:
            round_.close_turn(turn)


def close_open_turn(round_: Round) -> None:
    """Nothing more of this game will be seen: record whatever was played."""
    start, now = round_.start, round_.pieces
    if outcome(start):
        if faults := late_piece_faults(start, now):
            player = min(colours_laid(start.pieces, now))
            round_.history.turns.append(Turn(replace(start, mover=player), now, False, faults))
    elif start.dice and start.mover and not round_.undoing(now):
        follow_colours(round_, now, ending=True)
        turn = round_.rule(now)
        unfinished = turn.legal is False and round_.evidence.progress(round_.start, now)
        if turn.changed:
            round_.close_turn(Turn(turn.before, turn.after, None) if unfinished else turn)
    elif colours_laid(start.pieces, now):
        round_.skip_to(now)


def could_pass(round_: Round, roller: Colour | None) -> bool:
    passing = replace(round_.start, roller=roller, mover=roller)
    return roller is None or round_.evidence.could_pass(passing)


def _follower_starting(round_: Round, now: Pieces) -> set[Colour]:
    """If the roller has removed a follower's piece, a new one could be that piece put down. Its place decides."""
    start = round_.start
    if not start.dice or not start.mover or start.mover is not start.roller:
        return set()
    follower = start.mover.other
    if follower not in colours_laid(round_.pieces, now):
        return set()
    followers_start = position_after(start, _part_of(round_, start.mover, now))
    gone = {cell: old for cell, (old, new) in changes(followers_start.pieces, now).items() if new == "."}
    evidence, new = round_.evidence, list(changes(followers_start.pieces, with_marks(now, gone)))
    # A cell behind a die may hold a piece that joins the new ones to it.
    may_join_unseen = evidence.reading.behind_dice and not evidence.beyond_reach(followers_start, new)
    return {follower} if may_join_unseen or evidence.progress(followers_start, with_marks(now, gone)) else set()


def _part_of(round_: Round, colour: Colour, now: Pieces) -> Pieces:
    """The board without what the other colour has just laid, or just removed from earlier turns."""
    start, legal = round_.start, round_.last_legal
    others = {
        cell: old
        for cell, (old, new) in changes(round_.pieces, now).items()
        if new.lower() == colour.other.mark or (new == "." and old == start.at(cell))
    }
    part = with_marks(now, others)
    if legal and legal.before == start:
        # No camera sees whose hand it was, but a player with a finished turn has no cause to take their own piece.
        rethought = any(old != start.at(cell) for cell, (old, _) in changes(legal.after, round_.pieces).items())
        since = changes(legal.after, part).values()
        if not rethought and all(new == "." and old.lower() == colour.mark for old, new in since):
            return legal.after
    return part


def _name_roller(round_: Round, now: Pieces, laid: set[Colour]) -> None:
    def legal_as_roller(colour: Colour) -> bool:
        rolling = replace(round_.start, roller=colour, mover=colour)
        return bool(round_.evidence.rule(rolling, _part_of(round_, colour, now)).legal)

    roller, shown = min(laid), round_.evidence.roller
    if len(laid) > 1:
        round_.undergo(Happening.MISS)
        roller = max(sorted(laid), key=lambda colour: (legal_as_roller(colour), colour is shown))
    elif shown is not roller and could_pass(round_, roller.other):  # then the opponent may have rolled
        round_.undergo(Happening.MISS)
        roller = shown or roller
    round_.history.set_roller(roller)


def _close_out_of_order(round_: Round, player: Colour) -> None:
    round_.close_turn(turn_out_of_order(round_.start, player, round_.pieces))
    round_.undergo(Happening.MISS)  # the players may now go on in either role
