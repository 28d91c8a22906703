"""Find and count the counters that are spread on the table."""

from dataclasses import dataclass

import cv2
import numpy as np

from models.arrays import Array
from models.formats import COUNTER_MAP, DISC_PIXELS, HEAP_MAP, RED_MAP, SIZE_MAP, YELLOW_MAP
from okto.errors import OktoError
from okto.position import Stock
from vision.board.diagnosis import check_light
from vision.counters import Counters
from vision.counters.loose import sort_loose
from vision.grid import Grid
from vision.pictures.maps import Maps
from vision.pictures.photo import check_colour

TRIAL_SIDES = (200, 400, 800, 1300)
LONGEST_SIDE = 2000
DIAMETERS = (26, 23, 20.5, 18)  # pixels, at the scales whose maps are averaged
FAINT, DISC, PLAIN = 0.22, 0.55, 0.6  # heights of a peak: one between the outer two makes the count unsure
PLAIN_COLOUR = 0.3  # the lead of one colour over the other; glare whitens both alike
SURE_KIND = 0.9
MAYBE_HEAPED, HEAPED = 0.4, 0.7
TWINS = 0.42  # diameters; two peaks on one counter are far closer than two counters can be
TALLEST = 0.35  # cells from the board to the top of a stack


@dataclass(frozen=True, eq=False)
class LooseCounters:
    red: Array  # the pixel (x, y) of each one's centre
    yellow: Array
    diameter: float  # in pixels
    sure: bool
    runs_off: bool = False  # they reach the edge of the picture, so there may be more beyond it

    @property
    def stock(self) -> Stock:
        return Stock(len(self.red), len(self.yellow))


NONE_FOUND = LooseCounters(np.zeros((0, 2)), np.zeros((0, 2)), 0, sure=False)


def _without_board(picture: Array, grid: Grid) -> Array:
    """With the board, and what stands on it, painted out."""
    outline = [grid.project(np.insert(grid.outline, 2, height, axis=1)) for height in (0, TALLEST)]
    bare = picture.copy()
    colour = np.median(picture[::16, ::16], axis=(0, 1)).tolist()
    cv2.fillConvexPoly(bare, cv2.convexHull(np.concatenate(outline).astype(np.int32)), colour)
    return bare


def _network(counters: Counters | None) -> str:
    return "loose_any" if counters else "loose"


def _presence(layers: Array, counters: Counters | None) -> Array:
    return np.asarray(layers[COUNTER_MAP] if counters else layers[RED_MAP] + layers[YELLOW_MAP])


def _diameter(picture: Array, counters: Counters | None) -> float | None:
    """A counter's diameter as a share of the picture's long side, from the scale at which counters show best."""
    trials = []
    for side in TRIAL_SIDES:
        maps = Maps(_network(counters), picture, side)
        centres, heights = maps.peaks(_presence(maps.layers, counters), DISC)
        if len(centres):
            shares = DISC_PIXELS * np.exp(maps.at(maps.scores[SIZE_MAP], centres)) / side
            # Seen too close, one disc passes for a heap of small ones, and grain for more. Clear and large ones count.
            weights = np.minimum(heights, 1) ** 6 * shares
            trials.append((float(weights.sum()), float(np.average(shares, weights=weights))))
    return max(trials)[1] if trials else None


def _distinct(centres: Array, diameter: float) -> Array:
    """Which peaks, strongest first, are not a second peak on one counter."""
    close = np.linalg.norm(centres[:, None] - centres, axis=-1) < TWINS * diameter
    return np.asarray(~np.tril(close, -1).any(1))


def _reach_the_edge(centres: Array, diameter: float, picture: Array) -> bool:
    """Whether some counter lies so near the edge that the middle of one that touched it would be out of view."""
    height, width = picture.shape[:2]
    return bool(np.minimum(centres, (width, height) - centres).min() < diameter)


def find_loose(picture: Array, exclude: Grid | None = None, counters: Counters | None = None) -> LooseCounters:
    """The counters of a learned set, or else the red and yellow discs. Those on the `exclude` board are left out."""
    check_light(picture)
    if counters is None:
        check_colour(picture)
    table = _without_board(picture, exclude) if exclude else picture
    share = _diameter(table, counters)
    if share is None:
        return NONE_FOUND
    sides = [min(LONGEST_SIDE, round(pixels / share)) for pixels in DIAMETERS]
    finest, *others = (Maps(_network(counters), table, side, both_ways=True) for side in sides)
    layers = np.mean([finest.layers, *(maps.resampled(finest) for maps in others)], axis=0)
    overlap, diameter = float(layers[HEAP_MAP].max()), share * max(picture.shape)
    if overlap > HEAPED:
        raise OktoError("some discs lie on others: spread them out")
    centres, heights = finest.peaks(_presence(layers, counters), FAINT)
    distinct = _distinct(centres, diameter)
    found = centres[distinct & (heights > DISC)]
    if not len(found):
        return NONE_FOUND
    if counters:
        red, yellow, _ = sort_loose(picture, found, diameter, counters).T
        redness = (red - yellow) * (np.maximum(red, yellow) > SURE_KIND)
    else:
        red, yellow = (finest.at(layers[colour], found) for colour in (RED_MAP, YELLOW_MAP))
        redness = red - yellow
    plain = (heights[distinct] > PLAIN).all() and (abs(redness) > PLAIN_COLOUR).all()
    runs_off = _reach_the_edge(found, diameter, picture)
    sure = overlap < MAYBE_HEAPED and bool(plain) and not runs_off
    return LooseCounters(found[red > yellow], found[red <= yellow], diameter, sure, runs_off)
