"""The graph of a game's chances."""

from collections.abc import Callable
from typing import Any

import numpy as np
from kivy.graphics import Color, Mesh
from kivy.metrics import dp
from kivy.properties import NumericProperty, ObjectProperty

from companion.ui.kit import paint, theme
from companion.ui.kit.drawn import Drawn
from okto import Colour

PAD, LEGEND = dp(12), dp(26)


class ChanceGraph(Drawn):
    """Red's chance after each turn: red's colour above the middle, and yellow's below. A touch picks a turn."""

    chances = ObjectProperty(())
    marked = ObjectProperty(())  # pairs of a turn's number and an ink
    current = NumericProperty(0)
    inks = ObjectProperty(theme.STANDARD_DISCS)
    redraw_on = ("chances", "marked", "current", "inks")

    def __init__(self, picked: Callable[[int], object], **more: Any) -> None:
        super().__init__(**more)
        self._picked = picked

    @property
    def _pitch(self) -> float:
        return float(self.width - 2 * PAD - LEGEND) / max(1, len(self.chances) - 1)

    def point_of(self, number: int) -> tuple[float, float]:
        return self.x + PAD + LEGEND + number * self._pitch, self.y + PAD + self.chances[number] * (
            self.height - 2 * PAD
        )

    def draw(self) -> None:
        paint.box(self.pos, self.size, theme.PANEL, theme.CARD_CORNER)
        paint.disc(Colour.RED, self.inks, (self.x + PAD + dp(7), self.top - PAD - dp(7)), dp(8))
        paint.disc(Colour.YELLOW, self.inks, (self.x + PAD + dp(7), self.y + PAD + dp(7)), dp(8))
        paint.line([(self.x + PAD + LEGEND, self.center_y), (self.right - PAD, self.center_y)], theme.RAISED, dp(2))
        if len(self.chances) < 2:
            return
        points = [self.point_of(number) for number in range(len(self.chances))]
        for colour, side in ((Colour.RED, np.maximum), (Colour.YELLOW, np.minimum)):
            self._fill(np.array(points), side, theme.faded(self.inks.line(colour), 0.55))
        x = points[self.current][0]
        paint.line([(x, self.y + PAD / 2), (x, self.top - PAD / 2)], theme.ACCENT, dp(2))
        paint.line(points, theme.TEXT, dp(2))
        for number, ink in self.marked:
            paint.stamp("circle", points[number], dp(7), theme.NIGHT)
            paint.stamp("circle", points[number], dp(5), ink)

    def _fill(self, points: Any, side: Any, ink: theme.Ink) -> None:
        """Between the middle line and the part of the curve on one side of it, in slices two pixels wide."""
        across = np.arange(points[0, 0], points[-1, 0], 2.0)
        heights = side(np.interp(across, points[:, 0], points[:, 1]), self.center_y)
        vertices = [
            value for x, y in zip(across, heights, strict=True) for value in (x, self.center_y, 0, 0, x, y, 0, 0)
        ]
        Color(*ink)
        Mesh(vertices=vertices, indices=list(range(2 * len(across))), mode="triangle_strip")

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos) or touch.is_mouse_scrolling or not self.chances:
            return False
        touch.grab(self)
        # A dot is a small target, so a touch near one takes it.
        near = [number for number, _ink in self.marked if abs(self.point_of(number)[0] - touch.x) < dp(10)]
        under = self._number_at(touch.x)
        self._picked(min(near, key=lambda number: abs(number - under), default=under))
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is self:
            self._picked(self._number_at(touch.x))
        return touch.grab_current is self

    def _number_at(self, x: float) -> int:
        return max(0, min(len(self.chances) - 1, round((x - self.point_of(0)[0]) / self._pitch)))
