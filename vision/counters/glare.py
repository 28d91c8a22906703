"""Glare comes in patches. Near a counter that it has whitened, a pale counter may be a dark one, whitened more."""

import numpy as np

from models.arrays import Array
from vision.counters.mixture import Kinds, Samples, densities, glared_chances, whitened_densities

REACH = 3.0  # cells
NO_SIGN = 0.04  # the chance of glare that any pale counter has, since it would hardly show there
NEAR_GLARED_COUNTERS, ON_BRIGHT_PAPER = 0.7, 0.25  # the odds that a counter there is whitened to any degree
BRIGHT_GAINS = (1.15, 1.55)  # from no sign of glare on the paper to a plain one


def chances_on_board(kinds: Kinds, samples: Samples, cells: Array) -> Array:
    """For the counters on these cells: of the first kind, the second and neither. Glare nearby only ever adds doubt."""
    nearness = np.exp(-((cells[:, None] - cells) ** 2).sum(-1) / (2 * REACH**2))
    np.fill_diagonal(nearness, 0)
    signs = np.maximum(glared_chances(kinds, samples) - NO_SIGN, 0) * samples.weights
    glare_nearby = np.minimum(nearness @ signs, 1)
    odds = NEAR_GLARED_COUNTERS * glare_nearby + np.interp(samples.gains, BRIGHT_GAINS, (0, ON_BRIGHT_PAPER))
    alone = densities(kinds, samples)
    in_patch = alone.copy()
    in_patch[:, :2] += odds[:, None] * whitened_densities(kinds, samples)
    shares = np.minimum(*(each / each.sum(1, keepdims=True) for each in (alone, in_patch)))
    shares[:, 2] = 1 - shares[:, :2].sum(1)
    return np.asarray(shares)
