"""Labels and the text field. What users type stays text: only `LinkedText` has markup, and it escapes its words."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from kivy.clock import Clock
from kivy.core.text import Label as CoreLabel
from kivy.graphics import Canvas, Color
from kivy.metrics import dp
from kivy.properties import NumericProperty, StringProperty
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.label import Label
from kivy.uix.textinput import TextInput
from kivy.utils import escape_markup

from companion.ui.kit import paint, theme
from companion.ui.kit.keys import Focusable, Key
from companion.ui.kit.theme import Ink

SMALLEST = dp(9)


@lru_cache(maxsize=1024)
def text_size(text: str, font: str, size: float, width: float | None = None) -> tuple[int, int]:
    """In pixels, wrapped at `width`."""
    label = CoreLabel(text=text, font_name=font, font_size=size, text_size=(width, None))
    label.resolve_font_name()
    across, down = label.render()
    return across, down


def _smaller(size: int) -> int:
    return size - max(1, size // 10)


def size_for_words(text: str, font: str, largest: float, width: float) -> int:
    """The largest font size at which no word is broken, or failing that the smallest."""
    size = round(largest)
    long_words = [word for word in re.split("[ \n]", text) if len(word) * size > width]
    while size > SMALLEST and any(text_size(word, font, size)[0] > width for word in long_words):
        size = _smaller(size)
    return size


def fitting_size(text: str, font: str, largest: float, width: float, height: float) -> int:
    """The same, at which the wrapped text also fits the height."""
    size = size_for_words(text, font, largest, width)
    while size > SMALLEST and text_size(text, font, size, width)[1] > height:
        size = _smaller(size)
    return size


class Text(Label):
    """Wraps, and is as tall as it needs to be: with no text, of no height. It shrinks only to keep a word whole."""

    largest = NumericProperty(theme.BODY)

    def __init__(
        self, text: str = "", size: float = theme.BODY, ink: Ink = theme.TEXT, font: str = theme.REGULAR, **more: Any
    ) -> None:
        more = {"size_hint_y": None, "height": 0, "pos_hint": {"center_y": 0.5}} | more
        super().__init__(text=text, largest=size, font_name=font, color=ink, disabled_color=ink, **more)
        self.bind(width=self._wrap, text=self._wrap, largest=self._wrap, texture_size=self._grow)
        self._wrap()

    def _wrap(self, *_: object) -> None:
        width = max(self.width, SMALLEST * 2)
        self.font_size = size_for_words(self.text, self.font_name, theme.text_pixels(self.largest), width)
        self.text_size = (width, None)

    def _grow(self, *_: object) -> None:
        self.height = self.texture_size[1]


def title(text: str = "", **more: Any) -> Text:
    return Text(text, theme.TITLE, font=theme.BOLD, **more)


def heading(text: str = "", **more: Any) -> Text:
    return Text(text, theme.HEADING, font=theme.BOLD, **more)


def note(text: str = "", **more: Any) -> Text:
    return Text(text, theme.SMALL + 1, theme.QUIET, **more)


class FitText(Label):
    """Keeps to the box that it is given, in smaller letters if it must, so that nothing around it moves."""

    largest = NumericProperty(theme.BODY)

    def __init__(
        self, text: str = "", size: float = theme.BODY, ink: Ink = theme.TEXT, font: str = theme.REGULAR, **more: Any
    ) -> None:
        more = {"valign": "middle"} | more
        super().__init__(text=text, largest=size, font_name=font, color=ink, disabled_color=ink, **more)
        refit = Clock.create_trigger(self._fit, -1)
        self.bind(text=refit, size=refit, largest=refit)
        refit()

    @property
    def words(self) -> str:
        return str(self.text)

    @property
    def clipped(self) -> bool:
        """Whether even the smallest letters do not fit."""
        return bool(self.words) and text_size(self.words, self.font_name, self.font_size, self.width)[1] > self.height

    def _fit(self, _elapsed: float) -> None:
        width = max(self.width, SMALLEST * 2)
        self.font_size = fitting_size(self.words, self.font_name, theme.text_pixels(self.largest), width, self.height)
        self.text_size = (width, max(self.height, SMALLEST * 2))


class LinkedText(Focusable, ButtonBehavior, FitText):
    """A sentence that may end in an underlined link. The whole of it can then be tapped."""

    name = StringProperty("")

    def __init__(self, size: float = theme.BODY, ink: Ink = theme.QUIET, **more: Any) -> None:
        self._words = ""
        self.action: Callable[[], object] | None = None
        super().__init__(size=size, ink=ink, markup=True, **more)

    @property
    def words(self) -> str:
        return self._words

    def show(self, sentence: str, link: str = "", action: Callable[[], object] | None = None) -> None:
        self.name, self.action = link, action
        unbroken = link.replace(" ", "\N{NO-BREAK SPACE}")
        self._words = f"{sentence} {unbroken}".strip()
        self.text = escape_markup(sentence) + (f" [u]{escape_markup(unbroken)}[/u]" if link else "")

    def on_touch_down(self, touch: Any) -> bool:
        return self.action is not None and bool(super().on_touch_down(touch))

    def on_release(self) -> None:
        if self.action:
            self.action()

    @property
    def takes_focus(self) -> bool:
        return self.action is not None

    def press_key(self, key: Key) -> bool:
        if key is Key.ENTER:
            self.on_release()
        return key is Key.ENTER


class Field(Focusable, TextInput):
    """`typed` gets the text at each change. `name` is the hint shown while it is empty.

    In a field of one line, Enter presses the screen's main button, unless `on_text_validate` is bound.
    """

    def __init__(
        self,
        name: str,
        text: str = "",
        typed: Callable[[str], object] | None = None,
        lines: int = 1,
        longest: int | None = None,
        **more: Any,
    ) -> None:
        self.name, self._longest = name, longest
        look = {
            "font_name": theme.REGULAR,
            "font_size": round(theme.text_pixels(theme.BODY)),
            "padding": (dp(14), dp(13)),
            "size_hint_y": None,
            "background_color": theme.CLEAR,
            "foreground_color": theme.TEXT,
            "cursor_color": theme.ACCENT,
            "selection_color": theme.faded(theme.ACCENT, 0.35),
            "hint_text_color": theme.FAINT,
        }
        super().__init__(text=text, hint_text=name, multiline=lines > 1, write_tab=False, **look | more)
        self.height = dp(27) + lines * text_size("Ág", self.font_name, self.font_size)[1]
        self._ground = Canvas()
        self.canvas.before.insert(0, self._ground)
        self.bind(pos=self._draw, size=self._draw, focus=self._draw)
        if typed:
            self.bind(text=lambda _, value: typed(value))

    def insert_text(self, substring: str, from_undo: bool = False) -> None:
        room = None if self._longest is None else max(0, self._longest - len(self.text))
        super().insert_text(substring[:room], from_undo)

    def _draw(self, *_: object) -> None:
        self._ground.clear()
        with self._ground:
            paint.box(self.pos, self.size, theme.GROUND, theme.BUTTON_CORNER)
            paint.box(self.pos, self.size, theme.ACCENT if self.focus else theme.RAISED, theme.BUTTON_CORNER, dp(2))
            Color(*theme.TEXT)
