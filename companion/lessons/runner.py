"""Take a learner through one lesson. The referee judges each try, and explains a wrong one in its own words."""

from dataclasses import replace

from companion.coach.attempt import Attempt
from companion.coach.exercise import Exercise, Feedback, foul_feedback
from companion.coach.wins import winning_turn
from companion.game.marks import Marks
from companion.game.spare_die import with_spare_die
from companion.language import _, colour_names
from companion.lessons.steps import Goal, Lesson, Play, Question, SetUp, Step, cells_named
from okto import Fault, judge_turn, next_turn, outcome
from okto.position import changes
from okto.rounds import set_up_faults


class LessonRunner:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self._begin(0)

    def _begin(self, number: int) -> None:
        self.number = number
        self.exercise = Exercise(self.step.position, self._judge)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number]

    @property
    def is_solved(self) -> bool:
        """A step that asks for nothing is solved from the start."""
        return type(self.step) is Step or self.exercise.is_solved

    @property
    def is_finished(self) -> bool:
        return self.is_solved and self.number == len(self.lesson.steps) - 1

    @property
    def marks(self) -> Marks:
        step, marks = self.step, self.exercise.marks
        value = step.position.board.value
        prices = {cell: value(cell) for cell in cells_named(step.priced)}
        prices |= {cell: 2 * value(cell) for cell in cells_named(step.doubled)}
        ended = outcome(step.position)
        paid = marks.prices if isinstance(step, Play) else {}
        return replace(marks, prices=prices | paid, path=ended.path if ended else marks.path)

    def show_solution(self) -> None:
        if isinstance(self.step, Play | SetUp):
            attempt = Attempt(self.step.position)
            for tap in self.step.solution.split():
                attempt = attempt.stacking_next(True) if tap == "*" else attempt.tapped(*cells_named(tap))
            self.exercise.change(attempt)
            self.exercise.hand_in()

    def answer(self, choice: int) -> None:
        if isinstance(step := self.step, Question):
            self.exercise.feedback = _right(step.praise) if choice == step.right else _missed(step.reminder)

    def go_on(self) -> None:
        if self.is_solved and not self.is_finished:
            self._begin(self.number + 1)

    def _judge(self, attempt: Attempt) -> Feedback:
        step = self.step
        with colour_names(None, None):  # whatever the game in hand calls its counters
            if isinstance(step, Play):
                return _judged_turn(step, attempt)
            if isinstance(step, SetUp):
                return _judged_set_up(step, attempt)
        return _missed(step.detail)


def _missed(reminder: str) -> Feedback:
    return Feedback(False, _("Not quite"), _(reminder))


def _right(praise: str) -> Feedback:
    return Feedback(True, _("That's it!"), _(praise))


def _judged_set_up(step: SetUp, attempt: Attempt) -> Feedback:
    faults = set_up_faults(attempt.position)
    if not faults:
        return _right(step.praise)
    astray = tuple(cell for cell in faults[0].cells if cell in dict(attempt.laid))
    lacking = tuple(cell for cell in faults[0].cells if attempt.position.at(cell) == ".")
    return replace(_missed(step.detail), violation=replace(faults[0], cells=astray, better=lacking))


def _judged_turn(step: Play, attempt: Attempt) -> Feedback:
    one_die = len(attempt.before.dice) == 1
    before = replace(with_spare_die(attempt.start, dict(attempt.laid)), played=(1,)) if one_die else attempt.before
    verdict = judge_turn(before, attempt.pieces)
    if not verdict.legal:
        violation = verdict.violations[0]
        if one_die and violation.fault is Fault.BOTH_OVERSPENT:
            violation = replace(violation, fault=Fault.OVERSPENT, die=violation.allowed)
        return foul_feedback(violation, attempt.mover)
    if step.goal is Goal.DENY_WIN and verdict.winner is None:
        following = next_turn(before, attempt.pieces)
        if reply := winning_turn(following):
            return replace(_missed(step.reminder), reply=tuple(changes(following.pieces, reply.pieces)))
    laid = dict(attempt.laid)
    missed = (
        verdict.winner is attempt.mover.other
        or any(cell not in laid for cell in cells_named(step.must_fill))
        or (step.goal is Goal.WIN and verdict.winner is None)
        or (step.goal is Goal.STACK and not any(mark.isupper() for mark in laid.values()))
    )
    return _missed(step.reminder) if missed else _right(step.praise)
