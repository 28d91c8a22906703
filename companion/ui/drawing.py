"""Discs, dice, labels and icons, drawn on whichever canvas is open. Each shape says what its colour says."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from kivy.core.text import Label as CoreLabel
from kivy.graphics import Color, Ellipse, Line, Mesh, Rectangle

from companion.ui import theme
from companion.ui.theme import Ink
from okto import Colour

Point = tuple[float, float]


def _ring(x: float, y: float, radius: float, corners: int = 20, start: float = 0, turn: float = 360) -> list[Point]:
    angles = [math.radians(start + turn * n / corners) for n in range(corners + 1)]
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


# Strokes in a box from -1 to 1.
ICONS: dict[str, list[list[Point]]] = {
    "play": [_ring(0, 0, 1, 6, 90), _ring(0, 0, 1, 3, 90)],
    "check": [[(-0.85, 0), (-0.25, -0.6), (0.9, 0.65)]],
    "cross": [[(-0.7, -0.7), (0.7, 0.7)], [(-0.7, 0.7), (0.7, -0.7)]],
    "unsure": [[*_ring(0, 0.45, 0.45, 10, 170, -240), (0, -0.1), (0, -0.35)], _ring(0, -0.85, 0.04, 4)],
    "win": [[(-0.7, -0.95), (-0.7, 0.9), (0.85, 0.45), (-0.7, 0)]],
    "fix": [[(-0.9, -0.9), (-0.75, -0.3), (0.45, 0.9), (0.9, 0.45), (-0.3, -0.75), (-0.9, -0.9)]],
    "live": [[*_ring(0, -0.7, 1.25, 8, 35, 110), *_ring(0, 0.7, 1.25, 8, 215, 110)], _ring(0, 0, 0.2, 8)],
    "more": [[(-0.85, y), (0.85, y)] for y in (-0.6, 0, 0.6)],
    "undo": [
        [(-0.3, 0.9), (-0.85, 0.4), (-0.3, -0.1)],
        [(-0.85, 0.4), *_ring(0.25, -0.2, 0.6, 8, 90, -180), (-0.3, -0.8)],
    ],
    "zoom_in": [
        _ring(-0.2, 0.2, 0.7),
        [(0.3, -0.3), (0.9, -0.9)],
        [(-0.5, 0.2), (0.1, 0.2)],
        [(-0.2, -0.1), (-0.2, 0.5)],
    ],
    "zoom_out": [_ring(-0.2, 0.2, 0.7), [(0.3, -0.3), (0.9, -0.9)], [(-0.5, 0.2), (0.1, 0.2)]],
    "diagram": [_ring(0, 0, 1.2, 4, 45), [(-0.85, 0), (0.85, 0)], [(0, -0.85), (0, 0.85)]],
    "camera": [
        [(-1, -0.7), (1, -0.7), (1, 0.5), (0.45, 0.5), (0.3, 0.8), (-0.3, 0.8), (-0.45, 0.5), (-1, 0.5), (-1, -0.7)],
        _ring(0, -0.08, 0.33),
    ],
}


def stroke(points: Iterable[Point], ink: Ink, width: float, closed: bool = False) -> None:
    Color(*ink)
    Line(points=[value for point in points for value in point], width=max(1.01, width), close=closed, joint_precision=4)


def fill(points: Sequence[Point], ink: Ink) -> None:
    Color(*ink)
    Mesh(
        vertices=[value for x, y in points for value in (x, y, 0, 0)],
        indices=list(range(len(points))),
        mode="triangle_fan",
    )


def spot(at: Point, radius: float, ink: Ink) -> None:
    Color(*ink)
    Ellipse(pos=(at[0] - radius, at[1] - radius), size=(2 * radius, 2 * radius), segments=12 if radius < 5 else 32)


def icon(name: str, at: Point, radius: float, ink: Ink) -> None:
    for points in ICONS[name]:
        stroke([(at[0] + x * radius, at[1] + y * radius) for x, y in points], ink, radius / 9)


@lru_cache(maxsize=512)
def _texture(text: str, size: int) -> Any:
    label = CoreLabel(text=text, font_size=size, bold=True)
    label.refresh()
    return label.texture


def write(text: str, at: Point, size: float, ink: Ink) -> None:
    texture = _texture(text, max(6, round(size)))
    Color(*ink)
    Rectangle(
        texture=texture, size=texture.size, pos=(round(at[0] - texture.width / 2), round(at[1] - texture.height / 2))
    )


def badge(text: str, at: Point, radius: float, ink: Ink) -> None:
    spot(at, radius * 1.15, theme.DARK)
    spot(at, radius, ink)
    write(text, at, radius * 1.45, theme.DARK)


def disc(colour: Colour, at: Point, radius: float, stacked: bool = False) -> None:
    """Red bears a white ring and yellow a dark diamond. A stack shows its lower disc."""
    for level in (-0.14, 0.12) if stacked else (0,):
        centre = (at[0], at[1] + level * radius)
        spot(centre, radius * 1.1, theme.DARK)
        spot(centre, radius, theme.DISC[colour])
    if stacked:
        write("2", centre, radius * 0.9, theme.WHITE if colour is Colour.RED else theme.DARK)
    size = radius * (0.75 if stacked else 0.45)
    if colour is Colour.RED:
        stroke(_ring(*centre, size), theme.WHITE, radius / 14)
    elif stacked:
        stroke(_ring(*centre, size * 1.1, 4), theme.DARK, radius / 14)
    else:
        fill(_ring(*centre, size, 4), theme.faded(theme.DARK, 0.8))


def die(text: str, at: Point, radius: float, active: bool = False) -> None:
    fill(_ring(*at, radius * 1.12, 6, 90), theme.DARK)
    fill(_ring(*at, radius, 6, 90), theme.ACCENT if active else theme.TEXT)
    if active:
        stroke(_ring(*at, radius * 1.2, 6, 90), theme.WHITE, radius / 14)
    write(text, at, radius * 1.3, theme.DARK)
