"""Tell which of a set's two kinds each counter is.

The cells network says where counters lie. Their colours then say which kind, starting from the set's learned shades
and settling on the counters in this very picture, so that another light does no harm.
"""

from collections.abc import Sequence
from colorsys import rgb_to_hsv
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from models.arrays import Array
from models.formats import COUNTERS
from okto.board import Board
from vision.counters import CounterChoice, Counters, Shade
from vision.counters.colours import FLOOR, Colours, measure_colours
from vision.counters.mixture import GAMMA, Kinds, Samples, chances, contrast, discovered, fitted, gaps_from
from vision.grid import Grid
from vision.pieces.cells import Cells
from vision.refusals import Cause, refusal

PROBABLE = 0.5  # the chance of a counter from which it is worth learning from
LEAST_CONTRAST = 4.0  # between two kinds that the camera can tell apart
MOST_DRIFT = 5.5  # the contrast between a kind as it was learned and as it looks in any other light
NEITHER_KIND = 2  # after red and yellow
POOR_CARD = 1.6  # white over the paper's weakest channel
LEARNED_WEIGHT = 1.5  # counters
FEWEST_STRANGERS, SHARE_OF_STRANGERS = 3, 0.3  # from which the set is another, and not just has a spare in it
REFINING_STEP = 0.25
FEWEST_TO_REFINE, AGREEMENT_TO_REFINE = 3, 0.8
RED_HUE, YELLOW_HUE, HUE_RANGE = -2, 50, 22  # degrees
LEAST_SATURATION = 0.2
DARKEST_RED = 0.55  # of the yellow's brightness; darker is brown


@dataclass(frozen=True, eq=False)
class SeenCounters:
    """The colours on one board, as shares of the brightest thing on it."""

    colours: Colours
    presence: Array  # the network's chance of a counter
    white: float

    @classmethod
    def measured(cls, picture: Array, grid: Grid, cells: Cells, board: Board | None) -> "SeenCounters":
        colours = measure_colours(picture, grid, cells, board)
        counters = colours.tops[cells.counter > PROBABLE].max(-1)
        brightest = np.percentile(counters, 90) if len(counters) else 0
        return cls(colours, cells.counter, float(max(colours.papers.max(), brightest)))

    def samples(self, where: Array) -> Samples:
        colours, gains = self.colours, np.maximum(self.colours.gains[where], 1)
        sheens = (colours.papers[where].mean(-1) / self.white) ** GAMMA * (gains**GAMMA - 1)
        tops, saturations = colours.tops[where] / self.white, (255 + FLOOR) / self.white / colours.gains[where]
        return Samples(tops, colours.light_errors[where], gains, sheens, self.presence[where], saturations)

    @cached_property
    def everywhere(self) -> Samples:
        return self.samples(np.ones(self.presence.shape, bool))

    @cached_property
    def probable(self) -> Samples:
        return self.samples(self.presence > PROBABLE)

    def expected(self, counters: Counters) -> Array:
        """The colours that these counters should have in this light."""
        return np.asarray(np.array([counters.red, counters.yellow]) * self.colours.white_card / self.white)

    def as_counters(self, colours: Array) -> Counters:
        red, yellow = colours * self.white / self.colours.white_card
        return Counters(_shade(red), _shade(yellow))


@dataclass(frozen=True, eq=False)
class ByColour:
    """The two kinds as they look in one picture."""

    seen: SeenCounters
    kinds: Kinds
    are_told_apart: bool  # two that look very alike may be one, and nothing says whether one kind alone is the darker
    are_learned: bool = False

    @cached_property
    def shares(self) -> Array:
        """For every cell: the chances that a counter there is of the first kind, the second and neither."""
        shares = chances(self.kinds, self.seen.everywhere).reshape(*self.seen.presence.shape, -1)
        return shares if self.are_told_apart else (shares + (0.5, 0.5, 0)) / 2

    @property
    def paler_kind(self) -> int:
        return int(self.kinds.colours.sum(1).argmax())


@dataclass(frozen=True, eq=False)
class Sorting:
    cells: Cells  # with RED and YELLOW standing for the set's two kinds, and OTHER_COUNTER for neither
    by_colour: ByColour | None = None  # None where the network knows the kinds


def _shade(ratios: Array) -> Shade:
    red, green, blue = (round(float(ratio), 3) for ratio in ratios)
    return red, green, blue


def _many(others: Array) -> bool:
    return bool(others.sum() >= max(FEWEST_STRANGERS, SHARE_OF_STRANGERS * len(others)))


def _most_drift(seen: SeenCounters) -> float:
    """Dark or strongly coloured paper is a poor white card, and foretells the counters' colours less well."""
    return MOST_DRIFT * float(np.clip(seen.white / seen.colours.white_card.min() / POOR_CARD, 1, 2.5))


