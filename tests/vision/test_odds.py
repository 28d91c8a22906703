"""Calibration leaves chances as chances, and never turns a clear answer round."""

import numpy as np
import pytest

from okto import BUILT_IN_BOARD
from tests.pictures import before
from vision.chances.interpretation import Evidence
from vision.counters import Unlearned
from vision.table import see_table


@pytest.mark.parametrize("counters", [None, Unlearned.COUNTERS])
def test_calibrated_chances_add_up_and_keep_the_networks_clear_answers(counters):
    table = see_table(before(), BUILT_IN_BOARD, None, None)
    evidence = Evidence.of(before(), table.grid, table.cells, table.dice, BUILT_IN_BOARD, counters)
    for question in (evidence.contents, *(face.question for face in table.dice.faces.values())):
        calibrated, is_clear = question.calibrated(), question.logs.max(-1) > np.log(0.9)
        np.testing.assert_allclose(calibrated.sum(-1), 1)
        assert is_clear.any() and (calibrated.argmax(-1) == question.logs.argmax(-1))[is_clear].all()
