"""The graph of a game's chances."""

from collections.abc import Callable
from typing import Any

import numpy as np
from kivy.graphics import Color, Mesh
from kivy.metrics import dp
from kivy.properties import NumericProperty, ObjectProperty

from companion.coach.reasons import percent
from companion.language import _
from companion.ui.kit import paint, theme
from companion.ui.kit.drawn import Drawn, place
from companion.ui.kit.icons import Point
from companion.ui.kit.layout import show_only
from companion.ui.kit.text import FitText
from okto import Colour

PAD, SCALE, HEADER, FOOTER = dp(10), dp(54), dp(26), dp(14)
LETTERS = dp(11)
MOST_TICKS = 7


class ChanceGraph(Drawn):
    """Red's chance after each turn: red's colour above the middle, and yellow's below. A touch picks a turn.

    Just before a turn in `missed`, the curve rises or falls to what the better turn would have given.
    """

    chances = ObjectProperty(())
    missed = ObjectProperty({})  # red's chance, by the turn's number
    accuracy = ObjectProperty({})  # by colour
    marked = ObjectProperty(())  # pairs of a turn's number and an ink
    current = NumericProperty(0)
    inks = ObjectProperty(theme.STANDARD_DISCS)
    redraw_on = ("chances", "missed", "accuracy", "marked", "current", "inks")

    def __init__(self, picked: Callable[[int], object], **more: Any) -> None:
        super().__init__(**more)
        self._picked = picked
        self._title = FitText("", theme.SMALL, theme.QUIET, halign="right")
        self._figures = {colour: FitText("", theme.BODY, font=theme.BOLD) for colour in Colour}
        show_only(self, self._title, *self._figures.values())

    @property
    def _pitch(self) -> float:
        return float(self.width - 2.5 * PAD - SCALE) / max(1, len(self.chances) - 1)

    def _point(self, number: float, chance: float) -> Point:
        bottom, top = self.y + PAD + FOOTER, self.top - PAD - HEADER
        return self.x + PAD + SCALE + number * self._pitch, bottom + chance * (top - bottom)

    def point_of(self, number: int) -> Point:
        return self._point(number, self.chances[number])

    @property
    def curve(self) -> list[tuple[float, float]]:
        """Pairs of a turn's number and red's chance."""
        return sorted([*enumerate(self.chances), *((number - 0.5, best) for number, best in self.missed.items())])

    def draw(self) -> None:
        paint.box(self.pos, self.size, theme.PANEL, theme.CARD_CORNER)
        self._draw_accuracy()
        self._draw_scale()
        if len(self.chances) < 2:
            return
        points = [self._point(*each) for each in self.curve]
        for colour, side in ((Colour.RED, np.maximum), (Colour.YELLOW, np.minimum)):
            self._fill(np.array(points), side, theme.faded(self.inks.line(colour), 0.55))
        paint.line([self._point(self.current, 0), self._point(self.current, 1)], theme.ACCENT, dp(2))
        paint.line(points, theme.TEXT, dp(2))
        for number, best in self.missed.items():
            paint.stamp("circle", self._point(number - 0.5, best), dp(5), theme.TEXT)
            paint.stamp("circle", self._point(number - 0.5, best), dp(3), theme.PANEL)
        for number, ink in self.marked:
            paint.stamp("circle", self.point_of(number), dp(7), theme.PANEL)
            paint.stamp("circle", self.point_of(number), dp(5), ink)

    def _draw_accuracy(self) -> None:
        bottom, right = self.top - HEADER - dp(3), self.right - PAD
        for colour in reversed(Colour):
            figure = self._figures[colour]
            figure.text = f"{percent(self.accuracy[colour])}%" if colour in self.accuracy else ""
            if figure.text:
                place(figure, right - dp(48), bottom, dp(48), HEADER)
                paint.disc(colour, self.inks, (right - dp(60), bottom + HEADER / 2), dp(8))
                right -= dp(76)
        self._title.text = _("Accuracy") if self.accuracy else ""
        place(self._title, self.x + PAD, bottom, right - self.x - PAD, HEADER)

    def _draw_scale(self) -> None:
        """Each player's end of the scale says 100%, beside their disc. Turn numbers run along the bottom."""
        for chance, colour in ((1, Colour.RED), (0.5, None), (0, Colour.YELLOW)):
            x, y = self._point(0, chance)
            paint.line([(x, y), (self.right - 1.5 * PAD, y)], theme.RAISED, dp(1 if colour else 2))
            paint.write("100%" if colour else "50%", (x - dp(21), y), LETTERS, theme.QUIET, theme.REGULAR)
            if colour:
                paint.disc(colour, self.inks, (self.x + PAD + dp(6), y), dp(7))
        turns = len(self.chances) - 1
        every = 5 * -(-turns // (5 * MOST_TICKS)) if turns > MOST_TICKS else 1
        for number in range(every, turns + 1, every):
            x, y = self._point(number, 0)
            paint.write(str(number), (x, y - FOOTER), LETTERS, theme.QUIET, theme.REGULAR)

    def _fill(self, points: Any, side: Any, ink: theme.Ink) -> None:
        """Between the middle line and the part of the curve on one side of it, in slices two pixels wide."""
        middle = self._point(0, 0.5)[1]
        across = np.arange(points[0, 0], points[-1, 0], 2.0)
        heights = side(np.interp(across, points[:, 0], points[:, 1]), middle)
        vertices = [value for x, y in zip(across, heights, strict=True) for value in (x, middle, 0, 0, x, y, 0, 0)]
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