def _drift(seen: SeenCounters, counters: Counters) -> float | None:
    """How far the counters in view are from these, as a contrast. None if they are other counters."""
    gaps = gaps_from(seen.expected(counters), seen.probable)
    others = gaps.min(1) > _most_drift(seen)
    # Where both kinds plainly lie, the rest are spares or are whitened by glare, and become doubts.
    both_kinds_here = np.bincount(gaps.argmin(1)[~others], minlength=2).min() >= max(FEWEST_STRANGERS, len(gaps) / 12)
    if _many(others) and not both_kinds_here:
        return None
    return float(gaps.min(1).mean()) if len(gaps) else 0.0


def _settled(seen: SeenCounters, counters: Counters) -> Kinds:
    """The learned kinds, as they look here."""
    expected = seen.expected(counters)
    kinds = fitted(expected, seen.probable, LEARNED_WEIGHT)
    # A kind that is not on the board gets drawn to whatever is. It goes back to how it was learned.
    moves = np.array(list(map(contrast, expected, kinds.colours)))
    strayed = moves > _most_drift(seen)
    strayed[moves.argmax()] |= contrast(*kinds.colours) < contrast(*expected) / 2
    return replace(kinds, colours=np.where(strayed[:, None], expected, kinds.colours))


def _discovered(seen: SeenCounters) -> ByColour:
    if len(seen.probable) < 2:
        return ByColour(seen, Kinds(np.full((2, 3), 0.5), np.ones(2)), are_told_apart=False)
    kinds = discovered(seen.probable)
    return ByColour(seen, kinds, contrast(*kinds.colours) >= LEAST_CONTRAST)


def are_red_and_yellow(cells: Cells) -> bool:
    return not _many(cells.content[cells.counter > PROBABLE][:, COUNTERS].argmax(1) == NEITHER_KIND)


def _has_hue(colour: Array, wanted: float) -> bool:
    hue, saturation, _ = rgb_to_hsv(*colour)
    return bool(abs((hue * 360 - wanted + 180) % 360 - 180) < HUE_RANGE and saturation > LEAST_SATURATION)


def _are_faded_discs(by_colour: ByColour) -> bool:
    """Whether counters that the network takes for others can only be meant as red and yellow."""
    darker, lighter = by_colour.kinds.colours
    is_brown = darker.max() < DARKEST_RED * lighter.max()
    return by_colour.are_told_apart and _has_hue(darker, RED_HUE) and _has_hue(lighter, YELLOW_HUE) and not is_brown


def _learned(seen: SeenCounters, counters: Counters) -> ByColour:
    if _drift(seen, counters) is None:
        raise refusal(Cause.OTHER_COUNTERS)
    return ByColour(seen, _settled(seen, counters), are_told_apart=True, are_learned=True)


def sort_counters(picture: Array, grid: Grid, cells: Cells, counters: CounterChoice, board: Board | None) -> Sorting:
    """`grid` and `cells` are turned to match `board`, which is None where the values are unknown.

    Raises `RefusalError` for the counters of another set. With no board and no counters there is no set to be wrong,
    so they are doubts.
    """
    if counters is None and are_red_and_yellow(cells):
        return Sorting(cells)
    seen = SeenCounters.measured(picture, grid, cells, board)
    by_colour = _learned(seen, counters) if isinstance(counters, Counters) else _discovered(seen)
    if counters is None and not _are_faded_discs(by_colour):
        if board:
            raise refusal(Cause.OTHER_COUNTERS)
        by_colour = replace(by_colour, are_told_apart=False)
    content = cells.content.copy()
    content[..., COUNTERS] = by_colour.shares * seen.presence[..., None]
    return Sorting(replace(cells, content=content), by_colour)


def best_match(
    picture: Array, grid: Grid, cells: Cells, board: Board, choices: Sequence[Counters | None]
) -> int | None:
    """Which of these the counters in view are, if any. The first wins on an empty board."""
    seen = SeenCounters.measured(picture, grid, cells, board)
    if not len(seen.probable):
        return 0 if choices else None
    drifts = {}
    for index, counters in enumerate(choices):
        if counters is None and are_red_and_yellow(cells):
            drifts[index] = MOST_DRIFT / 2  # a close match with learned red and yellow counters beats this
        elif counters and (drift := _drift(seen, counters)) is not None:
            drifts[index] = drift
    return min(drifts, key=drifts.__getitem__, default=None)


def refined(counters: Counters, seen: SeenCounters, pieces: Sequence[str]) -> Counters:
    """A step toward how the counters look in this picture, given the pieces that surely lie on the board."""
    marks = np.array([list(row.lower()) for row in pieces])
    colours = seen.expected(counters)
    as_learned = Kinds(colours.copy(), np.full(2, 0.04))
    for kind, mark in enumerate("ry"):
        samples = seen.samples((marks == mark) & (seen.presence > PROBABLE))
        if len(samples) < FEWEST_TO_REFINE:
            continue
        # Pieces that belong to another moment, or to the other way round, would blend the two kinds.
        if (chances(as_learned, samples)[:, :2].argmax(1) == kind).mean() < AGREEMENT_TO_REFINE:
            return counters
        colours[kind] += REFINING_STEP * (np.median(samples.colours, axis=0) - colours[kind])
    return seen.as_counters(colours)
