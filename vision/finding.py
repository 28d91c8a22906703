"""Find the board in a picture, or say why not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from models.arrays import Array
from models.formats import Content
from okto.board import MAX_SIDE, MIN_SIDE
from vision.cells import glance
from vision.diagnosis import check_light, likely_cause
from vision.grid import Grid, corner_cells, mapped, zoom
from vision.lattice import Lattice, best_box, lattices, windows
from vision.orientation import clear_dots
from vision.refusals import Cause, RefusalError, other_board, refusal
from vision.resample import fitted, flattened, size_of
from vision.spots import Maps

Scale = tuple[int, float]
"""A picture's long side, and how much it is then stretched upward, which undoes the view from a low stand."""

SCALES: tuple[Scale, ...] = ((480, 1), (480, 2), (768, 1), (288, 1), (768, 2), (1200, 1), (176, 1))
BEST_PITCH = 18  # pixels; the network knows cells of 11 to 38
FAINTEST_PEAK = 0.18
MOST_LATTICES = 2  # tried at each scale
RIVAL_SUPPORT = 0.3  # of the strongest lattice's
LONGEST = MAX_SIDE + 8  # cells; stray peaks stretch a lattice beyond its board
FEWEST_DOTTED = 4  # cells
LOW_VIEW = 52  # degrees off vertical, from which far cells are too thin to be placed well until they are laid flat


def _peaks(picture: Array) -> tuple[Array, Array]:
    maps = Maps("grid", picture, max(picture.shape[:2]))
    return maps.peaks(maps.layers[0], FAINTEST_PEAK)


def _strongest(points: Array, strengths: Array) -> list[Lattice]:
    """A checked cloth is a lattice too, and may outweigh the board."""
    ranked = sorted(lattices(points, strengths), key=lambda lattice: -lattice.support.sum())[:MOST_LATTICES]
    strong = [lattice for lattice in ranked if lattice.support.sum() >= RIVAL_SUPPORT * ranked[0].support.sum()]
    return [each for each in strong if MIN_SIDE <= min(each.support.shape) <= max(each.support.shape) <= LONGEST]


def _lattices(picture: Array, scale: Scale) -> list[Lattice]:
    long_side, stretch = scale
    width, height = (max(1, round(side * long_side / max(picture.shape[:2]))) for side in size_of(picture))
    small = cv2.resize(fitted(picture, round(long_side * stretch)), (width, round(height * stretch)))
    points, strengths = _peaks(small)
    if not len(points):
        return []
    to_picture = zoom(picture.shape[1] / small.shape[1], picture.shape[0] / small.shape[0])
    return [replace(found, points=mapped(to_picture, found.points)) for found in _strongest(points, strengths)]


def _lattice_laid_flat(picture: Array, grid: Grid) -> Lattice | None:
    """The lattice about here, seen as from straight above: there the network is at its best."""
    corners = corner_cells(grid.widened(1).shape) - 1
    depths = corners @ grid.homography[2, :2] + grid.homography[2, 2]
    if depths.min() * depths.max() <= 0:  # it reaches over the horizon
        return None
    points, strengths = _peaks(flattened(picture, grid, BEST_PITCH))
    if not len(points):
        return None
    pixels = grid.to_pixels((points + 0.5) / BEST_PITCH - 1)
    in_picture = ((pixels >= 0) & (pixels < grid.frame)).all(-1)
    found = _strongest(points[in_picture], strengths[in_picture])
    return replace(found[0], points=grid.to_pixels((found[0].points + 0.5) / BEST_PITCH - 1)) if found else None


def _presence(lattice: Lattice) -> Array:
    return np.minimum(lattice.support / 0.5, 1)


def _closer_looks(picture: Array, lattice: Lattice) -> Iterator[Lattice]:
    """The lattice, and then better ones for as long as laying it flat shows more of it."""
    yield lattice
    for _ in range(3):
        core = lattice.grid(size_of(picture), *best_box(_presence(lattice) - 0.3))
        better = _lattice_laid_flat(picture, replace(core, bend=None).widened(3)) if core else None
        if better is None or better.support.sum() < 0.9 * lattice.support.sum():
            return
        yield better
        if _presence(better).sum() < 1.1 * _presence(lattice).sum():
            return
        lattice = better


