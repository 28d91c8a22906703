"""Tell which of a set's two kinds each counter is.

The cells network says where counters lie. Their colours then say which kind, starting from the set's learned shades
and settling on the counters in this very picture, so that another light does no harm.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from models.arrays import Array
from models.formats import COUNTERS, Content
from okto.board import Board
from vision.counters import CounterChoice, Counters, Shade
from vision.counters.camouflage import suspected_counters
from vision.counters.colours import FLOOR, Colours, measure_colours
from vision.counters.dull_discs import (
    are_reddish_and_yellowish,
    has_dull_discs,
    has_unclear_discs,
    with_colours_weighed,
    with_presence_weighed,
)
from vision.counters.glare import chances_on_board, checked_by_darkest_parts
from vision.counters.likeness import compared
from vision.counters.mixture import GAMMA, Kinds, Samples, chances, contrast, discovered, fitted, gaps_from
from vision.grid import Grid
from vision.pieces.cells import Cells, glance
from vision.refusals import Cause, refusal

PROBABLE = 0.5  # the chance of a counter from which it is worth learning from
LEAST_CONTRAST = 4.0  # between two kinds that the camera can tell apart
MOST_DRIFT = 5.5  # the contrast between a kind as it was learned and as it looks in any other light
NEITHER_KIND = 2  # after red and yellow
POOR_CARD = 1.6  # white over the paper's weakest channel
LEARNED_WEIGHT = 1.5  # counters
FEWEST_STRANGERS, SHARE_OF_STRANGERS = 3, 0.3  # from which the set is another, and not just has a spare in it
TRUST_IN_STRANGERS = 0.45
REFINING_STEP = 0.25
FEWEST_TO_REFINE, AGREEMENT_TO_REFINE = 3, 0.8


@dataclass(frozen=True, eq=False)
class SeenCounters:
    """The colours on one board, as shares of the brightest thing on it."""

    colours: Colours
    cells: Cells  # once they have been compared with each other
    white: float

    @classmethod
    def measured(cls, picture: Array, grid: Grid, cells: Cells, board: Board | None) -> "SeenCounters":
        colours = measure_colours(picture, grid, cells, board)
        cells = compared(cells, colours, board)
        counters = colours.tops[cells.counter > PROBABLE].max(-1)
        brightest = np.percentile(counters, 90) if len(counters) else 0
        return cls(colours, cells, float(max(colours.papers.max(), brightest)))

    @property
    def presence(self) -> Array:
        return self.cells.counter

    def samples(self, where: Array) -> Samples:
        colours, gains = self.colours, np.maximum(self.colours.gains[where], 1)
        sheens = (colours.papers[where].mean(-1) / self.white) ** GAMMA * (gains**GAMMA - 1)
        tops, saturations = colours.tops[where] / self.white, (255 + FLOOR) / self.white / colours.gains[where]
        return Samples(tops, colours.light_errors[where], gains, sheens, self.presence[where], saturations)

    @property
    def probable(self) -> Samples:
        return self.samples(self.presence > PROBABLE)

    def expected(self, counters: Counters) -> Array:
        """The colours that these counters should have in this light."""
        return np.asarray(np.array([counters.red, counters.yellow]) * self.colours.white_card / self.white)

    def as_counters(self, colours: Array) -> Counters:
        red, yellow = colours * self.white / self.colours.white_card
        return Counters(_shade(red), _shade(yellow))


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


def _shares(seen: SeenCounters, kinds: Kinds) -> Array:
    """For every cell, by its colour: the chances that a counter there is of the first kind, the second and neither."""
    everywhere = np.ones(seen.presence.shape, bool)
    shares = chances_on_board(kinds, seen.samples(everywhere), np.argwhere(everywhere)).reshape(*everywhere.shape, -1)
    return checked_by_darkest_parts(shares, seen.colours.darkest_parts, seen.presence > PROBABLE)


def _shares_unlearned(seen: SeenCounters) -> Array:
    either = np.array([0.5, 0.5, 0])
    if len(seen.probable) < 2:
        return np.tile(either, (*seen.presence.shape, 1))
    kinds = discovered(seen.probable)
    shares = _shares(seen, kinds)
    # Two kinds that look so alike may be one, and nothing says whether one kind alone is the darker.
    return shares if contrast(*kinds.colours) >= LEAST_CONTRAST else (shares + either) / 2


def are_red_and_yellow(cells: Cells) -> bool:
    return not _many(cells.content[cells.counter > PROBABLE][:, COUNTERS].argmax(1) == NEITHER_KIND)


def _are_faded_discs(seen: SeenCounters) -> bool:
    """Whether counters that the network takes for others can only be meant as red and yellow."""
    if len(seen.probable) < 2:
        return False
    colours = discovered(seen.probable).colours
    return contrast(*colours) >= LEAST_CONTRAST and are_reddish_and_yellowish(*colours)


def _red_and_yellow(picture: Array, grid: Grid, cells: Cells, board: Board | None) -> Cells:
    if not has_unclear_discs(cells):
        return cells
    seen = SeenCounters.measured(picture, grid, cells, board)
    cells = with_presence_weighed(cells, seen.cells)
    return with_colours_weighed(cells, _shares_unlearned(seen)) if has_dull_discs(cells) else cells


def sort_counters(picture: Array, grid: Grid, cells: Cells, counters: CounterChoice, board: Board | None) -> Cells:
    """The same cells, with RED and YELLOW standing for the set's two kinds, and OTHER_COUNTER for neither.

    `grid` and `cells` are turned to match `board`, which is None where the values are unknown. Raises `RefusalError`
    for the counters of another set. With no board and no counters there is no set to be wrong, so they are doubts.
    """
    if counters is None and are_red_and_yellow(cells):
        return _red_and_yellow(picture, grid, cells, board)
    seen = SeenCounters.measured(picture, grid, cells, board)
    are_strangers = counters is None and not _are_faded_discs(seen)
    if are_strangers and board:
        raise refusal(Cause.OTHER_COUNTERS)
    if isinstance(counters, Counters):
        if _drift(seen, counters) is None:
            raise refusal(Cause.OTHER_COUNTERS)
        shares = _shares(seen, _settled(seen, counters))
    else:
        shares = _shares_unlearned(seen)
    presence = np.maximum(seen.presence, suspected_counters(cells, shares))
    if are_strangers:
        shares = shares * TRUST_IN_STRANGERS + (0, 0, 1 - TRUST_IN_STRANGERS)
    content = seen.cells.content.copy()
    content[..., COUNTERS] = shares * presence[..., None]
    content[..., Content.FREE] -= presence - seen.presence
    return replace(cells, content=content)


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


def refined(counters: Counters, picture: Array, grid: Grid, board: Board, pieces: Sequence[str]) -> Counters:
    """A step toward how the counters look in this picture, given the pieces that surely lie on the board."""
    seen = SeenCounters.measured(picture, grid, glance(picture, grid), board)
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
