"""Full disks, busy files, other time zones and other releases."""

import errno
import json
import os
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from calibration.sets import GameSet
from companion.controller import commands
from companion.examples import BEFORE
from companion.storage.game_format import game_to_dict
from companion.storage.saved_game import GameSummary
from okto import Colour, OktoError
from tests.companion.storage.test_store import opened
from tests.disks import full_disk, held_open
from tests.games import SMALL_BOARD
from tests.stored_games import disputed_game, finished_game, game_ids


def started_at(game, moment):
    return replace(game, details=replace(game.details, started=moment))


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_all_that_could_not_be_saved_stays_in_sight_and_is_saved_once_there_is_room(tmp_path, code):
    store, controller, warnings = opened(tmp_path)
    with full_disk(code):
        for command in (commands.NewGame(), commands.Resign(Colour.RED), commands.Rematch()):
            controller.send(command)
        store.change_settings(sound=False)
        store.change_settings(diagram=True)
        store.sets.add(GameSet(SMALL_BOARD, name="Mine"))
        store.folder.retry()
        resigned = next(game for game in store.games.summaries() if game.result)
        assert store.games.load(resigned.id).state.result.winner == "yellow"
        assert not store.games.is_saved(resigned.id)
        assert store.games.remove(resigned.id) is None
        assert "the disk is" in str(store.folder.problem)
    store.folder.retry()
    again = opened(tmp_path)[0]
    assert (store.folder.problem, len(warnings), store.games.is_saved(resigned.id)) == (None, 2, True)
    assert (again.games.summaries(), again.settings) == (store.games.summaries(), store.settings)
    assert (len(game_ids(again.games)), again.sets.all()) == (2, store.sets.all())


def test_a_later_try_never_writes_over_what_another_app_played_meanwhile(tmp_path):
    one, first, _ = opened(tmp_path)
    first.send(commands.NewGame())
    _, second, _ = opened(tmp_path)
    second.send(commands.OpenGame(first.view.game.id))
    with full_disk():
        first.send(commands.Resign(Colour.RED))
    second.send(commands.Resign(Colour.YELLOW))
    one.folder.retry()
    assert ({game.result.winner for game in one.games.summaries()}, one.folder.problem) == (set(Colour), None)


def test_an_import_that_cannot_be_saved_fails(tmp_path, write):
    store = opened(tmp_path / "store")[0]
    with full_disk(), pytest.raises(OktoError, match="the disk is full"):
        store.games.import_file(write(store.games.export(finished_game())))
    assert (game_ids(store.games), store.folder.problem) == ([], None)


def test_a_file_that_another_program_has_open_is_saved_when_it_lets_go(tmp_path):
    store, _, warnings = opened(tmp_path)
    with held_open(tries=4):
        game = store.games.save(disputed_game())
    assert (store.games.is_saved(game.id), warnings) == (True, [])
    with held_open(tries=1000):
        store.change_settings(sound=False)
    store.folder.retry()
    assert ["another program has it open" in warning for warning in warnings] == [True]
    assert opened(tmp_path)[0].settings.sound is False


@pytest.mark.parametrize("spoil", [bytes, lambda whole: whole[:-200], lambda whole: whole.decode().encode("utf-16")])
@pytest.mark.parametrize("words", ["print -o", "calibrate PHOTO -o", "replay OTHER -o", "app --screenshot"])
def test_no_command_writes_over_a_game(okto, write, words, spoil):
    whole = json.dumps(game_to_dict(finished_game())).encode()
    path, files = write(spoil(whole), "game.png"), {"PHOTO": BEFORE, "OTHER": write(whole)}
    assert okto(*(files.get(word, word) for word in words.split()), path).refused("holds a saved game")
    assert path.read_bytes() == spoil(whole)


