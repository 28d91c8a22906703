"""Judging a turn from two pictures, where a die is unsure."""

import pytest

from companion.referee.two_pictures import judge_readings
from okto import BUILT_IN_BOARD, Colour, Die, Position
from okto.position import with_marks
from tests.readings import reading_of, seen_die
from tests.watched import FIVE, ONE, OPENING, RED


@pytest.mark.parametrize(
    ("faces", "laid", "legal"),
    [((3, 2), RED, None), ((3,), RED, False), ((3, 2), RED | {(17, 0): "r"}, False)],
    ids=["a 5 would clear them", "the die is sure", "no face would"],
)
def test_nobody_is_accused_on_the_word_of_an_unsure_die(faces, laid, legal):
    before = Position.of(BUILT_IN_BOARD, OPENING, dice=[Die(*ONE), Die(FIVE[0], 3)], roller=Colour.RED)
    dice = seen_die(*ONE), seen_die(FIVE[0], faces)
    judgement = judge_readings(before, reading_of(OPENING, dice), reading_of(with_marks(OPENING, laid), dice))
    assert (judgement.legal, judgement.deciding) == (legal, (FIVE[0],) if legal is None else ())
