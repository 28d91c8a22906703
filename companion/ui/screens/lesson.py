"""One lesson, played on its small board."""

from dataclasses import replace
from functools import partial

from kivy.metrics import dp

from companion.language import _
from companion.lessons.course import LESSONS, lesson_after
from companion.lessons.runner import LessonRunner
from companion.lessons.steps import Play, Question, cells_named
from companion.ui.context import Context
from companion.ui.exercise_view import ExerciseScreen, scene_of
from companion.ui.first_game import play_first_game
from companion.ui.kit import theme
from companion.ui.kit.prompt import Step
from companion.ui.kit.text import FitText


class LessonScreen(ExerciseScreen):
    def __init__(self, context: Context, key: str) -> None:
        count = FitText("", theme.SMALL + 1, theme.QUIET, halign="center", size_hint_x=None, width=dp(64))
        super().__init__(context, _(LESSONS[key].title), count)
        self.runner, self._count = LessonRunner(LESSONS[key]), count
        self._shown: int | None = None
        self.show()

    def show(self) -> None:
        runner, view = self.runner, self.view
        step, exercise = runner.step, runner.exercise
        self._record_progress()
        pointed = frozenset(() if exercise.is_solved else cells_named(step.pointed))
        scene = replace(scene_of(exercise), marks=runner.marks, gaps=pointed)
        view.board.show(scene, animate=self._shown == runner.number)
        self._shown = runner.number
        self._count.text = _("{number} of {count}", number=runner.number + 1, count=len(runner.lesson.steps))
        view.set_task(_(step.headline), exercise.attempt.position.stock.red if step.shows_stock else None)
        if runner.is_solved:
            steps = self._ways_on() if runner.is_finished else [Step(_("Next"), view.doing(runner.go_on), "main")]
            view.tell(_("Look at the board"), _(step.detail), steps, exercise.feedback)
        elif isinstance(step, Question):
            answers = [Step(_(text), view.doing(partial(runner.answer, at))) for at, text in enumerate(step.answers)]
            view.tell(_("Choose your answer"), _(step.detail), answers, exercise.feedback)
        else:
            view.ask_for_turn(exercise, _(step.detail), runner.show_solution, isinstance(step, Play) and step.may_pass)

    def _record_progress(self) -> None:
        done, key = self.context.store.settings.lessons_done, self.runner.lesson.key
        if self.runner.is_finished and key not in done:
            self.context.store.change_settings(lessons_done=(*done, key))

    def _ways_on(self) -> list[Step]:
        following = lesson_after(self.runner.lesson)
        lessons = Step(_("All lessons"), self.context.back, icon="list", brief=True)
        if following is None:
            return [lessons, Step(_("Play the computer"), partial(play_first_game, self.context), "main")]
        return [lessons, Step(_("Next lesson"), partial(self.context.replace, "lesson", key=following.key), "main")]
