"""Going back on finished turns: cells that come into view, take-backs, and a turn mended late."""

from companion.referee.coverage import Happening
from companion.referee.round import Round
from companion.referee.turn_changes import could_pass
from okto import Cell, Die, Turn, outcome
from okto.conduct import colours_laid
from okto.position import Pieces, changes, with_marks


def take_in_revealed(round_: Round) -> dict[Cell, str]:
    """A cell that was out of sight when a turn ended may have belonged to that turn. Returns what such cells hold."""
    now, start, last = round_.now(), round_.start, round_.history.last
    guessed_at_joining = round_.evidence.clear_for_the_first_time
    unseen_since = round_.evidence.revealed(start, now)
    marks = {(r, c): now[r][c] for r, c in unseen_since}
    open_marks = _open_marks(round_, with_marks(now, {cell: start.at(cell) for cell in marks}))
    # What was only guessed to be an old piece may have been a free cell, on which the mover has now laid one.
    maybe_new = [cell for cell in guessed_at_joining if start.at(cell) in open_marks and now != round_.pieces]
    if round_.evidence.beyond_reach(start, maybe_new) != maybe_new:
        round_.undergo(Happening.MISS)
    earlier = {cell: mark for cell, mark in marks.items() if mark.lower() not in open_marks}
    for cell in _maybe_followers_first(round_, earlier):
        if cell in round_.evidence.seemed_free or not _was_in_reach(round_, cell, unseen_since[cell]):
            del earlier[cell]
        else:
            round_.undergo(Happening.MISS)
            round_.leave_last_turn_unjudged()
    for cell in marks.keys() - earlier.keys():  # it passes for a piece of the open turn
        if not _may_be_older(round_, cell, marks[cell], unseen_since[cell]):
            continue
        if round_.evidence.beyond_reach(start, [cell]):  # then this turn is judged without it
            earlier[cell] = marks[cell]
        else:
            round_.undergo(Happening.MISS)
            round_.leave_last_turn_unjudged()
    if last and last.before.dice and not last.overruled and (earlier or last == round_.adjourned):
        _judge_again(round_, last, earlier, unseen_since)
    round_.note_earlier_marks(earlier)
    return marks


def _may_be_older(round_: Round, cell: Cell, mark: str, since: int) -> bool:
    """Whether a piece may have lain on this cell before the open turn. It has been unclear since that turn's end."""
    owners_turns = [turn for turn in round_.history.turns[since:] if turn.player.mark == mark.lower()]
    if since < 0 or any(turn.legal is None for turn in owners_turns):
        return True
    # The follower's first piece shows before the roller's turn is closed.
    is_first_piece = round_.start.at(cell) == "." and not round_.evidence.beyond_reach(round_.start, [cell])
    return round_.evidence.seemed.get(cell) == mark and (bool(owners_turns) or not is_first_piece)


def _judge_again(round_: Round, last: Turn, marks: dict[Cell, str], unseen_since: dict[Cell, int]) -> None:
    """With these marks, which were there when it ended. It stays legal if they may be an earlier turn's."""
    # The rules supposed a piece on each of these, against the look of the cell.
    disproved = {cell for cell in round_.evidence.seemed_free.intersection(last.settled) if marks.get(cell) == "."}
    its_own = all(unseen_since[cell] == len(round_.history.turns) - 1 for cell in marks.keys() - disproved)
    is_open = its_own and (
        last == round_.adjourned
        or last.legal is False
        or _laid_behind_dice(round_, last, marks)
        or (bool(disproved) and round_.coverage.may_call_fouls)
    )
    revised = round_.evidence.rule(last.before, with_marks(last.after, marks), is_open)
    if revised.legal or is_open or disproved or (last.legal is not True and its_own):
        round_.revise_last_turn(revised)


def _maybe_followers_first(round_: Round, marks: dict[Cell, str]) -> list[Cell]:
    """The cells with which the follower could be starting, now that the roller has laid a piece or may pass."""
    start = round_.start
    if not start.dice or start.mover is None or start.mover is not start.roller:
        return []
    cells = [cell for cell, mark in marks.items() if mark.lower() == start.mover.other.mark and start.at(cell) == "."]
    cells = [cell for cell in cells if not round_.evidence.beyond_reach(start, [cell])]
    return cells if cells and (round_.pieces != start.pieces or could_pass(round_, start.mover)) else []


def _was_in_reach(round_: Round, cell: Cell, since: int) -> bool:
    """Whether this turn or a later one could have laid a piece there. Before the first, any cell could hold one."""
    starts = [turn.before for turn in round_.history.turns[since:]]
    return since < 0 or any(not start.dice or not round_.evidence.beyond_reach(start, [cell]) for start in starts)


def _laid_behind_dice(round_: Round, last: Turn, marks: dict[Cell, str]) -> bool:
    """Whether this round's dice hid more pieces of a roller whose turn seemed complete."""
    is_this_round = bool(round_.start.dice) and round_.start.mover is not round_.start.roller
    is_rollers = all(last.after[r][c] == "." and mark == last.player.mark for (r, c), mark in marks.items())
    is_seen_whole = bool(last.legal) and round_.coverage.may_call_fouls
    return is_this_round and is_rollers and is_seen_whole and marks.keys() <= round_.evidence.was_behind_dice


def _open_marks(round_: Round, plain_to_see: Pieces) -> str:
    """The marks of whoever may be laying pieces: the mover, and a follower who has just begun."""
    start = round_.start
    if not start.dice or outcome(start):
        return ""
    if start.mover is None:
        return "ry"
    follower_began = start.mover is start.roller and start.mover.other in colours_laid(start.pieces, plain_to_see)
    return "ry" if follower_began and start.mover in colours_laid(start.pieces, round_.pieces) else start.mover.mark


def follow_take_backs(round_: Round, dice: tuple[Die, ...]) -> None:
    """Whole turns taken back, or the last one mended."""
    now, history = round_.now(), round_.history
    if round_.recapturing(now):
        return
    if (index := history.taken_back_to(now, dice)) is not None:
        round_.take_back_to(index)
    elif marks := _amendments(round_, now, dice):
        last = history.turns[-1]
        mended = round_.evidence.rule(last.before, with_marks(last.after, marks), may_call_foul=False)
        if mended.legal:
            round_.revise_last_turn(mended)
            round_.note_earlier_marks(marks)


def is_mending(round_: Round, now: Pieces) -> bool:
    """Whether the last turn is being laid again, and can still come right."""
    marks = _amendments(round_, now, round_.standing)
    if not marks or len(marks) < len(changes(round_.start.pieces, now)):
        return False
    last = round_.history.turns[-1]
    return round_.evidence.progress(last.before, with_marks(last.after, marks)) is not None


def _amendments(round_: Round, now: Pieces, dice: tuple[Die, ...]) -> dict[Cell, str]:
    history, last = round_.history, round_.history.last
    if last is None or not last.before.dice:
        return {}
    follower_is_playing = last.before.mover is last.before.roller and bool(round_.start.dice)
    if follower_is_playing or set(dice) == set(last.before.dice):
        return history.amendments(now, additions=True)
    undoing = bool(history.amendments(now, additions=False))
    marks = history.amendments(now, additions=not dice and (undoing or not last.legal))
    return marks if len(marks) == len(changes(round_.start.pieces, now)) else {}
