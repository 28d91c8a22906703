from dataclasses import replace

import cv2
import numpy as np
import pytest

from okto import set_up
from okto.position import free_cells, with_marks
from tests.studio import Studio, random_board
from vision.following.stillness import changed_cells, shrunk, thumbnail, without_bands
from vision.grid import Grid, shift
from vision.pictures.resample import size_of


def swayed(picture, grid, pixels):
    moved = cv2.warpAffine(picture, shift(*pixels)[:2], size_of(picture), borderMode=cv2.BORDER_REPLICATE)
    return thumbnail(without_bands(shrunk(moved)), grid.moved(shift(*pixels)))


@pytest.fixture(scope="module")
def from_a_low_stand():
    """For each set: a thumbnail, three after a sway, and one with a new piece."""
    sets = []
    for seed in range(20):
        rng = np.random.default_rng(seed)
        position = set_up(random_board(rng), 1)
        studio = Studio(rng, position.board, (50, 65))
        grid = Grid(studio.bare.camera.ground, position.board.shape, studio.bare.camera.size)
        cell = free_cells(position)[rng.integers(len(free_cells(position)))]
        played = replace(position, pieces=with_marks(position.pieces, {cell: "ry"[seed % 2]}))
        pictures = [studio.still(position)] * 4 + [studio.still(played)]
        sets.append([swayed(picture, grid, rng.uniform(-2, 2, 2)) for picture in pictures])
    return sets


def test_a_swaying_camera_seldom_looks_like_motion(from_a_low_stand):
    assert sum(any(changed_cells(first, each).any() for each in others) for first, *others, _ in from_a_low_stand) <= 1


def test_a_new_piece_does(from_a_low_stand):
    assert all(changed_cells(first, played).any() for first, *_, played in from_a_low_stand)
