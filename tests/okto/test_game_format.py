import json
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from okto import Colour, Game, OktoError, Roll, game_from_dict, game_to_dict
from tests import strategies


def reloaded(game):
    return game_from_dict(json.loads(json.dumps(game_to_dict(game))))


@settings(max_examples=30)
@given(strategies.positions(), st.randoms(use_true_random=True))
def test_a_game_loads_as_it_was_saved_and_can_be_undone(start, rng):
    game = Game(start)
    while not game.result and len(game.steps) < 16 and (moves := list(islice(game.legal_moves(), 70))):
        if len(game.position.dice) == 2 and rng.random() < 0.2:
            game.push_turn(game.position.pieces, judged=rng.random() < 0.5)
        else:
            game.push(Roll(8, 8) if Roll(8, 8) in moves and rng.random() < 0.3 else rng.choice(moves))
    if not game.result:
        rng.choice([game.agree_draw, lambda: game.resign(Colour.YELLOW), lambda: None])()
    loaded = reloaded(game)
    assert (loaded.position, loaded.turns, loaded.result) == (game.position, game.turns, game.result)
    assert [loaded.pop() for _ in game.steps] == list(reversed(game.steps))
    assert loaded.position == game.start


START = {"values": ["111", "222", "111"], "roller": "red"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "must be a JSON object"),
        (START, "not a game"),
        ({"version": 2, "start": START, "steps": []}, "newer version"),
        ({"start": START, "steps": 3}, "must be a list"),
        ({"start": START, "steps": [{"roll": [1, 2]}, {"roll": [1, 2]}]}, "step 2: .* yet to be played"),
        ({"start": START, "steps": [{"roll": [1, 2]}, {"stand": "a1", "value": 1}]}, "step 2: stand must be a list"),
        ({"start": START, "steps": [{"roll": "5,3"}]}, "step 1: .* not a step"),
    ],
)
def test_a_bad_game_is_refused_with_its_step(data, cause):
    with pytest.raises(OktoError, match=cause):
        game_from_dict(data)
