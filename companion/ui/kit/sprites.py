"""White shapes with smooth edges, as textures of the size at which they are drawn.

Each shape is its distance from the edge, negative inside, over a box from -1 to 1. Textures look the same on every
graphics driver, where Kivy's own lines and ellipses are jagged without multisampling, and a board is a few meshes.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any

import numpy as np
from kivy.core.text import Label as CoreLabel
from kivy.graphics.texture import Texture

from companion.ui.kit import theme
from companion.ui.kit.icons import ICONS, Point
from models.arrays import Array
from okto.board import DOTS

Shape = Callable[[Array, Array], Any]
LARGEST = 256


def _rounded_square(x: Array, y: Array, half: float = 1, corner: float = 0.26) -> Any:
    across, up = np.abs(x) - half + corner, np.abs(y) - half + corner
    outside = np.hypot(np.maximum(across, 0), np.maximum(up, 0))
    return outside + np.minimum(np.maximum(across, up), 0) - corner


def _outline(distance: Array, width: float) -> Any:
    return np.abs(distance + width / 2) - width / 2


def _hexagon(x: Array, y: Array) -> Any:
    return np.maximum(np.abs(x), np.abs(x) / 2 + np.abs(y) * math.sqrt(3) / 2) - math.sqrt(3) / 2


def _triangle(x: Array, y: Array) -> Any:
    """A D8's top face, inside the hexagon of its outline."""
    return np.maximum(-y, np.abs(x) * math.sqrt(3) / 2 + y / 2) - 0.5


def _dashes(x: Array, y: Array) -> Any:
    """A hoop in ten pieces."""
    return np.maximum(_outline(np.hypot(x, y) - 1, 0.13), np.cos(10 * np.arctan2(y, x)) / 10 - 0.035)


def _dots(value: int, x: Array, y: Array) -> Any:
    spread = 0.36 if value != 3 else 0.4
    return np.min([np.hypot(x - dx * spread, y + dy * spread) for dx, dy in DOTS[value - 1]], axis=0) - 0.125


def _strokes(strokes: Sequence[Sequence[Point]], x: Array, y: Array) -> Any:
    half_width = 0.125
    here = (x + 1j * y) * (1 + half_width)
    distances = []
    for stroke in strokes:
        points = [complex(*point) for point in stroke]
        if len(points) == 1:
            distances.append(np.abs(here - points[0]) - 0.04)
        for start, end in pairwise(points):
            along = np.clip(((here - start) / (end - start)).real, 0, 1)
            distances.append(np.abs(here - start - along * (end - start)))
    return (np.min(distances, axis=0) - half_width) / (1 + half_width)


SHAPES: dict[str, Shape] = {
    "circle": lambda x, y: np.hypot(x, y) - 1,
    "ring": lambda x, y: _outline(np.hypot(x, y) - 1, 0.27),
    "thick frame": lambda x, y: _outline(_rounded_square(x, y), 0.16),
    "square": lambda x, y: _outline(_rounded_square(x, y), 0.27),
    "band": lambda x, y: _outline(np.hypot(x, y) - 1, 0.16),
    "hoop": lambda x, y: _outline(np.hypot(x, y) - 1, 0.1),
    "dashes": _dashes,
    "gleam": lambda x, y: np.maximum(np.hypot(x, y) - 1, 1.04 - np.hypot(x - 0.1, y + 0.14)),
    "diamond": lambda x, y: (np.abs(x) + np.abs(y) - 1) / math.sqrt(2),
    "hexagon": _hexagon,
    "face": _triangle,
    "tile": _rounded_square,
    "frame": lambda x, y: _outline(_rounded_square(x, y), 0.12),
    "bar": lambda x, y: np.abs(y) - 1 + 0 * x,
    **{f"dots{value}": partial(_dots, value) for value in (1, 2, 3, 4)},
    **{name: partial(_strokes, strokes) for name, strokes in ICONS.items()},
}


class Sprite:
    """A shape's texture. It keeps its pixels, since Android may drop every texture while the app is paused."""

    def __init__(self, shape: Shape, side: int) -> None:
        steps = ((np.arange(side, dtype=np.float32) + 0.5) / side * 2 - 1)[None, :]
        self._pixels = np.full((side, side, 4), 255, np.uint8)
        self._pixels[..., 3] = np.clip(0.5 - shape(steps, steps.T) * side / 2, 0, 1) * 255
        self.texture = Texture.create(size=(side, side), colorfmt="rgba")
        self.texture.add_reload_observer(self._upload)
        self._upload(self.texture)

    def _upload(self, texture: Any) -> None:
        texture.blit_buffer(self._pixels.tobytes(), colorfmt="rgba", bufferfmt="ubyte")


def sprite(name: str, side: float) -> Any:
    """Sizes come in steps, so that a window being resized does not make a texture for every frame."""
    step = 2 if side <= 40 else 8 if side <= 96 else 32
    return _sprite(name, min(LARGEST, max(4, math.ceil(side / step) * step))).texture


@lru_cache(maxsize=512)
def _sprite(name: str, side: int) -> Sprite:
    return Sprite(SHAPES[name], side)


@lru_cache(maxsize=128)
def corners(radius: int, line: int) -> Sprite:
    """A rounded square whose two middle rows and columns stretch. With a `line`, only its outline, that wide."""
    half = radius + 1

    def shape(x: Array, y: Array) -> Any:
        distance = _rounded_square(x, y, corner=radius / half)
        return _outline(distance, line / half) if line else distance

    return Sprite(shape, 2 * half)


@lru_cache(maxsize=512)
def lettering(text: str, size: int, font: str = theme.BOLD) -> Any:
    """Kivy keeps no strong hold on the label that can redraw a texture, so this returns the label."""
    label = CoreLabel(text=text, font_size=size, font_name=font)
    label.refresh()
    return label
