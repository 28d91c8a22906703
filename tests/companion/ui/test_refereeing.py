"""The table with a camera on it, through the window."""

import threading
from dataclasses import replace

import pytest

from calibration.sets import BUILT_IN_SET
from companion.controller import commands
from companion.game.phase import Phase
from companion.storage.saved_game import Details
from companion.ui.kit.buttons import TapButton
from okto import Colour
from tests import pictures
from tests.player import PHONE
from tests.tour import MID_GAME, show_referee, sit_down

UNDERSPENT = {(5, 3): "r", (6, 2): "r"}


@pytest.fixture
def table(play, monkeypatch):
    """A game at a table whose camera stays dark, so that the test says what is read."""

    def sit(start=MID_GAME, size=(1280, 800), **details):
        player = play(size)
        monkeypatch.setattr(player.machine, "allow_camera", lambda allowed, refused: None)
        player.chimes = []
        monkeypatch.setattr(player.context.chimes, "play", player.chimes.append)
        sit_down(player, start, Details(at_table=True, **details))
        show_referee(player, start=start)
        player.send(commands.SetTurn(Colour.RED, Colour.RED))
        return player

    return sit


def test_the_camera_catches_a_foul_and_is_let_go_on_leaving(play):
    player = play(camera=pictures.before())
    assert player.machine.asked == 0
    player.context.referee(BUILT_IN_SET)
    player.wait_until(lambda: player.screen_name == "table" and not player.screen.awaits_reading)
    player.send(commands.SetTurn(Colour.RED, Colour.RED))
    assert player.board.shows_picture and player.machine.awake and "Watching the table" in player.words
    player.machine.frame = pictures.after()
    player.wait_for("5 of 5")
    player.machine.frame = pictures.answered()
    player.wait_for("Red did not play the 1", 15)
    player.app.on_pause()
    player.wait_until(lambda: player.machine.open == 0)
    player.app.on_resume()
    player.wait_until(lambda: player.board.shows_picture)
    player.back()
    player.wait_until(lambda: player.machine.open == 0)
    assert not player.machine.awake and "Referee my table" in player.words


def test_with_no_camera_the_game_goes_on_by_touch(play):
    player = play()
    sit_down(player, MID_GAME, Details(at_table=True))
    player.wait_for("The camera shows nothing")
    assert not player.board.scene.marks.options
    player.press("Play on screen")
    assert player.board.scene.marks.options
    player.tap((5, 3))
    assert player.view.position.at((5, 3)) == "r"


def test_a_foul_is_explained_shown_mended_and_stays_marked(table):
    player = table(size=PHONE)
    show_referee(player, UNDERSPENT)
    show_referee(player, UNDERSPENT | {(0, 1): "y"})
    assert "Red did not play the 1" in player.words and player.chimes == ["foul"]
    player.press("Show a legal turn")
    player.wait_for_work()
    assert len(player.board.scene.advised) == 3 and "This would be legal" in player.words
    player.press("Back to the game")
    player.press("Let it stand")
    assert "Yellow" in player.words and "did not play" not in player.words
    assert player.screen._strip.turns[0].legal is False
    player.touch(player.screen._strip.point_of(0))
    player.press("Call it legal")
    assert player.view.game.state.turns[0].legal is True


def test_a_misread_piece_is_corrected_with_a_tap(table):
    player = table()
    show_referee(player, {(10, 6): "r"})
    assert player.view.phase is Phase.FOUL
    player.press("Misread")
    player.tap((10, 6))
    player.press("Empty")
    assert player.view.phase is Phase.TO_PLAY


def test_doubts_are_asked_about_one_after_another(table):
    player = table()
    show_referee(player, doubts={(5, 3): ".r", (6, 2): ".r"})
    player.press("Check")
    for cell in ("d6", "c7"):
        assert f"What is on {cell}?" in player.words
        player.press("Red")
    assert not player.view.marks.doubts and "5 of 5" in player.words


def test_with_no_dice_in_the_house_the_app_rolls_and_is_told_where_they_stand(table):
    start = replace(MID_GAME, dice=())
    player = table(start, app_rolls=True)
    player.press("Roll")
    player.tap((4, 5), (10, 5))
    assert [die.cell for die in player.view.position.dice] == [(4, 5), (10, 5)]
    assert player.view.marks.options and player.chimes == ["roll"]


def test_no_tap_is_lost_while_readings_arrive(table):
    player = table()
    widgets, done = set(player.widgets(TapButton)), threading.Event()

    def read_on():
        from vision.reading import Reading

        seen = [Reading.of(MID_GAME), replace(Reading.of(MID_GAME), doubts={(15, 6): ".r"})]
        while not done.wait(0.005):
            seen.reverse()
            player.context.controller.send(commands.See(MID_GAME.board, seen[0]))

    reader = threading.Thread(target=read_on)
    reader.start()
    try:
        for count in range(20):
            button = player.buttons["Camera" if count % 2 else "Diagram"]
            finger, place, view = player.finger(button.center), (button.right, button.y), player.view
            while player.view.marks == view.marks:  # the finger rests until the screen has changed under it
                player.frame()
            assert (button.right, button.y) == place
            finger.lift()
            player.frame()
            assert player.context.store.settings.diagram is not bool(count % 2)
    finally:
        done.set()
        reader.join()
    assert widgets <= set(player.widgets(TapButton))
