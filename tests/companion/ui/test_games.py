"""My games and Replay, through the window."""

import os
from pathlib import Path

import pytest

from companion.ui.kit.choices import Scrubber
from tests.library_tour import wait_for_lists
from tests.player import PHONE
from tests.stored_games import store_games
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
    (slider,) = player.widgets(Scrubber)
    visited = [slider.value]
    for button in ("Next foul", "Next foul", "Next foul", "Previous turn"):
        player.press(button)
        visited.append(slider.value)
    assert visited == [14, 3, 5, 3, 2]
    player.touch(slider.to_window(*slider.center), to=slider.to_window(*slider.pos))
    assert "The start" in player.words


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
    assert games.load(games.ids()[0]).state.turns[0].legal is True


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
    assert (player.view, player.context.store.games.ids()) == (None, [])
    player.press("Undo")
    player.wait_for("Unfinished")
    assert player.view.game.state == game.state


def test_an_exported_game_is_imported_whole_and_another_file_is_refused(player, play, tmp_path, monkeypatch, write):
    player.press(FINISHED)
    player.press("Menu")
    player.press("Export the game")
    player.wait_for("Saved as")
    (exported,) = Path(os.environ["OKTO_DATA_DIR"]).rglob("okto-game-*.json")
    original = player.context.store.games.load(player.context.store.games.ids()[1])

    monkeypatch.setenv("OKTO_DATA_DIR", str(tmp_path / "another tablet"))
    player = play()
    open_games(player)
    import_file(player, write("a shopping list", "list.txt"))
    assert player.stack.toast and "No games yet" in player.words
    import_file(player, exported)
    player.wait_for("14 turns")
    games = player.context.store.games
    (imported,) = map(games.load, games.ids())
    assert (imported.state, imported.details) == (original.state, original.details)
    assert imported.taken_back == original.taken_back
