"""The viewfinder's picture, with what is right about it."""

from kivy.metrics import dp
from kivy.properties import ObjectProperty

from companion.ui.board.view import BoardView
from companion.ui.kit import paint, theme
from companion.ui.kit.icons import Point
from companion.ui.viewfinder.checks import Checks

SIGNS = {True: ("check", theme.GOOD), False: ("cross", theme.FOUL), None: ("minus", theme.FAINT)}


class LensView(BoardView):
    """With no picture it shows an empty frame, so that the screen never looks broken."""

    checks = ObjectProperty(())
    redraw_on = (*BoardView.redraw_on, "checks")

    def __init__(self) -> None:
        super().__init__(labels=False)

    def draw(self) -> None:
        super().draw()
        if not self.shows_picture and self.scene.position is None:
            _draw_empty_frame(self.center, min(dp(130), min(self.size) * 0.3))
        if self.checks:
            self._draw_checks(self.checks)

    def _draw_checks(self, checks: Checks) -> None:
        """Along the bottom, in one line or in two."""
        size = theme.text_pixels(theme.BODY + 1 if self.width > dp(560) else theme.SMALL)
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
