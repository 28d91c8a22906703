"""What every screen is built on."""

from typing import Any

from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout

from companion.controller.events import Event
from companion.ui.board.view import BoardView
from companion.ui.context import Context
from companion.ui.kit import theme
from companion.ui.kit.bars import TopBar
from companion.ui.kit.choices import Scrubber
from companion.ui.kit.focus import stops
from companion.ui.kit.keys import Key
from companion.ui.kit.layout import Column, Scroll
from okto import OktoError


class Screen(BoxLayout):
    """A column that fills the window. Build the widgets once, in `__init__`, and change them afterwards.

    The options given to `Context.open` arrive as keywords. A change of language builds each screen again with them.
    """

    makes_room_for_toast = False  # a board must hold still, so there a toast lies over the top bar

    def __init__(self, context: Context) -> None:
        super().__init__(orientation="vertical")
        self.context = context

    @property
    def awaits_reading(self) -> bool:
        """Whether it has yet to show its first reading, or why there is none. `--screenshot` waits for that."""
        return False

    @property
    def problem(self) -> OktoError | None:
        """Why it could not read its picture."""
        return None

    def enter(self) -> None:
        """It has come to the front: newly opened, or uncovered by Back."""

    def leave(self) -> None:
        """It was covered or closed. Let go of the camera, timers and threads here."""

    def step_back(self) -> bool:
        """Undo a step inside the screen and return True, or return False to let Back close it."""
        return False

    def press_key(self, key: Key) -> bool:
        """A key that the focused widget had no use for. Unless overridden, it goes to a board, or else to a slider."""
        reachable = stops(self)
        return any(
            part.press_key(key) for kind in (BoardView, Scrubber) for part in reachable if isinstance(part, kind)
        )

    def hear(self, event: Event) -> None:
        """An event from the controller, on the screen's thread, while this screen is at the front."""


class Page(Screen):
    """A top bar over a scrolling column of readable width: `self.body.show(...)`. `self.footer` does not scroll."""

    makes_room_for_toast = True

    def __init__(self, context: Context, title: str, *buttons: Any, widest: float = theme.PAGE_WIDTH) -> None:
        super().__init__(context)
        self._widest = widest
        self.bar = TopBar(title, context.back, *buttons)
        self.body, self.footer = Column(spacing=dp(12)), Column()
        self.scroll = Scroll(self.body)
        self.padding = (0, dp(4), 0, 0)
        for part in (self.bar, self.scroll, self.footer):
            self.add_widget(part)
        self.bind(width=self._centre)
        self.footer.bind(children=self._centre)

    def _centre(self, *_: object) -> None:
        side = round(max(dp(12), (self.width - self._widest) / 2))
        self.body.padding = (side, theme.GAP, side, theme.MARGIN)
        self.footer.padding = (side, dp(12) if self.footer.children else 0)
