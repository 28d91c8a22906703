"""Discs, dice, icons and lettering, drawn on whichever canvas is open. Each shape says what its colour says."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from kivy.graphics import (
    BorderImage,
    Color,
    Mesh,
    PopMatrix,
    PushMatrix,
    Rectangle,
    Rotate,
    StencilPop,
    StencilPush,
    StencilUnUse,
    StencilUse,
)
from kivy.metrics import dp

from companion.ui.kit import sprites, theme
from companion.ui.kit.icons import Point
from companion.ui.kit.theme import DiscInks, Ink
from models.arrays import Array
from okto import Colour

BRIGHT_RIM = 8  # its contrast, round a black counter: on a dark cell little else of it shows
SQUARE = np.array([(-1.0, -1), (1, -1), (1, 1), (-1, 1)])
_TEXTURE_CORNERS = (SQUARE + 1) / 2
_TRIANGLES = np.array([0, 1, 2, 2, 3, 0])


@contextmanager
def clipped(shape: Any, pos: Sequence[float], size: Sequence[float]) -> Iterator[None]:
    """What is drawn inside shows only within a Kivy shape, such as `Ellipse`."""
    StencilPush()
    shape(pos=pos, size=size)
    StencilUse()
    yield
    StencilUnUse()
    shape(pos=pos, size=size)
    StencilPop()


def quads(shape: str, corners: Array, ink: Ink, side: float) -> None:
    """One shape stretched over each four corners, all in one mesh. `side` is about how large they are."""
    if not len(corners):
        return
    vertices = np.empty((len(corners), 4, 4))
    vertices[..., :2], vertices[..., 2:] = corners, _TEXTURE_CORNERS
    indices = np.arange(len(corners))[:, None] * 4 + _TRIANGLES
    Color(*ink)
    Mesh(
        vertices=vertices.ravel().tolist(),
        indices=indices.ravel().tolist(),
        mode="triangles",
        texture=sprites.sprite(shape, side),
    )


def stretched(texture: Any, points: Array, shares: Array) -> None:
    """A picture on a net of points, row by row. `shares` says where each is in the picture, from its top left."""
    rows, columns = points.shape[:2]
    first = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
    indices = first + np.array([0, 1, columns + 1, columns])[_TRIANGLES]
    Color(*theme.WHITE)
    Mesh(
        vertices=np.concatenate([points, shares], axis=2).ravel().tolist(),
        indices=indices.ravel().tolist(),
        mode="triangles",
        texture=texture,
    )


def stamps(shape: str, centres: Array, radii: Array, ink: Ink) -> None:
    if len(centres):
        quads(shape, centres[:, None] + SQUARE * radii[:, None, None], ink, 2 * float(radii.max()))


def stamp(shape: str, at: Point, radius: float, ink: Ink) -> None:
    """A shape or an icon, by its name."""
    Color(*ink)
    Rectangle(texture=sprites.sprite(shape, 2 * radius), pos=(at[0] - radius, at[1] - radius), size=(2 * radius,) * 2)


def line(points: Sequence[Point], ink: Ink, width: float) -> None:
    """With round ends and joints."""
    bars = []
    for start, end in pairwise(np.array(points, float)):
        along = end - start
        side = np.array([-along[1], along[0]]) * width / 2 / max(float(np.hypot(*along)), 1e-6)
        bars.append([start - side, end - side, end + side, start + side])
    quads("bar", np.array(bars), ink, width)
    stamps("circle", np.array(points, float), np.full(len(points), width / 2), ink)


def box(pos: Sequence[float], size: Sequence[float], ink: Ink, corner: float, outline: float = 0) -> None:
    """A rounded rectangle, or with an `outline` only its edge."""
    radius = max(1, int(min(corner, min(size) / 2 - 1)))
    Color(*ink)
    BorderImage(
        texture=sprites.corners(radius, round(outline)).texture,
        border=(radius,) * 4,
        pos=(round(pos[0]), round(pos[1])),
        size=(round(size[0]), round(size[1])),
    )


def card(pos: Sequence[float], size: Sequence[float], ink: Ink) -> None:
    """With a thin shadow under it, since a light card is hardly lighter than the page."""
    if ink[3] == 1:
        foot = size[0], min(size[1], 2 * theme.CARD_CORNER + dp(2))  # the card hides the rest
        box((pos[0], pos[1] - dp(1.5)), foot, theme.faded(theme.BLACK, 0.1), theme.CARD_CORNER)
    box(pos, size, ink, theme.CARD_CORNER)


def write(text: str, at: Point, size: float, ink: Ink, font: str = theme.BOLD) -> None:
    texture: Any = sprites.lettering(text, max(6, round(size)), font).texture
    corner = (round(at[0] - texture.width / 2), round(at[1] - texture.height / 2))
    Color(*ink)
    Rectangle(texture=texture, size=texture.size, pos=corner)


def badge(sign: str, at: Point, radius: float, ink: Ink) -> None:
    """A small round label, with an icon if `sign` names one."""
    stamp("circle", at, radius * 1.16, theme.GROUND)
    stamp("circle", at, radius, ink)
    if sign in sprites.SHAPES:
        stamp(sign, at, radius * 0.68, theme.GROUND)
    else:
        write(sign, at, radius * (1.45 if len(sign) < 2 else 1.15), theme.GROUND)


@lru_cache(maxsize=16)
def _shades(ink: Ink, cell: Ink) -> tuple[Ink, Ink]:
    """Those of a disc's side and of its symbol. The side outlines even a counter of the cell's own colour."""
    is_dark = theme.contrast(ink, theme.BLACK) < theme.contrast(ink, theme.WHITE) / 2
    symbol = theme.mixed(ink, theme.WHITE if is_dark else theme.BLACK, 0.55)
    least = BRIGHT_RIM if is_dark else theme.CLEAR_SHAPE
    return theme.standing_out(theme.mixed(ink, theme.BLACK, 0.3), cell, least), symbol


def discs(colour: Colour, inks: DiscInks, centres: Array, radii: Array, opacity: float = 1) -> None:
    """Red bears a ring and yellow a diamond, whatever their colours are."""
    if not len(centres):
        return
    ink, top = inks.of(colour), centres + radii[:, None] * (0, 0.05)
    side, symbol = _shades(ink, theme.CELLS[0][:])
    if opacity == 1:  # it lies on the board, with a shadow and a side.
        stamps("circle", centres + radii[:, None] * (0.07, -0.14), radii * 1.02, theme.faded(theme.BLACK, 0.22))
        stamps("circle", centres - radii[:, None] * (0, 0.02), radii * 1.02, side)
    stamps("circle", top, radii * 0.93, theme.faded(ink, opacity))
    stamps("gleam", top, radii * 0.86, theme.faded(theme.WHITE, 0.35 * opacity))
    shape, share = ("ring", 0.46) if colour is Colour.RED else ("diamond", 0.42)
    stamps(shape, top, radii * share, theme.faded(symbol, opacity))


def stacks(colour: Colour, inks: DiscInks, centres: Array, radii: Array) -> None:
    """Immortals: one disc on another, with a star."""
    rise = radii[:, None] * (0, 0.17)
    stamps("circle", centres - rise, radii * 0.96, theme.mixed(inks.line(colour), theme.BLACK, 0.3))
    discs(colour, inks, centres + rise, radii * 0.94)
    corner = centres + radii[:, None] * (0.72, -0.66)
    stamps("circle", corner, radii * 0.46, theme.TEXT)
    stamps("star", corner, radii * 0.34, theme.GROUND)


def disc(colour: Colour, inks: DiscInks, at: Point, radius: float, stacked: bool = False, opacity: float = 1) -> None:
    if stacked:
        stacks(colour, inks, np.array([at]), np.array([radius]))
    else:
        discs(colour, inks, np.array([at]), np.array([radius]), opacity)


def die(text: str, at: Point, radius: float, ink: Ink = theme.TEXT, angle: float = 0) -> None:
    """A D8 from above: its top face, in the ink, among three that are shaded."""
    PushMatrix()
    Rotate(angle=angle, origin=at)
    stamp("hexagon", (at[0], at[1] - radius * 0.07), radius * 1.03, theme.faded(theme.BLACK, 0.25 * ink[3]))
    stamp("hexagon", at, radius, theme.faded(theme.mixed(ink, theme.BLACK, 0.22), ink[3]))
    stamp("face", at, radius, ink)
    if text:
        write(text, at, radius * 1.08, theme.faded(theme.GROUND, ink[3]))
    PopMatrix()


def halo(at: Point, radius: float) -> None:
    """Round the die that is in play."""
    stamp("hexagon", at, radius * 1.22, theme.TEXT)
    stamp("hexagon", at, radius * 1.1, theme.GROUND)


def label_size(text: str, size: float) -> tuple[float, float]:
    width, height = sprites.lettering(text, max(6, round(size))).texture.size
    return width + size, height + size * 0.5


def label(text: str, at: Point, size: float, ink: Ink) -> None:
    """A few words on a filled ground, which can be read over anything."""
    width, height = label_size(text, size)
    box((at[0] - width / 2, at[1] - height / 2), (width, height), ink, size * 0.45)
    write(text, at, size, theme.GROUND)


def bounce(progress: float) -> float:
    """From 0 to 1, overshooting a little on the way."""
    return 1 - (1 - progress) ** 3 + 0.22 * math.sin(math.pi * progress) * progress
