import cv2
import numpy as np
import pytest

from calibration.sets import BUILT_IN_SET, GameSet
from companion.camera.aiming import Advice, Aimer, Learned, Locked, Steadying
from okto.board import half_turned
from tests.pictures import BEFORE_PIECES, IRREGULAR, after, before, staged
from vision.counters import Counters
from vision.refusals import Cause

STONES = GameSet(counters=Counters((0.3, 0.3, 0.3), (1.1, 1.1, 1.1)), name="Stones")


def test_it_locks_on_to_the_built_in_set_once_the_view_holds_steady():
    aimer = Aimer()
    assert isinstance(aimer.see(before(), 0), Steadying)
    assert isinstance(aimer.see(after(), 1), Steadying)  # the table changed
    assert isinstance(aimer.see(before(), 2), Steadying)
    aim = aimer.see(before(), 3)
    assert (type(aim), aim.game_set, aim.reading.pieces) == (Locked, BUILT_IN_SET, BEFORE_PIECES)


def test_the_set_last_used_does_not_win_over_the_one_on_the_table():
    assert Aimer([GameSet(IRREGULAR), STONES]).look(before()).game_set == BUILT_IN_SET


@pytest.mark.parametrize("seed", range(3))
def test_an_unknown_board_is_learned_and_is_known_once_saved(seed):
    picture = staged(seed, IRREGULAR).picture
    aim = Aimer().look(picture)
    assert (type(aim), aim.is_new_board, aim.has_new_counters) == (Learned, True, False)
    assert aim.game_set.board.values in (IRREGULAR.values, half_turned(IRREGULAR.values))
    saved = aim.game_set.renamed("Mine")
    again = Aimer([STONES, saved]).look(picture)
    assert (type(again), again.game_set) == (Locked, saved)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda picture: picture // 12, Cause.TOO_DARK),
        (lambda picture: np.full_like(picture, 150), Cause.NO_BOARD),
        (lambda picture: picture[:, : picture.shape[1] * 2 // 3].copy(), Cause.OUT_OF_VIEW),
        (lambda picture: cv2.blur(picture, (45, 3)), Cause.BLURRED),
    ],
)
def test_a_poor_view_gets_advice_and_is_never_learned_as_another_set(spoil, cause):
    aim = Aimer().see(spoil(before()), 0)
    assert (type(aim), aim.cause) == (Advice, cause)
