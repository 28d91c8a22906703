"""Pick one of the computer's levels, each shown with the player's record against it."""

from collections.abc import Callable, Mapping
from functools import partial

from kivy.metrics import dp

from companion.language import _
from companion.scores.ladder import Record, suggested_level
from companion.ui.kit import theme
from companion.ui.kit.buttons import TapCard
from companion.ui.kit.layout import Row, Tiles
from companion.ui.kit.pictures import Icon
from companion.ui.kit.text import Text, note
from companion.ui.players import level_name
from okto import Level


def record_text(record: Record) -> str:
    if not any(record):
        return _("No games yet")
    return _("Won {won}, drew {drawn}, lost {lost}", **record._asdict())


class _Rung(TapCard):
    def __init__(self, number: int, level: Level, picked: Callable[[Level], object]) -> None:
        self.record, self.advice = note(), Text("", theme.SMALL + 1, theme.ACCENT, theme.MEDIUM)
        self.tick = Icon("check", theme.ACCENT, dp(18))
        name = f"{number}.\N{NO-BREAK SPACE}{level_name(level)}"  # on one line, so that all are as tall
        title = Row(Text(name, font=theme.MEDIUM), self.tick, spacing=0)
        look = {"ground": theme.RAISED, "padding": dp(12), "spacing": 0}
        super().__init__(level_name(level), partial(picked, level), title, self.record, self.advice, **look)


class LadderPicker(Tiles):
    def __init__(self, picked: Callable[[Level], object]) -> None:
        self._rungs = {level: _Rung(number, level, picked) for number, level in enumerate(Level, 1)}
        super().__init__(*self._rungs.values(), narrowest=dp(140))

    def mark(self, chosen: Level) -> None:
        for level, rung in self._rungs.items():
            rung.outline, rung.tick.opacity = (theme.ACCENT, 1) if level is chosen else (None, 0)

    def show_records(self, records: Mapping[Level, Record]) -> None:
        suggested = suggested_level(records)
        for level, rung in self._rungs.items():
            rung.record.text = record_text(records[level])
            rung.advice.text = _("Try this one next") if level is suggested else " "  # a line, so that all are as tall
