"""Check the board, through the window."""

import os
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.language import _
from models.training.scene import draw_spread
from okto import Colour, Stock
from tests import pictures
from tests.player import PHONE
from tests.stored_games import NEW_PIECES
from tests.tour import sit_down


def check(player):
    player.press("Check the board")
    player.wait_until(lambda: "Legal?" in player.buttons)
    player.wait_for_work()


def judge(player, *new_pieces):
    player.press("Legal?")
    player.tap(*new_pieces)
    player.press("Judge the turn")
    player.wait_for_work()


def test_a_verdict_from_one_picture_takes_three_taps_and_the_new_pieces(play):
    player = play(PHONE, camera=pictures.after())
    check(player)
    judge(player, *NEW_PIECES)
    assert player.taps == 3 + len(NEW_PIECES)
    assert "Red did not play the 1" in player.words

    player.press("Share")
    player.wait_for("Saved as")
    (card,) = Path(os.environ["OKTO_DATA_DIR"]).rglob("okto-verdict-*.png")
    assert cv2.imread(str(card)).shape == (1000, 1200, 3)


def test_the_picture_is_kept_when_the_tablet_turns_away_and_the_camera_is_let_go(play):
    player = play(camera=pictures.before())
    check(player)
    player.machine.frame = np.zeros_like(pictures.before())
    player.wait_until(lambda: not player.machine.open)
    assert player.board.scene.position.pieces == pictures.BEFORE_PIECES
    assert player.board.scene.marks.options == {(0, 1), (1, 2), (2, 1)}


def test_the_picture_before_a_turn_outlasts_a_restart(play):
    player = play(camera=pictures.before())
    check(player)
    player.press("Legal?")
    player.press("Not played yet")
    player = play(camera=pictures.after())
    check(player)
    player.press("Take the picture after")
    player.wait_for("Red did not play the 1")
    player.press("Show a legal turn")
    assert player.board.scene.advised == {*NEW_PIECES, (2, 1)}


def test_checking_the_example_leaves_the_game_in_hand_alone(play):
    player = play()
    sit_down(player)
    player.tap((5, 3))
    game = player.view.game
    player.back()
    player.press("Check the board")
    player.wait_for("No picture from the camera")
    player.press("Menu")
    player.press("Try the example")
    player.wait_until(lambda: "Winner" in player.buttons)
    player.press("Winner")
    assert "Nobody has won yet" in player.words
    assert player.view.game == game


def test_a_corrected_cell_changes_the_answer_and_can_be_undone(play):
    player = play(camera=pictures.before())
    check(player)
    player.tap((0, 1))
    player.press("Yellow")
    player.wait_for_work()
    assert player.board.scene.marks.options == {(1, 2), (2, 1)}
    player.press("Menu")
    player.press("Undo")
    player.wait_for_work()
    assert player.board.scene.position.pieces == pictures.BEFORE_PIECES


def test_far_fewer_loose_discs_than_expected_are_taken_as_the_stock_only_on_a_persons_word(play):
    spread = draw_spread(np.random.default_rng([9, 1]), 12, unit=50)
    true = Stock(*(int((spread.loose[:, 2] == kind).sum()) for kind in (0, 1)))
    player = play(camera=pictures.before())
    check(player)
    player.press("Stock")
    player.wait_for_work()
    player.machine.frame = spread.picture
    player.press("Count loose discs")
    player.wait_for("Are there more, out of view?")
    assert "Use this count" not in player.words
    assert [colour for _point, colour in player.board.scene.spots].count(Colour.RED) == true.red
    player.press("No more")
    assert player.board.scene.position.stock == true
    assert "running low" in player.words


def test_loose_discs_that_run_off_the_picture_are_not_taken_as_the_stock(play):
    spread = draw_spread(np.random.default_rng([9, 2]), 45, unit=50)
    player = play(camera=pictures.before())
    check(player)
    player.press("Stock")
    player.wait_for_work()
    player.machine.frame = spread.picture[:, : int(np.median(spread.loose[:, 0]))].copy()
    player.press("Count loose discs")
    player.wait_for("Some discs run off the picture")
    assert "Use this count" not in player.words


@pytest.mark.parametrize("language", ["en", "pt_BR"])
def test_loose_discs_are_counted_in_the_photo_that_is_open_and_then_by_the_camera(play, tmp_path, language):
    spread = draw_spread(np.random.default_rng([9, 1]), 12, unit=50)
    cv2.imwrite(str(tmp_path / "board.jpg"), pictures.before())
    player = play(camera=spread.picture, language=language)
    player.open("check", source=tmp_path / "board.jpg")
    player.wait_until(lambda: _("Stock") in player.buttons)
    player.press(_("Stock"))
    player.wait_for_work()
    in_the_photo = player.board.scene.spots
    player.press(_("Count loose discs"))
    player.wait_for_work()
    assert player.board.shows_picture and player.board.scene.spots == in_the_photo
    assert (_("No loose discs in this photo") in player.words) == (not in_the_photo)
    player.press(_("Count again"))
    player.wait_until(lambda: len(player.board.scene.spots) == len(spread.loose))
