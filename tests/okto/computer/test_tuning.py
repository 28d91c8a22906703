import random
import runpy
from dataclasses import asdict

import pytest

from okto import Board, Position, Rules
from okto.computer.evaluation import FOLLOWER, Prospect, ground_of
from okto.computer.network import chance_of
from scripts.computer.selfplay import opening, play_game
from tests.computer_games import SMALL_BOARD


@pytest.mark.parametrize("seed", range(3))
def test_a_game_of_self_play_can_be_repeated(seed):
    start = Position.of(SMALL_BOARD, rules=opening(random.Random(seed), varied=True).rules)
    record = play_game(start, (0, 1), seed)
    assert record == play_game(start, (0, 1), seed) and len(record.rounds) > 2


def test_the_fitted_model_and_the_written_weights_give_the_same_chances(tmp_path):
    pytest.importorskip("torch")
    from scripts.computer import fit

    games = [asdict(play_game(Position.of(SMALL_BOARD, rules=Rules(immortals=8)), (0, 1), seed)) for seed in range(3)]
    model, shapes = fit.Model(), fit.by_shape(games)
    before = fit.error(model, shapes)
    fit.train(model, shapes, epochs=20, rate=0.03)
    assert fit.error(model, shapes) < before
    fit.write_weights(model, tmp_path / "weights.py")
    ground = ground_of(Board(games[0]["values"]), Rules(), runpy.run_path(tmp_path / "weights.py")["NETWORK"])
    expected = shapes[0].predictions(model).softmax(1) @ fit.POINTS
    for number, state in enumerate(games[0]["rounds"]):
        prospect = Prospect(ground, *state, (1, 0) if number % 2 else (0, 1))
        assert chance_of(prospect.score(FOLLOWER)) == pytest.approx(float(expected[number]), abs=0.01)
