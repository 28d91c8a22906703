"""Whether anything on the board moves, judged from thumbnails in which shake and a lamp's flicker do not show."""

import cv2
import numpy as np

from models.arrays import Array
from vision.grid import Grid
from vision.resample import flattened, size_of

SMALL_SIDE = 480
THUMB_CELL = 8  # pixels to a cell in the thumbnails that are compared
EVEN_GREY = 90  # of 255; low enough that white paper on a dark table is not clipped
CHANGE = 0.16  # of the board's mean brightness, in a patch
PATCH = 4  # pixels
BORDER = 5  # pixels round a thumbnail, which hold the board's printed frame and no piece's middle
LARGE_CHANGE = 0.07  # of the board; probably a hand
NO_CHANGE = 0.035  # of that brightness, over the middle of a cell; well short of what a piece does


def shrunk(frame: Array) -> Array:
    """A small copy, for following and comparing. It aliases a little, which is the price of being quick."""
    scale = SMALL_SIDE / max(frame.shape[:2])
    return cv2.resize(frame, (max(1, round(frame.shape[1] * scale)), max(1, round(frame.shape[0] * scale))))


def without_bands(small: Array) -> Array:
    """The picture with every row and column equally bright.

    A flickering lamp lays moving bands along a sensor's rows, which are the columns of a picture that was turned.
    """
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    rows, columns = (
        cv2.GaussianBlur(cv2.reduce(grey, axis, cv2.REDUCE_AVG, dtype=cv2.CV_32F), (0, 0), 2) + 4 for axis in (1, 0)
    )
    gains = (EVEN_GREY / rows) * np.repeat(columns.mean() / columns, 3, axis=1)
    return cv2.multiply(small.reshape(gains.shape), gains, dtype=cv2.CV_8U).reshape(small.shape)


def thumbnail(small: Array, grid: Grid) -> Array:
    """The board laid flat, with a mean brightness of about 1. Fine lines are blurred: a sway makes them crawl."""
    flat = flattened(cv2.GaussianBlur(small, (3, 3), 0), grid.resized(size_of(small)), THUMB_CELL)
    flat = cv2.GaussianBlur(flat, (3, 3), 0)
    return flat.astype(np.float32) / np.float32(sum(cv2.mean(flat)) / 3 + 8)


def _changes(one: Array, other: Array) -> Array:
    return np.asarray(np.abs(cv2.blur(one - other, (PATCH, PATCH)))[BORDER:-BORDER, BORDER:-BORDER])


def differs(one: Array | None, other: Array) -> bool:
    return one is None or float(_changes(one, other).max()) > CHANGE


def differs_widely(one: Array | None, other: Array) -> bool:
    return one is not None and bool((_changes(one, other) > CHANGE).mean() > LARGE_CHANGE)


def unchanged_cells(one: Array, other: Array) -> Array:
    """By row and column."""
    margin = THUMB_CELL // 2
    gaps = cv2.absdiff(one, other)[margin:-margin, margin:-margin]
    by_cell = gaps.reshape(len(gaps) // THUMB_CELL, THUMB_CELL, -1, THUMB_CELL, 3)
    return np.asarray(by_cell[:, 1:-1, :, 1:-1].mean((1, 3)).max(-1) < NO_CHANGE)
