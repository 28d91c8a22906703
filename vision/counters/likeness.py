"""A second opinion on where counters lie. Within one picture, free cells look alike, and so do counters of one kind."""

from dataclasses import replace

import numpy as np

from models.arrays import Array
from models.formats import COUNTERS, Content
from models.runner import sigmoid
from vision.cells import Cells
from vision.counters.colours import Colours

EXAMPLE = 0.9  # the network's chance from which a cell serves as an example to the others
FEWEST_EXAMPLES = 6
WEIGHT, SLIGHT_LEANING = 3.0, 0.2  # a leaning is the log ratio of the two unlikenesses, and a slight one is ignored
MOST_EVIDENCE = 2.9  # log odds: too little to make sure of what the network leans against
ODD_CELL, ODD_COUNTER = 4.0, 1.5  # times the usual unlikeness
TRUST_IN_ODD = 0.35
PIXEL_NOISE = 2.0  # of 255
TINY = 1e-7
LIGHT_SLACK = 0.15  # the share by which an example may be brighter or darker


def _unlikeness(patches: Array, examples: Array) -> Array:
    """For each cell, how far its patch is from the second nearest example but itself. The nearest may be a mistake."""
    each = patches.reshape(examples.size, -1)
    known = each[examples.ravel()]
    products, own, theirs = each @ known.T, (each**2).sum(1)[:, None], (known**2).sum(1)
    light = np.clip(products / theirs, 1 - LIGHT_SLACK, 1 + LIGHT_SLACK)
    gaps = (own - 2 * light * products + light**2 * theirs) / each.shape[1]
    gaps[np.flatnonzero(examples), np.arange(len(known))] = np.inf
    return np.asarray(np.sqrt(np.partition(gaps, 1, axis=1)[:, 1].clip(0) + PIXEL_NOISE**2).reshape(examples.shape))


def compared(cells: Cells, colours: Colours) -> Cells:
    """The same cells, with the chance of a counter against a free cell weighed by what each looks like."""
    free, counter = cells.content[..., Content.FREE] + TINY, cells.counter + TINY
    sure_free, sure_counters = free > EXAMPLE, counter > EXAMPLE
    if min(sure_free.sum(), sure_counters.sum()) < FEWEST_EXAMPLES:
        return cells
    unlike_free = _unlikeness(colours.cell_patches, sure_free)
    unlike_counters = _unlikeness(colours.top_patches, sure_counters)
    leaning = np.log(unlike_free / unlike_counters)
    evidence = np.sign(leaning) * np.clip(WEIGHT * (np.abs(leaning) - SLIGHT_LEANING), 0, MOST_EVIDENCE)
    odds = np.log(counter / free) + evidence
    # The network errs most on what is like nothing else in the picture, such as a lamp's reflection.
    odds[
        (np.abs(leaning) < 2 * SLIGHT_LEANING)
        & (unlike_free > ODD_CELL * np.median(unlike_free[sure_free]))
        & (unlike_counters > ODD_COUNTER * np.percentile(unlike_counters[sure_counters], 75))
    ] *= TRUST_IN_ODD
    content, either = cells.content.copy(), free + counter
    content[..., Content.FREE] = either * sigmoid(-odds)
    content[..., COUNTERS] = (cells.content[..., COUNTERS] + TINY / 3) * (either * sigmoid(odds) / counter)[..., None]
    return replace(cells, content=content)
