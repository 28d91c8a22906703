"""Tell which of a set's two kinds each counter is.

The cells network says where counters lie. Their colours then say which kind, starting from the set's learned shades
and settling on the counters in this very picture, so that another light does no harm.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from models.arrays import Array
from models.formats import COUNTERS
from okto.board import Board
from vision.cells import Cells, glance
from vision.counters import CounterChoice, Counters, Shade
from vision.counters.colours import FLOOR, Colours, measure_colours, without_highlights
from vision.counters.mixture import GAMMA, Kinds, Samples, chances, contrast, discovered, fitted, strangers
from vision.grid import Grid
from vision.refusals import Cause, refusal

POSSIBLE, PROBABLE = 0.003, 0.5  # chances of a counter: worth sorting, and worth learning from
LEAST_CONTRAST = 4.5  # between two kinds that the camera can tell apart
MOST_DRIFT = 5.5  # the contrast between a kind as it was learned and as it looks in any other light
NEITHER_KIND = 2  # after red and yellow
LEARNED_WEIGHT = 1.5  # counters
FEWEST_STRANGERS, SHARE_OF_STRANGERS = 3, 0.3  # from which the set is another, and not just has a spare in it
REFINING_STEP = 0.25
FEWEST_TO_REFINE, AGREEMENT_TO_REFINE = 3, 0.8


@dataclass(frozen=True, eq=False)
class SeenCounters:
    """The colours on one board, as shares of the brightest thing on it."""

    colours: Colours
    presence: Array  # the chance of a counter on each cell
    white: float

    @classmethod
    def measured(cls, picture: Array, grid: Grid, cells: Cells, board: Board | None) -> "SeenCounters":
        colours, presence = measure_colours(picture, grid, cells, board), cells.counter
        counters = colours.tops[presence > PROBABLE].max(-1)
        brightest = np.percentile(counters, 90) if len(counters) else 0
        return cls(colours, presence, float(max(colours.papers.max(), brightest)))

    def samples(self, where: Array) -> Samples:
        colours, gains = self.colours, self.colours.gains[where]
        sheens = (colours.papers[where].mean(-1) / self.white) ** GAMMA * (gains**GAMMA - 1)
        tops, saturation = colours.tops[where] / self.white, (255 + FLOOR) / self.white
        return Samples(tops, colours.light_errors[where], gains, sheens, self.presence[where], saturation)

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


def _settled(seen: SeenCounters, counters: Counters) -> tuple[Kinds, float] | None:
    """The kinds as they look here, and how far that is from how they were learned. None for other counters."""
    expected, samples = seen.expected(counters), seen.probable
    kinds = fitted(expected, samples, LEARNED_WEIGHT)
    # Dark or strongly coloured paper is a poor white card, and foretells the counters' colours less well.
    most_drift = MOST_DRIFT * np.clip(seen.white / seen.colours.white_card.min() / 1.6, 1, 2.5)
    # A kind that is not on the board gets drawn to whatever is. It goes back to how it was learned.
    moves = np.array(list(map(contrast, expected, kinds.colours)))
    strayed = moves > most_drift
    strayed[moves.argmax()] |= contrast(*kinds.colours) < contrast(*expected) / 2
    kinds = replace(kinds, colours=np.where(strayed[:, None], expected, kinds.colours))
    members = chances(kinds, samples).argmax(1)
    drifts = np.array([0, 0, np.inf])
    for kind in set(members.tolist()) - {NEITHER_KIND}:
        drifts[kind] = contrast(without_highlights(samples.colours[members == kind]), expected[kind])
    others = (drifts[members] > most_drift) | strangers(kinds, samples)
    both_kinds_here = np.bincount(members[~others], minlength=2).min() >= FEWEST_STRANGERS
    return None if _many(others) and not both_kinds_here else (kinds, float(drifts[:2].sum()))


def _shares_unlearned(seen: SeenCounters, samples: Samples) -> Array:
    if len(seen.probable) >= 2:
        kinds = discovered(seen.probable)
        if contrast(*kinds.colours) >= LEAST_CONTRAST:
            return chances(kinds, samples)
    # With one kind in view, nothing says whether it is the darker.
    return np.where(samples.colours.mean(1, keepdims=True) < 0.6, (0.6, 0.4, 0), (0.4, 0.6, 0))


def are_red_and_yellow(cells: Cells) -> bool:
    return not _many(cells.content[cells.counter > PROBABLE][:, COUNTERS].argmax(1) == NEITHER_KIND)


def sort_counters(picture: Array, grid: Grid, cells: Cells, counters: CounterChoice, board: Board | None) -> Cells:
    """The same cells, with RED and YELLOW standing for the set's two kinds, and OTHER_COUNTER for neither.

    `grid` and `cells` are turned to match `board`, which is None where the values are unknown. Raises `RefusalError`
    for the counters of another set.
    """
    if counters is None:
        if not are_red_and_yellow(cells):
            raise refusal(Cause.OTHER_COUNTERS)
        return cells
    seen = SeenCounters.measured(picture, grid, cells, board)
    possible = seen.presence > POSSIBLE
    if isinstance(counters, Counters):
        settled = _settled(seen, counters)
        if settled is None:
            raise refusal(Cause.OTHER_COUNTERS)
        shares = chances(settled[0], seen.samples(possible))
    else:
        shares = _shares_unlearned(seen, seen.samples(possible))
    all_shares = np.full((*grid.shape, len(COUNTERS)), 1 / len(COUNTERS))
    all_shares[possible] = shares
    content = cells.content.copy()
    content[..., COUNTERS] = all_shares * seen.presence[..., None]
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
            drifts[index] = MOST_DRIFT  # a close match with learned red and yellow counters beats this
        elif counters and (settled := _settled(seen, counters)):
            drifts[index] = settled[1]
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
