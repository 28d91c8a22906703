"""What homes do to a picture of a board: lenses, folds, shake and lamps. Each takes a picture and a generator."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.training.exposure import photograph
from vision.grid import Grid, cell_places
from vision.pictures.resample import size_of

Distortion = Callable[[Generator, Array, Grid], Array]
"""From a picture, and the grid that truly lies in it, to another picture."""

NODE_STEP = 8  # pixels between the points at which a warp is worked out


def warped(picture: Array, source_of: Callable[[Array], Array]) -> Array:
    width, height = size_of(picture)
    nodes = (cell_places((height // NODE_STEP + 1, width // NODE_STEP + 1)) + 0.5) * NODE_STEP - 0.5
    sources = cv2.resize(source_of(nodes).astype(np.float32), None, fx=NODE_STEP, fy=NODE_STEP)[:height, :width]
    return cv2.remap(picture, sources[..., 0], sources[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def plain(_rng: Generator, picture: Array, _grid: Grid) -> Array:
    return picture


def harsh(rng: Generator, picture: Array, grid: Grid) -> Array:
    """Shadows, glare, flicker, colour casts, blur, shake and noise, at random."""
    return photograph(rng, picture, grid.pitch)


def wide_lens(rng: Generator, picture: Array, _grid: Grid) -> Array:
    """Barrel distortion of 10% to 30% at the picture's corners."""
    middle, strength = np.array(size_of(picture)) / 2, rng.uniform(0.1, 0.3)

    def source_of(pixels: Array) -> Array:
        radii = np.linalg.norm(pixels - middle, axis=-1, keepdims=True) / np.linalg.norm(middle)
        return np.asarray(middle + (pixels - middle) * (1 + strength * radii**2))

    return warped(picture, source_of)


def folded(rng: Generator, picture: Array, grid: Grid) -> Array:
    """One to three creases across the board, between which it seems to slide by up to an eighth of a cell a cell."""
    rows, panels = grid.shape[0], int(rng.integers(2, 5))
    creases, lean = np.linspace(0, rows - 1, panels + 1), rng.uniform(0, 2 * np.pi)
    heights = np.arange(panels + 1) % 2 * min(0.8, rng.uniform(0.06, 0.125) * rows / panels)

    def source_of(pixels: Array) -> Array:
        places = grid.to_places(pixels)
        slides = np.interp(places[..., 1:], creases, heights) * (np.cos(lean), np.sin(lean))
        return grid.to_pixels(places + slides)

    return warped(picture, source_of)


def shaken(rng: Generator, picture: Array, grid: Grid, cells: float | None = None) -> Array:
    """Smeared along a line, by a tenth to a fifth of a cell unless told otherwise."""
    length = round((cells or rng.uniform(0.1, 0.2)) * grid.pitch) | 1
    streak = np.zeros((length, length), np.float32)
    streak[length // 2] = 1
    turn = cv2.getRotationMatrix2D((length // 2, length // 2), rng.uniform(0, 180), 1)
    streak = cv2.warpAffine(streak, turn, (length, length)).astype(np.float32)
    return cv2.filter2D(picture, -1, streak / streak.sum())


def banded(rng: Generator, picture: Array, _grid: Grid) -> Array:
    """Three to six dark bands, as a lamp on mains current leaves on a rolling shutter."""
    phases = np.linspace(0, rng.uniform(3, 6) * np.pi, len(picture)) + rng.uniform(0, np.pi)
    return np.asarray(picture * (1 - 0.4 * np.sin(phases) ** 2).astype(np.float32)[:, None, None], np.uint8)


def mirrored(_rng: Generator, picture: Array, _grid: Grid) -> Array:
    return cv2.flip(picture, 1)
