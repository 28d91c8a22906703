"""What is no piece at rest on a cell is seldom read as a sure piece, or as a sure free cell."""

import numpy as np
import pytest

from models.training import accidents
from models.training.cell_samples import right_answers
from tests.pictures import IRREGULAR, NO_DICE, staged, true_grid
from vision.chances.interpretation import interpret
from vision.pieces.cells import read_cells
from vision.refusals import Cause, RefusalError


@pytest.mark.parametrize(
    "accident",
    [
        accidents.discs_astray,
        accidents.small_dots,
        accidents.unknown_things,
        accidents.angular_counters,
        accidents.large_thing,
        accidents.disc_in_hand,
    ],
)
def test_the_cells_that_an_accident_touches_are_right_or_uncertain(accident):
    noticed = []
    for seed in range(8):
        scene = staged(seed, IRREGULAR, unit=40, tilt=6 * seed, margin=1, accident=accident)
        grid, right = true_grid(scene), right_answers(scene)
        try:
            reading = interpret(scene.picture, grid, read_cells(scene.picture, grid), NO_DICE, IRREGULAR, is_photo=True)
        except RefusalError as refused:  # with no disc among them, they pass for another set
            assert refused.cause is Cause.OTHER_COUNTERS
            noticed += [True] * (~right[..., 0]).sum()
            continue
        for row, column in np.argwhere(~right[..., 0]).tolist():
            is_right = right[row, column, ".ry".index(reading.pieces[row][column])]
            noticed.append(is_right or (row, column) in reading.uncertain)
    assert len(noticed) >= 8 and np.mean(noticed) >= 0.9
