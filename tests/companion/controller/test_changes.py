"""How a foul that was called comes to an end."""

from dataclasses import replace

import pytest

from companion.controller import commands
from okto import Colour
from tests.watched import RED, YELLOW, Watched

STRAY = {(4, 3): "r"}


def fouled():
    game = Watched()
    game.show(RED | STRAY)
    assert game.kinds == ["FoulCalled"]
    return game


def test_a_foul_that_is_taken_back_is_mended():
    game = fouled()
    game.show(dict.fromkeys(STRAY, "."))
    assert game.kinds == ["FoulCalled", "FoulMended"]


def test_a_foul_whose_turn_ends_unjudged_is_not_called_mended():
    game = fouled()
    game.send(commands.LoseSight())
    game.show(YELLOW, dice=(((17, 4), 2), ((10, 4), 3)))
    assert (game.rulings[0], game.view.phase) == (("red", None), "to_play")
    assert "FoulMended" not in game.kinds


@pytest.mark.parametrize("way_out", ["resign", "draw", "touch"])
def test_a_foul_is_not_mended_by_leaving_the_game_or_the_camera(way_out):
    game = fouled()
    by_touch = commands.ChangeDetails(replace(game.view.game.details, at_table=False))
    game.send({"resign": commands.Resign(Colour.RED), "draw": commands.AgreeDraw(), "touch": by_touch}[way_out])
    assert not game.view.violations and "FoulMended" not in game.kinds
