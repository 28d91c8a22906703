"""Which cells of the board are at rest, judged from thumbnails in which shake and a lamp's flicker do not show."""

import math

import cv2
import numpy as np

from models.arrays import Array
from vision.grid import Grid, within_reach
from vision.pictures.resample import flattened, size_of

SMALL_SIDE = 480
THUMB_CELL = 8  # pixels to a cell in the thumbnails that are compared
EVEN_GREY = 90  # of 255; low enough that white paper on a dark table is not clipped
CHANGE = 0.16  # of the board's mean brightness, in a patch
PATCH = 4  # pixels
SETTLE_SECONDS = 0.09  # two frames in a row
PAUSE_SECONDS = 0.45  # for a change as large as a hand, which will probably move on, or be a jolt of the camera
HAND_CELLS = 10
RESTLESS_SECONDS = 3.0  # after which a cell that never rests is read anyway: it may be only the light that moves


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


def changed_cells(one: Array, other: Array) -> Array:
    """By row and column, whether two thumbnails differ there. A cell's rim holds only printed lines."""
    gaps = np.abs(cv2.blur(one - other, (PATCH, PATCH)))
    inner = np.ones((THUMB_CELL - 2,) * 2, np.uint8)
    return np.asarray(cv2.dilate(gaps, inner)[THUMB_CELL::THUMB_CELL, THUMB_CELL::THUMB_CELL].max(-1) > CHANGE)


def _copy_cells(target: Array, source: Array, cells: Array) -> None:
    pixels = np.pad(cells.repeat(THUMB_CELL, 0).repeat(THUMB_CELL, 1), THUMB_CELL // 2, mode="edge")
    np.copyto(target, source, where=pixels[..., None])


class Rest:
    """When each cell last moved, and whether it has been read since. All masks are by row and column."""

    def __init__(self, first: Array, seconds: float) -> None:
        self._now, self._resting, self._as_read = first, first.copy(), first.copy()
        shape = changed_cells(first, first).shape
        self._moved_at = np.full(shape, seconds)
        self._unread_since = np.full(shape, seconds)  # infinite once it has been read
        self.busy = np.ones(shape, bool)  # something moves on or beside it
        self.changed = np.ones(shape, bool)  # it does not look as it did when it was read

    @property
    def unread(self) -> Array:
        """Disturbed since it was read. A faint piece, or a die turned in place, leaves no other trace."""
        return np.asarray(self._unread_since < math.inf)

    def see(self, now: Array, seconds: float) -> None:
        self._now, moved = now, changed_cells(self._resting, now)
        if moved.any():
            _copy_cells(self._resting, now, moved)
            self._moved_at[moved] = seconds
            self._unread_since[within_reach(moved, 1) & ~self.unread] = seconds
        if self.unread.any():
            self.changed = changed_cells(self._as_read, now) & self.unread
            self.busy = self._busy(seconds) & (seconds - self._unread_since < RESTLESS_SECONDS)
        else:
            self.busy = self.changed = np.zeros_like(moved)

    def start_from(self, now: Array) -> None:
        """The same frame, laid flat by a better grid. Nothing has moved."""
        self._now, self._resting = now, now.copy()

    def note_read(self, cells: Array) -> None:
        _copy_cells(self._as_read, self._now, cells)
        self._unread_since[cells] = math.inf
        self.changed = self.changed & ~cells

    def _busy(self, seconds: float) -> Array:
        """The middle of a moving sleeve looks still, so each patch of change rests only when all of it does."""
        rested = seconds - self._moved_at
        count, patches = cv2.connectedComponents((self.changed | (rested < SETTLE_SECONDS)).astype(np.uint8))
        rested = np.array([math.inf, *(rested[patches == number].min() for number in range(1, count))])[patches]
        has_just_stopped = self.changed & (rested >= SETTLE_SECONDS) & (rested < PAUSE_SECONDS)
        is_large = has_just_stopped.sum() >= HAND_CELLS
        return within_reach(rested < (PAUSE_SECONDS if is_large else SETTLE_SECONDS), 1)
