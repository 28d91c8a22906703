"""The puzzles: today's, each kind by its grades, and the player's own missed wins."""

from datetime import date
from functools import partial

from kivy.metrics import dp

from companion.language import _, ngettext
from companion.puzzles.collection import puzzle_of_the_day, puzzles_of
from companion.puzzles.missed_wins import collect_missed_wins
from companion.puzzles.progress import Progress
from companion.puzzles.puzzle import GRADES, Kind, Puzzle
from companion.puzzles.words import grade_name, kind_name
from companion.ui.context import Context
from companion.ui.kit import theme
from companion.ui.kit.buttons import ListRow, TapCard
from companion.ui.kit.layout import Tiles
from companion.ui.kit.pictures import DieFace, Icon
from companion.ui.kit.text import Text, heading, note
from companion.ui.screen import Page


def _solved_text(puzzles: tuple[Puzzle, ...], progress: Progress) -> str:
    return _("{number} of {count}", number=sum(each.id in progress.solved for each in puzzles), count=len(puzzles))


class PuzzlesScreen(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context, _("Puzzles"))

    def enter(self) -> None:
        self._show()
        store = self.context.store
        self.context.in_background(partial(collect_missed_wins, store.games, store.puzzles), lambda _none: self._show())

    def _show(self) -> None:
        progress = self.context.store.puzzles.load()
        parts = [self._today(progress)]
        for kind in Kind:
            grades = [self._grade(kind, grade, progress) for grade in GRADES]
            parts += [heading(kind_name(kind)), Tiles(*grades, narrowest=dp(90))]
        self.body.show(*parts, self._own(progress))

    def _today(self, progress: Progress) -> ListRow:
        today = date.today()
        puzzle, streak = puzzle_of_the_day(today), progress.streak(today)
        detail = kind_name(puzzle.kind)
        if streak:
            detail += " · " + ngettext("{count} day in a row", "{count} days in a row", streak)
        tick = Icon("check", theme.GOOD) if today in progress.days else None
        action = partial(self.context.open, "puzzle", puzzles=(puzzle,), day=today)
        return ListRow(_("Today's puzzle"), detail, action, DieFace(str(today.day), theme.ACCENT, dp(44)), tick)

    def _grade(self, kind: Kind, grade: int, progress: Progress) -> TapCard:
        puzzles = puzzles_of(kind, grade)
        return TapCard(
            f"{kind_name(kind)}: {grade_name(grade)}",
            partial(self.context.open, "puzzle", puzzles=puzzles),
            Text(grade_name(grade), font=theme.MEDIUM, halign="center"),
            note(_solved_text(puzzles, progress), halign="center"),
            padding=(dp(6), dp(12)),
            spacing=0,
        )

    def _own(self, progress: Progress) -> ListRow:
        title, icon = _("From your own games"), Icon("person")
        if not progress.own:
            return ListRow(title, _("When you miss a win, it comes back here as a puzzle."), None, icon)
        action = partial(self.context.open, "puzzle", puzzles=progress.own)
        return ListRow(
            title,
            _("Wins that you missed: {solved} solved.", solved=_solved_text(progress.own, progress)),
            action,
            icon,
        )
