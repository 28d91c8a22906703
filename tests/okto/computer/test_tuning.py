import runpy
import sys
from dataclasses import asdict

import numpy as np
import pytest

from okto import Board, Rules
from okto.computer.evaluation import FOLLOWER, Prospect, ground_of
from okto.computer.network import chance_of
from okto.computer.terms import CORNERS, CROSSES
from okto.computer.weights import NETWORK
from scripts.computer.fast import Model
from scripts.computer.selfplay import game_against_itself
from scripts.computer.tune import Learner
from scripts.computer.weights_file import read_weights, write_weights
from tests.programs import need

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="tuning is built for Linux")


@pytest.fixture(scope="module")
def games():
    need("gcc")
    model = Model(read_weights())
    return [game_against_itself(model, seed) for seed in range(16)]


def error(numbers, games):
    model = Model(numbers)
    return np.mean([(model.chances(game)[-1] - game.result) ** 2 for game in games])


def test_a_game_of_self_play_can_be_repeated(games):
    again = game_against_itself(Model(read_weights()), 3)
    assert again.rounds.tobytes() == games[3].rounds.tobytes() and len(again.rounds) > 2


def test_c_and_python_give_the_same_chances(games):
    model = Model(read_weights())
    for game in games:
        rows, columns = game.board["shape"]
        board = Board(["".join(map(str, row[:columns])) for row in game.board["value"][:rows]])
        ground = ground_of(board, Rules(), NETWORK)
        for table, chance in list(zip(game.rounds, model.chances(game), strict=True))[::-4]:
            pieces = [
                sum(int(bits) << row * ground.layout.stride for row, bits in enumerate(side))
                for side in table["pieces"]
            ]
            prospect = Prospect(ground, pieces, 0, table["stock"].tolist(), table["weakness"].tolist())
            assert chance_of(prospect.score(FOLLOWER)) == pytest.approx(chance, abs=0.002)


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("tolls", slice(CROSSES)),
        ("tolls", slice(CROSSES, CORNERS)),
        ("tolls", slice(CORNERS, None)),
        ("hidden", slice(None)),
        ("outcomes", slice(None)),
    ],
)
def test_each_kind_of_slope_leads_toward_the_result(games, name, part):
    for game in [game for game in games if game.result != 0.5][:4]:
        numbers, last = read_weights(), type(game)(game.board, game.rounds[-1:], game.result)
        before = error(numbers, [last])
        slope = Model(numbers).slopes([last], 1)[name][part]
        numbers[name][part] -= 0.02 * slope / np.linalg.norm(slope)
        assert error(numbers, [last]) < before


def test_learning_fits_the_games_that_it_is_given(games):
    learner = Learner(read_weights())
    for _ in range(10):
        learner.step(games, 0.003)
    assert error(learner.numbers, games) < error(read_weights(), games)


def test_weights_are_written_as_they_were_read(tmp_path):
    write_weights(read_weights(), tmp_path / "weights.py")
    assert asdict(runpy.run_path(tmp_path / "weights.py")["NETWORK"]) == asdict(NETWORK)
