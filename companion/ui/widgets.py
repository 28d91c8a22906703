"""The app's own controls. No label here uses markup, so what users type stays text."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from kivy.graphics import Color, InstructionGroup, RoundedRectangle
from kivy.metrics import dp
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout
from kivy.uix.label import Label
from kivy.uix.scrollview import ScrollView
from kivy.uix.textinput import TextInput
from kivy.uix.widget import Widget

from companion.ui import drawing, theme
from companion.ui.theme import Ink

Value = TypeVar("Value")
Painter = Callable[[drawing.Point, float, Ink], None]


def paint_behind(widget: Any, ink: Ink, radius: float = 0) -> Any:
    """Give a widget a background, and return that background's colour."""
    group, colour = InstructionGroup(), Color(*ink)
    shape = RoundedRectangle(pos=widget.pos, size=widget.size, radius=[radius])
    group.add(colour)
    group.add(shape)
    widget.canvas.before.insert(0, group)
    widget.bind(pos=lambda _, pos: setattr(shape, "pos", pos), size=lambda _, size: setattr(shape, "size", size))
    return colour


class Text(Label):
    """Wraps, and is as tall as it needs to be."""

    def __init__(self, text: str, size: float = theme.BODY, ink: Ink = theme.TEXT, **more: Any) -> None:
        super().__init__(
            text=text,
            font_size=size,
            color=ink,
            disabled_color=ink,
            size_hint_y=None,
            pos_hint={"center_y": 0.5},
            **more,
        )
        self.bind(width=lambda _, width: setattr(self, "text_size", (width, None)))
        self.bind(texture_size=lambda _, size: setattr(self, "height", size[1]))


def heading(text: str) -> Text:
    return Text(text, theme.HEADING, bold=True)


def note(text: str) -> Text:
    return Text(text, theme.SMALL * 1.08, theme.QUIET)


class Picture(Widget):
    """An icon, by name, or anything that a painter draws."""

    def __init__(self, painter: str | Painter, ink: Ink = theme.TEXT, side: float = dp(22), **more: Any) -> None:
        super().__init__(size_hint=(None, None), size=(side, side), pos_hint={"center_x": 0.5, "center_y": 0.5}, **more)
        self._painter, self._ink = partial(drawing.icon, painter) if isinstance(painter, str) else painter, ink
        self.bind(pos=self._draw)
        self._draw()

    def _draw(self, *_: object) -> None:
        self.canvas.clear()
        with self.canvas:
            self._painter((self.x + self.width / 2, self.y + self.height / 2), self.width / 2, self._ink)


class TapButton(ButtonBehavior, BoxLayout):
    """A chosen button is outlined as well as coloured. `name` is what it is called where it shows no text."""

    def __init__(
        self,
        text: str,
        action: Callable[[], object] | None,
        *,
        icon: str | Painter | None = None,
        main: bool = False,
        chosen: bool = False,
        name: str = "",
        upright: bool = False,
        **more: Any,
    ) -> None:
        pad = (dp(2), dp(6)) if upright else (dp(10) if len(text) > 2 else 0, dp(6))
        layout = {"size_hint_y": None, "padding": pad, "spacing": dp(2 if upright else 6), "disabled": action is None}
        super().__init__(orientation="vertical" if upright else "horizontal", height=theme.TARGET, **layout | more)
        self.text, self.chosen, self._action = name or text, chosen, action
        self._ground = theme.ACCENT if main or chosen else theme.CLEAR if upright else theme.RAISED
        ink = theme.faded(theme.QUIET, 0.5) if action is None else theme.DARK if main or chosen else theme.TEXT
        self._colour = paint_behind(self, self._ground if action else theme.faded(theme.RAISED, 0.4), theme.ROUND)
        for part in (
            [Widget(), Picture(icon, ink), Widget()] if icon and not text else [Picture(icon, ink)] if icon else []
        ):
            self.add_widget(part)
        if icon and not text:
            self.spacing = 0
        if text:
            size = theme.SMALL if upright else theme.BODY
            self.add_widget(Text(text, size, ink, halign="center", bold=main or chosen))
        self.bind(minimum_height=lambda _, least: setattr(self, "height", max(theme.TARGET, least)))
        if chosen:
            self.bind(pos=self._underline, size=self._underline)

    def _underline(self, *_: object) -> None:
        self.canvas.after.clear()
        with self.canvas.after:
            x, y = self.x + self.width / 2, self.y + dp(4)  # `center` is still stale while `pos` is being set
            drawing.stroke([(x - dp(10), y), (x + dp(10), y)], theme.DARK, dp(1.2))

    def on_state(self, _button: object, state: str) -> None:
        self._colour.rgba = theme.faded(theme.QUIET, 0.7) if state == "down" else self._ground

    def on_release(self) -> None:
        if self._action:
            self._action()


