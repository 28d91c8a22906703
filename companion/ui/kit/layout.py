"""Rows, columns, cards and scrolling. Each is as tall as what it holds."""

from collections.abc import Callable
from typing import Any

from kivy.clock import Clock
from kivy.effects.scroll import ScrollEffect
from kivy.metrics import dp
from kivy.properties import NumericProperty, ObjectProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.gridlayout import GridLayout
from kivy.uix.scrollview import ScrollView

from companion.ui.kit import paint, theme
from companion.ui.kit.drawn import Drawn


def show_only(holder: Any, *parts: Any) -> None:
    """Make these the children, in order, leaving out any None. Those that are in place are not touched."""
    wanted = [part for part in parts if part is not None]
    for part in [child for child in holder.children if child not in wanted]:
        holder.remove_widget(part)
    for index, part in enumerate(reversed(wanted)):  # Kivy lists children last first
        if holder.children[index : index + 1] != [part]:
            if part.parent:
                part.parent.remove_widget(part)
            holder.add_widget(part, index)


class Column(BoxLayout):
    def __init__(self, *parts: Any, **more: Any) -> None:
        super().__init__(**{"orientation": "vertical", "size_hint_y": None, "height": 0, "spacing": theme.GAP} | more)
        self.bind(minimum_height=self.setter("height"))
        self.show(*parts)

    def show(self, *parts: Any) -> None:
        show_only(self, *parts)


class Row(Column):
    """Its parts are centred on its middle line."""

    def __init__(self, *parts: Any, **more: Any) -> None:
        super().__init__(*parts, orientation="horizontal", **more)

    def add_widget(self, widget: Any, *args: Any, **kwargs: Any) -> None:
        widget.pos_hint = {"center_y": 0.5}
        super().add_widget(widget, *args, **kwargs)


class Tiles(GridLayout):
    """As many equal columns as have room, each at least `narrowest` wide."""

    narrowest = NumericProperty(dp(150))

    def __init__(self, *parts: Any, **more: Any) -> None:
        super().__init__(**{"cols": 1, "size_hint_y": None, "spacing": theme.GAP} | more)
        self.bind(minimum_height=self.setter("height"))
        self.bind(width=self._count_columns, children=self._count_columns, narrowest=self._count_columns)
        self.show(*parts)

    def show(self, *parts: Any) -> None:
        show_only(self, *parts)

    def _count_columns(self, *_: object) -> None:
        count = max(1, len(self.children))
        most = max(1, int((self.width + self.spacing[0]) // (self.narrowest + self.spacing[0])))
        rows = -(-count // most)
        self.cols = -(-count // rows)  # four tiles go two and two, never three and one


class Later(BoxLayout):
    """Holds the room of a costly part, and builds it some frames on, so that no one frame builds a whole sheet."""

    def __init__(self, build: Callable[[], Any], height: float, frames: int) -> None:
        super().__init__(size_hint_y=None, height=height)
        self._build, self._frames = build, frames
        Clock.schedule_once(self._count_frame)

    def _count_frame(self, _elapsed: float) -> None:
        self._frames -= 1
        if self._frames:
            Clock.schedule_once(self._count_frame)
        else:
            part = self._build()
            if part.size_hint_y is None:  # it knows its own height better
                part.bind(height=self.setter("height"))
            self.add_widget(part)


class Card(Drawn, Column):
    """A column on a rounded ground. Set `outline` to an ink to draw attention to it."""

    ground = ObjectProperty(theme.PANEL)
    outline = ObjectProperty(None, allownone=True)
    redraw_on: tuple[str, ...] = ("ground", "outline")

    def __init__(self, *parts: Any, **more: Any) -> None:
        super().__init__(**{"padding": theme.MARGIN, "spacing": dp(12)} | more)
        self.show(*parts)

    def draw(self) -> None:
        paint.card(self.pos, self.size, self.ground)
        if self.outline:
            paint.box(self.pos, self.size, self.outline, theme.CARD_CORNER, dp(2))


class Scroll(ScrollView):
    """Scrolls one column up and down."""

    def __init__(self, content: Any, **more: Any) -> None:
        bar = {"bar_width": dp(4), "bar_color": theme.QUIET, "bar_inactive_color": theme.faded(theme.QUIET, 0.35)}
        # A finger that rests is still deciding; Kivy's 55 ms would hand most slow drags to the button under it.
        feel = {"scroll_timeout": 200, "scroll_distance": dp(10), "scroll_wheel_distance": dp(60)}
        super().__init__(do_scroll_x=False, always_overscroll=False, effect_cls=ScrollEffect, **bar | feel | more)
        self.add_widget(content)
