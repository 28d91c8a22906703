"""A picture of how to stand the tablet."""

import numpy as np
from kivy.metrics import dp

from companion.language import _
from companion.ui.kit import paint, theme
from companion.ui.kit.drawn import Drawn, place
from companion.ui.kit.icons import Point
from companion.ui.kit.text import FitText
from okto import Colour

WIDTH, HEIGHT = 100, 52  # of the drawing, in its own units


class StandPicture(Drawn):
    """From the side: a tablet on a pile of books, looking down on the board."""

    def __init__(self) -> None:
        super().__init__()
        self._title = FitText(_("Stand the tablet like this"), font=theme.BOLD, halign="center")
        advice = _("Its own cover will do, on a box or some books. Higher is better.")
        self._advice = FitText(advice, ink=theme.QUIET, halign="center")
        self.add_widget(self._title)
        self.add_widget(self._advice)

    def draw(self) -> None:
        paint.card(self.pos, self.size, theme.PANEL)
        is_roomy = min(self.size) > dp(380)
        self._title.largest = theme.HUGE if is_roomy else theme.BODY
        self._advice.largest = theme.BODY + 1 if is_roomy else theme.SMALL
        pad, band = (dp(28), dp(76)) if is_roomy else (dp(8), dp(40))
        left, width = self.x + pad, self.width - 2 * pad
        unit = max(0, min(width / WIDTH, (self.height - 2 * band - pad) / HEIGHT))
        bottom = self.center_y - HEIGHT * unit / 2
        place(self._title, left, bottom + HEIGHT * unit, width, band)
        place(self._advice, left, bottom - band, width, band)
        _draw_table((self.center_x - WIDTH * unit / 2, bottom), unit)


def _draw_table(corner: Point, unit: float) -> None:
    def at(x: float, y: float) -> Point:
        return corner[0] + x * unit, corner[1] + y * unit

    lens, near, far = at(25, 45), at(38, 6.4), at(94, 6.4)
    paint.quads("bar", np.array([[near, far, lens, lens]]), theme.faded(theme.ACCENT, 0.16), WIDTH * unit)
    paint.box(at(0, 0), (WIDTH * unit, 4 * unit), theme.WOOD, unit)
    for level, ink in enumerate((theme.OTHER_DIE, theme.UNSURE, theme.ACCENT)):
        paint.box(at(6 + level % 2 * 2, 4.2 + level * 7), (21 * unit, 6.6 * unit), ink, unit)
        paint.box(at(9 + level % 2 * 2, 5.6 + level * 7), (17 * unit, 3.8 * unit), theme.PANEL, unit / 2)  # its pages
    paint.line([at(14, 25.6), at(25, 25.6), at(19.5, 36)], theme.QUIET, unit * 0.9)
    paint.line([at(13.5, 26.2), at(25, 49)], theme.TEXT, unit * 2.6)
    paint.stamp("circle", lens, unit * 1.7, theme.ACCENT)
    paint.box(at(38, 4), (56 * unit, 2.4 * unit), theme.CELLS[3], unit / 2)
    for index in range(6):
        disc = theme.STANDARD_DISCS.of(Colour.YELLOW if index % 3 == 1 else Colour.RED)
        paint.box(at(42 + index * 8.4, 6.4), (5.5 * unit, 1.8 * unit), disc, unit / 2)
