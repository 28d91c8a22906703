"""Count the discs that are spread on the table."""

import numpy as np

from models.arrays import Array
from models.formats import DISC_PIXELS, HEAP_MAP, RED_MAP, SIZE_MAP, YELLOW_MAP
from okto.errors import OktoError
from okto.position import Stock
from vision.finding import check_light
from vision.photo import check_colour
from vision.spots import Maps

TRIAL_SIDES = (200, 400, 800, 1300)
LONGEST_SIDE = 2000
DIAMETERS = (26, 23, 20.5, 18)  # pixels, at the scales whose maps are averaged
FAINT, DISC, PLAIN = 0.22, 0.45, 0.6  # heights of a peak: one between the outer two makes the count unsure
PLAIN_COLOUR = 0.3  # the lead of one colour's map over the other; glare whitens both alike
MAYBE_HEAPED, HEAPED = 0.4, 0.7


def _diameter(picture: Array) -> float | None:
    """A disc's diameter as a share of the picture's long side, from the scale at which discs show best."""
    trials = []
    for side in TRIAL_SIDES:
        maps = Maps("loose", picture, side)
        centres, heights = maps.peaks(maps.layers[RED_MAP] + maps.layers[YELLOW_MAP], DISC)
        if len(centres):
            shares = DISC_PIXELS * np.exp(maps.at(maps.scores[SIZE_MAP], centres)) / side
            # Seen too close, one disc passes for a heap of small ones, and grain for more. Clear and large ones count.
            weights = np.minimum(heights, 1) ** 6 * shares
            trials.append((float(weights.sum()), float(np.average(shares, weights=weights))))
    return max(trials)[1] if trials else None


def count_loose(picture: Array) -> tuple[Stock, bool]:
    """The discs of each colour that lie off any board, and whether that count is sure."""
    check_light(picture)
    check_colour(picture)
    share = _diameter(picture)
    if share is None:
        return Stock(0, 0), False
    sides = [min(LONGEST_SIDE, round(pixels / share)) for pixels in DIAMETERS]
    finest, *others = (Maps("loose", picture, side, both_ways=True) for side in sides)
    layers = np.mean([finest.layers, *(maps.resampled(finest) for maps in others)], axis=0)
    overlap = float(layers[HEAP_MAP].max())
    if overlap > HEAPED:
        raise OktoError("some discs lie on others: spread them out")
    centres, heights = finest.peaks(layers[RED_MAP] + layers[YELLOW_MAP], FAINT)
    if not len(centres):
        return Stock(0, 0), False
    # Two peaks on one disc are far closer than two discs can be.
    twins = np.tril(np.linalg.norm(centres[:, None] - centres, axis=-1) < 0.42 * share * max(picture.shape), -1).any(1)
    found = centres[~twins & (heights > DISC)]
    redness = finest.at(layers[RED_MAP] - layers[YELLOW_MAP], found) if len(found) else np.zeros(0)
    reds, plain = int((redness > 0).sum()), (heights[~twins] > PLAIN).all() and (abs(redness) > PLAIN_COLOUR).all()
    return Stock(reds, len(found) - reds), overlap < MAYBE_HEAPED and bool(plain)
