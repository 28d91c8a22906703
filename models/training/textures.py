"""Random colours and surfaces. Pictures are float32 BGR from 0 to 1."""

import colorsys
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array

TILE = 256


def hsv(hue: float, saturation: float, value: float) -> Array:
    """A BGR colour, from a hue in degrees."""
    return np.array(colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)[::-1], np.float32)


def any_colour(rng: Generator) -> Array:
    saturation = rng.uniform(0, 0.15) if rng.random() < 0.35 else rng.uniform(0.15, 1)
    return hsv(rng.uniform(0, 360), saturation, rng.uniform(0.05, 1))


def brightness(colour: Array) -> float:
    return float(colour @ (0.114, 0.587, 0.299))


def contrasting(rng: Generator, ground: Array, least: float) -> Array:
    """A colour whose brightness differs from the ground's by at least so much."""
    while True:
        colour = any_colour(rng)
        if abs(brightness(colour) - brightness(ground)) > least:
            return colour


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def ink_of(colour: Array) -> list[float]:
    """A colour in the form that OpenCV draws on 8-bit pictures."""
    return [min(255.0, max(0.0, float(channel) * 255)) for channel in colour]


def to_bytes(picture: Array) -> Array:
    return cv2.convertScaleAbs(np.maximum(picture, 0), alpha=255)


def to_floats(picture: Array) -> Array:
    return picture.astype(np.float32) * np.float32(1 / 255)


@cache
def _noise_tiles() -> list[Array]:
    """Seamless fields of unit variance, from grainy to smooth."""
    rng = np.random.default_rng(0)
    frequency = np.hypot(*np.meshgrid(np.fft.fftfreq(TILE), np.fft.fftfreq(TILE))) + 1 / TILE
    tiles = []
    for slope in np.linspace(0.3, 2.6, 48):
        field = np.fft.ifft2(np.fft.fft2(rng.normal(size=(TILE, TILE))) / frequency**slope).real
        tiles.append(((field - field.mean()) / field.std()).astype(np.float32))
    return tiles


def noise_tile(rng: Generator, smooth: float) -> Array:
    """A seamless field; `smooth` runs from 0 (grain) to 1 (clouds)."""
    tiles = _noise_tiles()
    return tiles[int(np.clip(smooth * len(tiles) + rng.integers(-4, 5), 0, len(tiles) - 1))]


