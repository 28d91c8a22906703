"""Small, well-filled boards on which some discs are stacked. Each is quick to draw, so they show many sets of discs."""

import numpy as np
from numpy.random import Generator

from models.formats import Content
from models.training.scene import DieSource, Scene, draw_scene
from models.training.stage import Stage

SHAPE = (6, 5)
FEWEST_DISCS = 16
WITHOUT_STACKS = 0.25  # the share of such boards
MOST_STACKED = 0.45  # of the discs


def draw_stacks(rng: Generator, dice: DieSource, staging: type[Stage] = Stage) -> Scene:
    content, count = np.zeros(SHAPE, int), int(rng.integers(FEWEST_DISCS, 27))
    order = rng.permutation(content.size)
    content.flat[order[:count]] = rng.choice([Content.RED, Content.YELLOW], count)
    stacked_share = 0 if rng.random() < WITHOUT_STACKS else rng.uniform(0.04, MOST_STACKED)
    stacks = (content > 0) & (rng.random(SHAPE) < stacked_share)
    content.flat[order[count : count + rng.integers(2)]] = Content.DIE
    return draw_scene(
        rng, dice, values=rng.integers(1, 5, SHAPE), content=content, stacks=stacks, unit=rng.uniform(42, 66),
        tilt=rng.uniform(3, 62), margin=0.7, staging=staging, own_pieces=rng.random() < 0.15,
    )  # fmt: skip
