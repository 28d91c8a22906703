"""Fit a square lattice, in perspective and a little bent, to points of which some are missing and some are false."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from models.arrays import Array
from vision.grid import Grid, cell_places, mapped

TOLERANCE = 0.24  # of a cell, among a seed's neighbours
FLAT_TOLERANCE = 0.17  # from the flat lattice
BENT_TOLERANCE = 0.3  # from where a point's neighbours put it
CREASE_TOLERANCE = 0.46
SLOPE_DAMPING = 0.04  # keeps the noise of a few points from passing for a slope
GROWTH = (1, 2, 3, 5, 8, 13, 21, 34)
FARTHEST = 44  # cells from the seed
SEEDS = 30
SMALL_BOARD = 30  # points; so many are worth a search, however large the checked cloth around them
STIFFNESS = 1.0  # cells over which a bend is averaged
SLIGHTEST_BEND = 0.07  # cells; less is the noise of the points
SHEARS = [
    np.array(rows)
    for rows in ([[1, 0], [0, 1]], [[1, 1], [0, 1]], [[1, -1], [0, 1]], [[1, 0], [1, 1]], [[1, 0], [-1, 1]])
]


@dataclass(frozen=True, eq=False)
class Lattice:
    """The bounding box of the points that fit, indexed by row and column."""

    points: Array  # in pixels, where there is support
    support: Array  # the strength of the point found at each cell, or 0

    @property
    def presence(self) -> Array:
        """The support, with every plain point counting as 1."""
        return np.minimum(self.support / 0.5, 1)

    def grid(self, frame: tuple[int, int], top: int, left: int, shape: tuple[int, int]) -> Grid | None:
        """A window of the lattice, fitted to the points inside it alone. It may reach beyond the box."""
        places = cell_places(self.support.shape) - (left, top)
        inside = (self.support > 0) & ((places >= 0) & (places < shape[::-1])).all(-1)
        places, points, strengths = places[inside], self.points[inside], self.support[inside]
        homography = _homography(places, points)
        if homography is None:
            return None
        misses = mapped(np.linalg.inv(homography), points) - places
        bend = _smoothed(places, misses, strengths, shape)
        support = np.zeros(shape)
        support[tuple(places.astype(int).T[::-1])] = strengths
        is_flat = np.percentile(np.abs(bend), 98) < SLIGHTEST_BEND
        return Grid(homography, shape, frame, None if is_flat else bend, support)


def _homography(places: Array, points: Array) -> Array | None:
    if len(places) < 6 or np.ptp(places, axis=0).min() < 1:
        return None
    homography = cv2.findHomography(places, points)[0]
    return None if homography is None or abs(np.linalg.det(homography)) < 1e-3 else homography


def _nearness(wanted: Array, known: Array) -> Array:
    """How much each known place says about each wanted one. It never quite vanishes, so that gaps are bridged."""
    across, down = (np.subtract.outer(wanted[:, axis], known[:, axis], dtype=np.float32) for axis in (0, 1))
    spread = 1 + (across * across + down * down) / (8 * STIFFNESS**2)
    spread *= spread
    return np.asarray(1 / (spread * spread * spread))


def _smoothed(places: Array, misses: Array, strengths: Array, shape: tuple[int, int]) -> Array:
    """The bend at every cell, from the misses at some."""
    nearness = _nearness(cell_places(shape).reshape(-1, 2), places)
    at_points = (places[:, 1] * shape[1] + places[:, 0]).astype(int)
    bend, weights = np.zeros((len(nearness), 2)), strengths
    # An average flattens ridges, so a second round adds back what the first missed, and ignores stray points.
    for _ in range(2):
        bend += nearness @ ((misses - bend[at_points]) * weights[:, None]) / (nearness @ weights)[:, None]
        weights = strengths / (1 + (np.linalg.norm(misses - bend[at_points], axis=1) / 0.12) ** 4)
    return bend.reshape(*shape, 2)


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


def _joined(places: Array) -> Array:
    """Which places belong to the largest solid patch. Beyond a gap, points fit by chance, or a whole cell out."""
    x, y = (places - places.min(0)).T
    taken = np.zeros((y.max() + 1, x.max() + 1), np.uint8)
    taken[y, x] = 1
    taken &= cv2.boxFilter(taken, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT) >= 3
    patches = cv2.connectedComponents(taken)[1][y, x]
    return np.asarray((patches > 0) & (patches == np.bincount(patches, patches > 0).argmax()))


def _grow_flat(points: Array, homography: Array) -> tuple[Array, Array] | None:
    """The points that lie on one flat lattice around the seed, and their places in it."""
    for reach in GROWTH:
        steps = mapped(np.linalg.inv(homography), points)
        places = np.rint(steps)
        tolerance = TOLERANCE if reach <= 2 else FLAT_TOLERANCE
        members = np.flatnonzero((np.abs(steps - places).max(1) < tolerance) & (np.abs(places).max(1) <= reach))
        if len(members) < 6:
            return None
        members = members[_joined(places[members].astype(int))]
        places = places[members]
        if len(members) < 6 or np.ptp(places, axis=0).min() < 1:
            return None
        if reach == 1:
            homography[:2] = np.linalg.lstsq(np.insert(places, 2, 1, axis=1), points[members], rcond=None)[0].T
        elif (refitted := _homography(places, points[members])) is not None:
            homography = refitted
        if np.abs(places).max() < reach - 1:
            break
    return members, places.astype(int)


def _frontier(places: Array, reach: int) -> Array:
    """The empty places that have at least two of these within reach."""
    origin = places.min(0) - reach
    x, y = (places - origin).T
    taken = np.zeros((y.max() + reach + 1, x.max() + reach + 1), np.uint8)
    taken[y, x] = 1
    near = cv2.boxFilter(taken, -1, (2 * reach + 1,) * 2, normalize=False, borderType=cv2.BORDER_CONSTANT)
    frontier = np.argwhere((near >= 2 * reach) & (taken == 0))[:, ::-1] + origin
    return np.asarray(frontier[np.abs(frontier).max(1) <= FARTHEST])


def _carried_on(frontier: Array, places: Array, steps: Array) -> Array:
    """Where each place of the frontier should be, if the bend of the points near it keeps its slope."""
    nearness = _nearness(frontier, places).astype(float)
    nearness /= nearness.sum(1, keepdims=True)
    middles, misses = nearness @ places, steps - places
    offsets = places - middles[:, None]
    weighted = (offsets * nearness[..., None]).transpose(0, 2, 1)
    slopes = np.linalg.solve(weighted @ offsets + SLOPE_DAMPING * np.eye(2), weighted @ misses)
    return np.asarray(frontier + nearness @ misses + ((frontier - middles)[:, None] @ slopes)[:, 0])


def _hits(misses: Array, at_crease: bool) -> Array:
    """Which of these offsets are small enough. At a crease they may be larger, if a whole line shares them."""
    lengths = np.linalg.norm(misses, axis=1)
    if not at_crease:
        return np.flatnonzero(lengths < BENT_TOLERANCE)
    company = (np.linalg.norm(misses[:, None] - misses, axis=-1) < 0.12).sum(1)
    return np.flatnonzero((lengths < CREASE_TOLERANCE) & (company >= 4))


def _grow_bent(points: Array, members: Array, places: Array) -> tuple[Array, Array]:
    """Go on from a flat patch, ring by ring. Only a lattice that has stopped may cross a crease, or leap a gap."""
    attempts, failed = ((1, False), (1, True), (2, False)), 0
    while failed < len(attempts) and len(members) < len(points):
        homography = _homography(places.astype(float), points[members])
        reach, at_crease = attempts[failed]
        frontier = _frontier(places, reach)
        if homography is None or not len(frontier):
            break
        steps, free = mapped(np.linalg.inv(homography), points), np.delete(np.arange(len(points)), members)
        offsets = steps[free] - _carried_on(frontier, places, steps[members])[:, None]
        nearest = np.square(offsets).sum(-1).argmin(1)
        hits = _hits(offsets[np.arange(len(frontier)), nearest], at_crease)
        found, first = np.unique(free[nearest[hits]], return_index=True)
        members, places = np.concatenate([members, found]), np.vstack([places, frontier[hits[first]]])
        failed = 0 if len(found) else failed + 1
    return members, places


def _boxed(points: Array, strengths: Array, places: Array) -> Lattice:
    # From a low angle a diagonal can be the shortest step; the true axes give the tightest box.
    shear = min(SHEARS, key=lambda shear: np.prod(np.ptp(places @ shear.T, axis=0) + 1))
    places = places @ shear.T
    weakest_first = np.argsort(strengths)
    x, y = (places - places.min(0))[weakest_first].T
    lattice = Lattice(np.zeros((y.max() + 1, x.max() + 1, 2)), np.zeros((y.max() + 1, x.max() + 1)))
    lattice.points[y, x], lattice.support[y, x] = points[weakest_first], strengths[weakest_first]
    return lattice


def lattices(points: Array, strengths: Array) -> Iterator[Lattice]:
    """Each distinct lattice among the points, which come strongest first."""
    used = np.zeros(len(points), bool)
    for _ in range(SEEDS):
        if (~used).sum() < np.clip(used.sum() / 4, 6, SMALL_BOARD):
            return
        seed = int(np.argmin(used))
        used[seed] = True
        start = _first_cell(points, seed) if len(points) >= 9 else None
        patch = None if start is None else _grow_flat(points, start)
        if patch is None or (~used[patch[0]]).sum() < 5:
            continue
        members, places = _grow_bent(points, *patch)
        used[members] = True
        yield _boxed(points[members], strengths[members], places)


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
