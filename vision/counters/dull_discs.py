"""Red and yellow discs in a dim or coloured light. Where the network hesitates, the rest of the picture has a say."""

from colorsys import rgb_to_hsv
from dataclasses import replace

import numpy as np

from models.arrays import Array
from models.formats import COUNTERS, Content
from vision.pieces.cells import Cells

CLEAR = 0.95
FEWEST_UNCLEAR = 2  # a lone one may well be a coin, and is quickly asked about
CONTRADICTED = 0.1  # the chance, by the rest of the picture, that a cell which the network is clear on is misread
FEWEST_OF_A_KIND = 4
OWN_COLOUR, OTHER_COLOUR = 0.5, 0.15  # the network's mean chances over a kind: at least, and at most
DULL_KIND = 0.3  # the share of a kind that must be unclear: a few are more likely the other kind, under glare
LEAST_SHARE = 0.03  # so that the colours cannot make sure of what the network leans against
DISCS = [Content.RED, Content.YELLOW]
RED_HUE, YELLOW_HUE, HUE_RANGE = -2, 50, 22  # degrees
LEAST_SATURATION = 0.2
DARKEST_RED = 0.55  # of the yellow's brightness; darker is brown


def _maybe_free(cells: Cells) -> Array:
    free = cells.content[..., Content.FREE]
    return np.asarray((free + cells.counter > CLEAR) & (np.maximum(free, cells.counter) < CLEAR))


def _dull(cells: Cells) -> Array:
    return np.asarray((cells.counter > CLEAR) & (cells.content[..., DISCS].max(-1) < CLEAR))


def has_unclear_discs(cells: Cells) -> bool:
    return bool((_maybe_free(cells) | _dull(cells)).sum() >= FEWEST_UNCLEAR)


def has_dull_discs(cells: Cells) -> bool:
    likeliest = cells.content[..., DISCS].argmax(-1)
    dull, present = (np.bincount(likeliest[each], minlength=2) for each in (_dull(cells), cells.counter > CLEAR))
    return bool(((dull >= FEWEST_UNCLEAR) & (dull >= DULL_KIND * present)).any())


def with_presence_weighed(cells: Cells, compared: Cells) -> Cells:
    """`compared` are the same cells, compared with each other. They settle unclear cells, and doubt clear ones."""
    looks_taken = cells.counter > cells.content[..., Content.FREE]
    contradicted = np.where(looks_taken, compared.content[..., Content.FREE], compared.counter) > CONTRADICTED
    weighed = _maybe_free(cells) | contradicted
    return replace(cells, content=np.where(weighed[..., None], compared.content, cells.content))


def with_colours_weighed(cells: Cells, shares: Array) -> Cells:
    """`shares` sort the counters into two kinds by colour alone. If those are red and yellow, they weigh in."""
    present, dull = cells.counter > CLEAR, _dull(cells)
    members = shares[present][:, :2]
    if members.sum(0).min() < FEWEST_OF_A_KIND:
        return cells
    members = members / members.sum(0)
    means = members.T @ cells.content[present][:, DISCS]
    red = int(means[:, 0].argmax())
    yellow = 1 - red
    if min(means[red, 0], means[yellow, 1]) < OWN_COLOUR or max(means[red, 1], means[yellow, 0]) > OTHER_COLOUR:
        return cells
    of_dull_kind = (dull[present] @ members >= DULL_KIND)[shares[..., :2].argmax(-1)]
    weighed = cells.content[..., COUNTERS] * (shares[..., [red, yellow, 2]] + LEAST_SHARE)
    weighed *= (cells.counter / (weighed.sum(-1) + 1e-12))[..., None]
    content = cells.content.copy()
    content[..., COUNTERS] = np.where((dull & of_dull_kind)[..., None], weighed, content[..., COUNTERS])
    return replace(cells, content=content)


def _has_hue(colour: Array, wanted: float) -> bool:
    hue, saturation, _ = rgb_to_hsv(*colour)
    return bool(abs((hue * 360 - wanted + 180) % 360 - 180) < HUE_RANGE and saturation > LEAST_SATURATION)


def are_reddish_and_yellowish(darker: Array, lighter: Array) -> bool:
    """Each is red, green and blue, as the camera saw them."""
    is_brown = darker.max() < DARKEST_RED * lighter.max()
    return _has_hue(darker, RED_HUE) and _has_hue(lighter, YELLOW_HUE) and not is_brown
