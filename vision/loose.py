"""Count the discs that are spread on the table."""

import numpy as np

from models.arrays import Array
from models.formats import HEAP_MAP, RED_MAP, YELLOW_MAP
from okto.errors import OktoError
from okto.position import Stock
from vision.finding import check_light
from vision.photo import check_colour
from vision.spots import Maps

SPACING = (19, 23, 27)  # pixels between touching discs, at the scales that vote
PEAK = 0.35
HEAPED = 0.42


def _discs(picture: Array, long_side: int) -> tuple[Array, Array, Array, Array]:
    """Each disc's centre, strength, whether it is red, and how much it seems to overlap another."""
    maps = Maps(picture, long_side)
    red, yellow = maps.layers[RED_MAP], maps.layers[YELLOW_MAP]
    centres, strengths = maps.peaks(red + yellow, PEAK)
    if not len(centres):
        return centres, strengths, np.zeros(0, bool), np.zeros(0)
    # Two peaks on one disc are far closer than two discs can be.
    gaps = np.linalg.norm(centres[:, None] - centres, axis=-1) * maps.scale
    single = ~np.tril(gaps < 8, -1).any(1)
    centres = centres[single]
    return (
        centres,
        strengths[single],
        maps.at(red, centres) > maps.at(yellow, centres),
        maps.at(maps.layers[HEAP_MAP], centres),
    )


def _long_sides(picture: Array) -> list[int]:
    """Sizes of the picture at which its discs are the size that the network knows best."""
    trials = {side: _discs(picture, side) for side in (320, 560, 960)}
    side = max(trials, key=lambda side: float((trials[side][1] - 0.5).clip(0).sum()))
    centres = trials[side][0]
    if len(centres) < 6:
        return [int(side * share) for share in (0.85, 1, 1.2)]
    gaps = np.sort(np.linalg.norm(centres[:, None] - centres, axis=-1))[:, 1]
    touching = np.percentile(gaps, 25) * side / max(picture.shape[:2])
    return [int(side * np.clip(spacing / touching, 0.6, 1.7)) for spacing in SPACING]


def count_loose(picture: Array) -> tuple[Stock, bool]:
    """The discs of each colour that lie off any board, and whether three counts at different scales agree."""
    check_light(picture)
    check_colour(picture)
    looks = [_discs(picture, side) for side in _long_sides(picture)]
    if np.median([overlap.max(initial=0) for *_, overlap in looks]) > HEAPED:
        raise OktoError("some discs lie on others: spread them out")
    counts = np.array([(is_red.sum(), (~is_red).sum()) for _, _, is_red, _ in looks])
    red, yellow = np.median(counts, axis=0)
    return Stock(int(red), int(yellow)), bool((counts == counts[0]).all())