class Box(BoxLayout):
    """A row or a column, as tall as its content."""

    def __init__(self, parts: Sequence[Any], vertical: bool = False, **more: Any) -> None:
        super().__init__(
            orientation="vertical" if vertical else "horizontal", size_hint_y=None, **{"spacing": theme.GAP} | more
        )
        self.bind(minimum_height=self.setter("height"))
        for part in filter(None, parts):
            if not vertical:
                part.pos_hint = {"center_y": 0.5}
            self.add_widget(part)


def row(*parts: Any) -> Box:
    return Box(parts)


def column(*parts: Any) -> Box:
    return Box(parts, vertical=True)


def tiles(parts: Sequence[Any], across: int) -> GridLayout:
    grid = GridLayout(cols=across, spacing=theme.GAP, size_hint_y=None)
    grid.bind(minimum_height=grid.setter("height"))
    for part in parts:
        grid.add_widget(part)
    return grid


def choice(
    options: Sequence[tuple[str, Value]], current: object, pick: Callable[[Value], object], across: int = 0
) -> GridLayout:
    return tiles(
        [TapButton(text, partial(pick, value), chosen=value == current) for text, value in options],
        across or len(options),
    )


def square(text: str, action: Callable[[], object] | None, **more: Any) -> TapButton:
    return TapButton(text, action, size_hint_x=None, width=theme.TARGET, **more)


def stepper(label: str, value: int, limits: tuple[int, int], change: Callable[[int], object]) -> Box:
    less, more = (partial(change, to) if limits[0] <= to <= limits[1] else None for to in (value - 1, value + 1))
    number = Text(str(value), theme.HEADING, bold=True, halign="center", size_hint_x=None, width=theme.TARGET)
    return row(Text(label), square("−", less, name=f"{label} -"), number, square("+", more, name=f"{label} +"))


def callout(icon: str | Painter, text: str, ink: Ink, size: float = theme.HUGE) -> Box:
    return Box([Picture(icon, ink, size), Text(text, size, ink, bold=True)], spacing=dp(12), padding=(dp(4), dp(2)))


def field(text: str, hint: str, typed: Callable[[str], object], lines: int = 1) -> TextInput:
    box = TextInput(
        text=text,
        hint_text=hint,
        multiline=lines > 1,
        write_tab=False,
        font_size=theme.BODY,
        size_hint_y=None,
        height=theme.TARGET + (lines - 1) * theme.BODY * 1.25,
        padding=dp(14),
        background_normal="",
        background_active="",
        background_color=theme.RAISED,
        foreground_color=theme.TEXT,
        cursor_color=theme.ACCENT,
        hint_text_color=theme.QUIET,
    )
    box.bind(text=lambda _, value: typed(value))
    return box


def scroller(content: Any) -> ScrollView:
    bar = {"bar_width": dp(4), "bar_color": theme.QUIET, "bar_inactive_color": theme.faded(theme.QUIET, 0.6)}
    view = ScrollView(do_scroll_x=False, always_overscroll=False, **bar)
    view.add_widget(content)
    return view
