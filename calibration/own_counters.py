"""Learn a set's two kinds of counter from one photo of them on the board."""

import numpy as np

from calibration.colour_names import colour_names
from calibration.sets import RGB, GameSet, Look
from models.arrays import Array
from okto.board import Board
from okto.errors import OktoError
from vision.counters import CountersAlikeError
from vision.counters.mixture import chances, contrast, discovered, gaps_from
from vision.counters.sorting import LEAST_CONTRAST, MOST_DRIFT, SeenCounters
from vision.grid import Grid
from vision.pieces.cells import read_cells

FEWEST_OF_A_KIND = 2  # as in the start from the centre
MOST_STRANGERS = 0.2  # of the counters
STRONGEST_CAST = 0.15  # a log ratio; any more colour in the paper is taken to be its own, and not the lamp's
PALEST_COLOURED_PAPER = 1.9  # its strongest channel over its weakest; such a board says nothing of the lamp
VEIL = 0.13  # of white: the sheen and flare that lie over even a black counter


def _as_drawn(colour: Array, paper: Array) -> RGB:
    """A colour, given as shares of white, without the lamp's cast and the veil."""
    warmth = np.log(paper[0] / paper[2]) / 2  # lamps differ from orange to blue, and hardly at all in green
    pale = paper.max() / paper.min() < PALEST_COLOURED_PAPER
    cast = np.array([1, 0, -1]) * np.clip(warmth, -STRONGEST_CAST, STRONGEST_CAST) * pale
    balanced = colour * np.exp(cast.max() - cast)
    red, green, blue = np.clip((balanced / max(1, balanced.max()) - VEIL) / (1 - VEIL), 0, 1) * 245
    return round(red), round(green), round(blue)


def learn_counters(picture: Array, grid: Grid, board: Board) -> GameSet:
    """The darker kind plays red. `grid` is turned to match `board`. Raises `OktoError`."""
    seen = SeenCounters.measured(picture, grid, read_cells(picture, grid), board)
    samples = seen.probable
    if len(samples) < 2 * FEWEST_OF_A_KIND:
        raise OktoError("too few counters on the board: lay at least two of each kind, or set up the game")
    kinds = discovered(samples)
    darker, lighter, _neither = np.bincount(chances(kinds, samples).argmax(1), minlength=3)
    if contrast(*kinds.colours) < LEAST_CONTRAST or min(darker, lighter) < FEWEST_OF_A_KIND:
        raise CountersAlikeError(
            "the camera cannot tell two kinds of counter apart here: lay two kinds that differ more in colour"
        )
    if (gaps_from(kinds.colours, samples).min(1) > MOST_DRIFT).sum() > max(1, MOST_STRANGERS * len(samples)):
        raise OktoError("there seem to be more than two kinds of counter: leave only two, in an even light")
    dark, light = (_as_drawn(colour, seen.colours.white_card) for colour in kinds.colours)
    dark_name, light_name = colour_names(dark, light)
    return GameSet(board, seen.as_counters(kinds.colours), red=Look(dark_name, dark), yellow=Look(light_name, light))
