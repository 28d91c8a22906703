import numpy as np
import pytest

from calibration import own_counters
from okto import OktoError
from tests.counter_scenes import BOARD, PAIRS, drawn, random_marks
from vision.counters import CountersAlikeError


@pytest.fixture
def learn(monkeypatch):
    def learn(scene):
        monkeypatch.setattr(own_counters, "read_cells", lambda picture, grid: scene.cells)
        return own_counters.learn_counters(scene.picture, scene.grid, BOARD)

    return learn


@pytest.mark.parametrize("lamp", ["day", "warm", "dim"])
@pytest.mark.parametrize("pair", [*PAIRS, ("grey", "white")])
def test_the_darker_kind_plays_red_and_each_gets_its_name(learn, pair, lamp):
    assert learn(drawn(0, pair[::-1], random_marks(0, 0.2), "tinted", lamp)).colour_names == pair


def test_two_shades_of_one_colour_are_dark_and_light(learn):
    assert learn(drawn(0, ((15, 25, 90), (110, 170, 240)), random_marks(0))).colour_names == ("dark", "light")


@pytest.mark.parametrize("shadow", [False, True])
@pytest.mark.parametrize("pair", [("white", (235, 230, 215)), ("black", (50, 40, 35)), ("red", "red")])
def test_kinds_that_look_alike_are_refused(learn, pair, shadow):
    for seed in range(4):
        with pytest.raises(CountersAlikeError, match="cannot tell two kinds"):
            learn(drawn(seed, pair, random_marks(seed, 0.3), shadow=shadow))


def test_an_empty_board_teaches_no_counters(learn):
    with pytest.raises(OktoError, match="too few counters"):
        learn(drawn(0, (), random_marks(0, 0)))


@pytest.mark.parametrize("colours", [("black", "white", "red"), ("blue", "green", "yellow")])
def test_three_kinds_are_refused(learn, colours):
    marks = np.random.default_rng(0).choice(list("...ryx"), BOARD.shape)
    with pytest.raises(OktoError, match="more than two kinds"):
        learn(drawn(0, colours, marks))
