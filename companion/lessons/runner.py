"""Take a learner through one lesson. The referee judges each try, and explains a wrong one in its own words."""

from dataclasses import dataclass, replace

from companion.coach.attempt import Attempt
from companion.language import _, colour_names
from companion.lessons.steps import Goal, Lesson, Play, Question, SetUp, Step, cells_named
from companion.marks import Marks
from companion.text.fouls import foul_words
from okto import Cell, Colour, Die, Fault, Position, Violation, judge_turn, outcome
from okto.computer.opinions import chance_after
from okto.obstacles import cell_price
from okto.position import free_cells
from okto.rounds import set_up_faults


@dataclass(frozen=True)
class Feedback:
    """A try that is not `right` is either a foul, with its `violation`, or legal and beside the point."""

    right: bool
    headline: str
    text: str
    violation: Violation | None = None


class LessonRunner:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self._begin(0)

    def _begin(self, number: int) -> None:
        self.number = number
        self.attempt = Attempt(self.step.position)
        self.feedback: Feedback | None = None

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number]

    @property
    def is_solved(self) -> bool:
        """A step that asks for nothing is solved from the start."""
        return type(self.step) is Step or (self.feedback is not None and self.feedback.right)

    @property
    def is_finished(self) -> bool:
        return self.is_solved and self.number == len(self.lesson.steps) - 1

    @property
    def takes_taps(self) -> bool:
        return isinstance(self.step, Play | SetUp) and not self.is_solved

    @property
    def detail(self) -> str:
        """The step's own words, and until the dice stand, what the next tap does."""
        words, attempt = [_(self.step.detail)], self.attempt
        if attempt.awaits_okto:
            words.append(_("Tap a cell for the OKTO piece."))
        elif not attempt.is_whole:
            words.append(_("Tap a free cell to stand the {die}.", die=attempt.position.in_hand[0]))
        return " ".join(words)

    @property
    def marks(self) -> Marks:
        laid, start = frozenset(dict(self.attempt.laid)), self.step.position
        prices = {cell: start.board.value(cell) for cell in cells_named(self.step.priced)}
        if isinstance(self.step, Play):
            paid = self.attempt.laid[1:] if start.okto_open else self.attempt.laid
            prices = {cell: cell_price(start, cell) for cell, _mark in paid}
        violation = self.feedback.violation if self.feedback else None
        faults = frozenset(violation.cells if violation else ())
        ended = outcome(self.attempt.position) if self.is_solved else None
        return Marks(
            options=frozenset(violation.better if violation else ()) - laid,
            chosen=laid - faults,
            faults=faults,
            path=ended.path if ended else (),
            prices=prices,
        )

    def tap(self, cell: Cell) -> None:
        """Raises `OktoError` where a tap does nothing."""
        if self.takes_taps:
            self.attempt, self.feedback = self.attempt.tapped(cell), None

    def clear(self) -> None:
        self._begin(self.number)

    def show_solution(self) -> None:
        """Lay one right answer, for the learner to hand in."""
        if isinstance(self.step, Play | SetUp):
            self.clear()
            for cell in cells_named(self.step.solution):
                self.tap(cell)

    def hand_in(self) -> None:
        if isinstance(self.step, Play) and self.attempt.is_whole:
            self.feedback = _judged_turn(self.step, self.attempt)
        elif isinstance(self.step, SetUp):
            faults = set_up_faults(self.attempt.position)
            self.feedback = _foul(faults[0]) if faults else _right(self.step.praise)

    def answer(self, choice: int) -> None:
        if isinstance(self.step, Question):
            right = choice == self.step.right
            self.feedback = _right(self.step.praise) if right else _missed(self.step.reminder)

    def go_on(self) -> None:
        if self.is_solved and not self.is_finished:
            self._begin(self.number + 1)


def _foul(violation: Violation) -> Feedback:
    with colour_names(None, None):  # whatever the game in hand calls its counters
        headline, detail = foul_words(violation, Colour.RED)
    return Feedback(False, headline, detail, violation)


def _missed(reminder: str) -> Feedback:
    return Feedback(False, _("Not quite"), _(reminder))


def _right(praise: str) -> Feedback:
    return Feedback(True, _("That's it!"), _(praise))


def _judged_turn(step: Play, attempt: Attempt) -> Feedback:
    one_die = len(attempt.before.dice) == 1
    before = _with_second_die_played(attempt) if one_die else attempt.before
    verdict = judge_turn(before, attempt.pieces)
    if not verdict.legal:
        violation = verdict.violations[0]
        if one_die and violation.fault is Fault.BOTH_OVERSPENT:
            violation = replace(violation, fault=Fault.OVERSPENT, die=violation.allowed)
        return _foul(violation)
    laid = dict(attempt.laid)
    missed = (
        verdict.winner is attempt.mover.other
        or any(cell not in laid for cell in cells_named(step.must_fill))
        or (step.goal is Goal.WIN and verdict.winner is None)
        or (step.goal is Goal.DENY_WIN and chance_after(before, attempt.pieces) == 0)
        or (step.goal is Goal.STACK and not any(mark.isupper() for mark in laid.values()))
    )
    return _missed(step.reminder) if missed else _right(step.praise)


def _with_second_die_played(attempt: Attempt) -> Position:
    """The referee needs two dice. A step about one gets an unseen second, as far from the play as it can be."""
    (die,) = attempt.start.dice
    play = [die.cell, *dict(attempt.laid)]

    def distances(cell: Cell) -> tuple[bool, int]:
        steps = [abs(cell[0] - row) + abs(cell[1] - column) for row, column in play]
        return min(steps) > 1, steps[0]

    # If the learner has filled the whole board, any cell that was free will do for the foul.
    spare = max(free_cells(attempt.position) or free_cells(attempt.start), key=distances)
    return replace(attempt.start, dice=(die, Die(spare, 1)), played=(1,))
