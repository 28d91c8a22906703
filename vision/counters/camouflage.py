"""Where the network only just sees one kind of counter, it has probably missed some that look like their cell."""

import numpy as np

from models.arrays import Array
from models.formats import Content
from models.runner import sigmoid
from vision.pieces.cells import Cells

FEWEST_FOUND = 8
PLAINLY_SEEN = 4.0  # log odds, which three in four counters of a kind reach unless it is hard to see
SUSPICION = 2.2  # log odds added to a cell of that kind's colour, for each by which the kind falls short
SAME_COLOUR = 0.9
MOST_SUSPECTED = 0.4  # a doubt, whose likeliest answer is still a free cell
SUSPECTED, MANY_SUSPECTED = 0.05, 0.15  # the chance of a counter, and the share of cells
TINY = 1e-7


def suspected_counters(cells: Cells, shares: Array) -> Array:
    """The least chance of a counter on each cell. `cells` are the network's own, and `shares` are by colour alone."""
    counter, free = cells.counter, cells.content[..., Content.FREE]
    odds, least = np.log((counter + TINY) / (1 - counter + TINY).clip(TINY)), np.zeros(counter.shape)
    of_a_kind = shares[..., :2].sum(-1) > SAME_COLOUR
    for kind in range(2):
        alike = of_a_kind & (shares[..., :2].argmax(-1) == kind)
        found = odds[alike & (odds > 0)]
        if len(found) >= FEWEST_FOUND and (shortfall := PLAINLY_SEEN - np.percentile(found, 25)) > 0:
            least[alike] = np.minimum(sigmoid(odds[alike] + SUSPICION * shortfall), MOST_SUSPECTED)
    return np.asarray(np.minimum(least, counter + free))


def are_faint(cells: Cells, in_sight: Array) -> bool:
    """Whether many of these cells look free, and may yet hold a counter."""
    suspected = (cells.content[..., Content.FREE] > 0.5) & (cells.counter > SUSPECTED)
    return bool((suspected & in_sight).mean() > MANY_SUSPECTED)