def _plain_fit(lattice: Lattice, shape: tuple[int, int], frame: tuple[int, int]) -> Grid | None:
    """The board, where the peaks alone leave no doubt about its edges."""
    presence = _presence(lattice)
    top, left, found = best_box(presence - 0.3)
    inside = presence[top : top + found[0], left : left + found[1]]
    if sorted(found) == sorted(shape) and _weakest_line(inside) > 0.7:
        return lattice.grid(frame, top, left, found)
    return None


@dataclass(frozen=True, eq=False)
class _Survey:
    """What both networks make of a lattice and of two cells around it."""

    lattice: Lattice
    frame: tuple[int, int]
    votes: Array  # from -0.5 (table) to 0.5 (board)
    marked: Array  # the chance of dots, a piece or a die

    def grid(self, top: int, left: int, shape: tuple[int, int]) -> Grid | None:
        return self.lattice.grid(self.frame, top - 2, left - 2, shape)


def _survey(picture: Array, lattice: Lattice) -> _Survey | None:
    rows, columns = lattice.support.shape
    wide = lattice.grid(size_of(picture), -2, -2, (rows + 4, columns + 4))
    if wide is None:
        return None
    cells = glance(picture, wide)
    votes = (np.pad(_presence(lattice), 2) + 1 - cells.content[..., Content.OFF_BOARD]) / 2 - 0.5
    votes = np.where(wide.in_view(0.1), votes * (1 - cells.content[..., Content.COVERED]), -0.02)
    return _Survey(lattice, wide.frame, votes, cells.marked)


def _weakest_line(votes: Array) -> float:
    return float(min(votes.mean(0).min(), votes.mean(1).min()))


def _spill(votes: Array, top: int, left: int, shape: tuple[int, int]) -> float:
    """The mean vote just outside a window, on the side where it is highest."""
    around = np.pad(votes, 1, constant_values=-0.5)[top : top + shape[0] + 2, left : left + shape[1] + 2]
    return float(max(*around[[0, -1], 1:-1].mean(1), *around[1:-1, [0, -1]].mean(0)))


def _voted_fit(survey: _Survey, shape: tuple[int, int]) -> Grid | None:
    """The one window of this shape that neither takes in bare table nor leaves out a clear row of cells."""
    ranked = windows(survey.votes, shape)
    if not ranked:
        return None
    total, top, left, shape = ranked[0]
    inside = survey.votes[top : top + shape[0], left : left + shape[1]]
    lead = total - ranked[1][0] if len(ranked) > 1 else total
    is_solid = inside.mean() > 0.15 and _weakest_line(inside) > -0.15
    if is_solid and _spill(survey.votes, top, left, shape) < 0.3 and lead > 0.2 * min(shape):
        return survey.grid(top, left, shape)
    return None


@dataclass(frozen=True, eq=False)
class _Candidate:
    """A board of any shape."""

    grid: Grid
    votes: float
    is_marked: bool  # with dots or pieces; a bare one may be a cloth
    is_plain: bool  # every row of it is clear, and it has table all round


def _candidate(survey: _Survey) -> _Candidate | None:
    top, left, (rows, columns) = best_box(survey.votes)
    box = np.s_[top : top + rows, left : left + columns]
    inside = survey.votes[box]
    grid = survey.grid(top, left, (rows, columns)) if min(rows, columns) >= MIN_SIDE and inside.mean() > 0.2 else None
    if grid is None:
        return None
    is_plain = _weakest_line(inside) > 0.35 and _spill(survey.votes, top, left, grid.shape) < -0.3
    return _Candidate(grid, float(inside.sum()), bool(survey.marked[box].mean() > 0.6), is_plain)


def _alike(candidates: Sequence[_Candidate], one: _Candidate) -> list[_Candidate]:
    return [other for other in candidates if sorted(other.grid.shape) == sorted(one.grid.shape)]


def _likeliest(candidates: Sequence[_Candidate]) -> Grid:
    """At the wrong scale, half-cells can pass for cells. The true board is found at many scales."""
    return max(candidates, key=lambda one: (one.is_marked, len(_alike(candidates, one)) * one.votes**0.5)).grid


