"""The viewfinder's picture, with what is right about it, and how to stand the tablet."""

import numpy as np
from kivy.metrics import dp
from kivy.properties import BooleanProperty, ObjectProperty

from companion.language import _
from companion.ui.board.view import BoardView
from companion.ui.kit import paint, theme
from companion.ui.kit.icons import Point
from companion.ui.viewfinder.checks import Checks
from okto import Colour

SIGNS = {True: ("check", theme.GOOD), False: ("cross", theme.FOUL), None: ("minus", theme.FAINT)}


class LensView(BoardView):
    """With no picture it shows an empty frame, so that the screen never looks broken."""

    checks = ObjectProperty(())
    shows_stand = BooleanProperty(False)
    redraw_on = (*BoardView.redraw_on, "checks", "shows_stand")

    def __init__(self) -> None:
        super().__init__(labels=False)

    def draw(self) -> None:
        super().draw()
        if self.shows_stand:
            width = min(dp(340), self.width * 0.7, self.height * 0.7)  # in a corner, so that the view can be aimed
            _draw_stand((self.x + width / 2 + theme.GAP, self.top - width / 3 - theme.GAP), width)
        if not self.shows_picture and self.scene.position is None:
            _draw_empty_frame(self.center, min(dp(130), min(self.size) * 0.3))
        if self.checks:
            self._draw_checks(self.checks)

    def _draw_checks(self, checks: Checks) -> None:
        """In one line along the bottom, or on a phone in two."""
        size = theme.text_pixels(theme.SMALL)
        width, height = max(paint.label_size(name, size)[0] for name, _right in checks) + size * 2.4, size * 2.3
        across = len(checks) if width * len(checks) < self.width else 2
        for index, (name, right) in enumerate(checks):
            row, column = divmod(index, across)
            left = self.center_x + (column - across / 2) * width
            middle = self.y + ((len(checks) - 1) // across - row + 0.6) * height
            paint.box((left + dp(2), middle - size), (width - dp(4), size * 2), theme.PANEL, size)
            paint.badge(SIGNS[right][0], (left + size * 1.2, middle), size * 0.62, SIGNS[right][1])
            paint.write(name, (left + width / 2 + size * 0.7, middle), size, theme.TEXT)


def _draw_empty_frame(centre: Point, reach: float) -> None:
    x, y = centre
    paint.stamp("camera", (x, y), reach * 0.42, theme.RAISED)
    for across, up in paint.SQUARE.tolist():
        corner = (x + across * reach * 1.3, y + up * reach)
        ends = (corner[0] - across * reach * 0.35, corner[1]), (corner[0], corner[1] - up * reach * 0.35)
        paint.line([ends[0], corner, ends[1]], theme.RAISED, dp(5))


def _draw_stand(centre: Point, width: float) -> None:
    """From the side: a tablet on a pile of books, looking down on the board. Lengths are hundredths of the width."""
    unit = width / 100

    def at(x: float, y: float) -> Point:
        return centre[0] + (x - 50) * unit, centre[1] + (y - 33) * unit

    paint.card(at(0, 0), (100 * unit, 66 * unit), theme.PANEL)
    lens, near, far = at(27, 56), at(38, 17), at(92, 17)
    paint.quads("bar", np.array([[near, far, lens, lens]]), theme.faded(theme.ACCENT, 0.16), width)
    paint.line([at(5, 14), at(95, 14)], theme.QUIET, unit * 0.8)
    for level, ink in enumerate((theme.OTHER_DIE, theme.UNSURE, theme.ACCENT)):
        paint.box(at(8 + level % 2 * 2, 15 + level * 7), (21 * unit, 6.4 * unit), ink, unit)
    paint.line([at(27, 36), at(21.5, 47)], theme.QUIET, unit * 0.8)
    paint.line([at(16, 37), at(28, 60)], theme.TEXT, unit * 2.6)
    paint.stamp("circle", lens, unit * 1.7, theme.ACCENT)
    paint.box(at(38, 14.6), (54 * unit, 2.6 * unit), theme.WOOD, unit)
    for place in range(6):
        colour = Colour.YELLOW if place % 3 == 1 else Colour.RED
        paint.box(at(42 + place * 8, 17.2), (5.5 * unit, 1.8 * unit), theme.STANDARD_DISCS.of(colour), unit / 2)
    paint.write(_("Stand it high, looking down"), at(50, 7), unit * 5, theme.TEXT)
