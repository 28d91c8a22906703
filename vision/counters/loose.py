"""Tell the two kinds apart among loose counters, where there may be no board to serve as a white card."""

import numpy as np

from models.arrays import Array
from vision.counters import Counters
from vision.counters.colours import FLOOR, without_highlights
from vision.counters.mixture import MOST_NOISE, Kinds, Samples, chances, contrast, discovered
from vision.counters.sorting import LEAST_CONTRAST, MOST_DRIFT
from vision.refusals import Cause, refusal

TOP = np.array([(x, y) for x in np.linspace(-1, 1, 7) for y in np.linspace(-1, 1, 7) if x * x + y * y <= 1])
TOP_RADIUS = 0.3  # of a counter's diameter
UNEVEN_LIGHT = 0.12  # as a log ratio, since nothing measures the light at each counter
UNKNOWN_EXPOSURE = 0.6  # likewise, where only one kind is in view
USUAL_PAPER = 200  # of 255, in a well exposed picture


def _samples(colours: Array, light_error: float) -> Samples:
    each = np.ones(len(colours))
    return Samples(colours, light_error * each, each, 0 * each, each, saturations=np.inf * each)


def _misfit(kinds: Kinds, shades: Array) -> float:
    """How far the kinds are from these shades, in the light that suits them best."""
    light = kinds.colours.sum(0) / shades.sum(0)
    return max(map(contrast, kinds.colours, shades * light))


def sort_loose(picture: Array, centres: Array, diameter: float, counters: Counters) -> Array:
    """For each of one or more counters at these pixels: the chances of red, of yellow and of neither.

    Raises `RefusalError` for the counters of another set.
    """
    x, y = np.rint(centres[:, None] + TOP * TOP_RADIUS * diameter).astype(int).transpose(2, 0, 1)
    pixels = picture[y.clip(0, picture.shape[0] - 1), x.clip(0, picture.shape[1] - 1), ::-1] + FLOOR
    colours, shades = without_highlights(pixels), np.array([counters.red, counters.yellow]) + 1e-3
    if len(colours) >= 2:
        samples = _samples(colours / np.percentile(colours.max(1), 90), UNEVEN_LIGHT)
        kinds = discovered(samples)
        if contrast(*kinds.colours) >= max(LEAST_CONTRAST, contrast(*shades / shades.max()) / 2):
            kinds = min(kinds, kinds.reordered(), key=lambda either: _misfit(either, shades))
            if _misfit(kinds, shades) > 1.5 * MOST_DRIFT:
                raise refusal(Cause.OTHER_COUNTERS)
            return chances(kinds, samples)
    brightest = max(1.0, shades.max())
    as_learned = Kinds(shades / brightest, np.full(2, 2 * MOST_NOISE))
    return chances(as_learned, _samples(colours / USUAL_PAPER / brightest, UNKNOWN_EXPOSURE))
