import errno
import json
import os
import random
import shutil
import subprocess
import sys
import time
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibration.sets import GameSet
from companion.controller import commands
from companion.controller.controller import Controller, app_controller
from companion.storage.game_format import game_from_dict, game_to_dict
from companion.storage.games import read_game
from companion.storage.saved_game import Details, GameSummary, Opening
from companion.storage.store import Store
from okto import BUILT_IN_BOARD, OktoError, set_up
from tests.disks import full_disk
from tests.games import SMALL_BOARD
from tests.messages import ROOT
from tests.simulation import Simulation
from tests.stored_games import game_ids
from tests.strategies import junk

KEEPS_SAVING = """
import pathlib, sys
from companion.controller import commands
from companion.controller.controller import Controller
from companion.storage.store import Store
controller = Controller(Store(pathlib.Path(sys.argv[1]), print).games, threaded=False)
controller.send(commands.NewGame())
controller.send(commands.CorrectCell((9, 0), "r"))
print(controller.view.game.id, flush=True)
while True:
    for mark in "yr":
        controller.send(commands.CorrectCell((9, 0), mark))
"""


def opened(folder):
    warnings = []
    store = Store(folder, lambda error: warnings.append(str(error)))
    return store, Controller(store.games, threaded=False), warnings


def test_a_kill_while_saving_never_damages_the_save(tmp_path):
    rng = random.Random(0)
    for _ in range(5):
        with subprocess.Popen([sys.executable, "-c", KEEPS_SAVING, tmp_path], stdout=subprocess.PIPE) as process:
            game_id = process.stdout.readline().decode().strip()
            time.sleep(rng.uniform(0, 0.02))
            process.kill()
        store, _, warnings = opened(tmp_path)
        assert (store.games.load(game_id).state.position.at((9, 0)) in "ry", warnings) == (True, [])


def test_everything_reopens(tmp_path):
    store, controller, _ = opened(tmp_path)
    store.change_settings(language="pt_BR", sound=False, lessons_done=("connect",), new_game={"level": "hard"})
    game_set = GameSet(SMALL_BOARD, name="[b]Vovó / ../x[/b]")
    store.sets.add(game_set)
    for command in (commands.NewGame(Details(game_set, ("Zé", "[i]"))), commands.RollDice(), commands.TapCell((4, 3))):
        controller.send(command)
    again, _, warnings = opened(tmp_path)
    assert (again.settings, again.sets.all(), warnings) == (store.settings, store.sets.all(), [])
    assert again.games.load(controller.view.game.id) == controller.view.game


def test_a_set_is_never_replaced_by_its_namesake_and_can_be_restored(tmp_path):
    store, _, _ = opened(tmp_path)
    first = store.sets.add(GameSet(SMALL_BOARD, name="Mine"))
    store.sets.add(GameSet(BUILT_IN_BOARD, name="Mine"))
    store.sets.restore(store.sets.remove(first))
    found = {each.name: each.board for each in opened(tmp_path)[0].sets.all().values()}
    assert found == {"Mine": SMALL_BOARD, "Mine 2": BUILT_IN_BOARD}


@pytest.mark.parametrize("name", ["position.json", "settings.json", "boards/mine.json", "games/game.json"])
@pytest.mark.parametrize(("content", "cause"), [('{"values": ["11', "bad JSON"), ("[]", "not this kind of file")])
def test_a_damaged_file_is_set_aside(tmp_path, name, content, cause):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text(content)
    store, _, warnings = opened(tmp_path)
    store.games.load("game.json")
    store.change_settings(sound=False)
    assert [cause in warning for warning in warnings] == [True]
    assert (tmp_path / f"{name}.unread").read_text() == content


