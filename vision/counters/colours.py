"""Measure the colour of what lies on each cell, and take the shadows out of it by the paper around it."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from models.arrays import Array
from models.formats import Content
from okto.board import Board
from vision.board.orientation import board_values
from vision.grid import Grid
from vision.pictures.resample import flattened
from vision.pieces.cells import Cells

PIXELS = 16  # to a cell
FLOOR = 4.0  # of 255, added to every pixel so that black has a logarithm
PIXEL_NOISE = 2.0  # of 255
TOP_RADIUS = 0.23  # cells; inside the smallest counter
FACE_RADIUS = 0.34  # cells; most of a usual counter
DARKEST = 0.25  # the share of that which glare spares longest
PATCH_RADIUS = 0.42  # cells; takes in the dots, and a counter's edge
HIGHLIGHTS = 0.3  # the share of a counter's top that may mirror the lamp
FARTHEST_TOP = 0.45  # cells from the centre
PAPER_PERCENTILE = 75  # of a cell's rim, where lines, dots and the counters' own shadows are all darker than the paper
PRINTS = 8  # four values, on two colours of square
LEAST_LIGHT_ERROR, MOST_LIGHT_ERROR = 0.05, 0.4  # as log ratios
CORRECTION_ERROR = 0.25  # of a correction: paper and counter do not take light and sheen alike

_OFFSETS = np.argwhere(np.ones((PIXELS, PIXELS))) - (PIXELS - 1) / 2  # (down, across) from a cell's centre
_TOP = _OFFSETS[np.linalg.norm(_OFFSETS, axis=1) <= TOP_RADIUS * PIXELS]
_FACE = _OFFSETS[np.linalg.norm(_OFFSETS, axis=1) < FACE_RADIUS * PIXELS]
_PATCH = _OFFSETS[np.linalg.norm(_OFFSETS, axis=1) <= PATCH_RADIUS * PIXELS]
_INSIDE = np.abs(_OFFSETS).max(1) < 0.44 * PIXELS
_CORNERS = _OFFSETS[_INSIDE & (np.linalg.norm(_OFFSETS, axis=1) > 0.45 * PIXELS)]
_RIM = _OFFSETS[_INSIDE & (np.linalg.norm(_OFFSETS, axis=1) > 0.3 * PIXELS)]


@dataclass(frozen=True, eq=False)
class Colours:
    """Red, green and blue from 0 to 255, as they would be if the light were even. Indexed by row and column."""

    tops: Array  # of the middle of a counter, or of a free cell
    darkest_parts: Array  # of a wider circle there, which reaches a counter's rim
    top_patches: Array  # the pixels round the same place, in one row
    cell_patches: Array  # the same round the cell's centre
    papers: Array  # of each cell's own paper
    white_card: Array  # of the paper at the ends, to which shades are relative
    gains: Array  # each cell's light over the typical; more than 1 may also be glare on the paper
    light_errors: Array  # how far off the light at each cell may be, as a log ratio


def _samples(flat: Array, shifts: Array, offsets: Array) -> Array:
    """For each cell, the pixels at these offsets from its centre, once that is shifted by (down, across) cells."""
    centres = (np.indices(shifts.shape[:2]).transpose(1, 2, 0) + 1 + shifts) * PIXELS - 0.5
    steps = np.array([flat.shape[1], 1])
    places = (np.rint(centres + 0.5).astype(int) @ steps)[..., None] + np.floor(offsets).astype(int) @ steps
    return np.asarray(flat.reshape(-1, 3).take(places, axis=0))


def _percentile(samples: Array, percent: float) -> Array:
    """Along the last axis but one. For many short rows, sorting is several times quicker than numpy's own."""
    ranked = np.sort(np.ascontiguousarray(samples.swapaxes(-1, -2)))
    return np.asarray(ranked[..., round(percent / 100 * (ranked.shape[-1] - 1))])


def _darkest(samples: Array, share: float) -> Array:
    """This share of the pixels along the last axis but one."""
    *cells, count, _ = samples.shape
    order = np.argsort(samples @ np.ones(3, samples.dtype))[..., : max(1, round(count * share))]
    return np.asarray(samples.reshape(-1, 3).take(order + count * np.arange(np.prod(cells)).reshape(*cells, 1), axis=0))


def without_highlights(samples: Array) -> Array:
    """The typical colour along the last axis but one, from its less bright pixels."""
    return _percentile(_darkest(samples, 1 - HIGHLIGHTS), 50)


def _paper(flat: Array, free: Array) -> Array:
    """The log colour of each cell's paper. Beside a counter, only the corners show it."""
    unshifted = np.zeros((*free.shape, 2))
    rims = np.log(_percentile(_samples(flat, unshifted, _RIM), 50))
    corners = np.log(_percentile(_samples(flat, unshifted, _CORNERS), PAPER_PERCENTILE))
    squares = prints_of(free.shape, None)
    for square in np.unique(squares[free]):  # where cells are printed round, their corners have another colour
        corners[squares == square] += np.median((rims - corners)[free & (squares == square)], axis=0)
    return np.asarray(np.where(free[..., None], rims, corners))


