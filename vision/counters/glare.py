"""Doubt the pale counters that may be dark ones under glare. Glare comes in patches, and spares a counter's rim."""

from dataclasses import replace

import numpy as np

from models.arrays import Array
from models.runner import sigmoid
from vision.counters.colours import PIXEL_NOISE
from vision.counters.mixture import Kinds, Samples, densities, light_chances, whitened_densities

REACH = 3.0  # cells
NO_SIGN = 0.04  # the chance of glare that any pale counter has, since it would hardly show there
NEAR_GLARED_COUNTERS, ON_BRIGHT_PAPER = 0.7, 0.25  # the odds that a counter there is whitened to any degree
BRIGHT_GAINS = (1.15, 1.55)  # from no sign of glare on the paper to a plain one
AS_BRIGHT = 0.9  # of a cell's gain
MOST_CLEARED = 0.9  # of the chance of glare, by dark counters that show none
EXAMPLE, FEWEST_EXAMPLES = 0.9, 3  # the chance from which a counter shows what its kind looks like, and how many must
# The log odds that a counter is of the kind that its top says, as a logistic regression on painted tables gave them.
BASE, TOP, DARKEST_PART = 0.4, 0.58, 0.64
CAUTION = 1.4  # divides those odds: errors come many to a picture, and the regression takes them one by one
TINY = 1e-6


def _plain_light(samples: Samples, nearness: Array, witnesses: Array) -> Array:
    """From 0 to 1: how well dark counters nearby, which stay dark on paper as bright, show that it is not glare."""
    as_bright = samples.gains > AS_BRIGHT * samples.gains[:, None]
    return np.asarray(np.minimum((nearness * as_bright) @ witnesses, MOST_CLEARED))


def chances_on_board(kinds: Kinds, samples: Samples, cells: Array) -> Array:
    """For the counters on these cells: of the first kind, the second and neither. Glare nearby only ever adds doubt."""
    nearness = np.exp(-((cells[:, None] - cells) ** 2).sum(-1) / (2 * REACH**2))
    np.fill_diagonal(nearness, 0)
    plain, glared = light_chances(kinds, samples)
    signs = np.maximum(glared - NO_SIGN, 0) * samples.weights
    glare_nearby = np.minimum(nearness @ signs, 1)
    on_bright_paper = np.interp(samples.gains, BRIGHT_GAINS, (0, 1))
    plainly_dark = plain[:, kinds.colours.sum(1).argmin()] * samples.weights
    may_be_glare = 1 - _plain_light(samples, nearness, plainly_dark * on_bright_paper)
    odds = NEAR_GLARED_COUNTERS * glare_nearby + ON_BRIGHT_PAPER * on_bright_paper * may_be_glare
    alone = densities(replace(kinds, glare_chance=kinds.glare_chance * may_be_glare), samples)
    in_patch = alone.copy()
    in_patch[:, :2] += odds[:, None] * whitened_densities(kinds, samples)
    shares = np.minimum(*(each / each.sum(1, keepdims=True) for each in (alone, in_patch)))
    shares[:, 2] = 1 - shares[:, :2].sum(1)
    return np.asarray(shares)


def checked_by_darkest_parts(shares: Array, darkest_parts: Array, present: Array) -> Array:
    """The same shares by cell, but less sure where a counter's darkest part is not like those of its kind."""
    examples = [present & (shares[..., kind] > EXAMPLE) for kind in range(2)]
    if min(each.sum() for each in examples) < FEWEST_EXAMPLES:
        return shares
    gaps = [((darkest_parts - np.median(darkest_parts[each], axis=0)) ** 2).mean(-1) for each in examples]
    by_darkest_part = np.log((gaps[0] + PIXEL_NOISE**2) / (gaps[1] + PIXEL_NOISE**2)) / 2
    by_top = np.log((shares[..., 1] + TINY) / (shares[..., 0] + TINY))
    for_the_top = (BASE + TOP * np.abs(by_top) + DARKEST_PART * by_darkest_part * np.sign(by_top)) / CAUTION
    second = sigmoid(np.sign(by_top) * for_the_top.clip(TINY, np.abs(by_top) + TINY))
    either = shares[..., :2].sum(-1)
    return np.dstack([either * (1 - second), either * second, shares[..., 2]])