def test_a_full_disk_is_reported_once_and_the_last_save_stays(tmp_path):
    store, controller, warnings = opened(tmp_path)
    controller.send(commands.NewGame())
    saved = controller.view.game
    with full_disk():
        controller.send(commands.RollDice((3, 4)))
        controller.send(commands.TapCell((9, 0)))
    assert warnings == [f"cannot save {saved.id}: the disk is full"]
    assert (read_game(store.games.path(saved.id)).state, os.listdir(tmp_path / "games")) == (saved.state, [saved.id])
    controller.send(commands.TapCell((9, 5)))
    assert opened(tmp_path)[0].games.load(saved.id) == controller.view.game


@pytest.mark.parametrize("obstacle", ["a file in the way", "no permission"])
def test_a_folder_that_cannot_be_entered_is_reported_and_play_goes_on(tmp_path, monkeypatch, obstacle):
    folder = tmp_path / "closed" / "data"
    if obstacle == "a file in the way":
        folder.parent.write_text("")
    else:  # root may enter any folder, so the system's refusal is acted out

        def refusing(call):
            def refuse(path, *rest, **options):
                if str(path).startswith(str(folder)):
                    raise PermissionError(errno.EACCES, "Permission denied")
                return call(path, *rest, **options)

            return refuse

        for name in ("stat", "lstat", "scandir", "mkdir", "open"):
            monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    store, controller, warnings = opened(folder)
    store.sets.add(GameSet(SMALL_BOARD, name="Mine"))
    controller.send(commands.NewGame())
    controller.send(commands.RollDice((3, 4)))
    assert (controller.view.position.in_hand, store.games.is_saved(controller.view.game.id)) == ((3, 4), False)
    assert ["cannot save" in warning for warning in warnings] == [True]


def test_two_apps_on_one_folder_keep_both_games_and_both_settings(tmp_path):
    one, first, _ = opened(tmp_path)
    first.send(commands.NewGame())
    other, second, warnings = opened(tmp_path)
    second.send(commands.OpenGame(first.view.game.id))
    for controller, values in ((first, (1, 2)), (second, (3, 4))):
        controller.send(commands.RollDice(values))
    first.send(commands.TapCell((9, 0)))
    one.change_settings(sound=False)
    other.change_settings(diagram=True)
    store = opened(tmp_path)[0]
    assert {store.games.load(each).state.position.in_hand for each in game_ids(store.games)} == {(2,), (3, 4)}
    assert (store.settings.sound, store.settings.diagram) == (False, True)
    assert ["another window" in warning for warning in warnings] == [True]


@pytest.fixture(scope="module")
def game():
    game = Simulation(random.Random(3), fouls=0.5, take_backs=0.5).play(rounds=2).controller.view.game
    assert any(turn.violations for turn in game.state.turns)
    return replace(game, undo=(replace(game.now, state=game.state.taken_back_to(1)),))


def test_a_game_is_exported_imported_once_deleted_and_restored(tmp_path, game, write):
    games = opened(tmp_path / "store")[0].games
    assert game_from_dict(json.loads(json.dumps(game_to_dict(game)))) == game
    (game_id,) = {games.import_file(write(games.export(game))).id for _ in range(2)}
    removed = games.remove(game_id)
    assert game_ids(games) == []
    games.restore(removed)
    assert games.load(game_id).state == game.state


@given(st.data())
def test_a_damaged_game_gives_our_own_error_or_replays_and_plays_on(okto, write, game, tmp_path, data):
    written = json.loads(json.dumps(game_to_dict(game)))
    foul = next(turn for turn in written["turns"] if turn["violations"])
    parts = [written, written["details"], written["draft"], written["undo"][0], foul, foul["before"]]
    holder = data.draw(st.sampled_from([*parts, foul["violations"][0]]))
    holder[data.draw(st.sampled_from(sorted(holder)))] = data.draw(junk)
    try:
        read_game(write(written))
    except OktoError:
        assert okto("replay", write(written)).refused("file.json")
        return
    assert okto("replay", write(written), "--step").status == 0
    store, controller, _ = opened(tmp_path / "store")
    for command in (commands.OpenGame(store.games.save(read_game(write(written))).id), commands.Undo()):
        controller.send(command)
    assert controller.view


