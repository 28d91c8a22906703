"""Fit two kinds to the colours of the counters in one picture.

A counter's colour is its kind's, scaled by the light, plus white where it shines, plus noise. So a difference in hue
counts for more than one in brightness, and brightness counts for least at the edge of a shadow.
"""

from dataclasses import dataclass

import numpy as np

from models.arrays import Array

LIGHT_ERROR = 0.07  # as a share of the colour, besides what was measured at each cell
SHINE, GLARE_SHINE = 0.05, 0.08  # as a share of white
NOISE, LEAST_NOISE, MOST_NOISE = 0.025, 0.02, 0.04  # likewise; the first is assumed until a kind's own counters tell
NOISE_PRIOR = 4.0  # counters' worth of that assumption
TAILS = 6.0  # a Student's t with these degrees of freedom: real counters stray further than a bell curve says
NEITHER = 0.02  # the density of a colour that belongs to neither kind, times the chance of such a thing
GLARES = np.array([0.08, 0.25, 0.6])  # the lamp's reflection in a glossy counter, as a share of white light
GLARES_CHANCES = np.array([0.05, 0.02, 0.01])
WHITENINGS = np.array([0, 0.1, 0.2, 0.35, 0.55, 0.8, 1.2])  # likewise, from none to a white-out
GLARE_CHANCE, LEAST_GLARE_CHANCE = 0.3, 0.02
BRIGHT_PAPER = 1.2  # the gain from which a counter shows whether that is glare or light
GAMMA = 2.2  # light adds up before a picture's values are encoded
ROUNDS = 5


@dataclass(frozen=True, eq=False)
class Samples:
    """The counters in one picture."""

    colours: Array  # as shares of white
    light_errors: Array
    gains: Array  # by which each colour was dimmed, as its paper looked so much brighter
    sheens: Array  # the glare that would explain that paper just as well
    weights: Array  # how sure it is that each is a counter
    saturations: Array  # the most that the picture can show at each

    def __len__(self) -> int:
        return len(self.weights)


@dataclass(frozen=True, eq=False)
class Kinds:
    colours: Array  # two rows, as shares of white
    noises: Array
    glare_chance: float = GLARE_CHANCE  # that brighter paper is so through glare

    def reordered(self) -> "Kinds":
        return Kinds(self.colours[::-1], self.noises[::-1], self.glare_chance)


def _spreads(colours: Array, noises: Array, light_errors: Array, shine: Array | float = SHINE) -> Array:
    """The covariance about each colour. The arguments broadcast."""
    along = colours[..., :, None] * colours[..., None, :]
    light, white, noise = (
        np.square(part)[..., None, None] for part in (np.hypot(LIGHT_ERROR, light_errors), shine, noises)
    )
    return np.asarray(light * along + white + noise * np.eye(3))


def _scaled(gaps: Array, spreads: Array) -> Array:
    return np.asarray(np.linalg.solve(spreads, gaps[..., None])[..., 0])


def _densities(gaps: Array, spreads: Array) -> Array:
    distances = (gaps * _scaled(gaps, spreads)).sum(-1)
    heights = (2 * np.pi) ** -1.5 / np.sqrt(np.linalg.det(spreads))
    return np.asarray(heights * (1 + distances / TAILS) ** (-(TAILS + 3) / 2))


def _fits(kinds: Kinds, samples: Samples) -> Array:
    """The density of each sample, under each kind, in each case, times the chance of that case.

    The cases are no glare, as much as the paper shows, and each of GLARES.
    """
    glares = np.column_stack([samples.sheens, np.tile(GLARES, (len(samples), 1))])[:, None, :, None]
    glared = (kinds.colours[:, None] ** GAMMA + glares) ** (1 / GAMMA)
    gains = samples.gains[:, None, None, None]
    lit = kinds.colours[:, None] * gains
    colours = np.minimum(np.concatenate([lit, glared], axis=2) / gains, samples.saturations[:, None, None, None])
    shines = np.array([SHINE, SHINE, *[GLARE_SHINE] * len(GLARES)])
    spreads = _spreads(colours, kinds.noises[:, None], samples.light_errors[:, None, None], shines)
    glare = np.full(len(samples), kinds.glare_chance)
    usual = np.column_stack([1 - glare, glare]) * (1 - GLARES_CHANCES.sum())
    cases = np.column_stack([usual, np.tile(GLARES_CHANCES, (len(samples), 1))])
    return np.asarray(_densities(samples.colours[:, None, None] - colours, spreads) * cases[:, None])


def densities(kinds: Kinds, samples: Samples) -> Array:
    """For each sample, under the first kind, the second and neither."""
    return np.column_stack([_fits(kinds, samples).sum(-1), np.full(len(samples), NEITHER)])


