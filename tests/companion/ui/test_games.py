"""My games and Replay, through the window."""

import os
import sys
from pathlib import Path

import pytest
from kivy.core.window import Window

from companion.controller import commands
from companion.language import _
from companion.ui.kit.choices import Scrubber
from okto import Colour
from tests.disks import full_disk
from tests.library_tour import wait_for_lists
from tests.player import PHONE
from tests.stored_games import finished_game, game_ids, store_games
from tests.tour import sit_down

FINISHED = "Ana vs [b]João"


def open_games(player):
    player.press("My games")
    player.wait_until(lambda: " vs " in player.words or "No games yet" in player.words)
    wait_for_lists(player)


def import_file(player, path):
    player.press("Import a game")
    player.type("A folder or a file", f'"{path}"')
    player.enter()
    wait_for_lists(player)


@pytest.fixture
def player(play):
    player = play()
    store_games(player.context.store, with_pictures=True)
    open_games(player)
    return player


def test_a_replay_steps_slides_and_jumps_to_each_foul(player):
    assert "14 turns · 2 fouls" in player.words
    player.press(FINISHED)
    assert "João wins" in player.words
    (slider,) = player.widgets(Scrubber)
    visited = [slider.value]
    for button in ("Next foul", "Next foul", "Next foul", "Previous turn"):
        player.press(button)
        visited.append(slider.value)
    assert visited == [14, 3, 5, 3, 2]
    player.touch(slider.to_window(*slider.center), to=slider.to_window(*slider.pos))
    assert "The start" in player.words


def test_a_replay_plays_by_itself_until_it_ends_or_a_key_takes_over(play, monkeypatch, language):
    monkeypatch.setattr("companion.ui.screens.replay.TURN_SECONDS", 0)
    player = play()
    player.open("replay", game=finished_game())
    (slider,), visited = player.widgets(Scrubber), []
    slider.bind(value=lambda _slider, value: visited.append(value))
    player.press(_("Play the game back"))
    player.wait_until(lambda: _("Pause") not in player.buttons)
    assert visited == list(range(15))
    player.key("spacebar", "home", "right", "right", "left")
    assert (slider.value, _("Pause") in player.buttons) == (1, False)


def test_a_disputed_turn_shows_the_cameras_pictures_and_can_be_overruled(player):
    player.press("Red vs Yellow")
    player.wait_for_work()
    assert "Red did not play the 1" in player.words
    after = player.pixels()
    player.press("Before")
    assert player.board.scene.position.at((5, 3)) == "."
    player.press("After")
    player.press("Menu")
    player.press("Diagram")
    assert (player.pixels() != after).any(-1).mean() > 0.15

    player.press("Menu")
    player.press("Call it legal")
    player.wait_for_work()
    games = player.context.store.games
    assert games.load(game_ids(games)[0]).state.turns[0].legal is True


def test_the_game_in_hand_is_deleted_and_comes_back_with_undo(play):
    player = play(PHONE)
    sit_down(player)
    player.tap((2, 1), (5, 3), (6, 2))
    game = player.view.game
    player.back()
    open_games(player)
    player.press("More")
    player.press("Delete")
    player.wait_for("No games yet")
    assert (player.view, game_ids(player.context.store.games)) == (None, [])
    player.press("Undo")
    player.wait_for("Unfinished")
    assert player.view.game.state == game.state


def test_an_exported_game_is_imported_whole_and_another_file_is_refused(player, play, tmp_path, monkeypatch, write):
    player.press(FINISHED)
    player.press("Menu")
    player.press("Export the game")
    player.wait_for("Saved as")
    (exported,) = Path(os.environ["OKTO_DATA_DIR"]).rglob("okto-game-*.json")
    original = player.context.store.games.load(game_ids(player.context.store.games)[1])

    monkeypatch.setenv("OKTO_DATA_DIR", str(tmp_path / "another tablet"))
    player = play()
    open_games(player)
    import_file(player, write("a shopping list", "list.txt"))
    assert player.stack.toast and "No games yet" in player.words
    import_file(player, exported)
    player.wait_for("14 turns")
    games = player.context.store.games
    (imported,) = map(games.load, game_ids(games))
    assert (imported.state, imported.details) == (original.state, original.details)
    assert imported.taken_back == original.taken_back


def test_a_rematch_lists_no_empty_game_and_a_newer_game_is_named(play):
    player = play()
    sit_down(player)
    for command in (commands.Resign(Colour.RED), commands.Rematch()):
        player.send(command)
    player.context.store.games.path("later.json").write_text('{"version": 99}')
    player.context.home()
    open_games(player)
    player.wait_for("1 game is from a newer version")
    assert (player.words.count(" vs "), "Unfinished" in player.words) == (1, False)


@pytest.mark.parametrize("closes", [False, True])
def test_a_resignation_on_a_full_disk_stays_in_sight_until_it_is_saved(play, monkeypatch, closes):
    monkeypatch.setattr("companion.ui.unsaved_bar.RETRY_SECONDS", 60 if closes else 0.05)
    player = play(PHONE)
    sit_down(player)
    with full_disk():
        player.send(commands.Resign(Colour.RED))
        player.context.home()
        open_games(player)
        assert "the disk is full" in player.app.unsaved_bar.text
        assert "Not saved yet" in player.words
        assert player.screen.top < player.stack.top
        assert Window.dispatch("on_request_close")
        player.settle()
        player.press("Keep the app open")
    if not closes:
        player.wait_for("Everything is saved now")
        player.wait_until(lambda: "Not saved yet" not in player.words)
        assert (player.app.unsaved_bar.text, player.screen.top) == ("", player.stack.top)
    assert play().view.result.winner == "yellow"


def test_an_import_on_a_full_disk_is_not_called_imported(play, write):
    player = play()
    open_games(player)
    with full_disk():
        import_file(player, write(player.context.store.games.export(finished_game())))
    assert "the disk is full" in player.words
    assert ("Imported" in player.words, player.app.unsaved_bar.text) == (False, "")


@pytest.mark.skipif(sys.platform != "linux", reason="the opener that stands in is Linux's")
def test_an_exported_text_can_be_opened_or_the_app_says_why_not(play, write, tmp_path, monkeypatch, language):
    monkeypatch.setenv("PATH", str(tmp_path))
    player = play()
    player.open("replay", game=finished_game())

    def export_and_open():
        for button in ("Menu", "Export as text", "Open"):
            player.press(_(button))

    export_and_open()
    player.wait_for({"en": "No program here opens okto-game", "pt_BR": "Nenhum programa"}[language])
    write(f'#!/bin/sh\nread -r line <"$1"; echo "$line" >"{tmp_path}/opened"', "xdg-open").chmod(0o755)
    export_and_open()
    player.wait_until(lambda: (tmp_path / "opened").exists() and "OKTO" in (tmp_path / "opened").read_text())