def stored(version, tmp_path):
    """These files stand for what users have stored. They are never regenerated."""
    return shutil.copytree(ROOT / "tests/stored" / str(version), tmp_path / "stored")


def test_files_of_format_1_open_whole(okto, tmp_path):
    folder = stored(1, tmp_path)
    for _ in range(2):  # the second time, after the migration
        store = Store(folder, pytest.fail)
        controller = app_controller(store, lambda event: None)
        controller.close()
        assert (store.settings.language, store.settings.sound, store.settings.camera) == ("pt_BR", False, 0)
        assert (store.settings.talk, Store(tmp_path / "new", pytest.fail).settings.talk) == ("off", "fouls")
        assert list(store.sets.all().values()) == [GameSet(SMALL_BOARD, name="Mesa da vovó")]
        position, checked = controller.view.position, store.checked()
        assert (position, controller.view.game.details.game_set.name) == (checked.now.position, "Mesa da vovó")
        assert (position.stock, position.rules.sacrifice, checked.now.reading.uncertain) == ((90, 94), True, [(4, 4)])
        assert checked.before.position.pieces == set_up(SMALL_BOARD, 2).pieces
        assert [turn.legal for turn in store.games.load("game.json").state.turns] == [True, True, False, False]
        assert len(game_ids(store.games)) == 2
    turns = okto("replay", folder / "games/game.json", "--json").lines
    assert [turn.get("legal") for turn in turns] == [True, True, False, False, None]


def test_a_game_that_format_1_was_refereeing_is_still_in_hand(tmp_path):
    folder = stored(1, tmp_path)
    (folder / "settings.json").write_text('{"version": 1, "camera": null, "page": "live", "game": "game.json"}')
    controller = app_controller(Store(folder, pytest.fail), lambda event: None)
    controller.close()
    assert (controller.view.game.details.at_table, len(controller.view.game.state.turns)) == (True, 4)


def test_files_of_format_2_open_whole(tmp_path):
    store = Store(stored(2, tmp_path), pytest.fail)
    controller = app_controller(store, lambda event: None)
    controller.close()
    game, refereed = controller.view.game, store.games.load("at-table.json")
    assert (store.settings.talk, store.settings.mirrored, store.settings.lessons_done) == ("fouls", True, ("connect",))
    assert (game.details.names, game.now.draft.cells, len(game.undo)) == (("Vovó", "Zé"), ((5, 3),), 4)
    assert (len(game.taken_back), all(each.counters for each in store.sets.all().values())) == (2, True)
    assert [(turn.legal, turn.settled) for turn in refereed.state.turns] == [(True, ((0, 3),)), (False, ())]
    assert (refereed.state.result.winner, refereed.now.corrections[0].said) == ("red", "Y")


def test_files_of_format_3_open_whole(tmp_path):
    store = Store(stored(3, tmp_path), pytest.fail)
    game, settings = store.games.load(store.settings.game), store.settings
    assert (settings.dark, settings.text_size, settings.game_set) == (True, 1.25, "short")
    assert settings.stream == "http://192.168.1.20:8080/video?640x480"
    assert (game.opening, game.dice_seed) == (Opening(6, red=(5, 6), yellow=(1, 8)), 265531095857271)
    assert (game.details.computer, game.details.level, len(game.undo)) == ("yellow", "casual", 10)
    assert [turn.changed for turn in game.state.turns] == [True, True, True, False]
    assert store.games.summaries() == [GameSummary.of(game)]


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_game_is_saved_again_whole_and_keeps_its_dice(tmp_path, version):
    games = Store(stored(version, tmp_path), pytest.fail).games
    for game_id in game_ids(games):
        game = games.resume(game_id)
        assert games.load(game_id) == game == games.save(game)
        assert (json.loads(games.path(game_id).read_text())["version"], games.load(game_id)) == (3, game)