def _cut_off(picture: Array, grid: Grid) -> bool:
    """Whether the board may go on beyond the picture: on some side, neither table nor border shows."""
    wide = grid.widened(1)
    bare = glance(picture, wide).content[..., Content.OFF_BOARD] > 0.8
    ends = wide.in_view(0.5) | (wide.in_view(-0.38) & bare)
    return not grid.in_view(0.2).all() or bool(min(*ends[[0, -1], 1:-1].mean(1), *ends[1:-1, [0, -1]].mean(0)) < 0.5)


def _why_not(picture: Array, found: Grid, shape: tuple[int, int]) -> RefusalError:
    """A board is in view, but not the whole of the one expected. Another board is the last thing to suppose."""
    smaller = all(side <= expected for side, expected in zip(sorted(found.shape), sorted(shape), strict=True))
    if smaller and _cut_off(picture, found):
        return refusal(Cause.OUT_OF_VIEW)
    wide = found.widened(2)
    content = glance(picture, wide).content
    if smaller and content[1:-1, 1:-1, Content.COVERED].sum() > 3:
        return refusal(Cause.COVERED)
    beyond = np.pad(np.zeros(found.shape, bool), 2, constant_values=True)
    runs_on = beyond & (content[..., Content.OFF_BOARD] < 0.5)
    cause = likely_cause(picture, wide, runs_on if smaller else None)
    return refusal(cause) if cause else other_board(shape)


def refit_grid(picture: Array, near: Grid) -> Grid | None:
    """A quick, fresh fit of a board that lies about here, numbered alike; None unless all of it is plain to see."""
    lattice = _lattice_laid_flat(picture, replace(near, bend=None).widened(1))
    grid = _plain_fit(lattice, near.shape, near.frame) if lattice else None
    turns = [] if grid is None else [turn for turn in map(grid.turned, range(4)) if turn.shape == near.shape]
    return next((turn for turn in turns if turn.distance(near) < 1.5 * near.pitch), None)


def _search(picture: Array, shape: tuple[int, int] | None, scales: Sequence[Scale]) -> Iterator[Grid | _Candidate]:
    """For each lattice in turn, its grid if it has this shape, or else the board that it seems to be."""
    for first in (lattice for scale in scales for lattice in _lattices(picture, scale)):
        for lattice in _closer_looks(picture, first):
            plain = shape and _plain_fit(lattice, shape, size_of(picture))
            if plain and (lattice is not first or plain.tilts.max() < LOW_VIEW):
                yield plain
        survey = _survey(picture, lattice)
        if survey and (found := (shape and _voted_fit(survey, shape)) or _candidate(survey)):
            yield found


def _best_grid(picture: Array, shape: tuple[int, int] | None, scales: Sequence[Scale]) -> tuple[Grid | None, bool]:
    """The likeliest board, and whether it has the shape asked for."""
    candidates: list[_Candidate] = []
    for found in _search(picture, shape, scales):
        if isinstance(found, Grid):
            return found, True
        candidates.append(found)
        if sum(other.is_plain and other.is_marked for other in _alike(candidates, found)) >= 2:
            break
    return _likeliest(candidates) if candidates else None, False


def find_grid(picture: Array, shape: tuple[int, int] | None = None, scales: Sequence[Scale] = SCALES) -> Grid:
    """The board's grid, in any of its four turns. With no shape, the board's own edges give it."""
    check_light(picture)
    grid, has_shape = _best_grid(picture, shape, scales)
    if grid is None:
        raise refusal(likely_cause(picture, None) or Cause.NO_BOARD)
    if has_shape and grid.in_view(0.15).all():
        return grid
    if shape is None and not _cut_off(picture, grid):
        return grid
    if shape is None or has_shape:
        raise refusal(Cause.OUT_OF_VIEW)
    raise _why_not(picture, grid, shape)


def find_any_board(picture: Array) -> Grid | None:
    """Whatever shows of a printed board. Discs that lie in neat rows are a lattice too, but have no dots."""
    grid = _best_grid(picture, None, SCALES)[0]
    return grid if grid and (clear_dots(glance(picture, grid)) > 0).sum() >= FEWEST_DOTTED else None
