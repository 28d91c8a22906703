"""A widget that paints itself afresh, at most once a frame, when something about it changes."""

from typing import Any

from kivy.clock import Clock
from kivy.graphics import Canvas
from kivy.uix.widget import Widget


class Drawn(Widget):
    """Override `draw`, and name in `redraw_on` the properties that it reads. What it draws lies under the children."""

    redraw_on: tuple[str, ...] = ()

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self._layer = Canvas()
        self.canvas.before.add(self._layer)
        self.redraw = Clock.create_trigger(self._repaint, -1)
        self.redraw_next_frame = Clock.create_trigger(self.redraw)
        for name in ("pos", "size", *self.redraw_on):
            self.fbind(name, self.redraw)
        self.redraw_next_frame()  # usually a layout moves it before then, and it is not painted at a size it never has

    def _repaint(self, _elapsed: float) -> None:
        self.redraw_next_frame.cancel()
        self._layer.clear()
        if self.width > 1 and self.height > 1:
            with self._layer:
                self.draw()

    def draw(self) -> None:
        raise NotImplementedError


def place(widget: Any, x: float, y: float, width: float, height: float) -> None:
    """Put a widget on whole pixels, where its text is sharp."""
    widget.size_hint = (None, None)
    widget.pos = (round(x), round(y))
    widget.size = (max(0, round(width)), max(0, round(height)))
