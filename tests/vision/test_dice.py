import cv2
import numpy as np
import pytest

from models.training.textures import surface, to_bytes
from tests.pictures import before
from vision.dice.close_up import read_close_up


@pytest.mark.parametrize(("centre", "value"), [((343, 742), 1), ((728, 585), 5)])
@pytest.mark.parametrize("size", [(110, 110), (260, 150)])
def test_a_close_up_is_read(okto, write, centre, value, size):
    crop = cv2.resize(cv2.getRectSubPix(before(), size, centre), None, fx=3, fy=3)
    answer = okto("dice", write(cv2.imencode(".png", crop)[1].tobytes()), "--json").one
    assert (answer["value"], answer["sure"]) == (value, True)


def test_a_bare_table_seldom_has_a_die_and_never_a_sure_one():
    tables = [to_bytes(surface(np.random.default_rng([9, seed]), (300, 240), 60)) for seed in range(30)]
    found = [face for face in map(read_close_up, tables) if face]
    assert len(found) <= 1 and not any(face.sure for face in found)


def test_discs_are_not_dice():
    assert read_close_up(before()[20:200, 950:1450]) is None