def noise(rng: Generator, size: tuple[int, int], zoom: float, smooth: float, stretch: float = 1) -> Array:
    """A field of (width, height), turned at random; `stretch` draws it out like wood grain."""
    angle = rng.uniform(0, np.pi)
    cos, sin = np.cos(angle) / zoom, np.sin(angle) / zoom
    to_tile = np.array([[cos / stretch, sin / stretch, rng.uniform(0, TILE)], [-sin, cos, rng.uniform(0, TILE)]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(noise_tile(rng, smooth), to_tile, size, flags=flags, borderMode=cv2.BORDER_WRAP)


def tinted(picture: Array, gain: Array) -> Array:
    """The picture times a one-channel field."""
    return cv2.multiply(picture, cv2.cvtColor(gain.astype(np.float32, copy=False), cv2.COLOR_GRAY2BGR))


def blend(first: Array, second: Array, share: Array) -> Array:
    """Between two colours or pictures, by a one-channel field."""
    mixed: Array = first + (second - first) * share[..., None].astype(np.float32, copy=False)
    return mixed


def _weave(rng: Generator, size: tuple[int, int], period: float) -> tuple[Array, Array]:
    """Each pixel's place, from 0 to 1, in a square repeat that is turned at random."""
    angle = rng.uniform(0, np.pi)
    y, x = np.ogrid[: size[1], : size[0]]
    along = ((x * np.cos(angle) + y * np.sin(angle)) / period).astype(np.float32) % 1
    across = ((y * np.cos(angle) - x * np.sin(angle)) / period).astype(np.float32) % 1
    return along, across


def _cloth(rng: Generator, size: tuple[int, int], unit: float) -> Array:
    """Checks, stripes or spots: lattices that are not the board."""
    along, across = _weave(rng, size, unit * rng.uniform(0.7, 5))
    kind = rng.random()
    if kind < 0.6:
        share = ((along < 0.5) * 0.5 + (across < 0.5) * 0.5).astype(np.float32)
    elif kind < 0.85:
        share = (along < rng.uniform(0.05, 0.5)).astype(np.float32)
    else:
        share = (np.hypot(along - 0.5, across - 0.5) < rng.uniform(0.05, 0.16)).astype(np.float32)
    colour = hsv(rng.choice([0, 0, 50, rng.uniform(0, 360)]), rng.uniform(0.4, 0.95), rng.uniform(0.4, 0.9))
    return blend(colour, colour * rng.uniform(0.4, 0.75) if rng.random() < 0.5 else any_colour(rng), share)


def surface(rng: Generator, size: tuple[int, int], unit: float) -> Array:
    """A table top of (width, height); `unit` is about one cell, in pixels."""
    kind = rng.random()
    if kind < 0.17:
        picture = _cloth(rng, size, unit)
    elif kind < 0.42:
        wood = hsv(rng.uniform(12, 42), rng.uniform(0.15, 0.8), rng.uniform(0.25, 0.9))
        grain = noise(rng, size, unit / 30 * rng.uniform(0.6, 3), rng.uniform(0.1, 0.7), rng.uniform(5, 30))
        picture = wood * (1 + rng.uniform(0.03, 0.2) * grain)[..., None]
    elif kind < 0.55:
        field = noise(rng, size, unit / 30 * rng.uniform(0.5, 5), rng.uniform(0.2, 1))
        picture = blend(any_colour(rng), any_colour(rng), np.clip(field * rng.uniform(0.2, 4) + 0.5, 0, 1))
    else:
        felt = hsv(rng.choice([0, 50]) + rng.normal(0, 6), rng.uniform(0.6, 0.95), rng.uniform(0.4, 0.9))
        colour = felt if kind < 0.63 else any_colour(rng)
        grain = noise(rng, size, unit / 30 * rng.uniform(0.7, 4), rng.uniform(0, 0.8))
        picture = colour * (1 + log_uniform(rng, 0.005, 0.22) * grain)[..., None]
    return picture.astype(np.float32, copy=False)


def busy_surface(rng: Generator, size: tuple[int, int], unit: float) -> Array:
    """A table top whose spots or blotches, often red or yellow, could be taken for discs."""
    warm = hsv(rng.choice([0, 50]) + rng.normal(0, 10), rng.uniform(0.4, 1), rng.uniform(0.4, 1))
    colours = rng.permutation([warm if rng.random() < 0.75 else any_colour(rng), any_colour(rng)])
    kind = rng.random()
    if kind < 0.2:
        return _cloth(rng, size, unit)
    if kind < 0.55:
        field = noise(rng, size, unit / 30 * rng.uniform(0.5, 5), rng.uniform(0.2, 1))
        return blend(colours[0], colours[1], np.clip(field * rng.uniform(0.5, 4) + rng.uniform(-2, 1), 0, 1))
    radius = unit * log_uniform(rng, 0.1, 0.8)
    period = radius * rng.uniform(2.6, 12)
    along, across = _weave(rng, size, period)
    return blend(colours[0], colours[1], np.clip(radius - np.hypot(along - 0.5, across - 0.5) * period, 0, 1))


def add_clutter(rng: Generator, picture: Array, count: int, unit: float) -> None:
    """Boxes, cables, labels and rings on an 8-bit picture."""
    height, width = picture.shape[:2]
    for _ in range(count):
        x, y = int(rng.integers(width)), int(rng.integers(height))
        colour, kind = ink_of(any_colour(rng)), rng.random()
        if kind < 0.4:
            sides = (unit * log_uniform(rng, 0.3, 14), unit * log_uniform(rng, 0.3, 14))
            box = cv2.boxPoints(((x, y), sides, rng.uniform(0, 180)))
            cv2.fillConvexPoly(picture, box.astype(np.int32), colour, cv2.LINE_AA)
        elif kind < 0.7:
            points = np.cumsum(rng.normal(0, unit * 4, (rng.integers(2, 5), 2)), 0) + (x, y)
            thickness = max(1, int(unit * log_uniform(rng, 0.03, 0.5)))
            cv2.polylines(picture, [points.astype(np.int32)], False, colour, thickness, cv2.LINE_AA)
        elif kind < 0.85:
            text = "".join(rng.choice(list("OKTabcdefgh 12345678"), 9))
            cv2.putText(picture, text, (x, y), int(rng.integers(5)), unit / 45, colour, 2, cv2.LINE_AA)
        else:
            axes = (int(unit * rng.uniform(1, 4)), int(unit * rng.uniform(1, 4)))
            outline = int(rng.choice([-1, 2, 5]))
            cv2.ellipse(picture, (x, y), axes, rng.uniform(0, 180), 0, 360, colour, outline, cv2.LINE_AA)
