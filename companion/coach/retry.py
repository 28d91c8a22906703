"""Play a decisive turn again, and hear how the new turn compares."""

from companion.coach.attempt import Attempt
from companion.coach.exercise import Feedback, foul_feedback
from companion.coach.reasons import percent
from companion.coach.review import NOTICEABLE, Cause, KeyTurn
from companion.language import _
from okto import judge_turn
from okto.computer.opinions import chance_after


def graded(key_turn: KeyTurn, attempt: Attempt) -> Feedback:
    """A try is right if it is about as good as the best. Where a win was missed, only a win is."""
    verdict = judge_turn(attempt.before, attempt.pieces)
    if not verdict.legal:
        return foul_feedback(verdict.violations[0], attempt.mover)
    if verdict.winner is attempt.mover:
        return Feedback(True, _("That wins!"), _("Your path joins the two ends."))
    if key_turn.cause is Cause.MISSED_WIN:
        return Feedback(False, _("Legal, but it does not win"), _("Undo, and try another way."))
    chance = chance_after(attempt.before, attempt.pieces)
    chances = {"played": percent(key_turn.played), "best": percent(key_turn.best)}
    text = _("The turn in the game gave {played}%, and the computer's gives {best}%.", **chances)
    return Feedback(chance > key_turn.best - NOTICEABLE, _("This turn gives {percent}%", percent=percent(chance)), text)
