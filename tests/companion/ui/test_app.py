"""Opening the app, from the command line and again after a restart."""

import os
import subprocess
import sys
from pathlib import Path

import cv2
import pytest

from calibration.sets import GameSet
from companion.examples import AFTER, BEFORE
from tests import pictures
from tests.tour import sit_down

ROOT = Path(__file__).parents[3]


def run_app(*words):
    command = [sys.executable, "-m", "companion", "app", *map(str, words)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120, check=False)


def test_a_screenshot_shows_the_reading_of_a_photo_and_stores_nothing(tmp_path):
    run = run_app("--source", BEFORE, "--screenshot", tmp_path / "seen.png", "--window", "900x600")
    assert (run.returncode, run.stderr) == (0, "")
    picture = cv2.imread(str(tmp_path / "seen.png"))
    assert picture.shape == (600, 900, 3)
    assert (picture.min(axis=2) > 120).mean() > 0.1, "the photo's white paper shows"
    assert not list(Path(os.environ["OKTO_DATA_DIR"]).rglob("*.json"))


@pytest.mark.parametrize(
    ("words", "cause"), [(["--window", "big"], "1280x800"), (["--source", "missing.jpg"], "missing.jpg")]
)
def test_a_bad_call_is_refused_in_the_terminal(okto, words, cause):
    assert okto("app", *words).refused(cause)


def test_it_opens_on_home_with_no_camera_and_leaves_back_to_the_system(play):
    player = play(camera=pictures.before())
    assert (player.screen_name, player.machine.asked, player.stack.toast) == ("home", 0, None)
    assert not player.back()


def test_a_photo_never_replaces_the_game_in_hand(play):
    player = play()
    sit_down(player)
    player.tap((5, 3))
    game = player.view.game
    player = play(source=AFTER)
    player.wait_until(lambda: player.screen_name == "check" and not player.screen.awaits_reading)
    player.back()
    assert player.view.game.state == game.state and player.view.game.id == game.id


def test_a_board_given_at_the_start_is_the_one_played_on(play):
    player = play(game_set=GameSet(pictures.IRREGULAR, name="mine"))
    player.press("Play on screen")
    player.press("Start")
    assert player.view.position.board == pictures.IRREGULAR


def test_a_known_set_is_refereed_with_one_tap(play, monkeypatch):
    monkeypatch.setattr("companion.ui.camera.HANDOVER_SECONDS", 60)  # a slow machine must not time the handover out
    player = play(camera=pictures.before())
    player.press("Referee my table")
    player.wait_until(lambda: player.screen_name == "table" and not player.screen.awaits_reading)
    assert (player.taps, player.machine.asked, player.stack.names) == (1, 1, ["home", "table"])
    assert [die.value for die in player.view.position.dice] in ([1, 5], [5, 1])
