"""A second opinion on where counters lie. Within one picture, free cells look alike, and so do counters of one kind."""

from dataclasses import replace

import numpy as np

from models.arrays import Array
from models.formats import COUNTERS, Content
from models.runner import sigmoid
from okto.board import Board
from vision.board.orientation import board_values
from vision.counters.colours import PIXEL_NOISE, Colours
from vision.pieces.cells import Cells

EXAMPLE = 0.9  # the network's chance from which a cell serves as an example to the others
FEWEST_EXAMPLES, FEWEST_OF_A_VALUE = 6, 4
LIGHT_SLACK = 0.15  # the share by which an example may be brighter or darker
HESITANT = 4.0  # log odds, within which the network hesitates
# The log odds of a counter, as a logistic regression on painted tables gave them. See docs/reading.md.
BASE, BASE_IF_EASY, NETWORK, NETWORK_IF_EASY = 0.79, -3.25, 0.43, 0.38
LEANING, ODD_AS_FREE, ODD_AS_COUNTER, RIGHT_DOTS = 1.34, 1.59, -2.41, -1.01
CAUTION = 1.55  # divides those odds: errors come many to a picture, and the regression takes them one by one
MOST_EVIDENCE = 2.5  # log odds: too little to make sure of what the network leans against, or hardly leans to
TINY = 1e-7


def _unlikeness(patches: Array, examples: Array) -> Array:
    """For each cell, how far its patch is from the second nearest example but itself. The nearest may be a mistake."""
    each = patches.reshape(examples.size, -1)
    known = each[examples.ravel()]
    products, own, theirs = each @ known.T, (each**2).sum(1)[:, None], (known**2).sum(1)
    light = np.clip(products / theirs, 1 - LIGHT_SLACK, 1 + LIGHT_SLACK)
    gaps = (own - 2 * light * products + light**2 * theirs) / each.shape[1]
    gaps[np.flatnonzero(examples), np.arange(len(known))] = np.inf
    return np.asarray(np.sqrt(np.partition(gaps, 1, axis=1)[:, 1].clip(0) + PIXEL_NOISE**2).reshape(examples.shape))


def _as_free(colours: Colours, examples: Array, values: Array) -> tuple[Array, Array]:
    """How unlike the free cells of its own value each cell is, and how unlike each other those usually are."""
    unlike = _unlikeness(colours.cell_patches, examples)
    usual = np.full(unlike.shape, np.median(unlike[examples]))
    for value in np.unique(values):
        same = values == value
        if (same & examples).sum() >= FEWEST_OF_A_VALUE:
            unlike[same] = _unlikeness(colours.cell_patches, same & examples)[same]
            usual[same] = np.median(unlike[same & examples])
    return unlike, usual


def _right_dots(cells: Cells, examples: Array, values: Array) -> Array:
    """The log chance that each cell shows the dots of its value, less what is usual on the free ones."""
    shown = np.log(np.take_along_axis(cells.values, values[..., None], -1)[..., 0] + 0.02)
    return np.asarray(shown - shown[examples].mean())


def compared(cells: Cells, colours: Colours, board: Board | None) -> Cells:
    """The same cells, with the chance of a counter against a free cell weighed by what each looks like."""
    free, counter = cells.content[..., Content.FREE] + TINY, cells.counter + TINY
    sure_free, sure_counters, either = free > EXAMPLE, counter > EXAMPLE, free + counter
    if min(sure_free.sum(), sure_counters.sum()) < FEWEST_EXAMPLES:
        return cells
    values = board_values(board) if board else np.zeros(free.shape, int)
    unlike_free, usual_free = _as_free(colours, sure_free, values)
    unlike_counters = _unlikeness(colours.top_patches, sure_counters)
    network = np.log(counter / free)
    # Where the network hesitates over many cells, it is also less to be trusted on the others.
    ease = 1 / (1 + 8 * (np.abs(network) < HESITANT)[either > 0.5].mean())
    odds = (
        BASE
        + BASE_IF_EASY * ease
        + (NETWORK + NETWORK_IF_EASY * ease) * network
        + LEANING * np.log(unlike_free / unlike_counters)
        + ODD_AS_FREE * np.log(unlike_free / usual_free)
        + ODD_AS_COUNTER * np.log(unlike_counters / np.median(unlike_counters[sure_counters]))
        + (RIGHT_DOTS * _right_dots(cells, sure_free, values) if board else 0)
    ) / CAUTION
    odds = odds.clip(np.minimum(network, 0) - MOST_EVIDENCE, np.maximum(network, 0) + MOST_EVIDENCE)
    content = cells.content.copy()
    content[..., Content.FREE] = either * sigmoid(-odds)
    content[..., COUNTERS] = (cells.content[..., COUNTERS] + TINY / 3) * (either * sigmoid(odds) / counter)[..., None]
    return replace(cells, content=content)
