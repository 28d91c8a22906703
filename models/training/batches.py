"""Which scenes each network learns from, and in what mix."""

from collections import deque
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.training.cell_samples import cells_sample, varied
from models.training.dice_bank import DiceBank
from models.training.die_samples import backdrops, face_sample, top_sample, varied_face, varied_top
from models.training.fitting import Batches
from models.training.scene import Scene
from models.training.scene_bank import SceneBank
from models.training.table_samples import grid_sample, loose_sample, mirrored, relit, sides_samples

Sample = tuple[Array, ...]
POOL = 100  # batches
FRESH = 0.33  # new samples for each one used


def _echoed(fresh: Batches, vary: Callable[[Generator, Sample], Sample], size: int) -> Batches:
    """Making a sample costs as much as learning from it, so each is used a few times, varied."""
    pool: deque[Sample] = deque(maxlen=POOL * size)
    owed = POOL * size / 2

    def batch(rng: Generator) -> list[Sample]:
        nonlocal owed
        owed += size * FRESH
        while owed > 0:
            samples = fresh(rng)
            pool.extend(samples)
            owed -= len(samples)
        return [vary(rng, pool[index]) for index in rng.choice(len(pool), size, replace=False)]

    return batch


def _mix(work: Path, board: bool, **shares: float) -> Callable[[Generator], Scene]:
    banks = [SceneBank(work, stock) for stock in shares]
    return lambda rng: banks[rng.choice(len(banks), p=list(shares.values()))](rng, board)


def _red_and_yellow(scenes: Callable[[Generator], Scene]) -> Callable[[Generator], Scene]:
    """A network that must find counters of any colour mistrusts flat discs, which look like a cloth's spots."""

    def scene(rng: Generator) -> Scene:
        while (found := scenes(rng)).names != Scene.names:
            pass
        return found

    return scene


def _pairs(scenes: Callable[[Generator], Scene], cut: Callable[[Generator, Scene], Sample]) -> Batches:
    """Two samples from each scene, as decoding it costs as much as cutting them."""
    return lambda rng: [cut(rng, scene) for scene in [scenes(rng)] * 2]


def batches_for(name: str, work: Path) -> Batches:
    if name == "grid":
        return _echoed(_pairs(_mix(work, True, painted=0.9, traced=0.1), grid_sample), relit, 12)
    if name == "cells":
        return _echoed(_pairs(_mix(work, True, painted=0.83, traced=0.17), cells_sample), varied, 9)
    if name in ("loose", "loose_any"):
        scenes = _mix(work, False, spreads=0.65, traced_spreads=0.13, painted=0.12, traced=0.1)
        return _echoed(_pairs(_red_and_yellow(scenes) if name == "loose" else scenes, loose_sample), relit, 10)
    if name == "sides":
        scenes = _mix(work, True, traced=0.3, painted=0.7)
        return _echoed(lambda rng: sides_samples(rng, scenes(rng), 16), mirrored, 72)
    dice, grounds = DiceBank(work), backdrops(np.random.default_rng(4), SceneBank(work, "painted"))
    if name == "die_top":
        return _echoed(lambda rng: [top_sample(rng, dice, grounds)], varied_top, 48)
    return _echoed(lambda rng: [face_sample(rng, dice, grounds)], varied_face, 96)
