"""Stacks of two discs, on painted tables."""

import numpy as np
import pytest

from tests.pictures import IRREGULAR, random_table, true_grid
from vision.grid import cells_where
from vision.pieces.sides import stack_odds
from vision.reading import SURE_CELL

SEEDS = range(12)
SURE_HEIGHT = np.log(SURE_CELL / (1 - SURE_CELL))


def odds_and_truth(seed, tilt, share):
    scene = random_table(seed, tilt=tilt, stacks=np.random.default_rng([7, seed]).random(IRREGULAR.shape) < share)
    discs = scene.content > 0
    return stack_odds(scene.picture, true_grid(scene), cells_where(discs)), scene.stacked[discs] > 0


@pytest.mark.parametrize(("tilt", "share"), [(28, 0.15), (50, 0.15), (35, 0.4)])
def test_from_the_side_most_stacks_are_read_outright_and_hardly_any_is_surely_wrong(tilt, share):
    odds, stacked = map(np.concatenate, zip(*(odds_and_truth(seed, tilt, share) for seed in SEEDS), strict=True))
    seen = odds > 0
    assert (seen & stacked).sum() >= 0.8 * (seen | stacked).sum()
    assert ((seen != stacked) & (abs(odds) >= SURE_HEIGHT)).sum() <= 0.05 * stacked.sum()


def test_a_board_with_no_stack_raises_few_doubts_however_thick_its_discs():
    odds = np.concatenate([odds_and_truth(seed, 35, 0)[0] for seed in SEEDS])
    assert odds.max() < SURE_HEIGHT
    assert (odds > -SURE_HEIGHT).mean() <= 0.05


def test_a_lone_disc_needs_nothing_to_compare_it_with():
    scene = random_table(0, tilt=35)
    odds = stack_odds(scene.picture, true_grid(scene), cells_where(scene.content > 0)[:1])
    assert odds.shape == (1,) and np.isfinite(odds[0])
