"""The mapping between board and picture, and the lattice that it is fitted to."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vision.board.lattice import best_box, lattices
from vision.grid import Grid, cell_places
from vision.pictures.resample import flattened

FRAME = (1200, 1200)
seeds, shapes = st.integers(0, 10_000), st.tuples(st.integers(5, 20), st.integers(5, 12))


def bent_grid(rng, shape):
    """In perspective, with a crease across the middle."""
    size = (np.array(shape[::-1]) - 1) * 40
    corners = (np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) + rng.uniform(-0.08, 0.08, (4, 2))) * size + 200
    from_crease = np.abs(cell_places(shape)[..., 1:] - shape[0] // 2)
    return replace(Grid.through(corners, shape, FRAME), bend=from_crease * rng.uniform(-0.06, 0.06, 2))


@settings(max_examples=30)
@given(seeds, shapes)
def test_places_and_pixels_are_each_others_inverse(seed, shape):
    rng = np.random.default_rng(seed)
    grid, places = bent_grid(rng, shape), rng.uniform(-1, shape[::-1], (20, 2))
    assert grid.to_places(grid.to_pixels(places)) == pytest.approx(places, abs=1e-3)


@settings(max_examples=30)
@given(seeds, shapes, st.integers(0, 3))
def test_turning_and_flipping_renumber_the_cells_and_move_none(seed, shape, quarters):
    grid = bent_grid(np.random.default_rng(seed), shape)
    assert grid.turned(quarters).centres == pytest.approx(np.rot90(grid.centres, quarters))
    assert grid.flipped().centres == pytest.approx(np.fliplr(grid.centres))
    assert (grid.turned(quarters).mirrored, grid.flipped().turned(quarters).mirrored) == (False, True)


@settings(max_examples=30)
@given(seeds, shapes)
def test_up_is_up_in_a_mirrored_grid_too(seed, shape):
    grid = bent_grid(np.random.default_rng(seed), shape)
    assert grid.flipped().above((1, shape[1] - 1), 1)[0] == pytest.approx(grid.above((1, 0), 1)[0])


@pytest.mark.parametrize("seed", range(4))
def test_a_bent_board_comes_out_flat(seed):
    grid, picture = bent_grid(np.random.default_rng(seed), (20, 8)), np.zeros((*FRAME, 3), np.uint8)
    for centre in np.rint(grid.centres).astype(int).reshape(-1, 2).tolist():
        cv2.circle(picture, centre, 5, (255, 255, 255), -1)
    flat = flattened(picture, grid, 16)
    assert flat[16::16, 16::16].min() > 200
    assert flat[8::16].max() == 0


@settings(max_examples=60)
@given(seeds, shapes)
def test_a_bent_lattice_is_found_among_missing_and_false_points(seed, shape):
    rng = np.random.default_rng(seed)
    centres = bent_grid(rng, shape).centres.reshape(-1, 2)
    seen = np.delete(centres, rng.choice(len(centres), len(centres) // 12), axis=0)
    points = np.vstack([seen + rng.normal(0, 0.8, seen.shape), rng.uniform(0, 1200, (10, 2))])
    lattice = max(lattices(points, np.ones(len(points))), key=lambda each: each.support.sum())
    found = lattice.grid(FRAME, *best_box(lattice.support - 0.4))
    assert sorted(found.shape) == sorted(shape)
    assert np.linalg.norm(found.centres.reshape(-1, 1, 2) - centres, axis=-1).min(1).max() < 0.15 * found.pitch
