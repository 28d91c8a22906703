"""The list of lessons."""

from functools import partial

from kivy.metrics import dp

from companion.language import _
from companion.lessons.course import ADVANCED, BASICS
from companion.lessons.steps import Lesson
from companion.ui.context import Context
from companion.ui.first_game import play_first_game
from companion.ui.kit import theme
from companion.ui.kit.buttons import ListRow, TapButton, icon_button
from companion.ui.kit.layout import Tiles
from companion.ui.kit.pictures import DieFace, Icon
from companion.ui.kit.text import heading
from companion.ui.rule_sheet import show_rules
from companion.ui.screen import Page


class LessonsScreen(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context, _("Learn to play"), icon_button("book", _("The rules"), partial(show_rules, context)))

    def enter(self) -> None:
        done = self.context.store.settings.lessons_done
        basics = [self._row(lesson, str(number), lesson.key in done) for number, lesson in enumerate(BASICS, 1)]
        advanced = [self._row(lesson, "+", lesson.key in done) for lesson in ADVANCED]
        self.body.show(
            heading(_("The game")),
            Tiles(*basics, narrowest=dp(300)),
            heading(_("Advanced rules")),
            Tiles(*advanced, narrowest=dp(300)),
        )
        waiting = next((lesson for lesson in BASICS if lesson.key not in done), None)
        if waiting is None:
            self.footer.show(
                TapButton(_("Play the computer"), partial(play_first_game, self.context), "main", "computer")
            )
        else:
            text = (
                _("Start the first lesson") if waiting is BASICS[0] else _("Go on: {lesson}", lesson=_(waiting.title))
            )
            self.footer.show(TapButton(text, partial(self._open, waiting), "main"))

    def _row(self, lesson: Lesson, face: str, done: bool) -> ListRow:
        die = DieFace(face, theme.ACCENT if done else theme.TEXT, dp(40))
        tick = Icon("check", theme.GOOD) if done else None
        return ListRow(_(lesson.title), "", partial(self._open, lesson), die, tick)

    def _open(self, lesson: Lesson) -> None:
        self.context.open("lesson", key=lesson.key)
