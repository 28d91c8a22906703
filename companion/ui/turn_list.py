"""The whole list of a game's turns, in words."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from kivy.clock import Clock
from kivy.metrics import dp

from companion.language import _
from companion.ui.kit import theme
from companion.ui.kit.buttons import TapCard
from companion.ui.kit.layout import Row, Scroll
from companion.ui.kit.long_list import LongList
from companion.ui.kit.pictures import Disc, Icon
from companion.ui.kit.text import FitText, Text
from okto import Colour

EVERY_TURN = 10_000


class ListedTurn(NamedTuple):
    place: int  # 0 is the opening rolls
    player: Colour
    text: str
    legal: bool | None
    taken_back: bool


class TurnList(LongList):
    """Inside a `Scroll`, it brings the marked turn into view, once that turn's row has been made."""

    def __init__(self, inks: theme.DiscInks, picked: Callable[[int], object]) -> None:
        super().__init__(self._row, EVERY_TURN, spacing=dp(4))
        self._inks, self._picked = inks, picked
        self._marked = 0
        self._reveal_soon = Clock.create_trigger(self._reveal)

    def mark(self, place: int) -> None:
        self._marked = place
        for turn, row in self.rows.items():
            row.outline = theme.ACCENT if turn.place == place else None
        self._reveal_soon()

    def _row(self, turn: ListedTurn) -> TapCard:
        name = _("Turn {number}", number=turn.place) if turn.place else _("The start")
        name = _("Taken back") if turn.taken_back else name
        box = {"size_hint": (None, None), "width": dp(26), "height": dp(26)}
        number = FitText(str(turn.place), theme.SMALL, theme.QUIET, halign="right", **box)
        words = f"{name}. {turn.text}" if turn.taken_back else turn.text
        sign = {False: Icon("cross", theme.FOUL, dp(16)), None: Icon("question", theme.UNSURE, dp(16))}.get(turn.legal)
        row = Row(
            number
            if turn.place and not turn.taken_back
            else Icon("undo" if turn.place else "die", theme.QUIET, dp(26)),
            Disc(turn.player, self._inks, dp(20)),
            Text(words, theme.SMALL, theme.QUIET if turn.taken_back else theme.TEXT),
            sign,
        )
        outline = theme.ACCENT if turn.place == self._marked else None
        return TapCard(
            name, partial(self._picked, turn.place), row, padding=(dp(6), dp(11), dp(10), dp(11)), outline=outline
        )

    def _reveal(self, _elapsed: float) -> None:
        if not self.is_filled:
            self._reveal_soon()
            return
        Clock.schedule_once(self._scroll_to_marked)  # by then the last rows have their places

    def _scroll_to_marked(self, _elapsed: float) -> None:
        row = next((row for turn, row in self.rows.items() if turn.place == self._marked), None)
        scroll = self.parent if isinstance(self.parent, Scroll) else self.parent and self.parent.parent
        if row and isinstance(scroll, Scroll) and self.height > scroll.height:
            scroll.scroll_to(row, padding=dp(24), animate=False)
