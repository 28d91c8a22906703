"""Turn the networks' chances into marks, dice and doubts."""

import numpy as np

from models.arrays import Array
from models.formats import Content
from okto.board import Cell
from vision.cells import Cells
from vision.counters import CounterChoice
from vision.grid import Grid, cells_where
from vision.oddities import odd_ones
from vision.reading import Reading, SeenDie
from vision.refusals import Cause, refusal
from vision.sides import pedestal_colour, stack_odds
from vision.standing_dice import StandingDice, find_dice

SURE_CELL = 0.95
DISTRUST = 0.8  # scales a chance to below SURE_CELL
SMALLEST_SURE_CELL = 11  # pixels
MOST_UNCLEAR = 0.3  # of the cells; with more, the grid itself may be wrong, and no cell is sure
SURE_STACK = 5  # log odds
STACK_DOUBTS = 20  # the likeliest; two players have 16 immortals between them


def interpret(
    picture: Array, grid: Grid, cells: Cells, *, stacks: bool = False, counters: CounterChoice = None
) -> Reading:
    """`cells` are numbered as `grid` is, and their counters are sorted."""
    if cells.content[..., Content.OFF_BOARD].mean() > 0.4:
        raise refusal(Cause.NO_BOARD)
    hidden = _hidden(grid, cells)
    dice = find_dice(picture, grid, cells, hidden)
    chances = _chances(cells, dice)
    marks = np.where(hidden, ".", np.array(list(".ry."))[chances.argmax(-1)])
    chances[_distrusted(picture, grid, chances, marks, hidden, counters)] *= DISTRUST
    confidence = chances.max(-1)
    unclear = {*cells_where((confidence < SURE_CELL) & ~hidden), *dice.suspects}
    doubts = {cell: _options(chances[cell]) for cell in unclear}
    if stacks:
        _mark_stacks(picture, grid, marks, doubts)
    return Reading(
        tuple("".join(row) for row in marks),
        _seen_dice(picture, grid, dice, counters),
        doubts,
        frozenset(cells_where(hidden)),
        tuple(map(tuple, confidence.astype(float).round(3).tolist())),
    )


def _hidden(grid: Grid, cells: Cells) -> Array:
    return np.asarray((cells.content[..., Content.COVERED :].max(-1) > 0.5) | ~grid.in_view())


def _chances(cells: Cells, dice: StandingDice) -> Array:
    """Of nothing, red, yellow and a die. What is missing from their sum is the chance of anything else."""
    chances = cells.content[..., : Content.COVERED].copy()
    # The grid is settled by now, so a cell that looks like bare table is a cell with nothing on it.
    off_board = cells.content[..., Content.OFF_BOARD]
    chances[..., Content.FREE] += off_board * (off_board < 0.5)
    for cell in dice.leaned_over:
        chances[cell][Content.DIE] = 0
    for cell in dice.overlooked:  # the two networks disagree, so it stays a doubt
        chances[cell] *= 1 - DISTRUST
        chances[cell][Content.DIE] += DISTRUST
    return chances


def _distrusted(
    picture: Array, grid: Grid, chances: Array, marks: Array, hidden: Array, counters: CounterChoice
) -> Array:
    """The cells that are not to be believed, however clear they look."""
    unclear = (chances.max(-1) < SURE_CELL) & ~hidden
    distrusted = np.full(grid.shape, grid.pitch < SMALLEST_SURE_CELL or unclear.mean() > MOST_UNCLEAR)
    if counters is None:
        for mark in "ry":
            for cell in odd_ones(picture, grid, cells_where(marks == mark)):
                distrusted[cell] = True
    return distrusted


def _options(chances: Array) -> str:
    """The marks that a cell may hold, likeliest first."""
    by_mark = {
        ".": chances[Content.FREE] + chances[Content.DIE],
        "r": chances[Content.RED],
        "y": chances[Content.YELLOW],
    }
    least = 0 if chances.sum() < SURE_CELL else 0.01
    return "".join(mark for mark in sorted(by_mark, key=lambda mark: -by_mark[mark]) if by_mark[mark] >= least)


def _mark_stacks(picture: Array, grid: Grid, marks: Array, doubts: dict[Cell, str]) -> None:
    discs = cells_where(marks != ".")
    ranked = sorted(zip(stack_odds(picture, grid, discs), discs, strict=True), reverse=True) if discs else []
    for odds, cell in ranked:
        if odds > 0:
            marks[cell] = marks[cell].upper()
    for cell in [cell for odds, cell in ranked if abs(odds) < SURE_STACK][:STACK_DOUBTS]:
        doubts[cell] = "".join(dict.fromkeys(marks[cell] + marks[cell].swapcase() + doubts.get(cell, "")))


def _seen_dice(picture: Array, grid: Grid, dice: StandingDice, counters: CounterChoice) -> tuple[SeenDie, ...]:
    seen = []
    for cell, face in sorted(dice.faces.items()):
        pedestal = pedestal_colour(picture, grid, cell) if counters is None else None
        seen.append(SeenDie(cell, face.value, face.options, round(face.confidence, 3), pedestal))
    return tuple(seen)