def whitened_densities(kinds: Kinds, samples: Samples) -> Array:
    """For each sample, under each kind, if any amount of glare is as likely as another."""
    whitened = (kinds.colours[:, None] ** GAMMA + WHITENINGS[:, None]) ** (1 / GAMMA)
    colours = np.minimum(whitened / samples.gains[:, None, None, None], samples.saturations[:, None, None, None])
    spreads = _spreads(colours, kinds.noises[:, None], samples.light_errors[:, None, None], GLARE_SHINE)
    return np.asarray(_densities(samples.colours[:, None, None] - colours, spreads).mean(-1))


def glare_chances(kinds: Kinds, samples: Samples) -> Array:
    """For each sample, that it is under one of the two stronger GLARES, or like neither kind unless it is whitened."""
    fits, whitened = _fits(kinds, samples), whitened_densities(kinds, samples).sum(1)
    glared = fits[..., -2:].sum((1, 2)) + NEITHER * whitened / (whitened + NEITHER)
    return np.asarray(glared / (fits.sum((1, 2)) + NEITHER))


def chances(kinds: Kinds, samples: Samples) -> Array:
    """For each sample, of the first kind, the second and neither."""
    each = densities(kinds, samples)
    return np.asarray(each / each.sum(1, keepdims=True))


def likelihood(kinds: Kinds, samples: Samples) -> float:
    return float(samples.weights @ np.log(densities(kinds, samples).sum(1)))


def _contrasts(ones: Array, others: Array, light_errors: Array) -> Array:
    """How many standard deviations lie between colours."""
    spreads = _spreads((ones + others) / 2, np.array(NOISE), light_errors)
    return np.asarray(np.sqrt(((ones - others) * _scaled(ones - others, spreads)).sum(-1)))


def contrast(one: Array, other: Array) -> float:
    """The same for two colours in an even light."""
    return float(_contrasts(one, other, np.array(0.0)))


def gaps_from(colours: Array, samples: Samples) -> Array:
    """The contrast of each sample with each of these colours. Glare is not allowed for."""
    shown = np.minimum(colours, samples.saturations[:, None, None])
    return _contrasts(samples.colours[:, None], shown, samples.light_errors[:, None] / 2)


def _noises(colours: Array, samples: Samples, shares: Array) -> Array:
    """For each kind, from the gaps that neither light nor shine explains. Between one and two directions are left."""
    spreads = _spreads(colours, np.array(LEAST_NOISE), samples.light_errors[:, None])
    unexplained = _scaled(samples.colours[:, None] - colours, spreads) * LEAST_NOISE**2
    misfits = (shares * (unexplained**2).sum(-1) / 1.5).sum(0)
    noises = np.sqrt((misfits + NOISE_PRIOR * NOISE**2) / (shares.sum(0) + NOISE_PRIOR))
    return np.asarray(np.clip(noises, LEAST_NOISE, MOST_NOISE))


def fitted(start: Array, samples: Samples, inertia: float) -> Kinds:
    """The two kinds nearest to the `start` colours, which hold them back with the weight of `inertia` counters."""
    kinds = Kinds(start, np.full(2, MOST_NOISE))
    for _ in range(ROUNDS):
        fits = _fits(kinds, samples)
        cases = fits * (samples.weights / (fits.sum((1, 2)) + NEITHER))[:, None, None]
        shares = cases[..., 0] / samples.gains[:, None] ** 2  # colours are best learned away from glare
        colours = (shares.T @ samples.colours + inertia * start) / (shares.sum(0) + inertia)[:, None]
        lit, glared = cases[samples.gains > BRIGHT_PAPER].sum((0, 1))[:2]
        glare_chance = max(LEAST_GLARE_CHANCE, (glared + GLARE_CHANCE) / (lit + glared + 1))
        kinds = Kinds(colours, _noises(colours, samples, shares), glare_chance)
    return kinds


def _halves(samples: Samples, direction: Array) -> Array:
    """The middle colours on either side of the cut that best parts the samples along one direction."""
    order = np.argsort(samples.colours @ direction)
    colours, weights = samples.colours[order], (samples.weights / samples.gains**4)[order]
    below = weights.cumsum()[:-1]
    moments = (weights * (colours @ direction - np.average(colours @ direction, weights=weights))).cumsum()[:-1]
    cut = 1 + int(np.argmax(moments**2 / (below * (weights.sum() - below))))
    return np.array([np.median(colours[:cut], axis=0), np.median(colours[cut:], axis=0)])


def discovered(samples: Samples) -> Kinds:
    """The two kinds that best explain two or more samples, the darker first."""
    directions = np.array([(1, 1, 1), (1, -1, 0), (0, 1, -1), (1, 0, -1)])
    trials = [fitted(_halves(samples, direction), samples, inertia=0.01) for direction in directions]
    kinds = max(trials, key=lambda trial: likelihood(trial, samples))
    first, second = kinds.colours @ (0.3, 0.59, 0.11)
    return kinds if first <= second else kinds.reordered()
