"""Which widget has the keyboard, and the ring that shows it."""

from typing import Any

from kivy.graphics import Canvas
from kivy.metrics import dp

from companion.ui.kit import paint, theme
from companion.ui.kit.keys import Focusable
from companion.ui.kit.layout import Scroll
from companion.ui.kit.text import Field

RING_GAP = dp(5)


def stops(*layers: Any) -> list[Any]:
    """What Tab goes through, in order."""
    parts = [part for layer in layers if layer for part in layer.walk(restrict=True)]
    return [part for part in parts if isinstance(part, Focusable) and part.takes_focus]


class Focus:
    def __init__(self) -> None:
        self._ringed: Any = None
        self._ring = Canvas()

    def among(self, reachable: list[Any]) -> Any:
        """The one that has it, if any. A text field also gets it from a tap."""
        typing = next((part for part in reachable if isinstance(part, Field) and part.focus), None)
        return typing or (self._ringed if self._ringed in reachable else None)

    def step(self, reachable: list[Any], by: int) -> None:
        if not reachable:
            return
        holder = self.among(reachable)
        if isinstance(holder, Field):
            holder.focus = False
        index = reachable.index(holder) + by if holder else min(by, 0)
        self.give_to(reachable[index % len(reachable)])
        _scroll_to(reachable[index % len(reachable)])

    def give_to(self, widget: Any) -> None:
        self.drop()
        if isinstance(widget, Field):
            widget.focus = True
            return
        self._ringed = widget
        widget.canvas.after.add(self._ring)
        widget.bind(pos=self._draw_ring, size=self._draw_ring)
        self._draw_ring(widget)

    def drop(self) -> None:
        if self._ringed is not None:
            self._ringed.canvas.after.remove(self._ring)
            self._ringed.unbind(pos=self._draw_ring, size=self._draw_ring)
        self._ringed = None

    def _draw_ring(self, widget: Any, *_: object) -> None:
        corner = (widget.x - RING_GAP, widget.y - RING_GAP)
        size = (widget.width + 2 * RING_GAP, widget.height + 2 * RING_GAP)
        self._ring.clear()
        with self._ring:
            paint.box(corner, size, theme.TEXT, theme.BUTTON_CORNER + RING_GAP, dp(3))


def _scroll_to(widget: Any) -> None:
    holder = widget.parent
    while holder is not holder.parent and not isinstance(holder, Scroll):  # the window is its own parent
        holder = holder.parent
    if isinstance(holder, Scroll) and holder.viewport_size[1] > holder.height:
        holder.scroll_to(widget, padding=dp(24), animate=False)
