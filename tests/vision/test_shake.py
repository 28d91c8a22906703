"""A shaken picture's smear is measured and undone."""

import cv2
import numpy as np
import pytest

from models.training.exposure import smeared
from okto import BUILT_IN_BOARD
from tests.pictures import BEFORE_DICE, IRREGULAR, before, random_table, staged, true_grid
from vision.dice.faces import DiceInPicture, DieView, read_die
from vision.pictures.shake import find_shake
from vision.pieces.cells import read_cells
from vision.reading import SeenDie
from vision.table import read_table

SEEDS = range(8)


def shaken(seed, picture, length):
    """The picture with a little noise, and its smear as (across, down)."""
    rng = np.random.default_rng([7, seed])
    angle = rng.uniform(0, np.pi)
    noisy = smeared(picture, length, angle) + rng.normal(0, 1, picture.shape)
    return noisy.clip(0, 255).astype(np.uint8), length * np.array([np.sin(angle), np.cos(angle)])


@pytest.mark.parametrize("unit", [56, 110])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_smear_is_measured_to_a_tenth_of_its_length(seed, unit):
    scene = random_table(seed, unit=unit)
    picture, smear = shaken(seed, scene.picture, unit / 5)
    found = find_shake(picture, true_grid(scene)).smear
    assert min(np.linalg.norm(found - smear), np.linalg.norm(found + smear)) < unit / 50


@pytest.mark.parametrize("blur", [0.3, 2])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_steady_picture_has_no_smear_even_out_of_focus(seed, blur):
    scene = random_table(seed)
    assert find_shake(cv2.GaussianBlur(scene.picture, (0, 0), blur), true_grid(scene)) is None


def test_a_board_too_small_to_measure_has_no_smear():
    scene = random_table(0, unit=12)
    assert find_shake(shaken(0, scene.picture, 4)[0], true_grid(scene)) is None


def test_dice_that_a_smear_hid_are_read_and_none_is_sure_and_wrong():
    grid = read_table(before(), BUILT_IN_BOARD)[0]
    plainly = mended = 0
    for seed in SEEDS:
        picture = shaken(seed, before(), grid.pitch / 4)[0]
        for cell, value in BEFORE_DICE:
            first, face = read_die(picture, DieView.on(grid, cell)), DiceInPicture(picture, grid).read(cell)
            assert value in SeenDie.from_faces(cell, face.calibrated).options
            plainly, mended = plainly + first.sure, mended + face.sure
    assert plainly <= 8
    assert mended >= 13


def test_dots_that_a_smear_joined_are_counted():
    quick = thorough = 0
    for seed in SEEDS:
        scene = staged(seed, IRREGULAR)
        picture, grid = shaken(seed, scene.picture, 14)[0], true_grid(scene)
        quick += (read_cells(picture, grid).values.argmax(-1) != scene.values).sum()
        thorough += (read_cells(picture, grid, thorough=True).values.argmax(-1) != scene.values).sum()
    assert thorough < quick / 3


def test_only_the_box_around_the_given_pixels_changes_even_at_the_pictures_edge():
    scene = random_table(0)
    picture = shaken(0, scene.picture, 11)[0]
    steadied = find_shake(picture, true_grid(scene)).undone(picture, np.array([(-50, -50), (300, 200)]))
    changed = np.argwhere((steadied != picture).any(-1))
    assert changed.max(0).tolist() == [200, 300]
