"""Read a roll where the dice fall, on the board or on the table round it.

A small plan of the table shows where something new has come to rest. Only there is a die looked for.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from models.arrays import Array
from vision.dice.faces import DieView, find_top, read_die
from vision.dice.mirroring import as_seen, numeral_odds
from vision.grid import Grid, mapped, shift, within_reach, zoom

REACH = 6  # cells beyond the board's edge
PIXELS = 4  # to a cell, in the plan
CHANGE = 0.14  # of the board's brightness, in any colour
SMALLEST_THING, LARGEST_THING = 0.25, 7  # cells of area, from a faint die to two dice with their shadows
LOOK_SECONDS = 0.24  # between plans; what has not moved in that time is at rest
TOGETHER_SECONDS = 1.0  # within which a throw's two dice come into sight. Dice are stood one by one
LONGEST_GAP = 2.0  # seconds without a look, after which nothing in view is known to be new
FURNITURE_SECONDS = 8.0  # after which a large thing at rest is part of the table
FOUND_TOP = 0.9
MOST_LOOKS = 6  # for a top face, in one frame

Faces = tuple[float, ...]


@dataclass(frozen=True, eq=False)
class _Fallen:
    place: Array  # in the plan, of its top face
    seconds: float


def _to_picture(grid: Grid) -> Array:
    """From the plan's pixels. A fold does not matter at this size."""
    return np.asarray(grid.homography @ shift(-REACH, -REACH) @ zoom(1 / PIXELS, 1 / PIXELS))


def _plan(frame: Array, grid: Grid) -> Array:
    """The table from above, with the board's brightness at about 1."""
    rows, columns = ((side + 2 * REACH) * PIXELS for side in grid.shape)
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    fine = cv2.warpPerspective(frame, _to_picture(grid) @ zoom(0.5, 0.5), (columns * 2, rows * 2), flags=flags)
    plan = cv2.blur(cv2.resize(fine, (columns, rows), interpolation=cv2.INTER_AREA), (3, 3))
    board = plan[::PIXELS, ::PIXELS][REACH:-REACH, REACH:-REACH]
    return np.asarray(plan * np.float32(1 / (np.median(board) + 20)))


def _gaps(one: Array, other: Array) -> Array:
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    return cv2.max(blue, cv2.max(green, red))


class ThrowWatcher:
    """Give it frames in turn, with the board's grid in each."""

    def __init__(self) -> None:
        self._seconds = -math.inf
        self._last: Array | None = None  # the plan at the last look
        self._table = np.zeros(0)  # the plan without hands, and without what has just been put down
        self._unchanged_at = np.zeros(0)  # when each of its pixels was last in motion, or like the table
        self._fallen: list[_Fallen] = []

    def see(self, frame: Array, grid: Grid, seconds: float, mirror_odds: float) -> tuple[Faces, Faces] | None:
        """The chance of each face of each die, once, when two dice have just come to rest together."""
        if seconds - self._seconds < LOOK_SECONDS:
            return None
        if seconds - self._seconds > LONGEST_GAP:
            self._last = None
        self._seconds = seconds
        news = self._newly_at_rest(_plan(frame, grid), seconds)
        self._fallen = [die for die in self._fallen if seconds - die.seconds < TOGETHER_SECONDS]
        self._fallen += [_Fallen(place, seconds) for place in self._tops_among(frame, grid, news)]
        if len(self._fallen) != 2:
            return None
        fallen, self._fallen = self._fallen, []
        faces = [read_die(frame, DieView.at(grid, mapped(_to_picture(grid), die.place))) for die in fallen]
        first, second = (as_seen(face, mirror_odds + sum(map(numeral_odds, faces))) for face in faces)
        return first.calibrated, second.calibrated

    def _newly_at_rest(self, plan: Array, seconds: float) -> Array:
        """How much each pixel of a small, new and still thing differs from the table, which now takes it in."""
        last, self._last = self._last, plan
        if last is None or cv2.norm(plan, self._table, cv2.NORM_INF) <= CHANGE:
            self._table, self._unchanged_at = plan.copy(), np.full(plan.shape[:2], seconds)
            return np.zeros(plan.shape[:2], np.float32)
        gaps, moving = _gaps(plan, self._table), _gaps(plan, last) > CHANGE
        changed = gaps > CHANGE
        count, things, boxes, _ = cv2.connectedComponentsWithStats(changed.view(np.uint8))
        areas = boxes[:, cv2.CC_STAT_AREA] / PIXELS**2
        is_settled = (np.bincount(things[moving], minlength=count) == 0) & (areas < LARGEST_THING)
        self._unchanged_at[moving | ~changed] = seconds
        taken_in = is_settled[things] | (self._unchanged_at < seconds - FURNITURE_SECONDS)
        beside_change = within_reach(changed, PIXELS // 2)
        cv2.copyTo(plan, (taken_in | ~beside_change).view(np.uint8), self._table)
        return np.asarray(gaps * (changed & (is_settled & (areas >= SMALLEST_THING))[things]))

    def _tops_among(self, frame: Array, grid: Grid, news: Array) -> list[Array]:
        """The top faces that lie on these new things. The plainest changes are looked at first."""
        if not news.any():
            return []
        to_picture, unsearched = _to_picture(grid), cv2.blur(news, (PIXELS - 1,) * 2) * (news > 0)
        on_news = np.argwhere(news)[:, ::-1]
        tops = [die.place for die in self._fallen]
        for _ in range(MOST_LOOKS):
            _, strength, _, peak = cv2.minMaxLoc(unsearched)
            if strength < CHANGE:
                break
            cv2.circle(unsearched, peak, PIXELS, (0,), -1)
            presence, centre = find_top(frame, DieView.at(grid, mapped(to_picture, peak)))
            top = mapped(np.linalg.inv(to_picture), centre)
            is_new = np.linalg.norm(on_news - top, axis=1).min() < PIXELS / 3
            if presence > FOUND_TOP and is_new and all(math.dist(top, other) > PIXELS / 2 for other in tops):
                tops.append(top)
        return tops[len(self._fallen) :]
