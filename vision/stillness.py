"""Whether anything on the board moves, judged from thumbnails in which shake and a lamp's flicker do not show."""

import cv2
import numpy as np

from models.arrays import Array
from vision.grid import Grid
from vision.resample import flattened, size_of

SMALL_SIDE = 480
THUMB_CELL = 8  # pixels to a cell in the thumbnails that are compared
CHANGE = 0.16  # of the board's mean brightness, in a patch of about a third of a cell
LARGE_CHANGE = 0.07  # of the board; probably a hand


def shrunk(frame: Array) -> Array:
    """A small copy, for following and comparing. It aliases a little, which is the price of being quick."""
    scale = SMALL_SIDE / max(frame.shape[:2])
    return cv2.resize(frame, (max(1, round(frame.shape[1] * scale)), max(1, round(frame.shape[0] * scale))))


def without_bands(grey: Array) -> tuple[Array, Array]:
    """The picture with every row and column equally bright, and the gain that did it.

    A flickering lamp lays moving bands along a sensor's rows, which are the columns of a picture that was turned.
    """
    gain = np.ones(grey.shape, np.float32)
    even = grey.astype(np.float32) + 4
    for axis in (1, 0):
        profile = cv2.GaussianBlur(cv2.reduce(even * gain, axis, cv2.REDUCE_AVG), (0, 0), 2)
        gain *= 100 / profile
    return cv2.convertScaleAbs(even * gain), gain


def thumbnail(small: Array, gain: Array, grid: Grid) -> Array:
    """The board laid flat, with a mean brightness of about 1."""
    even = cv2.multiply(small, cv2.merge([gain] * 3), dtype=cv2.CV_32F)
    flat = flattened(even, grid.resized(size_of(small)), THUMB_CELL)
    return cv2.GaussianBlur(flat, (3, 3), 0) / np.float32(flat.mean() + 8)


def _changes(one: Array, other: Array) -> Array:
    return cv2.blur(cv2.absdiff(one, other), (3, 3))


def differs(one: Array | None, other: Array) -> bool:
    return one is None or float(_changes(one, other).max()) > CHANGE


def differs_widely(one: Array | None, other: Array) -> bool:
    return one is not None and bool((_changes(one, other) > CHANGE).mean() > LARGE_CHANGE)
