import numpy as np
import pytest

from models.training.scene import draw_spread
from okto import OktoError
from tests.pictures import random_table, true_grid
from vision.counters import Counters
from vision.pieces.loose import find_loose


def true_stock(scene):
    return (scene.loose[:, 2] == 0).sum(), (scene.loose[:, 2] == 1).sum()


@pytest.mark.parametrize(("seed", "count"), list(enumerate([1, 12, 45, 100])))
def test_loose_discs_are_counted_and_placed(seed, count):
    scene = draw_spread(np.random.default_rng([9, seed]), count, unit=50)
    found = find_loose(scene.picture)
    assert found.stock == true_stock(scene)
    for colour, centres in enumerate([found.red, found.yellow]):
        for centre in scene.loose[scene.loose[:, 2] == colour, :2]:
            assert np.linalg.norm(centres - centre, axis=1).min() < scene.disc_pixels / 3


def test_on_a_patterned_cloth_the_count_is_right_or_unsure():
    right = 0
    for seed in range(40):
        scene = draw_spread(np.random.default_rng([9, seed]), 15, busy=True)
        try:
            found = find_loose(scene.picture)
        except OktoError as refusal:
            # A blotch can look like a heap. That refusal is not a right count, nor a wrong one.
            if "spread them out" not in str(refusal):
                raise
            continue
        assert found.stock == true_stock(scene) or not found.sure, seed
        right += found.stock == true_stock(scene)
    assert right >= 24


@pytest.mark.parametrize("seed", range(3))
def test_pieces_on_the_board_are_left_out(seed):
    scene = random_table(seed)
    grid = true_grid(scene)
    if scene.loose[:, 3].any():
        with pytest.raises(OktoError, match="spread them out"):
            find_loose(scene.picture, exclude=grid)
        return
    found = find_loose(scene.picture, exclude=grid)
    places = grid.to_places([grid.centres[0, 0], *found.red, *found.yellow])
    on_board = ((places > -0.5) & (places < np.array(grid.shape[::-1]) - 0.5)).all(1)
    assert on_board.tolist() == [True] + [False] * sum(found.stock)


def test_counters_of_any_kind_are_counted_or_the_count_is_unsure(monkeypatch):
    monkeypatch.setattr(
        "vision.pieces.loose.sort_loose", lambda _picture, found, *_: np.tile([1.0, 0, 0], (len(found), 1))
    )
    right = 0
    for seed in range(8):
        scene = draw_spread(np.random.default_rng([9, seed]), 25, unit=48, own_pieces=True)
        found = find_loose(scene.picture, counters=Counters((0.3, 0.3, 0.3), (1, 1, 1)))
        assert sum(found.stock) == len(scene.loose) or not found.sure, seed
        right += sum(found.stock) == len(scene.loose)
    assert right >= 6


def test_a_heap_is_refused():
    with pytest.raises(OktoError, match="spread them out"):
        find_loose(draw_spread(np.random.default_rng([9, 4]), 40, heaped=True, unit=50).picture)


@pytest.mark.parametrize("seed", range(4))
def test_a_spread_that_runs_off_any_side_is_no_sure_count(seed):
    scene = draw_spread(np.random.default_rng([14, seed]), 40, unit=40)
    x, y = np.median(scene.loose[:, :2], axis=0).astype(int)
    part = [scene.picture[:, :x], scene.picture[:, x:], scene.picture[:y], scene.picture[y:]][seed]
    assert not find_loose(scene.picture).runs_off
    found = find_loose(np.ascontiguousarray(part))
    assert found.runs_off and not found.sure
