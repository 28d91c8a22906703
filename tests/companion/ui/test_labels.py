"""The cells' names agree with the paper: by the mark on our print, or by turning them round."""

import cv2
import numpy as np
import pytest

from companion.controller import commands
from companion.language import _
from companion.storage.saved_game import Details
from okto import BUILT_IN_BOARD, Colour, set_up
from okto.board import half_turned
from tests import pictures
from tests.printed_board import photographed, printed, with_discs
from tests.tour import MID_GAME, sit_down


@pytest.mark.parametrize(("turned", "language"), [(False, "en"), (True, "pt_BR")])
def test_our_print_is_numbered_as_the_paper_is_however_it_lies(play, turned, language):
    pieces = set_up(BUILT_IN_BOARD, 2).pieces
    assert pieces != half_turned(pieces)
    player = play(camera=photographed(with_discs(printed(BUILT_IN_BOARD), pieces), 5, turned)[0])
    player.press(_("Start the camera"))
    player.wait_until(lambda: player.screen_name == "table" and not player.screen.awaits_reading)
    assert player.view.position.pieces == pieces


def test_the_labels_are_turned_in_mid_game_with_the_record_and_its_pictures(play, language):
    player = play(camera=pictures.before())
    sit_down(player, MID_GAME, Details(at_table=True))
    player.wait_until(lambda: not player.screen.awaits_reading)
    player.send(commands.SetTurn(Colour.RED, Colour.RED))
    player.machine.frame = pictures.after()
    player.wait_until(lambda: player.view.position.at((6, 2)) == "r")
    player.machine.frame = pictures.answered()
    player.wait_until(lambda: player.view.game.state.turns)
    old, games = player.view.game, player.context.store.games

    player.press(_("Menu"))
    player.press(_("Turn the labels round"))
    player.wait_until(lambda: player.view.position.pieces == half_turned(old.state.position.pieces))
    player.wait_until(lambda: player.screen._watching.grid and player.screen._watching._watcher.has_read)
    player.wait_for_work()
    new = player.view.game
    (turn,) = new.state.turns
    assert (new.id, turn.legal, turn.after) == (old.id, False, half_turned(old.state.turns[0].after))
    assert player.view.position.pieces == half_turned(old.state.position.pieces) and not player.view.violations
    was, now = (cv2.imread(str(games.pictures(game, game.state.turns[0])[1])) for game in (old, new))
    assert np.abs(now[::-1, ::-1].astype(int) - was).mean() < 3
