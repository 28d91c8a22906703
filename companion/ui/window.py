"""The window's one widget: a stack of screens, of which the top one shows, under any sheet and toast."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from kivy.animation import Animation
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics import Color, Rectangle
from kivy.metrics import dp
from kivy.properties import ObjectProperty

from companion.platform import is_android
from companion.ui.keyboard import Keyboard
from companion.ui.kit import theme
from companion.ui.kit.drawn import Drawn, place
from companion.ui.kit.layout import show_only
from companion.ui.kit.sheets import TOAST_WIDTH, MenuItem, Sheet, Toast

if TYPE_CHECKING:
    from companion.ui.screen import Screen

FADE_SECONDS = 0.14


class Opened(NamedTuple):
    name: str
    options: dict[str, Any]
    screen: "Screen"


class ScreenStack(Drawn):
    insets = ObjectProperty((0, 0, 0, 0))  # left, top, right, bottom: what the system's bars cover
    redraw_on = ("insets",)

    def __init__(self, build: Callable[[str, dict[str, Any]], "Screen"]) -> None:
        super().__init__()
        self._build = build
        self._opened: list[Opened] = []
        self._front: Screen | None = None
        self.sheet: Sheet | None = None
        self._spare_sheet: Sheet | None = None
        self.toast: Toast | None = None
        self.keyboard = Keyboard(self)
        self._has_keyboard = not is_android()  # there, a field that took the focus would bring up the soft keyboard

    def on_parent(self, _stack: object, window: object) -> None:
        if self._has_keyboard:
            self.keyboard.listen(window is not None)

    @property
    def screen(self) -> "Screen":
        return self._opened[-1].screen

    @property
    def names(self) -> list[str]:
        return [opened.name for opened in self._opened]

    def open(self, name: str, options: dict[str, Any], keep: int | None = None) -> None:
        """Over the first `keep` screens, or over all of them."""
        self._change([*self._opened[:keep], Opened(name, options, self._build(name, options))])

    def close_down_to(self, keep: int) -> None:
        self._change(self._opened[:keep])

    def rebuild(self) -> None:
        self._spare_sheet = None
        self._change([Opened(name, options, self._build(name, options)) for name, options, _old in self._opened])

    def back(self) -> bool:
        """False when there is nowhere to go back to."""
        if self.sheet:
            self.close_sheet()
        elif not self.screen.step_back():
            if len(self._opened) == 1:
                return False
            self.close_down_to(-1)
        return True

    def _change(self, opened: list[Opened]) -> None:
        self.close_sheet()
        leaving, self._front = self._front, None
        if leaving:
            leaving.leave()
        self._opened = opened
        self._spare_sheet = self._spare_sheet or Sheet(self.close_sheet)  # now, while nothing moves on the screen
        if opened:
            self._front = self.screen
            self.screen.opacity = 0.3
            Animation(opacity=1, duration=FADE_SECONDS).start(self.screen)
        self._show()
        if self._front:
            self._front.enter()
            self._offer_keyboard()

    def _offer_keyboard(self) -> None:
        if self._has_keyboard:
            # The click that opened the screen takes the focus from any field as it ends.
            Clock.schedule_once(lambda _elapsed: self.keyboard.begin())

    def show_sheet(self, title: str, parts: tuple[Any, ...]) -> Sheet:
        self.close_sheet()
        self.sheet = self._spare_sheet or Sheet(self.close_sheet)
        self.sheet.show(title, parts)
        self._show()
        self._offer_keyboard()
        return self.sheet

    def close_sheet(self) -> None:
        Window.release_all_keyboards()
        if self.sheet:
            self.sheet.body.show()
        self.sheet = None
        self._show()

    def show_toast(self, text: str, offer: MenuItem | None) -> None:
        self.close_toast()
        self.toast = Toast(text, offer, self.close_toast)
        self.toast.bind(height=self.redraw)
        self._show()

    def close_toast(self) -> None:
        if self.toast:
            Clock.unschedule(self.toast.timer)
        self.toast = None
        self._show()

    def _show(self) -> None:
        show_only(self, self._front, self.sheet, self.toast)
        self.redraw()

    def draw(self) -> None:
        Color(*theme.GROUND)
        Rectangle(pos=self.pos, size=self.size)
        left, top, right, bottom = self.insets
        x, y, width, height = self.x + left, self.y + bottom, self.width - left - right, self.height - top - bottom
        if toast := self.toast:
            across, room = min(TOAST_WIDTH, width - 2 * dp(12)), toast.height + theme.GAP
            below = bool(self._front and self._front.makes_room_for_toast)
            place(toast, x + (width - across) / 2, y + theme.GAP if below else y + height - room, across, toast.height)
            if below:
                y, height = y + room, height - room
        for part in (self._front, self.sheet):
            if part:
                place(part, x, y, width, height)
