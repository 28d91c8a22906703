import cv2
import numpy as np
import pytest

from models.formats import Content
from models.runner import run
from models.training.exposure import photograph
from tests.pictures import random_table, true_grid
from vision.pieces import cells
from vision.pieces.cells import read_cells

KINDS = (Content.RED, Content.YELLOW)


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_the_numbering_of_the_grid_changes_nothing(quarters):
    scene = random_table(quarters, tilt=55)
    grid = true_grid(scene)
    expected, turned = (
        read_cells(scene.picture, grid).turned(quarters),
        read_cells(scene.picture, grid.turned(quarters)),
    )
    np.testing.assert_allclose(turned.content, expected.content, atol=0.02)
    np.testing.assert_allclose(turned.tops, expected.tops, atol=0.02)


@pytest.fixture
def careful_share(monkeypatch):
    """Reads a picture, and gives how much of it the careful network was shown."""

    def read(picture, grid):
        shown = {"cells": 0, "cells_careful": 0}

        def counted(name, pictures):
            shown[name] += pictures[0].size
            return run(name, pictures)

        monkeypatch.setattr(cells, "run", counted)
        read_cells(picture, grid)
        return shown["cells_careful"] / shown["cells"]

    return read


def test_the_careful_network_is_spared_many_clear_pictures_and_no_blurred_one(careful_share):
    scenes = [random_table(seed, own_pieces=False) for seed in range(12)]
    clear = [careful_share(scene.picture, true_grid(scene)) for scene in scenes]
    blurred = [careful_share(cv2.GaussianBlur(scene.picture, (0, 0), 8), true_grid(scene)) for scene in scenes]
    assert sum(share < 1 for share in clear) >= len(scenes) / 3
    assert min(blurred) >= 1


@pytest.mark.parametrize("seed", range(4))
def test_one_careful_look_is_not_believed_against_the_quick_network(seed, monkeypatch):
    """The first careful look sees a red disc on every cell, and sees it plainly."""
    scene, careful_looks = random_table(seed, own_pieces=False), []

    def fooled_once(name, pictures):
        scores = run(name, pictures)
        if name == "cells_careful":
            scores[0, Content.RED] += 0 if careful_looks else 100
            careful_looks.append(name)
        return scores

    monkeypatch.setattr(cells, "run", fooled_once)
    monkeypatch.setattr(cells, "MOST_LEFT_OPEN", -1)
    content = read_cells(scene.picture, true_grid(scene)).content
    assert content[scene.content == Content.FREE][:, Content.RED].max() < 0.95


@pytest.mark.parametrize("seed", range(12))
def test_a_cell_that_is_read_as_plain_holds_what_it_is_read_as(seed):
    scene = random_table(seed, own_pieces=False, tilt=5 * seed)
    content = read_cells(photograph(np.random.default_rng(seed), scene.picture, scene.unit), true_grid(scene)).content
    plain = (content.max(-1) > cells.PLAIN_TO_SEE) & np.isin(scene.content, (Content.FREE, *KINDS))
    assert plain.mean() > 0.5
    np.testing.assert_array_equal(content.argmax(-1)[plain], scene.content[plain])
