"""Dice that fall on a painted table."""

import copy

import numpy as np
import pytest

from models.training.die import draw_die
from models.training.prints import draw_print
from models.training.scene import lay_print
from models.training.stage import Camera, DiscStyle, Stage
from vision.dice.mirroring import USUAL_ODDS
from vision.following.throws import ThrowWatcher
from vision.grid import Grid
from vision.reading import SURE_FACE

SHAPE = (10, 6)
BESIDE, ON_THE_BOARD, TOUCHING = [(-2.6, 3), (-2.2, 6.3)], [(1.4, 2.5), (4, 6.8)], [(7.6, 4), (7.7, 5.15)]


class Table:
    def __init__(self, seed):
        self.rng = rng = np.random.default_rng([10, seed])
        self.stage = Stage(rng, Camera.framing(rng, SHAPE, 56, rng.uniform(5, 40), 4), 56)
        lay_print(self.stage, draw_print(rng, SHAPE))
        self.grid = Grid(self.stage.camera.ground, SHAPE, self.stage.camera.size)
        self.watcher, self.seconds = ThrowWatcher(), 0
        self.rest()

    def drop_die(self, place):
        die = draw_die(self.rng, self.stage.camera.tilt_at(np.array(place)))
        self.stage.die(np.array(place), 0, 0.55, die)
        return die.value

    def rest(self, seconds=2, picture=None):
        """The throws that are seen meanwhile."""
        times = self.seconds + np.arange(1, seconds * 10 + 1) / 10
        self.seconds, picture = times[-1], self.stage.picture if picture is None else picture
        return [throw for now in times if (throw := self.watcher.see(picture, self.grid, now, USUAL_ODDS))]

    def pass_hand(self):
        stage = copy.copy(self.stage)
        stage.hand(stage.camera.see(np.array([2.0, 5])))
        return self.rest(1, stage.picture)


@pytest.mark.parametrize("places", [BESIDE, ON_THE_BOARD, TOUCHING])
def test_most_throws_are_named_once_and_none_surely_wrongly(places):
    named = 0
    for seed in range(8):
        table = Table(seed)
        table.pass_hand()
        values = sorted(table.drop_die(place) for place in places)
        throws = table.rest()
        assert len(throws) <= 1
        if throws and min(map(max, throws[0])) >= SURE_FACE:
            assert sorted(np.argmax(throws[0], axis=1) + 1) == values
            named += 1
    assert named >= 5


@pytest.mark.parametrize("seed", range(4))
def test_dice_that_are_stood_one_by_one_discs_and_hands_are_no_throw(seed):
    table, throws = Table(seed), []
    for place in ((1, 2), (4, 7)):
        table.drop_die(place)
        throws += table.rest()
    style = DiscStyle.random(table.rng)
    for place in ((2, 2), (3, 7)):
        table.stage.disc(np.array(place), 0, style, style.colours[0])
    assert throws + table.rest() + table.pass_hand() + table.rest() == []
