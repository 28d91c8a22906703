"""Find the board in a picture, or say why not."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from models.arrays import Array
from models.formats import Content
from vision.board.diagnosis import cause_of_cover, check_light, likely_cause
from vision.board.edges import Candidate, candidate_in, is_cut_off, plain_fit, survey_around, voted_fit
from vision.board.lattice_search import SCALES, Scale, closer_looks, lattice_laid_flat, lattices_at, shows_centres
from vision.board.orientation import clear_dots
from vision.grid import Grid
from vision.pictures.resample import size_of
from vision.pieces.cells import glance
from vision.refusals import Cause, RefusalError, other_board, refusal

FEWEST_DOTTED = FEWEST_COVERED = 4  # cells
PLAIN_COVER = 0.9  # a bare table beside the board can look half like a sleeve
QUICK_SIDE, QUICK_PITCH = 384, 12  # pixels
LOW_VIEW = 52  # degrees off vertical, from which far cells are too thin to be placed well until they are laid flat


def _alike(candidates: Sequence[Candidate], one: Candidate) -> list[Candidate]:
    return [other for other in candidates if sorted(other.grid.shape) == sorted(one.grid.shape)]


def _likeliest(candidates: Sequence[Candidate]) -> Grid:
    """At the wrong scale, half-cells can pass for cells. The true board is found at many scales."""
    return max(candidates, key=lambda one: (one.is_marked, len(_alike(candidates, one)) * one.votes**0.5)).grid


def _why_not(picture: Array, found: Grid, shape: tuple[int, int]) -> RefusalError:
    """A board is in view, but not the whole of the one expected. Another board is the last thing to suppose."""
    smaller = all(side <= expected for side, expected in zip(sorted(found.shape), sorted(shape), strict=True))
    if smaller and is_cut_off(picture, found):
        return refusal(Cause.OUT_OF_VIEW)
    wide = found.widened(2)
    content = glance(picture, wide).content
    beyond = np.pad(np.zeros(found.shape, bool), 2, constant_values=True)
    runs_on = beyond & (content[..., Content.OFF_BOARD] < 0.5)
    covered = content[..., Content.COVERED] > PLAIN_COVER
    cause = likely_cause(picture, wide, runs_on if smaller else None)
    if cause in (Cause.TOO_DARK, Cause.TOO_FAR, Cause.BLURRED):
        return refusal(cause)
    # An arm stops the lattice as a fold does, with more of the board beyond it.
    if np.prod(found.shape) < np.prod(shape) and covered[1:-1, 1:-1].sum() >= FEWEST_COVERED:
        return refusal(cause_of_cover(picture, wide, covered))
    # The board goes on, clear to see, where the lattice could not follow it.
    if (runs_on & shows_centres(picture, wide)).sum() >= min(found.shape):
        return refusal(Cause.TOO_LOW if cause is Cause.TOO_LOW else Cause.NOT_FLAT)
    return refusal(cause) if cause and (smaller or cause is Cause.NOT_FLAT) else other_board(shape)


def refit_grid(picture: Array, near: Grid) -> Grid | None:
    """A quick, fresh fit of a board that lies about here, numbered alike; None unless all of it is plain to see."""
    lattice = lattice_laid_flat(picture, replace(near, bend=None).widened(1))
    grid = plain_fit(lattice, near.shape, near.frame) if lattice else None
    turns = [] if grid is None else [turn for turn in map(grid.turned, range(4)) if turn.shape == near.shape]
    return next((turn for turn in turns if turn.distance(near) < 1.5 * near.pitch), None)


def _found_quickly(picture: Array, shape: tuple[int, int]) -> Grid | None:
    """Most boards are flat and fill the picture, and the quick network sees every cell in a small copy."""
    for lattice in lattices_at(picture, (QUICK_SIDE, 1), network="grid")[:1]:
        grid = plain_fit(lattice, shape, size_of(picture))
        if grid and grid.bend is None and grid.tilts.max() < LOW_VIEW:
            return grid if grid.pitch * QUICK_SIDE / max(grid.frame) >= QUICK_PITCH else None
    return None


def _search(picture: Array, shape: tuple[int, int] | None, scales: Sequence[Scale]) -> Iterator[Grid | Candidate]:
    """For each lattice in turn, its grid if it has this shape, or else the board that it seems to be."""
    for first in (lattice for scale in scales for lattice in lattices_at(picture, scale)):
        for lattice in closer_looks(picture, first):
            plain = shape and plain_fit(lattice, shape, size_of(picture))
            if plain and (lattice is not first or plain.tilts.max() < LOW_VIEW):
                yield plain
        survey = survey_around(picture, lattice)
        if survey and (found := (shape and voted_fit(survey, shape)) or candidate_in(survey)):
            yield found


def _best_grid(picture: Array, shape: tuple[int, int] | None, scales: Sequence[Scale]) -> tuple[Grid | None, bool]:
    """The likeliest board, and whether it has the shape asked for."""
    if shape and scales == SCALES and (quick := _found_quickly(picture, shape)):
        return quick, True
    candidates: list[Candidate] = []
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
    if shape is None and not is_cut_off(picture, grid):
        return grid
    if shape is None or has_shape:
        raise refusal(Cause.OUT_OF_VIEW)
    raise _why_not(picture, grid, shape)


def find_any_board(picture: Array) -> Grid | None:
    """Whatever shows of a printed board. Discs that lie in neat rows are a lattice too, but have no dots."""
    grid = _best_grid(picture, None, SCALES)[0]
    return grid if grid and (clear_dots(glance(picture, grid)) > 0).sum() >= FEWEST_DOTTED else None
