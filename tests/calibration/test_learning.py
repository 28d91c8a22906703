import cv2
import numpy as np
import pytest

from calibration.inference import infer_values
from companion.examples import BEFORE
from okto import BUILT_IN_BOARD
from okto.board import half_turned
from tests.pictures import IRREGULAR, staged

PIXELS_A_MM = 3


def chances_of(rows):
    return np.array([[np.eye(5)[int(value)][1:] for value in row] for row in rows.replace("?", "0").split()])


def test_hidden_values_follow_the_rows():
    values, inferred, guessed = infer_values(chances_of("1?11 22?2 3?33 ?111"), 0.9)
    assert values.tolist() == [[1] * 4, [2] * 4, [3] * 4, [1] * 4]
    assert (inferred, guessed) == (((0, 1), (1, 2), (2, 1), (3, 0)), ())


def test_an_irregular_board_is_only_guessed_at():
    _, inferred, guessed = infer_values(chances_of("1111 2342 4?23 3244 111?"), 0.9)
    assert (inferred, guessed) == (((4, 3),), ((2, 1),))


def test_a_pattern_never_overrules_what_the_picture_leans_to():
    chances = chances_of("1111 2222 3333 2222 2222 1111")
    chances[2] *= 0.8  # a whole unclear band: the rest alone would pass for a mirrored board
    assert infer_values(chances, 0.9)[0][2].tolist() == [3] * 4


def test_a_board_is_learned_in_mid_game(okto, tmp_path):
    learned = okto("calibrate", BEFORE, "-o", tmp_path / "board.json", "--json").one
    assert tuple(learned["values"]) == BUILT_IN_BOARD.values
    assert [6, 1] in learned["inferred"]
    assert okto("stock", BEFORE, "--board", tmp_path / "board.json", "--json").one["stock"] == {"red": 80, "yellow": 85}


@pytest.mark.parametrize("seed", range(4))
def test_an_unseen_irregular_board_is_learned(okto, tmp_path, seed):
    cv2.imwrite(str(tmp_path / "empty.png"), staged(seed, IRREGULAR).picture)
    learned = okto("calibrate", tmp_path / "empty.png", "-o", tmp_path / "board.json", "--json").one
    assert tuple(learned["values"]) in (IRREGULAR.values, half_turned(IRREGULAR.values))


def test_corners_alone_give_the_size(okto, tmp_path):
    corners = okto("read", BEFORE, "--json").one["corner_centres"][::-1]
    learned = okto("calibrate", BEFORE, "-o", tmp_path / "board.json", "--corners", str(corners), "--json").one
    assert tuple(learned["values"]) == BUILT_IN_BOARD.values
