"""How the cells of one picture compare: free cells look alike, and so do counters of one kind."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from models.arrays import Array
from models.formats import Content
from okto.board import Board
from vision.chances.odds import Signs, log_odds
from vision.counters.colours import PIXEL_NOISE, Colours, prints_of
from vision.counters.sorting import PROBABLE
from vision.pieces.cells import Cells

EXAMPLE = 0.9  # the network's chance from which a cell serves as an example to the others
FEWEST_EXAMPLES = 3
LIGHT_SLACK = 0.15  # the share by which a like cell may be brighter or darker
AS_USUAL = 1.5  # times the median change of the free cells, which most of them are within
STRONGEST_SIGN = 2.0  # few tables of the fit go beyond, so its weights would be stretched past what they know
FEW_LOOKALIKES, MANY_LOOKALIKES = 3, 12


def _gaps(products: Array, own: Array, theirs: Array) -> Array:
    """How far apart two patches are, in the light that suits best, from the means of their products and squares."""
    light = np.clip(products / theirs, 1 - LIGHT_SLACK, 1 + LIGHT_SLACK)
    return np.asarray(np.sqrt((own - 2 * light * products + light**2 * theirs).clip(0) + PIXEL_NOISE**2))


def _gaps_between_cells(patches: Array) -> Array:
    """For each pair, with the cells in one row. No cell is near itself."""
    each = patches.reshape(-1, patches.shape[-1])
    products = each @ each.T / each.shape[1]
    gaps = _gaps(products, products.diagonal()[:, None], products.diagonal())
    np.fill_diagonal(gaps, np.inf)
    return gaps


def _second_nearest(gaps: Array, among: Array) -> Array:
    """The nearest may be a mistake."""
    return np.asarray(np.partition(gaps[:, among], 1, axis=1)[:, 1])


@dataclass(frozen=True, eq=False)
class FreeLooks:
    """How some cells looked when they were free for certain. Indexed by row and column."""

    patches: Array  # as ratios to the paper, so that they hold in another light
    known: Array

    @classmethod
    def of(cls, colours: Colours, known: Array) -> "FreeLooks":
        return cls(colours.cell_patches / _card_for(colours), known)


def _card_for(colours: Colours) -> Array:
    """The paper's colour, for each pixel of a patch."""
    return np.tile(colours.white_card, colours.cell_patches.shape[-1] // 3)


class Likeness:
    """Inside it, the cells are in one row."""

    def __init__(self, cells: Cells, colours: Colours, board: Board | None) -> None:
        self._shape, self._colours = cells.counter.shape, colours
        self._prints = prints_of(self._shape, board).ravel()
        free, self._counter = cells.content[..., Content.FREE].ravel(), cells.counter.ravel()
        self._presence = log_odds(self._counter / (self._counter + free + 1e-9))
        self._in_play = self._counter + free > 0.5
        self._sure_free, self._likely_counters = free > EXAMPLE, self._counter > PROBABLE  # a faint kind is never sure
        self._by_cell, self._by_top = map(_gaps_between_cells, (colours.cell_patches, colours.top_patches))

    @cached_property
    def _lookalikes(self) -> Array:
        gaps = np.where(self._in_play, np.minimum(self._by_cell, self._by_top), np.inf)
        return np.argsort(gaps, axis=1)[:, : min(MANY_LOOKALIKES, max(1, self._in_play.sum() - 1))]

    def among_lookalikes(self, leans: Array) -> Array:
        """For each cell, the mean lean to one kind or the other of the counters that look most like it."""
        nearest = self._lookalikes[:, :FEW_LOOKALIKES]
        return np.asarray((leans.ravel() * self._counter)[nearest].mean(1).reshape(self._shape))

    def signs(self, remembered: FreeLooks | None) -> Signs:
        signs = self._by_lookalikes() | self._by_free_cells() | self._by_counters()
        if remembered:
            signs |= self._by_memory(remembered)
        held = {name: np.clip(sign, -STRONGEST_SIGN, STRONGEST_SIGN) for name, sign in signs.items()}
        return {name: np.broadcast_to(sign, self._counter.shape).reshape(self._shape) for name, sign in held.items()}

    def _by_lookalikes(self) -> Signs:
        return {
            "compared": 1.0,
            "its few lookalikes are counters": self._presence[self._lookalikes[:, :FEW_LOOKALIKES]].mean(1) / 8,
            "its many lookalikes are counters": self._presence[self._lookalikes].mean(1) / 8,
        }

    def _by_free_cells(self) -> Signs:
        if self._sure_free.sum() < FEWEST_EXAMPLES:
            return {}
        unlike = _second_nearest(self._by_cell, self._sure_free)
        usual = np.median(unlike[self._sure_free])
        unlike_its_own, unlike_its_print, print_is_taken = unlike.copy(), unlike.copy(), np.zeros_like(unlike)
        for number in np.unique(self._prints):
            same = self._prints == number
            if (same & self._sure_free).sum() >= FEWEST_EXAMPLES:
                unlike_its_own[same] = _second_nearest(self._by_cell[same], same & self._sure_free)
            if same.sum() >= FEWEST_EXAMPLES:
                unlike_its_print[same] = np.sort(self._by_cell[same][:, same], axis=1)[:, same.sum() // 2]
            print_is_taken[same] = self._counter[same].mean()
        return {
            "has free examples": 1.0,
            "free cells differ": np.log(usual / 8),
            "unlike the free cells": np.log(unlike / usual),
            "unlike the free cells of its print": np.log(unlike_its_own / usual),
            "unlike most cells of its print": np.log(unlike_its_print / usual),
            "its print is taken": print_is_taken,
        }

    def _by_counters(self) -> Signs:
        if self._likely_counters.sum() < FEWEST_EXAMPLES:
            return {}
        unlike = _second_nearest(self._by_top, self._likely_counters)
        usual = np.median(unlike[self._likely_counters])
        return {
            "has counters as examples": 1.0,
            "counters differ": np.log(usual / 8),
            "unlike the counters": np.log(unlike / usual),
        }

    def _by_memory(self, remembered: FreeLooks) -> Signs:
        known = remembered.known.ravel()
        if (known & self._sure_free).sum() < FEWEST_EXAMPLES:
            return {}
        now, then = self._colours.cell_patches, remembered.patches * _card_for(self._colours)
        unlike = _gaps(*((one * other).mean(-1).ravel() for one, other in ((now, then), (now, now), (then, then))))
        usual = np.median(unlike[known & self._sure_free])
        return {
            "remembered": known * 1.0,
            "free cells have changed": known * np.log(usual / 8),
            "as it was when free": known * np.minimum(usual / unlike * AS_USUAL, 1) ** 3,
            "unlike itself when free": known * np.log(unlike / usual),
        }
