"""Seeded games, acted out for the referee with no pixels. `benchmarks.referee` plays many more."""

import random

import pytest

from companion.game.phase import Phase
from okto.position import with_marks
from okto.progress import turn_progress
from tests.simulated_camera import Camera
from tests.simulation import EVERY_HABIT, EVERY_ILL, Simulation

ROUNDS = 8


def played(count, ills=None, **habits):
    return [Simulation(random.Random(seed), Camera(seed, **ills or {}), **habits).play(ROUNDS) for seed in range(count)]


def share_called(games):
    called = [is_called for game in games for is_called in game.fouls_called]
    assert len(called) > 12
    return sum(called) / len(called)


def test_fair_games_are_followed_exactly():
    assert [seed for seed, game in enumerate(played(30, take_backs=0.15)) if not game.is_exact] == []


def test_fouls_are_called_among_busy_hands():
    games = played(25, **EVERY_HABIT)
    assert [seed for seed, game in enumerate(games) if game.false_alarms] == []
    assert share_called(games) >= 0.9


def test_fouls_are_called_or_asked_about_with_every_ill_at_once():
    games = played(16, EVERY_ILL, **EVERY_HABIT)
    assert sum(bool(game.false_alarms) for game in games) <= 1
    assert share_called(games) >= 0.85
    assert sorted(game.questions for game in games)[len(games) // 2] <= 3


@pytest.mark.parametrize("cuts", [False, True], ids=["announced", "with no warning"])
def test_play_out_of_sight_raises_no_false_alarm(cuts):
    games = played(20, gaps=0.12, cuts=cuts)
    assert [seed for seed, game in enumerate(games) if game.false_alarms] == []
    assert sum(not turn.seen for game in games for turn in game.played) > 30


def test_no_cell_is_offered_that_the_true_table_forbids():
    """The camera hides and doubts cells and dice, so the true table is one of its likely explanations."""
    advised, wrong = [], []

    def check(game):
        view, true = game.view, game.position
        if view.phase in (Phase.TO_PLAY, Phase.IN_PROGRESS) and view.player is true.mover and view.left and true.dice:
            cells = [cell for cell in view.marks.options if game.pieces[cell[0]][cell[1]].lower() != true.mover.mark]
            allowed = all(turn_progress(true, with_marks(game.pieces, {cell: true.mover.mark})) for cell in cells)
            advised.append(game)
            wrong.extend([] if allowed else [game.rounds])

    for seed, (ill, degree) in enumerate([*EVERY_ILL.items()] * 2):
        Simulation(random.Random(seed), Camera(seed, **{ill: degree}), on_reading=check).play(6)
    assert len(advised) > 100 and wrong == []
