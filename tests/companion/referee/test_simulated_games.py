"""Hundreds of seeded games, acted out for the referee with no pixels."""

import random

import pytest

from tests.games import Simulation
from tests.poor_views import PoorView


@pytest.mark.parametrize(
    "troubles", [{}, {"take_backs": 0.2}, {"noise": 0.15}], ids=["clean", "take-backs", "misreads"]
)
def test_fair_games_are_followed_exactly(troubles):
    for seed in range(50):
        game = Simulation(random.Random(seed), **troubles).play()
        assert (game.false_alarms, game.stuck, game.heard) == ([], False, [turn[:3] for turn in game.played]), seed
        assert game.state.position.stock == game.position.stock


@pytest.mark.parametrize(
    "troubles",
    [{}, {"noise": 0.12, "take_backs": 0.1}, {"noise": 0.1, "take_backs": 0.1, "gaps": 0.07}],
    ids=["clean", "misreads", "gaps"],
)
def test_games_with_fouls(troubles):
    games = [Simulation(random.Random(seed), fouls=0.12, **troubles).play() for seed in range(60)]
    assert [seed for seed, game in enumerate(games) if game.false_alarms or game.stuck] == []
    fouls = [(game, turn) for game in games for turn in game.played if not turn.legal and turn.seen]
    # A foul may go uncalled only where the record says that the turn could not be judged.
    assert [turn for game, turn in fouls if not game.called(turn) and not game.left_unjudged(turn)] == []
    assert sum(game.called(turn) for game, turn in fouls) > 0.8 * len(fouls) > 40


def test_a_cut_with_no_warning_raises_no_false_alarm():
    games = [Simulation(random.Random(seed), gaps=0.12, cuts=True).play() for seed in range(60)]
    assert [seed for seed, game in enumerate(games) if game.false_alarms or game.stuck] == []
    assert sum(not turn.seen for game in games for turn in game.played) > 100


@pytest.mark.parametrize(
    ("troubles", "least_right"),
    [({"stains": 4}, 0.95), ({"low": True}, 0.95), ({"vague_dice": 0.4}, 0.9)],
    ids=["stains", "low stand", "vague dice"],
)
def test_a_view_that_stays_poor_raises_no_false_alarm(troubles, least_right):
    games = [PoorView(random.Random(seed), **troubles).play() for seed in range(30)]
    assert [seed for seed, game in enumerate(games) if game.false_alarms or game.stuck] == []
    right = [turn[:3] in game.heard for game in games for turn in game.played]
    assert sum(right) > least_right * len(right)


def test_fouls_are_called_from_a_low_stand_with_no_pedestals_to_show_the_roller():
    games = [PoorView(random.Random(seed), low=True, fouls=0.12).play() for seed in range(30)]
    called = [game.called(turn) for game in games for turn in game.played if not turn.legal]
    assert sum(called) > 0.8 * len(called) > 30


@pytest.mark.parametrize(
    "seed",
    [113, 259, 4, 222, 174],
    ids=["whole turn hidden", "hidden since the last round", "after a removal", "joined behind a die", "before a win"],
)
def test_a_piece_that_a_die_hides_gets_nobody_accused(seed):
    game = PoorView(random.Random(seed), low=True, fouls=0.15).play()
    assert (game.false_alarms, game.stuck) == ([], False)
