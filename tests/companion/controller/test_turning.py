"""A real board's labels, turned round in the middle of a game."""

import random

import pytest

from companion.controller import commands
from companion.controller.turning import turned_game
from okto import judge_turn
from okto.board import half_turned
from tests.simulation import Simulation
from tests.watched import RED, YELLOW, Watched


@pytest.mark.parametrize("seed", range(4))
def test_each_turn_keeps_its_verdict_and_turning_twice_changes_nothing(seed):
    game = Simulation(random.Random(seed), fouls=0.4).play(3).view.game
    turned = turned_game(game)
    assert turned != game and turned_game(turned) == game
    for turn in turned.state.turns:
        verdict = judge_turn(turn.before, turn.after)
        assert verdict.legal == turn.legal
        assert [each.fault for each in verdict.violations] == [each.fault for each in turn.violations]


def test_nothing_is_announced_and_the_half_laid_turn_goes_on():
    game = Watched()
    game.show(RED)
    game.show({(8, 3): "y"})
    told = game.kinds
    game.send(commands.TurnLabels())
    assert game.kinds == told and game.view.position.pieces == half_turned(game.pieces)
    game.pieces, game.dice = game.view.position.pieces, game.view.position.dice
    game.show({(19 - row, 7 - column): mark for (row, column), mark in YELLOW.items()})
    game.show(dice=())
    assert game.rulings == [("red", True), ("yellow", True)]
