"""Painted close-ups of a table, with a die or without, and whether what the reader finds there is one."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from benchmarks.odds_answers import Answered
from models.arrays import Array
from models.training.die import RADIUS, SPRITE, draw_die, paste
from models.training.die_samples import LOWEST_CLOSE_UP
from models.training.exposure import photograph
from models.training.textures import add_clutter, log_uniform, surface, to_bytes
from vision.dice.close_up import candidates

SIZE = (300, 240)


def _close_up(rng: Generator) -> tuple[Array, Array, float]:
    """The picture, the centre of the die's top, and the die's radius, which is 0 where there is none."""
    picture = to_bytes(surface(rng, SIZE, rng.uniform(30, 120)))
    add_clutter(rng, picture, int(rng.choice([0, 0, 2, 6])), 40)
    if rng.random() < 0.5:
        return photograph(rng, picture, 80), np.zeros(2), 0
    die, radius = draw_die(rng, rng.uniform(0, LOWEST_CLOSE_UP)), log_uniform(rng, 25, 100)
    middle, scale = rng.uniform(radius, np.array(SIZE) - radius), radius / RADIUS
    paste(picture, die.picture, np.column_stack([np.eye(2) * scale, middle - scale * SPRITE / 2]))
    return photograph(rng, picture, radius), middle + scale * (die.top.mean(0) - SPRITE / 2), radius


def close_up_questions(seed: int, count: int) -> Iterator[Answered]:
    for number in range(count):
        picture, top, radius = _close_up(np.random.default_rng([seed, number]))
        for face, question in candidates(picture):
            is_the_die = bool(np.linalg.norm(face.centre - top) < radius / 2)
            yield Answered(question, np.array([not is_the_die, is_the_die]), np.array(True))
            if is_the_die:
                break
