"""Where in a lattice the board begins and ends."""

from dataclasses import dataclass

import numpy as np

from models.arrays import Array
from models.formats import Content
from okto.board import MIN_SIDE
from vision.board.lattice import Lattice, best_box, windows
from vision.grid import Grid
from vision.pictures.resample import size_of
from vision.pieces.cells import glance

MOST_PARTLY_SEEN = 0.15  # of a side, that may look like more cells; most halves of a cell pass for a border


def plain_fit(lattice: Lattice, shape: tuple[int, int], frame: tuple[int, int]) -> Grid | None:
    """The board, where the peaks alone leave no doubt about its edges."""
    presence = lattice.presence
    top, left, found = best_box(presence - 0.3)
    inside = presence[top : top + found[0], left : left + found[1]]
    if sorted(found) == sorted(shape) and _weakest_line(inside) > 0.7:
        return lattice.grid(frame, top, left, found)
    return None


@dataclass(frozen=True, eq=False)
class Survey:
    """What both networks make of a lattice and of two cells around it."""

    lattice: Lattice
    frame: tuple[int, int]
    votes: Array  # from -0.5 (table) to 0.5 (board)
    marked: Array  # the chance of dots, a piece or a die

    def grid(self, top: int, left: int, shape: tuple[int, int]) -> Grid | None:
        return self.lattice.grid(self.frame, top - 2, left - 2, shape)


def survey_around(picture: Array, lattice: Lattice) -> Survey | None:
    rows, columns = lattice.support.shape
    wide = lattice.grid(size_of(picture), -2, -2, (rows + 4, columns + 4))
    if wide is None:
        return None
    cells = glance(picture, wide)
    votes = (np.pad(lattice.presence, 2) + 1 - cells.content[..., Content.OFF_BOARD]) / 2 - 0.5
    votes = np.where(wide.in_view(0.1), votes * (1 - cells.content[..., Content.COVERED]), -0.02)
    return Survey(lattice, wide.frame, votes, cells.marked)


def _weakest_line(votes: Array) -> float:
    return float(min(votes.mean(0).min(), votes.mean(1).min()))


def _means_by_side(by_cell: Array) -> list[float]:
    """Of the outermost cells, corners aside."""
    return [float(side.mean()) for side in (*by_cell[[0, -1], 1:-1], *by_cell.T[[0, -1], 1:-1])]


def _spill(votes: Array, top: int, left: int, shape: tuple[int, int]) -> float:
    """The mean vote just outside a window, on the side where it is highest."""
    around = np.pad(votes, 1, constant_values=-0.5)[top : top + shape[0] + 2, left : left + shape[1] + 2]
    return max(_means_by_side(around))


def voted_fit(survey: Survey, shape: tuple[int, int]) -> Grid | None:
    """The one window of this shape that neither takes in bare table nor leaves out a clear row of cells."""
    ranked = windows(survey.votes, shape)
    if not ranked:
        return None
    total, top, left, shape = ranked[0]
    inside = survey.votes[top : top + shape[0], left : left + shape[1]]
    lead = total - ranked[1][0] if len(ranked) > 1 else total
    is_solid = inside.mean() > 0.15 and _weakest_line(inside) > -0.15
    # Across a sharp fold the lattice can run on askew, with table inside the window and board outside it.
    left_out = (survey.votes > 0.35).sum() - (inside > 0.35).sum()
    if left_out >= 4 and (inside < 0.1).sum() >= 4:
        return None
    if is_solid and _spill(survey.votes, top, left, shape) < 0.3 and lead > 0.2 * min(shape):
        return survey.grid(top, left, shape)
    return None


@dataclass(frozen=True, eq=False)
class Candidate:
    """A board of any shape."""

    grid: Grid
    votes: float
    is_marked: bool  # with dots or pieces; a bare one may be a cloth
    is_plain: bool  # every row of it is clear, and it has table all round


def candidate_in(survey: Survey) -> Candidate | None:
    top, left, (rows, columns) = best_box(survey.votes)
    box = np.s_[top : top + rows, left : left + columns]
    inside = survey.votes[box]
    grid = survey.grid(top, left, (rows, columns)) if min(rows, columns) >= MIN_SIDE and inside.mean() > 0.2 else None
    if grid is None:
        return None
    is_plain = _weakest_line(inside) > 0.35 and _spill(survey.votes, top, left, grid.shape) < -0.3
    return Candidate(grid, float(inside.sum()), bool(survey.marked[box].mean() > 0.6), is_plain)


def is_cut_off(picture: Array, grid: Grid) -> bool:
    """Whether the board may go on beyond the picture: on some side, neither table nor border shows."""
    wide = grid.widened(1)
    content = glance(picture, wide).content
    table, covered = content[..., Content.OFF_BOARD], content[..., Content.COVERED]
    bare = (table > 0.2) & (table + covered > 0.8)  # a margin of pure white also looks like glare
    partly_seen = wide.in_view(-0.15) & ~wide.in_view(0.5)
    ends = wide.in_view(0.5) | (partly_seen & bare)
    goes_on = max(_means_by_side(partly_seen & ~bare)) > MOST_PARTLY_SEEN
    return not grid.in_view(0.2).all() or goes_on or min(_means_by_side(ends)) < 0.5
