import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.learning import learn_board
from okto import BUILT_IN_BOARD, Board, OktoError
from okto.board import half_turned
from okto.position import changes
from tests.pictures import BEFORE_DICE, BEFORE_PIECES, IRREGULAR, before, staged
from vision.chances.interpretation import interpret
from vision.dice.standing import find_dice
from vision.grid import shift
from vision.pieces.cells import read_cells
from vision.table import read_table


def upright(reading):
    return reading if reading.pieces[0][0] == "y" else reading.half_turned()


@pytest.mark.parametrize("degrees", [0, 37, 90, 160, 270])
def test_any_rotation_reads_the_same_and_never_mirrored(degrees):
    turn = cv2.getRotationMatrix2D((960, 540), degrees, 1) + [[0, 0, 100], [0, 0, 520]]
    grid, reading = read_table(cv2.warpAffine(before(), turn, (2120, 2120), borderValue=(40, 60, 90)), BUILT_IN_BOARD)
    assert upright(reading).pieces == BEFORE_PIECES
    assert sorted((die.cell, die.value) for die in upright(reading).dice) == BEFORE_DICE
    assert cv2.contourArea(grid.corner_centres.astype(np.float32), oriented=True) > 0


def test_the_pedestals_give_the_roller():
    assert read_table(before(), BUILT_IN_BOARD)[1].roller == "red"


def test_at_360p_the_pieces_are_read_and_no_die_is_wrongly_sure():
    reading = upright(read_table(cv2.resize(before(), (640, 360), interpolation=cv2.INTER_AREA), BUILT_IN_BOARD)[1])
    assert reading.pieces == BEFORE_PIECES
    assert all((die.cell, die.value) in BEFORE_DICE or die.cell in reading.uncertain for die in reading.dice)


def test_a_die_too_small_to_read_is_a_doubt_and_has_no_value():
    reading = read_table(cv2.resize(before(), (360, 202), interpolation=cv2.INTER_AREA), BUILT_IN_BOARD)[1]
    assert [die.value for die in reading.dice] == [None, None]
    assert {die.cell for die in reading.dice} <= set(reading.uncertain)


@pytest.mark.parametrize("seed", range(6))
def test_an_asymmetric_board_is_read_the_right_way_round(seed):
    pieces = ("r.....", "r...y.", "ry....", "......", "..r...", "......", "....y.", "......", "....yr", ".....y")
    assert read_table(staged(seed, IRREGULAR, pieces).picture, IRREGULAR)[1].pieces == pieces


def test_with_every_telling_value_covered_the_orientation_is_in_doubt():
    board = Board(("11111", "22222", "23222", "22222", "22222", "22222", "11111"))
    pieces = (".....", ".....", ".r...", ".....", "...y.", ".....", ".....")
    assert {(2, 1), (4, 3)} <= set(read_table(staged(1, board, pieces).picture, board)[1].uncertain)


@pytest.mark.parametrize("check", [44, 56, 70])
def test_a_board_is_found_on_a_checked_cloth_with_more_squares(check):
    board = staged(2, IRREGULAR, margin=0.6, tilt=5).picture
    y, x = np.indices((1300, 1500)) // check % 2
    picture = np.array([(225, 228, 232), (130, 135, 215), (50, 50, 185)], np.uint8)[x + y]
    picture[300 : 300 + len(board), 400 : 400 + board.shape[1]] = board
    assert read_table(picture, IRREGULAR)[1].pieces == ("......",) * 10
    learned = learn_board(picture)
    read = [cell for cell in IRREGULAR.cells() if cell not in learned.guessed]  # a streak of light hides a few
    assert len(read) > 55
    assert any(
        all(learned.board.values[row][column] == values[row][column] for row, column in read)
        for values in (IRREGULAR.values, half_turned(IRREGULAR.values))
    )


def test_a_die_that_passes_for_a_disc_is_found_by_its_numeral():
    grid, plain = read_table(before(), BUILT_IN_BOARD)
    cells, die = read_cells(before(), grid), plain.dice[0]
    cells.content[die.cell] = (0, 0.995, 0, 0.005, 0, 0, 0, 0, 0)
    reading = interpret(before(), grid, cells, find_dice(before(), grid, cells), BUILT_IN_BOARD)
    assert (reading.pieces, reading.dice, reading.uncertain) == (plain.pieces, plain.dice, [die.cell])


def test_where_the_network_guesses_nothing_is_misread_in_silence():
    grid, plain = read_table(before(), BUILT_IN_BOARD)
    cells = read_cells(before(), grid)
    cells.content[8:16] = (0.6, 0.4, 0, 0, 0, 0, 0, 0, 0)
    reading = interpret(before(), grid, cells, find_dice(before(), grid, cells), BUILT_IN_BOARD, is_photo=True)
    assert set() < changes(plain.pieces, reading.pieces).keys() <= set(reading.uncertain)


@pytest.mark.parametrize("step", [(1, 0), (-1, 0), (0, 1)])
def test_a_grid_that_has_slipped_onto_the_table_is_not_trusted(step):
    grid, plain = read_table(before(), BUILT_IN_BOARD)
    grid = replace(grid, homography=grid.homography @ shift(*step))
    cells = read_cells(before(), grid)
    reading = interpret(before(), grid, cells, find_dice(before(), grid, cells), BUILT_IN_BOARD)
    assert plain.trust > 0.99 and len(reading.uncertain) == 160


@pytest.mark.parametrize("width", range(1000, 1061, 6))
def test_a_board_that_is_cut_off_is_never_learned_as_a_smaller_one(width):
    with pytest.raises(OktoError, match="out of view"):
        learn_board(before()[:, :width])


def test_cells_under_a_hand_are_in_doubt():
    picture = before()
    cv2.line(picture, (1100, 0), (1080, 520), (110, 140, 205), 190)
    assert {(11, 5), (11, 6), (11, 7)} <= set(upright(read_table(picture, BUILT_IN_BOARD)[1]).uncertain)


@pytest.mark.parametrize(
    ("picture", "board", "advice"),
    [
        (lambda: before()[:, :1300], BUILT_IN_BOARD, "part of the board is out of view"),
        (lambda: before() // 16, BUILT_IN_BOARD, "too dark"),
        (lambda: before()[:190], BUILT_IN_BOARD, "no board in view"),
        (lambda: staged(0, IRREGULAR).picture, BUILT_IN_BOARD, "this is not the 8×20 board; run okto calibrate"),
        (before, Board(BUILT_IN_BOARD.values[1:]), "this is not the 8×19 board"),
        (before, Board(("2" * 8,) * 20), "this is not the 8×20 board"),
    ],
)
def test_a_refusal_says_what_to_do(picture, board, advice):
    with pytest.raises(OktoError, match=advice):
        read_table(picture(), board)


@pytest.mark.parametrize(
    "name", ["paper/game3", "lagoon/game5", "bands/game1"], ids=["die leaning over a disc", "glare", "small dots"]
)
def test_hard_rendered_photos(shared, name):
    true = json.loads((shared / f"photos/rendered/{name}.json").read_text())
    reading = read_table(cv2.imread(str(shared / f"photos/rendered/{name}.jpg")), Board(true["values"]))[1]
    assert list(reading.pieces) in (true["pieces"], list(half_turned(true["pieces"])))
    assert len(reading.dice) == 2
