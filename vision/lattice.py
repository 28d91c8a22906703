"""Fit a square lattice, in perspective, to points of which some are missing and some are false."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from models.arrays import Array
from vision.grid import Grid, mapped, shift

TOLERANCE = 0.24  # of a cell
GROWTH = (1, 2, 3, 5, 8, 13, 21, 34)
SEEDS = 30
SHEARS = [
    np.array(rows)
    for rows in ([[1, 0], [0, 1]], [[1, 1], [0, 1]], [[1, -1], [0, 1]], [[1, 0], [1, 1]], [[1, 0], [-1, 1]])
]


@dataclass(frozen=True)
class Lattice:
    grid: Grid  # the bounding box of the points that fit
    support: Array  # for each of its cells, the strength of the point found there, or 0


def _first_cell(points: Array, seed: int) -> Array | None:
    """The affine lattice through a point and its neighbours, if they lie on both sides of it."""
    offsets = points - points[seed]
    near = offsets[np.argsort(np.hypot(*offsets.T))[1:9]]
    lengths = np.hypot(*near.T)
    crossing = np.abs(near @ (-near[0, 1], near[0, 0])) > 0.7 * lengths * lengths[0]
    if lengths[0] < 1 or not crossing.any():
        return None
    basis = np.column_stack([near[0], near[crossing][0]])
    steps = near @ np.linalg.inv(basis).T
    if (np.abs(steps - np.rint(steps)).max(1) < TOLERANCE).sum() < 6:
        return None
    basis[:, 1] *= np.sign(np.linalg.det(basis))  # never mirrored
    return np.vstack([np.column_stack([basis, points[seed]]), (0, 0, 1)])


def _grow(points: Array, homography: Array) -> tuple[Array, Array, Array] | None:
    """The homography, which points fit it, and their places in the lattice."""
    for reach in GROWTH:
        steps = mapped(np.linalg.inv(homography), points)
        places = np.rint(steps)
        fits = (np.abs(steps - places).max(1) < TOLERANCE) & (np.abs(places).max(1) <= reach)
        if fits.sum() < 6 or np.ptp(places[fits], axis=0).min() < 1:
            return None
        fits[fits] = _in_company(places[fits].astype(int))
        if fits.sum() < 6:
            return None
        if reach == 1:
            homography[:2] = np.linalg.lstsq(np.insert(places[fits], 2, 1, axis=1), points[fits], rcond=None)[0].T
        else:
            homography = cv2.findHomography(places[fits], points[fits])[0]
        if homography is None or abs(np.linalg.det(homography)) < 1e-3:
            return None
        if np.abs(places[fits]).max() < reach - 3:
            break
    return homography, fits, places[fits].astype(int)


def _in_company(places: Array) -> Array:
    """Far from the board, stray points fit by chance and would bend the lattice. They have few neighbours."""
    x, y = (places - places.min(0)).T
    taken = np.zeros((y.max() + 1, x.max() + 1), np.uint8)
    taken[y, x] = 1
    return np.asarray(cv2.boxFilter(taken, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)[y, x] >= 3)


def lattices(points: Array, strengths: Array, frame: tuple[int, int]) -> Iterator[Lattice]:
    """Each distinct lattice among the points, which come strongest first."""
    used = np.zeros(len(points), bool)
    for _ in range(SEEDS if len(points) >= 9 else 0):
        if used.all():
            return
        seed = int(np.argmin(used))
        used[seed] = True
        start = _first_cell(points, seed)
        grown = None if start is None else _grow(points, start)
        if grown is None:
            continue
        homography, fits, places = grown
        fresh = (fits & ~used).sum()
        used |= fits
        if fresh < 5:
            continue
        # From a low angle a diagonal can be the shortest step; the true axes give the tightest box.
        shear = min(SHEARS, key=lambda s: np.prod(np.ptp(places @ s.T, axis=0) + 1))
        places = places @ shear.T
        unshear = np.eye(3)
        unshear[:2, :2] = np.linalg.inv(shear)
        x, y = (places - places.min(0)).T
        support = np.zeros((y.max() + 1, x.max() + 1))
        np.maximum.at(support, (y, x), strengths[fits])
        grid = Grid(homography @ unshear @ shift(*places.min(0)), (support.shape[0], support.shape[1]), frame)
        yield Lattice(grid, support)


def _sums(scores: Array) -> Array:
    return np.pad(scores, ((1, 0), (1, 0))).cumsum(0).cumsum(1)


def best_box(scores: Array) -> tuple[int, int, tuple[int, int]]:
    """The top, left and shape of the rectangle with the greatest sum."""
    sums = _sums(scores)
    tops, bottoms = np.triu_indices(len(sums), 1)
    strips = sums[bottoms] - sums[tops]
    gains = strips - np.minimum.accumulate(strips, axis=1)
    strip, right = np.unravel_index(np.argmax(gains), gains.shape)
    left = int(np.argmin(strips[strip, : right + 1]))
    return int(tops[strip]), left, (int(bottoms[strip] - tops[strip]), int(right) - left)


def windows(scores: Array, shape: tuple[int, int]) -> list[tuple[float, int, int, tuple[int, int]]]:
    """The sum, top, left and shape of each rectangle of this shape, either way round, greatest first."""
    sums, found = _sums(scores), []
    for rows, columns in dict.fromkeys([shape, (shape[1], shape[0])]):
        if rows <= scores.shape[0] and columns <= scores.shape[1]:
            totals = sums[rows:, columns:] - sums[:-rows, columns:] - sums[rows:, :-columns] + sums[:-rows, :-columns]
            found += [(float(total), top, left, (rows, columns)) for (top, left), total in np.ndenumerate(totals)]
    return sorted(found, reverse=True)
