import errno
import json
import os
import random
import subprocess
import sys
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.desk.saved import Saved
from companion.desk.table import Table
from companion.live.record import record_from_dict, record_to_dict
from companion.storage.files import load_object
from okto import BUILT_IN_BOARD, OktoError, set_up
from tests.games import SMALL_BOARD, Simulation
from tests.messages import ROOT
from tests.strategies import junk

KEEPS_SAVING = """
import pathlib, sys
from companion.desk.saved import Saved
from companion.desk.table import Table
table = Table(Saved(pathlib.Path(sys.argv[1]), print))
table.correct((0, 0), "r")
print("saving", flush=True)
while True:
    for mark in "yr":
        table.correct((0, 0), mark)
"""


def opened(folder):
    warnings = []
    saved = Saved(folder, lambda error: warnings.append(str(error)))
    return saved, Table(saved), warnings


def test_a_kill_while_saving_never_damages_the_save(tmp_path):
    rng = random.Random(0)
    for _ in range(25):
        with subprocess.Popen([sys.executable, "-c", KEEPS_SAVING, tmp_path], stdout=subprocess.PIPE) as process:
            assert process.stdout.readline() == b"saving\n"
            time.sleep(rng.uniform(0, 0.02))
            process.kill()
        _, table, warnings = opened(tmp_path)
        assert (warnings, table.position.at((0, 0)) in "ry") == ([], True)


def test_everything_reopens(tmp_path):
    saved, table, _ = opened(tmp_path)
    saved.change(language="pt_BR", sound=False, page="win")
    saved.add_board("[b]Vovó / ../x[/b]", SMALL_BOARD)
    table.start(set_up(SMALL_BOARD, 2))
    table.keep_before(table.state.now)
    table.correct((4, 4), 7)
    again, same, warnings = opened(tmp_path)
    assert (again.settings, again.boards, same.state, warnings) == (saved.settings, saved.boards, table.state, [])


def test_a_board_is_never_replaced_by_its_namesake(tmp_path):
    saved, _, _ = opened(tmp_path)
    saved.add_board("Mine", SMALL_BOARD)
    saved.add_board("Mine", BUILT_IN_BOARD)
    assert set(opened(tmp_path)[0].boards.values()) == {SMALL_BOARD, BUILT_IN_BOARD}


@pytest.mark.parametrize("name", ["position.json", "settings.json", "boards/mine.json"])
@pytest.mark.parametrize(
    ("content", "cause"), [('{"values": ["11', "bad JSON"), ('{"version": 2}', "newer version"), ("[]", "")]
)
def test_an_unreadable_file_is_set_aside(tmp_path, name, content, cause):
    (tmp_path / "boards").mkdir()
    (tmp_path / name).write_text(content)
    saved, table, (warning,) = opened(tmp_path)
    saved.change(sound=False)
    table.correct((0, 0), "r")
    assert cause in warning
    assert (tmp_path / f"{name}.unread").read_text() == content


def test_a_full_disk_is_reported_and_the_last_save_stays(tmp_path, monkeypatch):
    _, table, warnings = opened(tmp_path)
    table.correct((0, 0), "r")

    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    table.correct((0, 0), "y")
    assert warnings == ["cannot save position.json: the disk is full"]
    assert (table.position.at((0, 0)), opened(tmp_path)[1].position.at((0, 0))) == ("y", "r")
    assert [path.name for path in tmp_path.iterdir()] == ["position.json"]


RECORD = Simulation(random.Random(3), fouls=0.5).play(rounds=2).referee.record


def test_a_record_reads_back():
    assert any(turn.violations for turn in RECORD.turns)
    assert record_from_dict(json.loads(json.dumps(record_to_dict(RECORD)))) == RECORD


@given(st.data())
def test_a_damaged_record_gives_our_own_error_or_replays(okto, write, data):
    written = json.loads(json.dumps(record_to_dict(RECORD)))
    foul = next(turn for turn in written["turns"] if turn["violations"])
    holder = data.draw(st.sampled_from([written, foul, foul["before"], foul["violations"][0]]))
    holder[data.draw(st.sampled_from(sorted(holder)))] = data.draw(junk)
    try:
        load_object(write(written), record_from_dict)
    except OktoError:
        assert okto("replay", write(written)).refused("file.json")
    else:
        assert okto("replay", write(written), "--step").status == 0


def test_files_of_format_1_open_whole(okto):
    """These files stand for what users have stored. They are never regenerated."""
    stored = ROOT / "tests/stored/1"
    saved = Saved(stored, pytest.fail, read_only=True)
    table = Table(saved)
    assert (saved.settings.language, saved.settings.sound, saved.boards) == (
        "pt_BR",
        False,
        {"Mesa da vovó": SMALL_BOARD},
    )
    assert (table.position.stock, table.position.rules.sacrifice, table.reading.uncertain) == ((90, 94), True, [(4, 4)])
    assert table.state.before.position.pieces == set_up(SMALL_BOARD, 2).pieces
    turns = okto("replay", stored / "games/game.json", "--json").lines
    assert [turn.get("legal") for turn in turns] == [True, True, False, False, None]
