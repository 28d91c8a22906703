"""Settings, the cameras and the check-up, through the window."""

import os
from pathlib import Path

from companion.speech.voice import Talk
from companion.ui.screens.cameras import EXAMPLE_ADDRESS
from okto import OktoError
from tests import pictures


def test_settings_take_effect_at_once_and_outlast_a_restart(play):
    player = play()
    player.press("Settings")
    player.press("Everything")
    player.wait_until(lambda: player.machine.speech.said == ["This is your referee."])
    player.press("Camera")
    player.press("Mirrored")
    player.back()
    player.press("Português")
    assert "Idioma" in player.words

    player = play()
    assert "Jogar na tela" in player.words
    assert (player.context.voice.talk, player.context.mirrored) == (Talk.EVERYTHING, True)


def test_a_missing_voice_is_explained(play):
    def refuse(_language):
        raise OktoError("no voice is installed")

    player = play()
    player.machine.speech.check = refuse
    player.press("Settings")
    player.press("Everything")
    player.wait_for("No voice is installed")


def test_cameras_are_listed_by_name_and_a_bad_address_changes_nothing(play):
    player = play(camera=pictures.before())
    player.press("Settings")
    player.press("Camera")
    player.wait_until(lambda: "Test camera" in player.words and "Opening…" not in player.words)
    player.type(EXAMPLE_ADDRESS, "my phone")
    player.press("Connect")
    assert player.stack.toast and (player.context.camera.source, player.context.store.settings.stream) == (0, "")
    player.back()
    player.wait_until(lambda: not player.machine.open)


def test_the_check_up_saves_its_report(play):
    player = play(camera=pictures.before())
    player.press("Settings")
    player.press("Check-up")
    player.wait_until(lambda: "Save the report" in player.buttons)
    player.press("Save the report")
    (report,) = Path(os.environ["OKTO_DATA_DIR"]).rglob("okto-check-up-*.txt")
    assert all(part in report.read_text(encoding="utf-8") for part in ("Camera", "Models", "Voice", "Reading"))
