"""Ways to pick a value. Each shows the pick by itself; setting `.value` from outside calls nobody."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty

from companion.ui.kit import paint, theme
from companion.ui.kit.buttons import ListRow, TapButton, icon_button
from companion.ui.kit.drawn import Drawn
from companion.ui.kit.keys import Focusable, Key
from companion.ui.kit.layout import Row, Tiles
from companion.ui.kit.pictures import Picture
from companion.ui.kit.text import FitText, Text


class Choice(Tiles):
    """One of a few options, each a text and its value, side by side as far as they fit."""

    value = ObjectProperty(None, allownone=True)

    def __init__(
        self, options: Sequence[tuple[str, Any]], value: object, picked: Callable[[Any], object], **more: Any
    ) -> None:
        self._picked = picked
        self._buttons = [(TapButton(text, partial(self._pick, option)), option) for text, option in options]
        widest = max(button.natural_width for button, _option in self._buttons)
        super().__init__(*(button for button, _option in self._buttons), **{"narrowest": widest - dp(24)} | more)
        self.value = value
        self.bind(value=self._mark)
        self._mark()

    def _pick(self, value: object) -> None:
        self.value = value
        self._picked(value)

    def _mark(self, *_: object) -> None:
        for button, option in self._buttons:
            button.chosen = option == self.value


class _Knob(Picture):
    on = BooleanProperty(False)
    redraw_on = ("on",)

    def draw(self) -> None:
        paint.box(self.pos, self.size, theme.ACCENT if self.on else theme.RAISED, self.radius)
        centre = (self.right - self.radius if self.on else self.x + self.radius, self.center_y)
        paint.stamp("circle", centre, self.radius - dp(4), theme.GROUND if self.on else theme.QUIET)
        if self.on:
            paint.stamp("check", centre, self.radius * 0.42, theme.ACCENT)


class Toggle(ListRow):
    """On or off. The whole row takes the tap."""

    value = BooleanProperty(False)

    def __init__(
        self, title: str, value: bool, switched: Callable[[bool], object], detail: str = "", **more: Any
    ) -> None:
        knob = _Knob(0, size=(dp(54), dp(32)), on=value)
        super().__init__(title, detail, self._flip, trailing=knob, value=value, **more)
        self._switched = switched
        self.bind(value=knob.setter("on"))

    def _flip(self) -> None:
        self.value = not self.value
        self._switched(self.value)


class Stepper(Row):
    """A whole number between limits. Its buttons are named "TITLE -" and "TITLE +"."""

    value = NumericProperty(0)

    def __init__(self, title: str, value: int, limits: tuple[int, int], changed: Callable[[int], object]) -> None:
        self._limits, self._changed = limits, changed
        self._less = icon_button("minus", f"{title} -", None, "plain")
        self._more = icon_button("plus", f"{title} +", None, "plain")
        self._number = FitText("", theme.HEADING, font=theme.BOLD, halign="center", size_hint_x=None, width=dp(56))
        super().__init__(Text(title), self._less, self._number, self._more, value=value)
        self.bind(value=self._update)
        self._update()

    def _step(self, by: int) -> None:
        self.value += by
        self._changed(self.value)

    def _update(self, *_: object) -> None:
        self._number.text = str(self.value)
        self._less.action = partial(self._step, -1) if self.value > self._limits[0] else None
        self._more.action = partial(self._step, 1) if self.value < self._limits[1] else None


class Scrubber(Focusable, Drawn):
    """A whole number from 0 to `most`, dragged or tapped. The values in `marked` get a dot."""

    value = NumericProperty(0)
    most = NumericProperty(1)
    marked = ObjectProperty(())
    redraw_on = ("value", "most", "marked")
    KNOB = dp(13)

    def __init__(self, moved: Callable[[int], object], **more: Any) -> None:
        super().__init__(**{"size_hint_y": None, "height": theme.TARGET} | more)
        self._moved = moved

    def point_of(self, value: int) -> tuple[float, float]:
        return self.x + self.KNOB + (self.width - 2 * self.KNOB) * value / max(1, self.most), self.center_y

    def draw(self) -> None:
        paint.line([self.point_of(0), self.point_of(max(1, self.most))], theme.RAISED, dp(6))
        paint.line([self.point_of(0), self.point_of(self.value)], theme.ACCENT, dp(6))
        for value in self.marked:
            paint.stamp("circle", self.point_of(value), dp(6), theme.FOUL)
        paint.stamp("circle", self.point_of(self.value), self.KNOB, theme.TEXT)

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos) or touch.is_mouse_scrolling:
            return False
        touch.grab(self)
        self._follow(touch)
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is self:
            self._follow(touch)
        return touch.grab_current is self

    def _follow(self, touch: Any) -> None:
        share = (touch.x - self.x - self.KNOB) / max(1, self.width - 2 * self.KNOB)
        self._move_to(round(share * self.most))

    def press_key(self, key: Key) -> bool:
        targets = {Key.LEFT: self.value - 1, Key.RIGHT: self.value + 1, Key.HOME: 0, Key.END: self.most}
        if key in targets:
            self._move_to(targets[key])
        return key in targets

    def _move_to(self, wanted: int) -> None:
        value = min(self.most, max(0, wanted))
        if value != self.value:
            self.value = value
            self._moved(value)
