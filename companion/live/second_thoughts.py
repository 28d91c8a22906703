"""Going back on finished turns: cells that come into view, take-backs, and a turn mended late."""

from companion.live.play import Play
from okto import Cell, Die
from okto.position import Pieces, changes, with_marks


def take_in_revealed(play: Play) -> None:
    """A cell that was out of sight when a turn ended may have belonged to that turn."""
    now, turns = play.now(), play.history.turns
    revealed = play.evidence.revealed(play.base, now)
    marks = {(r, c): now[r][c] for r, c in revealed}
    mover = play.base.mover if play.base.dice else None
    playing = {
        cell for cell, mark in marks.items() if play.base.dice and mark.lower() in (mover.mark if mover else "ry")
    }
    if any(
        since < 0 or any(turn.legal is None for turn in turns[since:]) for since in map(revealed.__getitem__, playing)
    ):
        play.trusted = False
    earlier = {cell: mark for cell, mark in marks.items() if cell not in playing}
    last = turns[-1] if turns else None
    adjourned = play.adjourned and last is not None and last.legal is None
    if last and last.before.dice and not last.overruled and (earlier or adjourned):
        its_own = all(revealed[cell] == len(turns) - 1 for cell in earlier)
        revised = play.evidence.rule(last.before, with_marks(last.after, earlier), trusted=adjourned and its_own)
        if revised.legal or (last.legal is not True and its_own):
            play.history.revise_last(revised)
    play.history.adopt(earlier)
    play.pieces = with_marks(play.pieces, earlier)


def go_back(play: Play, dice: tuple[Die, ...]) -> None:
    """Whole turns taken back, or the last one mended."""
    now, history = play.now(), play.history
    if play.recapturing(now):
        return
    if (index := history.taken_back_to(now, dice)) is not None:
        history.reopen(index)
        play.adjourned = False
        play.pieces = play.at_roll = now
        play.standing, play.winning = play.base.dice, None
    elif marks := _amendments(play, now, dice):
        last = history.turns[-1]
        mended = play.evidence.rule(last.before, with_marks(last.after, marks), trusted=False)
        if mended.legal:
            history.revise_last(mended)
            play.pieces = with_marks(play.pieces, marks)
            play.at_roll = with_marks(play.at_roll, marks)


def _amendments(play: Play, now: Pieces, dice: tuple[Die, ...]) -> dict[Cell, str]:
    last = play.history.turns[-1] if play.history.turns else None
    if last is None or not last.before.dice:
        return {}
    same_round = set(dice) == set(last.before.dice) or (
        last.before.mover is last.before.roller and bool(play.base.dice)
    )
    undoing = bool(play.history.amendments(now, additions=False))
    marks = play.history.amendments(now, same_round or (not dice and (undoing or not last.legal)))
    return marks if same_round or len(marks) == len(changes(play.base.pieces, now)) else {}


def mending(play: Play, now: Pieces) -> bool:
    """Whether the last turn is being laid again, and can still come right."""
    marks = _amendments(play, now, play.standing)
    if not marks or len(marks) < len(changes(play.base.pieces, now)):
        return False
    last = play.history.turns[-1]
    return play.evidence.progress(last.before, with_marks(last.after, marks)) is not None


def keep_win(play: Play, dice: tuple[Die, ...]) -> None:
    if play.winning:
        now = play.now()
        rethinking = set(dice) == set(play.base.dice) and play.evidence.progress(play.base, now)
        if not rethinking and not (len(dice) == 2 and play.rule(now).legal):
            play.close(play.winning)
