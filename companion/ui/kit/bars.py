"""The bar at the top of a screen, and the strip of turns."""

from collections.abc import Callable
from typing import Any, NamedTuple

from kivy.metrics import dp
from kivy.properties import NumericProperty, ObjectProperty

from companion.language import _
from companion.ui.kit import paint, theme
from companion.ui.kit.buttons import Action, icon_button
from companion.ui.kit.drawn import Drawn
from companion.ui.kit.keys import Focusable, Key
from companion.ui.kit.layout import Row
from companion.ui.kit.text import FitText
from okto import Colour


class TopBar(Row):
    """Back, a title (`.title.text`), and any buttons at the far end."""

    def __init__(self, title: str, back: Action, *buttons: Any) -> None:
        self.title = FitText(title, theme.HEADING, font=theme.BOLD)
        super().__init__(icon_button("back", _("Back"), back), self.title, *buttons, padding=(dp(6), 0))


class TurnChip(NamedTuple):
    """`legal` is None for a turn that was not judged."""

    colour: Colour
    legal: bool | None = True


class TurnStrip(Focusable, Drawn):
    """One chip for each turn, along its longer side. It keeps `current`, an index, in view, and can be dragged."""

    turns = ObjectProperty(())
    current = NumericProperty(-1)
    inks = ObjectProperty(theme.STANDARD_DISCS)
    redraw_on = ("turns", "current", "inks")

    def __init__(self, picked: Callable[[int], object] | None = None, **more: Any) -> None:
        super().__init__(**{"size_hint_y": None, "height": theme.TARGET} | more)
        self._picked = picked
        self._first = 0
        self._held = False
        self.bind(current=self._reveal_current, size=self._reveal_current, turns=self._reveal_current)

    @property
    def _pitch(self) -> float:
        return float(max(1, min(self.size)) + dp(2))

    @property
    def shown(self) -> range:
        return range(self._first, min(len(self.turns), self._first + self._room))

    @property
    def _room(self) -> int:
        return max(1, int(max(self.size) // self._pitch))

    def _scroll_to(self, first: int) -> None:
        self._first = max(0, min(first, len(self.turns) - self._room))
        self.redraw()

    def _reveal_current(self, *_: object) -> None:
        if not self._held:
            self._scroll_to(max(min(self._first, self.current), self.current - self._room + 1))

    def point_of(self, index: int) -> tuple[float, float]:
        along = (index - self._first + 0.5) * self._pitch
        return (self.x + along, self.center_y) if self.width >= self.height else (self.center_x, self.top - along)

    def draw(self) -> None:
        side = self._pitch - dp(8)
        corner = side * 0.27
        for index in self.shown:
            colour, legal = self.turns[index]
            x, y = self.point_of(index)
            left, bottom = x - side / 2, y - side / 2
            ground = theme.PANEL if legal else theme.UNSURE if legal is None else theme.FOUL
            paint.box((left, bottom), (side, side), ground, corner)
            if legal:
                paint.write(str(index + 1), (x, y + dp(2)), side * 0.37, theme.TEXT, theme.MEDIUM)
            else:
                paint.stamp("question" if legal is None else "cross", (x, y + dp(2)), side * 0.2, theme.GROUND)
            if index == self.current:
                paint.box((left - dp(2), bottom - dp(2)), (side + dp(4),) * 2, theme.TEXT, corner + dp(2), dp(2))
            paint.disc(colour, self.inks, (left + side * 0.85, bottom + side * 0.15), side * 0.22)

    @property
    def takes_focus(self) -> bool:
        return bool(self._picked and self.turns)

    def press_key(self, key: Key) -> bool:
        earlier, later, last = self.current - 1, self.current + 1, len(self.turns) - 1
        targets = {Key.LEFT: earlier, Key.UP: earlier, Key.RIGHT: later, Key.DOWN: later, Key.HOME: 0, Key.END: last}
        if self._picked and key in targets:
            self._picked(min(last, max(0, targets[key])))
        return key in targets

    def _along(self, touch: Any) -> float:
        return float(touch.x - self.x if self.width >= self.height else self.top - touch.y) / self._pitch

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        if touch.is_mouse_scrolling:
            self._scroll_to(self._first + (1 if touch.button == "scrollup" else -1))
        else:
            touch.grab(self)
            touch.ud["strip"] = self._along(touch), self._first
            self._held = True
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is self:
            start, first = touch.ud["strip"]
            self._scroll_to(first + round(start - self._along(touch)))
        return touch.grab_current is self

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        self._held = False
        start, first = touch.ud["strip"]
        index = first + int(start)
        if self._picked and abs(start - self._along(touch)) < 0.5 and index in self.shown:
            self._picked(index)
        return True
