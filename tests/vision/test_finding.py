"""The quick search for a grid, and the careful one behind it."""

import numpy as np

from models.runner import run
from tests.pictures import random_table, true_grid
from vision.board.finding import find_grid
from vision.pictures import maps


def networks_asked(monkeypatch, scene):
    """The networks that the search ran, after checking the grid that it found."""
    asked = set()
    monkeypatch.setattr(maps, "run", lambda name, pictures: asked.add(name) or run(name, pictures))
    true = true_grid(scene)
    turns = map(find_grid(scene.picture, true.shape).turned, range(4))
    miss = min(np.linalg.norm(turn.centres - true.centres, axis=-1).max() for turn in turns if turn.shape == true.shape)
    assert miss < 0.25 * true.pitch
    return asked


def test_most_boards_seen_from_above_need_only_the_quick_network(monkeypatch):
    asked = [networks_asked(monkeypatch, random_table(seed, own_pieces=False, tilt=3 * seed)) for seed in range(10)]
    assert asked.count({"grid"}) > len(asked) / 2


def test_a_board_seen_from_a_low_stand_is_left_to_the_careful_network(monkeypatch):
    for seed in range(4):
        assert "grid_careful" in networks_asked(monkeypatch, random_table(seed, own_pieces=False, tilt=60))
