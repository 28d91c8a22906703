"""One lesson, played on its small board."""

from collections.abc import Callable
from functools import partial

from kivy.metrics import dp

from companion.language import _
from companion.lessons.course import FIRST_GAME, LESSONS, lesson_after
from companion.lessons.runner import LessonRunner
from companion.lessons.steps import Play, Question
from companion.ui.board.scene import Scene
from companion.ui.board.view import BoardView
from companion.ui.context import Context
from companion.ui.kit import theme
from companion.ui.kit.bars import TopBar
from companion.ui.kit.prompt import Prompt, Step
from companion.ui.kit.stage import Stage
from companion.ui.kit.text import FitText
from companion.ui.rule_sheet import rule_link
from companion.ui.screen import Screen
from okto import Cell, OktoError

UPRIGHT_PANEL, WIDE_PANEL = dp(200), dp(190)  # a lesson has more to say than a turn does, and a smaller board


class LessonScreen(Screen):
    def __init__(self, context: Context, key: str) -> None:
        super().__init__(context)
        self.runner = LessonRunner(LESSONS[key])
        self._count = FitText("", theme.SMALL + 1, theme.QUIET, halign="center", size_hint_x=None, width=dp(64))
        self._board, self._prompt = BoardView(self._tap), Prompt()
        bar = TopBar(_(self.runner.lesson.title), context.back, self._count)
        self._stage = Stage(bar, self._board, self._prompt)
        self.add_widget(self._stage)
        self.bind(size=self._fit_panel)
        self._show(animate=False)

    def _fit_panel(self, *_: object) -> None:
        self._stage.panel_height = UPRIGHT_PANEL if self.height > self.width else WIDE_PANEL

    def _tap(self, cell: Cell) -> None:
        try:
            self.runner.tap(cell)
        except OktoError as error:
            self.context.warn(error)
        self._show()

    def _doing(self, action: Callable[[], None]) -> Callable[[], None]:
        def act() -> None:
            number = self.runner.number
            action()
            self._record_progress()
            self._show(animate=number == self.runner.number)

        return act

    def _record_progress(self) -> None:
        done, key = self.context.store.settings.lessons_done, self.runner.lesson.key
        if self.runner.is_finished and key not in done:
            self.context.store.change_settings(lessons_done=(*done, key))

    def _show(self, animate: bool = True) -> None:
        runner = self.runner
        position, feedback = runner.attempt.position, runner.feedback
        active = position.dice[0].cell if len(runner.step.position.dice) == 1 else None
        self._board.show(Scene(position, runner.marks, active=active), animate)
        self._count.text = _("{number} of {count}", number=runner.number + 1, count=len(runner.lesson.steps))
        if feedback is None:
            self._prompt.show(_(runner.step.headline), runner.detail, self._steps())
        elif feedback.violation:
            link = rule_link(self.context, feedback.violation.rule)
            self._prompt.show(feedback.headline, feedback.text, self._steps(), theme.FOUL, link)
        else:
            outline = theme.GOOD if feedback.right else theme.UNSURE
            self._prompt.show(feedback.headline, feedback.text, self._steps(), outline)

    def _steps(self) -> list[Step]:
        runner, step, attempt = self.runner, self.runner.step, self.runner.attempt
        if runner.is_finished:
            return self._ways_on()
        if runner.is_solved:
            return [Step(_("Next"), self._doing(runner.go_on), "main")]
        if isinstance(step, Question):
            return [
                Step(_(text), self._doing(partial(runner.answer, index))) for index, text in enumerate(step.answers)
            ]
        passing = isinstance(step, Play) and attempt.is_whole and not attempt.laid
        touched = attempt.laid or attempt.stood or runner.feedback
        return [
            Step(_("Start again"), self._doing(runner.clear) if touched else None, icon="again", brief=True),
            Step(_("Show me"), self._doing(runner.show_solution)),
            Step(
                _("Pass") if passing else _("Done"), self._doing(runner.hand_in) if attempt.is_whole else None, "main"
            ),
        ]

    def _ways_on(self) -> list[Step]:
        following = lesson_after(self.runner.lesson)
        lessons = Step(_("All lessons"), self.context.back, icon="list", brief=True)
        if following is None:
            return [lessons, Step(_("Play the computer"), partial(self.context.open_table, FIRST_GAME), "main")]
        return [lessons, Step(_("Next lesson"), partial(self.context.replace, "lesson", key=following.key), "main")]
