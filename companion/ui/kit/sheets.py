"""What lies over a screen: a sheet that asks something, and a toast that tells something."""

from typing import Any, NamedTuple

from kivy.clock import Clock
from kivy.graphics import Color, Rectangle
from kivy.metrics import dp

from companion.language import _
from companion.ui.kit import theme
from companion.ui.kit.buttons import Action, TapButton, TapCard, icon_button
from companion.ui.kit.drawn import Drawn, place
from companion.ui.kit.layout import Card, Column, Row, Scroll
from companion.ui.kit.text import Text, heading

SHEET_WIDTH, TOAST_WIDTH = dp(520), dp(600)


class MenuItem(NamedTuple):
    text: str
    action: Action
    icon: str = ""
    detail: str = ""


class Sheet(Drawn):
    """A card over a dimmed screen: at the bottom of a phone, in the middle of a tablet. A tap outside closes it.

    Building one takes most of a frame, so the same one is shown again with other parts.
    """

    def __init__(self, close: Action) -> None:
        super().__init__()
        self._close = close
        self.title = heading()
        self.body = Column(spacing=dp(10))
        self._head = Row(self.title, icon_button("cross", _("Close"), close))
        self._scroll = Scroll(self.body, size_hint_y=None)
        self._card = Card(self._head, self._scroll, spacing=dp(6), padding=(dp(20), dp(10), dp(20), dp(20)))
        self._card.outline = theme.RAISED
        self.add_widget(self._card)
        for part in (self.body, self._head, self._card):
            part.bind(height=self.redraw)

    def show(self, title: str, parts: tuple[Any, ...]) -> None:
        self.title.text, self._scroll.scroll_y = title, 1
        self.body.show(*parts)
        self.redraw()

    def draw(self) -> None:
        Color(*theme.faded(theme.BLACK, 0.5))
        Rectangle(pos=(0, 0), size=self.parent.size if self.parent else self.size)
        self._scroll.height = min(self.body.height, self.height - self._head.height - dp(36) - 2 * theme.MARGIN)
        width, height = min(SHEET_WIDTH, self.width - 2 * theme.GAP), self._card.height
        bottom = self.y + theme.GAP if theme.is_phone(self.size) else self.center_y - height / 2
        place(self._card, self.center_x - width / 2, bottom, width, height)

    def on_touch_down(self, touch: Any) -> bool:
        if self._card.collide_point(*touch.pos):
            super().on_touch_down(touch)
        elif not touch.is_mouse_scrolling:
            self._close()
        return True


class Toast(TapCard):
    """Goes by itself after time enough to read it. A tap sends it away sooner."""

    def __init__(self, text: str, offer: MenuItem | None, close: Action) -> None:
        self.text = text
        self._close, self._offer = close, offer
        button = TapButton(offer.text, self._accept, "main", hug=True, height=dp(44)) if offer else None
        padding = (dp(18), dp(8), dp(8), dp(8)) if offer else (dp(18), dp(14))
        words = Text(text, theme.BODY - 1, theme.GROUND, theme.MEDIUM)
        super().__init__(_("Close"), close, Row(words, button), ground=theme.TEXT, padding=padding)
        self.timer = Clock.schedule_once(lambda _elapsed: close(), (7 if offer else 2.5) + len(text) / 20)

    def _accept(self) -> None:
        self._close()
        if self._offer:
            self._offer.action()
