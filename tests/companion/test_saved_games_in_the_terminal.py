import errno
import io
import json
import re
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from companion.examples import BEFORE
from companion.game.moment import Moment
from companion.storage.game_format import game_to_dict
from okto import Game, Turn, position_to_dict
from okto import game_to_dict as library_game_to_dict
from tests.computer_games import play_on
from tests.messages import ROOT
from tests.stored_games import EXAMPLE, finished_game


@pytest.fixture
def pipe(monkeypatch):
    return lambda content: monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/stored/*/games/*.json")), ids=lambda path: path.stem)
def test_a_saved_game_stands_for_its_last_position_and_its_board(okto, write, path):
    last = json.loads(path.read_text())["position"]
    assert okto("show", path, "--json").one == okto("show", write(last), "--json").one
    assert okto("stock", write({"pieces": last["pieces"]}), "--board", path).status == 0


def test_a_hint_is_given_for_a_saved_game(okto, write):
    game = finished_game()
    state = game.state.taken_back_to(5)
    path = write(game_to_dict(replace(game, now=Moment(state))), "game.json")
    asked = (path, write(position_to_dict(state.position)))
    from_game, from_position = okto("hint", *asked, "--level", "easy", "--json").lines
    assert from_game["pieces"] == from_position["pieces"] != list(state.position.pieces)


def test_a_pass_is_replayed_and_exported(okto, write, tmp_path):
    game = finished_game()
    state = game.state.taken_back_to(5)
    passed = Turn(state.position, state.position.pieces, legal=True)
    path = write(game_to_dict(replace(game, now=Moment(state.with_turn(passed)))))
    events = okto("replay", path, "--json").lines
    assert [event["event"] for event in events] == ["turn" if turn.changed else "pass" for turn in state.turns] + [
        "pass",
        "end",
    ]
    assert events[5]["player"] == passed.player
    assert "passes" in okto("replay", path, "--turn", 6).out
    okto("replay", path, "-o", tmp_path / "game.txt")
    assert re.search(r"^6\. .*passes", (tmp_path / "game.txt").read_text(encoding="utf-8"), re.MULTILINE)


def test_a_game_that_the_library_saved_is_replayed_and_shown(okto, write):
    game = play_on(Game(EXAMPLE), 0, red="easy", turns=3)
    path = write(library_game_to_dict(game))
    *turns, _end = okto("replay", path, "--json").lines
    assert [turn["player"] for turn in turns] == [turn.player for turn in game.turns]
    assert okto("show", path, "--json").one["pieces"] == list(game.position.pieces)


def test_a_dash_is_standard_input(okto, pipe, write):
    position = json.dumps(position_to_dict(EXAMPLE)).encode()
    pipe(position)
    assert okto("show", "-", "--json").one == okto("show", write(position), "--json").one
    pipe(BEFORE.read_bytes())
    assert okto("read", "-", "--json").one["pieces"] == list(EXAMPLE.pieces)
    pipe(json.dumps(game_to_dict(finished_game())).encode())
    assert len(okto("replay", "-", "--json").lines) == 15
    pipe(b"")
    assert okto("moves", "-").refused("okto: -: the file is empty")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("name", ["a\x1b[31mb", "a\x1b]0;title\x07b", "a\x9b2Jb", "a\udcffb", "a\rb"])
def test_no_name_reaches_the_terminal_raw_or_raises(okto, write, tmp_path, name):
    game = game_to_dict(finished_game())
    game["details"]["names"] = [name, "\ud800"]
    path, text = write(game, f"{name}.json"), tmp_path / "game.txt"
    runs = [okto("print", "-o", tmp_path / f"{name}.pdf"), okto("show", path, path), okto("replay", path)]
    runs += [okto("replay", path, "-o", text), okto("show", tmp_path / name)]
    assert [run.status for run in runs] == [0, 0, 0, 0, 2]
    assert "".join(run.out + run.err for run in runs).replace("\n", "").isprintable()


@pytest.mark.parametrize("words", ["read", "dice", "moves", "replay", "watch", "print -o x.pdf --board"])
def test_a_folder_is_called_a_folder_where_opening_one_is_denied(okto, tmp_path, monkeypatch, words):
    def open_as_windows_does(path, *rest, open_file=Path.open, **options):
        if path.is_dir():
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return open_file(path, *rest, **options)

    monkeypatch.setattr(Path, "open", open_as_windows_does)
    assert okto(*words.split(), tmp_path).refused("this is a folder")
