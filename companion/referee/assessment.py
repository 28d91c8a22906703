"""The state of the round, as the players are told it."""

from companion.referee.coverage import Coverage
from companion.referee.revisions import is_mending
from companion.referee.round import Round
from companion.referee.rulings import Phase, Status
from okto import Fault, outcome
from okto.conduct import colours_laid, late_piece_faults, may_be_okto_piece
from okto.position import count_pieces
from okto.rounds import OPENING_PIECES, set_up_faults


def assess(round_: Round) -> Status:
    start, now = round_.start, round_.pieces
    if round_.coverage is Coverage.NOT_JOINED:
        return Status(Phase.CLEARING if count_pieces(now) else Phase.SET_UP)
    if outcome(start):
        return _assess_finished(round_)
    if round_.coverage is Coverage.BEING_CLEARED:
        return Status(Phase.CLEARING)
    if round_.undoing(now) or is_mending(round_, now):
        return Status(Phase.TAKING_BACK, start.mover)
    if not start.dice:
        return _assess_between_rounds(round_)
    if start.mover is None:
        return Status(Phase.TO_PLAY if now == start.pieces else Phase.UNSURE, round_.evidence.roller)
    turn = round_.rule(now)
    if turn.legal:
        round_.note_legal(turn)
        return Status(Phase.COMPLETE, start.mover)
    if round_.dice_unmoved and (progress := round_.evidence.progress(start, now)):
        return Status(Phase.TO_PLAY if now == start.pieces else Phase.IN_PROGRESS, start.mover, progress)
    if turn.legal is None or (round_.dice_unmoved and round_.evidence.could_be_mended(start, now)):
        return Status(Phase.UNSURE, start.mover, doubted_dice=tuple(round_.evidence.faces.not_firm(start)))
    jumped = any(violation.fault is Fault.OUT_OF_TURN for violation in turn.violations)
    return Status(Phase.FOUL, start.mover.other if jumped else start.mover, violations=turn.violations)


def _assess_finished(round_: Round) -> Status:
    start, now = round_.start, round_.pieces
    faults = late_piece_faults(start, now)
    if not faults or is_mending(round_, now):
        return Status(Phase.OVER)
    return Status(Phase.FOUL, min(colours_laid(start.pieces, now)), violations=faults)


def _assess_between_rounds(round_: Round) -> Status:
    start, now = round_.start, round_.pieces
    if now != start.pieces:
        return Status(Phase.OKTO if may_be_okto_piece(start, now) else Phase.UNSURE, start.roller)
    if round_.setting_up(now) and (faults := set_up_faults(start)):
        whole = count_pieces(now) == OPENING_PIECES[start.rules.start]
        return Status(Phase.SET_UP, violations=faults if whole else ())
    return Status(Phase.ROLL, start.roller)
