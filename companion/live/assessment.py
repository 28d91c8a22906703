"""The state of the round, as the players are told it."""

from companion.live.play import OPENING_PIECES, Play, colours_laid, count_pieces
from companion.live.second_thoughts import mending
from companion.live.status import Phase, Status
from okto import Fault, Violation, outcome
from okto.position import changes
from okto.rounds import after_turn, set_up_faults


def assess(play: Play) -> Status:
    base, now = play.base, play.pieces
    if not play.joined:
        return Status(Phase.SET_UP)
    if ended := outcome(base):
        late = late_pieces(play)
        return Status(
            Phase.FOUL if late else Phase.OVER, min(colours_laid(base.pieces, now), default=None), None, late, ended
        )
    if play.undoing(now) or mending(play, now):
        return Status(Phase.TAKING_BACK, base.mover)
    if not base.dice:
        return _assess_between_rounds(play)
    if base.mover is None:
        return Status(Phase.TO_PLAY if now == base.pieces else Phase.UNSURE, play.evidence.reading.roller)
    turn = play.rule(now)
    if turn.legal:
        ended = outcome(after_turn(turn.before, turn.after))
        play.complete, play.winning = turn, turn if ended else None
        return Status(Phase.OVER if ended else Phase.COMPLETE, base.mover, outcome=ended)
    if set(play.standing) == set(base.dice) and (progress := play.evidence.progress(base, now)):
        return Status(Phase.IN_PROGRESS if now != base.pieces else Phase.TO_PLAY, base.mover, progress.points_left)
    if turn.legal is None:
        return Status(Phase.UNSURE, base.mover)
    jumped = any(violation.fault is Fault.OUT_OF_TURN for violation in turn.violations)
    return Status(Phase.FOUL, base.mover.other if jumped else base.mover, violations=turn.violations)


def _assess_between_rounds(play: Play) -> Status:
    base, changed = play.base, changes(play.base.pieces, play.pieces)
    if changed:
        okto = len(changed) == 1 and colours_laid(base.pieces, play.pieces) - {base.roller and base.roller.other}
        return Status(Phase.OKTO if okto else Phase.UNSURE, base.roller)
    if play.setting_up(play.pieces) and (faults := set_up_faults(base)):
        whole = count_pieces(base.pieces) == OPENING_PIECES[base.rules.start]
        return Status(Phase.SET_UP, violations=faults if whole else ())
    return Status(Phase.ROLL, base.roller)


def late_pieces(play: Play) -> tuple[Violation, ...]:
    ended, late = outcome(play.base), changes(play.base.pieces, play.pieces)
    if not ended or not colours_laid(play.base.pieces, play.pieces) or any(new == "." for _, new in late.values()):
        return ()  # clearing the board is no foul
    return (Violation("2" if ended.path else "5E", Fault.GAME_OVER, tuple(late)),)
