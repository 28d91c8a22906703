"""Which way round a grid lies, and whether it is mirrored, from the dots that are printed on it."""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from models.arrays import Array
from models.formats import Content
from okto.board import Board
from vision.grid import Grid, within_reach
from vision.pieces.cells import CLEAR_DOTS, Cells

CLOSE_FIT = 2.5  # log odds behind the best way, within which another may be the true one
POOR_FIT_SLACK = 1.25
MOST_UNSETTLED = 0.25  # of the cells; with more, no cell can be named
HARD_TO_COUNT = 0.8  # the share of free cells with clear dots, below which they may be miscounted
COUNTED_ALIKE, FEWEST_ALIKE = 0.8, 4  # of the cells with one count: the share whose value usually gets it, and how many
FEWEST_SLIPPED = 3  # cells close together; fewer are a misprint, a crumb or a slip of the network
SLIP_REACH = 3  # cells; where the rows come in bands of one value, a slip shows only at the bands' edges


@dataclass(frozen=True)
class Way:
    """One of the eight ways to number a grid's cells: flipped or not, and then turned."""

    flipped: bool
    quarters: int

    def lay(self, grid: Grid) -> Grid:
        return (grid.flipped() if self.flipped else grid).turned(self.quarters)

    def apply(self, by_cell: Array) -> Array:
        return np.rot90(np.fliplr(by_cell) if self.flipped else by_cell, self.quarters)

    def undo(self, by_cell: Array) -> Array:
        unturned = np.rot90(by_cell, -self.quarters)
        return np.fliplr(unturned) if self.flipped else unturned


def board_values(board: Board) -> Array:
    return np.array([[int(value) for value in row] for row in board.values])


def upright_turns(grid: Grid, shape: tuple[int, int]) -> list[int]:
    """The quarter turns that give this shape; first the one that puts row 0 at the top or the left."""
    corners = grid.corner_centres

    def lowness(quarters: int) -> float:
        turned = np.roll(corners, -quarters, axis=0)
        return float((turned[:2].mean(0) - turned[2:].mean(0)) @ (0.6, 1))

    shapes = grid.shape, grid.shape[::-1]
    return sorted((quarters for quarters in range(4) if shapes[quarters % 2] == shape), key=lowness)


def possible_ways(grid: Grid, shape: tuple[int, int], mirrored: bool | None) -> list[Way]:
    """The ways that give this shape, the most usual first."""
    ways: list[Way] = []
    for as_in_mirror in (False, True) if mirrored is None else (mirrored,):
        flipped = as_in_mirror != grid.mirrored
        ways += [Way(flipped, quarters) for quarters in upright_turns(grid.flipped() if flipped else grid, shape)]
    return ways


def clear_dots(cells: Cells) -> Array:
    """For each cell, the value that its dots plainly show, or 0."""
    clear = (cells.content[..., Content.FREE] > 0.9) & (cells.values.max(-1) > CLEAR_DOTS)
    return np.asarray(cells.values.argmax(-1) * clear)


def share_counted(cells: Cells) -> float:
    """Of the free cells, those whose dots are clear."""
    free = (cells.content[..., Content.FREE] > 0.5).sum()
    return float((clear_dots(cells) > 0).sum() / free) if free else 1.0


def _misfit(cells: Cells, values: Array) -> float:
    """The log odds against these being the cells' values."""
    dotted = 1 - cells.values[..., 0]
    agree = np.take_along_axis(cells.values, values[..., None], -1)[..., 0] / (dotted + 1e-6)
    return float((cells.content[..., Content.FREE] * dotted * -np.log(agree + 0.02)).sum())


def fitting_ways(grid: Grid, cells: Cells, board: Board, mirrored: bool | None = None) -> list[Way]:
    """The ways under which the dots that show are this board's values, best first. None, if it is another board."""
    values = board_values(board)
    misfits = {way: _misfit(cells, way.undo(values)) for way in possible_ways(grid, board.shape, mirrored)}
    if not misfits:
        return []
    best = min(misfits, key=lambda way: misfits[way])
    dots = clear_dots(cells)
    wrong = (dots > 0) & (dots != best.undo(values))
    if wrong.sum() > 3 + 0.12 * (dots > 0).sum():
        return []
    # Where even the best way fits badly, the dots are hard to count, and say less.
    fitting = [way for way in misfits if misfits[way] < misfits[best] * POOR_FIT_SLACK + CLOSE_FIT]
    return sorted(fitting, key=lambda way: misfits[way] > misfits[best] + 0.01)  # a tie keeps the usual order


def _is_counted_alike(dots: Array, values: Array) -> bool:
    counts = np.bincount((values * 5 + dots).ravel(), minlength=25).reshape(5, 5)[:, 1:]  # by value, then by dots
    usual = (counts * (counts == counts.max(1, keepdims=True))).sum(0)
    is_common = counts.sum(0) >= FEWEST_ALIKE
    return bool(is_common.sum() > 1 and (usual >= COUNTED_ALIKE * counts.sum(0))[is_common].all())


def are_miscounted(grid: Grid, cells: Cells, board: Board) -> bool:
    """Whether the dots are hard to count, and wrong alike on all cells of a value: every 4 runs together into a 3."""
    laid = [way.undo(board_values(board)) for way in possible_ways(grid, board.shape, None)]
    return share_counted(cells) < HARD_TO_COUNT and any(_is_counted_alike(clear_dots(cells), each) for each in laid)


def shown_mirrored(grid: Grid, ways: list[Way]) -> bool | None:
    """Whether the picture is mirrored, if the ways that fit agree on it."""
    answers = {way.flipped != grid.mirrored for way in ways}
    return answers.pop() if len(answers) == 1 else None


def _most_to_an_edge(gains: Array) -> float:
    """The greatest sum over all the cells to one side of a row or a column."""
    return max(float(gains.sum(axis)[::step].cumsum().max()) for axis in (0, 1) for step in (1, -1))


def slipped_cells(grid: Grid, cells: Cells, board: Board) -> Array:
    """The regions whose dots fit the board better one cell along. The grid may have slipped there.

    A flat grid that was fitted to the cells cannot slip in one patch, only all the way to an edge.
    """
    dots, values = clear_dots(cells), board_values(board)
    is_rigid = grid.bend is None and grid.support is not None
    padded, (rows, columns) = np.pad(values, 1, mode="edge"), board.shape
    telling = np.zeros(board.shape, bool)
    for top, left in product(range(3), repeat=2):
        gains = (dots == padded[top : top + rows, left : left + columns]).astype(np.float32) - (dots == values)
        if is_rigid and _most_to_an_edge(gains) < FEWEST_SLIPPED:
            continue
        nearby = cv2.boxFilter(gains, -1, (5, 5), normalize=False, borderType=cv2.BORDER_CONSTANT)
        telling |= (gains > 0) & (nearby >= FEWEST_SLIPPED)
    return within_reach(telling, SLIP_REACH)


def unsettled_cells(board: Board, ways: list[Way]) -> Array:
    """The cells, numbered the first way, that have another value under one of the other ways. If many do, all."""
    values = board_values(board)
    unsettled = np.any([ways[0].apply(way.undo(values)) != values for way in ways], axis=0)
    return np.asarray(unsettled | (unsettled.mean() > MOST_UNSETTLED))
