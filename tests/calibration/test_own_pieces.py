"""From photos to readings, through the networks. The photos are rendered."""

import json
from pathlib import Path

import cv2
import pytest

from calibration.sets import BUILT_IN_SET, set_from_dict
from companion.camera.aiming import Aimer, Learned, Locked
from okto.board import half_turned
from tests.pictures import before

PHOTOS = Path(__file__).with_name("photos")
SET_UP, STONES_GAME, CHIPS_GAME = (
    PHOTOS / f"{name}.jpg" for name in ("go-stones-set-up", "go-stones-game", "chips-game")
)


@pytest.fixture
def stones(okto, tmp_path):
    assert okto("calibrate", SET_UP, "--own-pieces", "-o", tmp_path / "stones.json").status == 0
    return tmp_path / "stones.json"


def assert_shows(reading, photo):
    true = json.loads(photo.with_suffix(".json").read_text())
    pieces = tuple(row.lower() for row in true["pieces"])
    assert tuple(reading["pieces"]) in (pieces, half_turned(pieces))
    assert sorted(die["value"] for die in reading["dice"]) == sorted(die["value"] for die in true["dice"])


def test_a_learned_set_reads_a_game_in_another_light(okto, stones, tmp_path):
    cv2.imwrite(str(tmp_path / "lamp.png"), (cv2.imread(str(STONES_GAME)) * (0.55, 0.72, 0.85)).astype("uint8"))
    for reading in okto("read", STONES_GAME, tmp_path / "lamp.png", "--board", stones, "--json").lines:
        assert_shows(reading, STONES_GAME)


def test_one_photo_is_read_with_nothing_saved(okto):
    assert_shows(okto("read", CHIPS_GAME, "--own-pieces", "--size", "20x8", "--json").one, CHIPS_GAME)


def test_the_counters_names_are_used_and_can_be_changed(okto, stones, tmp_path):
    assert "Stock: black 94, white 94" in okto("stock", SET_UP, "--board", stones).out
    okto("calibrate", SET_UP, "--own-pieces", "--swap", "--names", "shell", "slate", "-o", tmp_path / "swapped.json")
    usual, swapped = (set_from_dict(json.loads(path.read_text())) for path in (stones, tmp_path / "swapped.json"))
    assert swapped == usual.swapped().with_colour_names("shell", "slate")


def test_the_wrong_set_is_never_read(okto, stones, tmp_path):
    cv2.imwrite(str(tmp_path / "discs.png"), before())
    assert okto("read", STONES_GAME).refused("other counters")
    assert okto("read", tmp_path / "discs.png", "--board", stones).refused("other counters")
    assert "add --own-pieces" in okto("calibrate", SET_UP, "-o", tmp_path / "board.json").out


def test_with_only_a_size_other_counters_are_doubts_and_never_empty_cells(okto):
    reading = okto("read", STONES_GAME, "--size", "20x8", "--json").one
    assert_shows(reading, STONES_GAME)
    stones = [[r, c] for r, row in enumerate(reading["pieces"]) for c, mark in enumerate(row) if mark != "."]
    assert all(cell in reading["uncertain"] for cell in stones)
    assert reading["advice"] == "other_counters"


def test_aiming_learns_other_counters_and_knows_them_again():
    aim = Aimer().look(cv2.imread(str(SET_UP)))
    assert (type(aim), aim.is_new_board, aim.game_set.colour_names) == (Learned, False, ("black", "white"))
    again = Aimer([BUILT_IN_SET, aim.game_set]).look(cv2.imread(str(STONES_GAME)))
    assert (type(again), again.game_set) == (Locked, aim.game_set)
