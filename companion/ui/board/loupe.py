"""The loupe, which shows the cell that a finger hides."""

from collections.abc import Iterator
from contextlib import contextmanager

from kivy.graphics import Ellipse
from kivy.metrics import dp

from companion.ui.kit import paint, theme
from companion.ui.kit.icons import Point

SMALL_CELL = dp(42)  # a fingertip hides a cell smaller than this
RADIUS, CELL = dp(62), dp(50)


def centre_for(finger: Point, left: float, right: float, top: float) -> Point:
    """Above the finger, or near the top of the view beside it."""
    away = RADIUS + dp(44)
    x, y = finger[0], finger[1] + away
    highest = top + dp(32) - RADIUS
    if y > highest:
        x, y = x + away * (1 if x < (left + right) / 2 else -1), highest
    return min(max(x, left + RADIUS), right - RADIUS), y


@contextmanager
def framed(centre: Point, name: str) -> Iterator[None]:
    """What is drawn inside shows in the glass, under the cell's name."""
    x, y = centre
    paint.stamp("circle", centre, RADIUS + dp(7), theme.faded(theme.BLACK, 0.45))
    paint.stamp("circle", centre, RADIUS, theme.WOOD)
    with paint.clipped(Ellipse, (x - RADIUS, y - RADIUS), (2 * RADIUS,) * 2):
        yield
    paint.stamp("hoop", centre, RADIUS + dp(3), theme.TEXT)
    paint.box((x - dp(22), y + RADIUS - dp(16)), (dp(44), dp(24)), theme.TEXT, dp(12))
    paint.write(name, (x, y + RADIUS - dp(4)), dp(15), theme.GROUND)
