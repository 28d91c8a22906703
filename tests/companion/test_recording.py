"""What `okto watch` saves, and what it says of that. A scripted game stands in for the video's."""

import json
from contextlib import ExitStack

import pytest

from companion.controller import commands
from companion.storage.game_format import game_to_dict
from companion.storage.games import read_game
from companion.storage.saved_game import Details
from okto import Colour
from tests.disks import full_disk
from tests.stored_games import EXAMPLE, finished_game


@pytest.fixture(autouse=True)
def steps(monkeypatch):
    """The computer plays red's turn, and yellow resigns. A test may add steps of its own."""
    steps = [commands.NewGame(Details(computer=Colour.RED), start=EXAMPLE), commands.Resign(Colour.YELLOW)]

    def follow(_path, watcher, _printer):
        watcher.has_read = True
        for step in steps:
            watcher._controller.send(commands.Call(step) if callable(step) else step)

    monkeypatch.setattr("companion.cli.watch._follow_video", follow)
    return steps


def interrupt():
    raise KeyboardInterrupt


def test_a_record_is_replaced_only_when_that_is_asked_for(okto, write):
    path = write(game_to_dict(finished_game()))
    assert okto("watch", "clip.mp4", "--record", path).refused("--replace")
    assert read_game(path) == finished_game()
    assert okto("watch", "clip.mp4", "--record", path, "--replace").status == 0
    assert len(read_game(path).state.turns) == 1


def test_an_empty_file_takes_the_record_and_a_folder_is_refused(okto, write, tmp_path):
    assert okto("watch", "clip.mp4", "--record", write("")).status == 0
    assert read_game(tmp_path / "file.json").state.result.winner == "red"
    assert okto("watch", "clip.mp4", "--record", tmp_path).refused("a folder")


def test_a_game_that_appears_in_the_record_meanwhile_is_spared(okto, write, tmp_path, steps):
    steps.insert(0, lambda: write(json.dumps(game_to_dict(finished_game()))))
    assert "file-2.json" in okto("watch", "clip.mp4", "--record", tmp_path / "file.json").out
    assert read_game(tmp_path / "file.json") == finished_game()


@pytest.mark.parametrize("room", [0, 1])
@pytest.mark.parametrize("is_interrupted", [False, True])
def test_a_failed_save_is_never_called_a_success(okto, tmp_path, steps, room, is_interrupted):
    steps += [interrupt] * is_interrupted
    with full_disk(after=room):
        for_people = okto("watch", "clip.mp4", "--record", tmp_path / "game.json")
    with full_disk(after=room):
        *_events, end, last = (for_scripts := okto("watch", "clip.mp4", "--json")).lines
    assert (for_people.status, for_scripts.status, "Saved" in for_people.out) == (2, 2, False)
    assert (end["event"], "the disk is full" in last["error"]) == ("end", True)


def test_a_save_is_tried_again_at_the_end(okto, tmp_path, steps):
    with ExitStack() as disk:
        steps[1:] = [lambda: disk.enter_context(full_disk()), steps[1], disk.close, interrupt]
        run = okto("watch", "clip.mp4", "--record", tmp_path / "game.json")
    assert (run.status, "Saved as" in run.out) == (130, True)
    assert read_game(tmp_path / "game.json").state.result.winner == "red"


def test_the_result_is_told_once(okto):
    assert okto("watch", "clip.mp4").out.count("resigned") == 1
