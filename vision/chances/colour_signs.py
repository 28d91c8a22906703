"""What bears on a counter's kind, where that was told by colour. Glare comes in patches, and spares a counter's rim."""

import cv2
import numpy as np

from models.arrays import Array
from vision.chances.likeness import EXAMPLE, FEWEST_EXAMPLES
from vision.chances.odds import TINY, Signs, log_odds
from vision.counters.colours import PIXEL_NOISE, Colours
from vision.counters.mixture import contrast, glare_chances, whitened_densities
from vision.counters.sorting import PROBABLE, ByColour

GLARE_REACH = 2.0  # cells


def _nearby(values: Array) -> Array:
    """For each cell, the sum over the others, in which near ones count most."""
    side = 2 * round(2 * GLARE_REACH) + 1
    bell = cv2.getGaussianKernel(side, GLARE_REACH)
    bell = bell / bell.max()
    return np.asarray(cv2.sepFilter2D(values.astype(float), -1, bell, bell, borderType=cv2.BORDER_CONSTANT) - values)


def lean_by_darkest_parts(colours: Colours, first: Array, second: Array) -> Array:
    """Toward the first kind, by how like each cell's darkest part is to theirs. Those are each kind's chances."""
    examples = first > EXAMPLE, second > EXAMPLE
    if min(each.sum() for each in examples) < FEWEST_EXAMPLES:
        return np.zeros(first.shape)
    parts = colours.darkest_parts
    to_first, to_second = (((parts - np.median(parts[each], axis=0)) ** 2).mean(-1) for each in examples)
    return np.asarray(np.log((to_second + PIXEL_NOISE**2) / (to_first + PIXEL_NOISE**2)) / 2)


def lean_if_whitened(by_colour: ByColour) -> Array:
    """Toward the first kind, if any amount of glare is as likely as another."""
    first, second = whitened_densities(by_colour.kinds, by_colour.seen.everywhere).T
    return np.asarray(np.log((first + TINY) / (second + TINY)).clip(-8, 8).reshape(by_colour.seen.presence.shape))


def light_signs(colours: Colours) -> Signs:
    return {"bright paper": 3 * np.log(colours.gains), "unsure light": 4 * colours.light_errors}


def colour_signs(by_colour: ByColour) -> Signs:
    presence, shares = by_colour.seen.presence, by_colour.shares
    glared = glare_chances(by_colour.kinds, by_colour.seen.everywhere).reshape(presence.shape)
    faintness = _faintness_of_kind(presence, shares) * (1 - shares[..., 2])
    return {
        "of neither kind": log_odds(shares[..., 2]) / 5,
        "glared": glared,
        "glared counters nearby": np.minimum(_nearby(glared * presence), 2),
        "kinds differ": np.log(1 + contrast(*by_colour.kinds.colours)) - 2,
        "its kind is faint": faintness,
        "free, but like a faint kind": faintness * (1 - presence),
        "kinds are learned": float(by_colour.are_learned),
        "its kind is new and rare": 0.0 if by_colour.are_learned else _rarity_of_kind(presence, shares),
    }


def _faintness_of_kind(presence: Array, shares: Array) -> Array:
    """Where the network only just sees one kind, it has probably missed some that look like their cell."""
    kinds, faintness = shares[..., :2].argmax(-1), np.zeros(presence.shape)
    for kind in range(2):
        found = presence[(kinds == kind) & (presence > PROBABLE)]
        if len(found):
            faintness[kinds == kind] = np.sqrt(1 - np.minimum(found, 1)).mean() * 4
    return faintness


def _rarity_of_kind(presence: Array, shares: Array) -> Array:
    counts = (shares[..., :2] * presence[..., None]).sum((0, 1))
    return np.asarray(1 / np.sqrt(1 + counts)[shares[..., :2].argmax(-1)])
