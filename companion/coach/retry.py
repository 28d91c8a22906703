"""Play a decisive turn again, and hear how the new turn compares."""

from companion.coach.attempt import Attempt
from companion.coach.exercise import Feedback, feedback_on_winning
from companion.coach.reasons import percent
from companion.coach.review import NOTICEABLE, Cause, KeyTurn
from companion.language import _
from okto.computer.opinions import chance_after


def graded(key_turn: KeyTurn, attempt: Attempt) -> Feedback:
    """A try is right if it is about as good as the best. Where a win was missed, only a win is."""
    if feedback := feedback_on_winning(attempt, must_win=key_turn.cause is Cause.MISSED_WIN):
        return feedback
    chance = chance_after(attempt.before, attempt.pieces)
    chances = {"played": percent(key_turn.played), "best": percent(key_turn.best)}
    text = _("The turn in the game gave {played}%, and the computer's gives {best}%.", **chances)
    return Feedback(chance > key_turn.best - NOTICEABLE, _("This turn gives {percent}%", percent=percent(chance)), text)