@pytest.fixture
def move_to(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("this system cannot change a process's time zone")

    def move(zone):
        monkeypatch.setenv("TZ", zone)
        time.tzset()

    yield move
    monkeypatch.undo()
    time.tzset()


@pytest.mark.parametrize(("home", "away"), [("AAA-9", "BBB+3"), ("AAA+11", "BBB-5:45")])
def test_the_latest_game_and_a_fouls_pictures_are_found_in_any_time_zone(okto, tmp_path, move_to, home, away):
    games, noon = opened(tmp_path / "data")[0].games, datetime(2026, 6, 1, 12, tzinfo=UTC)
    move_to(home)
    earlier = games.save(started_at(disputed_game(), noon.astimezone()))
    turn = earlier.state.turns[0]
    games.keep_pictures(earlier, turn, b"before", b"after")
    wall_clock = f"{noon.astimezone():%Y-%m-%d_%H-%M-%S}"
    move_to(away)
    games.save(started_at(finished_game(), (noon + timedelta(hours=1)).astimezone()))
    assert okto("replay", "--json").lines[-1]["winner"] == finished_game().state.result.winner
    pictures = games.pictures(games.load(earlier.id), turn)
    assert [path.read_bytes() for path in pictures] == [b"before", b"after"]

    for path in (*pictures, games.path(earlier.id)):  # as format 2 named them
        path.rename(path.with_name(path.name.replace("2026-06-01_12-00-00Z", wall_clock)))
    assert game_ids(games)[1] == f"{wall_clock}.json"
    assert [path.read_bytes() for path in games.pictures(games.load(game_ids(games)[1]), turn)] == [b"before", b"after"]
    assert games.pictures(started_at(earlier, noon + timedelta(minutes=1)), turn) is None


@pytest.mark.parametrize("name", ["position.json", "settings.json", "boards/mine.json", "games/game.json"])
def test_a_file_of_a_newer_release_is_left_as_it_is(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text('{"version": 99}')
    store, _, warnings = opened(tmp_path)
    for sound in (False, True):
        store.games.summaries()
        store.change_settings(sound=sound)
    assert ["newer version" in warning for warning in warnings] == [True]
    assert ((tmp_path / name).read_text(), list(tmp_path.rglob("*.unread"))) == ('{"version": 99}', [])
    assert (store.games.count_newer(), store.folder.problem) == (name.startswith("games"), None)


def test_sound_games_that_an_earlier_release_renamed_come_back(tmp_path):
    (tmp_path / "games").mkdir()
    files = {
        "a.json": json.dumps(game_to_dict(disputed_game())),
        "a.json.unread": json.dumps(game_to_dict(finished_game())),
        "b.json-2.unread": '{"version": 99}',
        "c.json.unread": '{"turns": [',
    }
    for name, content in files.items():
        (tmp_path / "games" / name).write_text(content)
    games = opened(tmp_path)[0].games
    assert [(game.id, game.turns) for game in games.summaries()] == [("a.json", 1), ("a-2.json", 14)]
    assert sorted(os.listdir(tmp_path / "games")) == ["a-2.json", "a.json", "b.json", "c.json.unread"]


def test_games_that_were_listed_once_are_read_again_only_if_they_changed(tmp_path, monkeypatch, write):
    games = opened(tmp_path)[0].games
    disputed, finished = games.save(disputed_game()), games.save(finished_game())
    games.summaries()
    overruled = games.save(replace(disputed, now=replace(disputed.now, state=disputed.state.with_ruling(0, True))))
    store, read = opened(tmp_path)[0], []
    load = store.folder.load
    monkeypatch.setattr(store.folder, "load", lambda path, parse: read.append(path.name) or load(path, parse))
    assert store.games.summaries() == [GameSummary.of(overruled), GameSummary.of(finished)]
    store.games.import_file(write(games.export(started_at(finished, datetime.now(UTC)))))
    assert read == [disputed.id]


@pytest.mark.parametrize("index", ["", "[]", '{"version": 1, "games": {"a": [[1, 2, 3], {}]}}', '{"version": 99}'])
def test_a_damaged_index_is_made_again(tmp_path, index):
    game = opened(tmp_path)[0].games.save(disputed_game())
    (tmp_path / "games-index.json").write_text(index)
    store, _, warnings = opened(tmp_path)
    assert (store.games.summaries(), warnings) == ([GameSummary.of(game)], [])


@pytest.mark.parametrize("key", ["loginpas", "p", "senha"])
def test_no_password_is_stored_and_those_stored_before_are_removed(tmp_path, key):
    address = f"http://phone.invalid/video?{key}=s3cr3t"
    text = json.dumps({"version": 2, "sound": False, "stream": address}, indent=1)
    for name, content in (
        ("settings.json", text),
        ("settings.json.unread", text[:-3]),
        (".settings.json.1.part", text),
    ):
        (tmp_path / name).write_text(content)
    store = opened(tmp_path)[0]
    assert (store.settings.stream, store.settings.sound) == ("http://phone.invalid/video", False)
    assert not any("s3cr3t" in path.read_text() for path in tmp_path.iterdir())
    store.change_settings(stream=address)
    assert "s3cr3t" not in (tmp_path / "settings.json").read_text()
