"""One puzzle after another, from a list of them."""

from datetime import date
from functools import partial

from companion.checking.prospects import LOW_STOCK
from companion.coach.attempt import Attempt
from companion.coach.exercise import Exercise
from companion.language import _
from companion.puzzles.judging import judge_attempt, judge_ruling
from companion.puzzles.puzzle import Kind, Puzzle
from companion.puzzles.words import help_text, kind_name, task_text
from companion.ui.context import Context
from companion.ui.exercise_view import ExerciseScreen, scene_of
from companion.ui.kit.buttons import icon_button
from companion.ui.kit.prompt import Step


class PuzzleScreen(ExerciseScreen):
    """`day` is given for the puzzle of that day. A puzzle counts as solved unless its answer was shown."""

    def __init__(self, context: Context, puzzles: tuple[Puzzle, ...], day: date | None = None) -> None:
        skip = [icon_button("next", _("Skip this puzzle"), self._go_on, "plain")] if len(puzzles) > 1 else []
        super().__init__(context, "", *skip)
        self._puzzles, self._day, self._progress = puzzles, day, context.store.puzzles
        self._place = -1
        self._go_on()

    @property
    def puzzle(self) -> Puzzle:
        return self._puzzles[self._place]

    def _go_on(self) -> None:
        self._place = self._progress.load().next_among(self._puzzles, after=self._place)
        puzzle = self.puzzle
        self._exercise, self._revealed = Exercise(puzzle.start, partial(judge_attempt, puzzle)), False
        if puzzle.kind is Kind.REFEREE:
            self._exercise.attempt = self._stored_turn()
        number = f" · {self._place + 1}/{len(self._puzzles)}" if len(self._puzzles) > 1 else ""
        self.view.top_bar.title.text = _("Today's puzzle") if self._day else kind_name(puzzle.kind) + number
        self.show(animate=False)

    def _stored_turn(self) -> Attempt:
        return Attempt.of(self.puzzle.start, self.puzzle.dice, self.puzzle.pieces)

    def _reveal(self) -> None:
        self._exercise.change(self._stored_turn())
        self._exercise.hand_in()
        self._revealed = True

    def _rule(self, legal: bool) -> None:
        self._exercise.feedback = judge_ruling(self.puzzle, legal)

    def show(self, animate: bool = True) -> None:
        view, puzzle, exercise = self.view, self.puzzle, self._exercise
        feedback, stock = exercise.feedback, exercise.attempt.position.stock.red
        view.set_task(task_text(puzzle), stock if puzzle.start.stock.red <= LOW_STOCK else None)
        view.board.show(scene_of(exercise), animate)
        if feedback and self._revealed:
            view.tell(_("This is one answer"), feedback.text, self._ways_on())
        elif feedback and (feedback.right or puzzle.kind is Kind.REFEREE):
            if feedback.right:
                self._progress.change(lambda progress: progress.with_solved(puzzle, self._day))
            view.tell("", "", self._ways_on(), feedback)
        elif puzzle.kind is Kind.REFEREE:
            rulings = [
                Step(text, view.doing(partial(self._rule, legal)))
                for text, legal in ((_("Foul"), False), (_("Legal"), True))
            ]
            view.tell(_("Choose your answer"), help_text(puzzle), rulings)
        else:
            view.ask_for_turn(exercise, help_text(puzzle), self._reveal)

    def _ways_on(self) -> list[Step]:
        if len(self._puzzles) > 1:
            return [Step(_("Next puzzle"), self._go_on, "main")]
        return [Step(_("More puzzles"), partial(self.context.open_from_home, "puzzles"), "main")]
