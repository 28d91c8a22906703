"""One turn to get right, in a lesson, a puzzle or a review: the try so far, and what was said to it."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.coach.attempt import Attempt
from companion.coach.wins import wins
from companion.game.marks import Marks
from companion.language import _
from companion.text.fouls import foul_words
from okto import Cell, Colour, Position, Violation, judge_turn, outcome


@dataclass(frozen=True)
class Feedback:
    """A try that is not `right` is either a foul, with its `violation`, or legal and beside the point."""

    right: bool
    headline: str
    text: str
    violation: Violation | None = None
    reply: tuple[Cell, ...] = ()  # the pieces with which the follower would win


def foul_feedback(violation: Violation, player: Colour) -> Feedback:
    words = foul_words(violation, player)
    return Feedback(False, words.headline, words.detail, violation)


def feedback_on_winning(attempt: Attempt, must_win: bool) -> Feedback | None:
    """For a foul, a win, or no win where one is asked for. None leaves any other legal turn to be weighed."""
    verdict = judge_turn(attempt.before, attempt.pieces)
    if not verdict.legal:
        return foul_feedback(verdict.violations[0], attempt.mover)
    if verdict.winner is attempt.mover:
        return Feedback(True, _("That wins!"), _("Your path joins the two ends."))
    return Feedback(False, _("Legal, but it does not win"), _("Undo, and try another way.")) if must_win else None


class Exercise:
    def __init__(self, start: Position, judge: Callable[[Attempt], Feedback]) -> None:
        self._judge = judge
        self.attempt = Attempt(start)
        self.feedback: Feedback | None = None

    @property
    def is_solved(self) -> bool:
        return self.feedback is not None and self.feedback.right

    @property
    def marks(self) -> Marks:
        laid = frozenset(dict(self.attempt.laid))
        violation = self.feedback.violation if self.feedback else None
        faults = frozenset(violation.cells if violation else ())
        ended = outcome(self.attempt.position) if self.is_solved else None
        return Marks(
            options=frozenset(violation.better if violation else ()) - laid,
            chosen=laid - faults,
            faults=faults,
            path=ended.path if ended else (),
            prices=self.attempt.prices,
        )

    def change(self, attempt: Attempt) -> None:
        """A right win needs no handing in: as in a game, play stops there."""
        self.attempt, self.feedback = attempt, None
        if wins(attempt.start, attempt.pieces) and (feedback := self._judge(attempt)).right:
            self.feedback = feedback

    def tap(self, cell: Cell) -> None:
        """Raises `OktoError` where a tap does nothing."""
        if not self.is_solved:
            self.change(self.attempt.tapped(cell))

    def hand_in(self) -> None:
        if self.attempt.is_whole:
            self.feedback = self._judge(self.attempt)