def prints_of(shape: tuple[int, int], board: Board | None) -> Array:
    """A number for each cell, the same where the paper should be: boards are tinted by value, or chequered."""
    squares = np.indices(shape).sum(0) % 2
    values = board_values(board) - 1 if board else 0
    return np.asarray(2 * values + squares)


def _tints(paper: Array, prints: Array, trust: Array) -> Array:
    """The log colour of each cell's print, less that of the first two. Neighbours share their light, so the step
    from one to the next tells their tints apart even across a shadow."""
    places = np.arange(prints.size).reshape(prints.shape)
    first = np.concatenate([places[:-1].ravel(), places[:, :-1].ravel()])
    second = np.concatenate([places[1:].ravel(), places[:, 1:].ravel()])
    step = paper.reshape(-1, 3)[second] - paper.reshape(-1, 3)[first]
    weight = trust.flat[first] * trust.flat[second]
    unit = np.eye(PRINTS)
    design = unit[prints.flat[second]] - unit[prints.flat[first]]
    # Start from the chequer alone, so that a shadow's edge along one of a value's two bands is not taken for its tint.
    odd = np.arange(PRINTS) % 2
    tints = np.outer(odd, np.median(step * (design @ odd)[:, None], axis=0))
    for _ in range(5):  # a step across the edge of a shadow is an outlier, and loses its pull
        pull = weight / (1 + (np.linalg.norm(design @ tints - step, axis=1) / 0.08) ** 2)
        weighted = design.T * pull
        tints = np.linalg.solve(weighted @ design + 1e-3 * unit, weighted @ step)
    return np.asarray((tints - tints[:2].mean(0))[prints])


def _neighbourhoods(values: Array) -> Array:
    return sliding_window_view(np.pad(values, 1, mode="edge"), (3, 3)).reshape(*values.shape, 9)


def _local_light(light: Array, trust: Array) -> tuple[Array, Array]:
    """The light at each cell and its likely error, from its own paper and its neighbours'."""
    near = _neighbourhoods(light)
    weights = _neighbourhoods(trust) * (1, 2, 1, 2, 8, 2, 1, 2, 1)
    weights /= weights.sum(-1, keepdims=True)
    order = np.argsort(near, axis=-1)
    middle = (np.take_along_axis(weights, order, -1).cumsum(-1) < 0.5).sum(-1, keepdims=True)
    median = np.take_along_axis(np.take_along_axis(near, order, -1), middle, -1)
    spread = np.sqrt((weights * (near - median) ** 2).sum(-1))
    return median[..., 0], np.clip(spread, LEAST_LIGHT_ERROR, MOST_LIGHT_ERROR)


def measure_colours(picture: Array, grid: Grid, cells: Cells, board: Board | None) -> Colours:
    flat = cv2.cvtColor(flattened(picture, grid, PIXELS), cv2.COLOR_BGR2RGB).astype(np.float32) + FLOOR
    free = cells.content[..., Content.FREE] > 0.5
    shifts = np.clip(cells.tops[..., ::-1], -FARTHEST_TOP, FARTHEST_TOP)
    tops = without_highlights(_samples(flat, shifts, _TOP))
    paper = _paper(flat, free)
    trust = np.where(free, 1, 0.25 * cells.counter) + 1e-3
    tints = _tints(paper, prints_of(grid.shape, board), trust**2)
    trusted = trust >= min(0.5, np.percentile(trust, 90))
    typical = np.exp(np.median((paper - tints)[trusted], axis=0) + tints)
    # Sheen adds to every channel alike, so the light shows truest in the strong channels of the pale squares.
    light = np.log((np.exp(paper) * typical).sum(-1) / (typical**2).sum(-1))
    light, errors = _local_light(light, trust * (typical.sum(-1) / typical.sum(-1).max()) ** 4)
    lit = np.median(light[trusted])
    papers = typical * np.exp(lit)
    evening = np.exp(lit - light).astype(np.float32)[..., None]
    return Colours(
        tops=tops * evening,
        darkest_parts=_darkest(_samples(flat, shifts, _FACE), DARKEST).mean(-2) * evening,
        top_patches=_samples(flat, shifts, _PATCH).reshape(*grid.shape, -1) * evening,
        cell_patches=_samples(flat, 0 * shifts, _PATCH).reshape(*grid.shape, -1) * evening,
        papers=papers,
        white_card=(papers / np.exp(tints))[0, 0],
        gains=np.exp(light - lit),
        light_errors=np.hypot(errors, CORRECTION_ERROR * (light - lit)),
    )
