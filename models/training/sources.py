"""Which scenes each network learns from, and in what mix. A source makes a few fresh samples at each call."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.training.cell_samples import cells_sample, hesitation
from models.training.dice_bank import DiceBank
from models.training.die_samples import backdrops, face_sample, top_sample
from models.training.scene import Scene
from models.training.scene_bank import SceneBank
from models.training.side_samples import pedestal_samples, stacks_sample
from models.training.table_samples import grid_sample, loose_sample

Sample = tuple[Array, ...]
Source = Callable[[Generator], list[Sample]]
Scenes = Callable[[Generator], Scene]
CUTS = 4  # samples from each scene, as decoding it costs as much as cutting one
EASY_KEPT = 0.12  # the share of patches with no hesitation
ODD_TABLES = 0.25  # the share of scenes with accidents or distractions
HARD = 2.0  # the hesitation, in cells, from which every patch is kept


def _mix(work: Path, board: bool, **shares: float) -> Scenes:
    banks = [SceneBank(work, stock) for stock in shares]
    return lambda rng: banks[rng.choice(len(banks), p=list(shares.values()))](rng, board)


def _cuts(scenes: Scenes, cut: Callable[[Generator, Scene], Sample]) -> Source:
    return lambda rng: [cut(rng, scene) for scene in [scenes(rng)] * CUTS]


def grid_source(work: Path) -> Source:
    return _cuts(_mix(work, True, painted=0.85, traced=0.15), grid_sample)


def cells_source(work: Path) -> Source:
    """Most patches of an orderly table are easy and teach little, so few of those are kept."""
    orderly = _cuts(_mix(work, True, painted=0.6, lookalikes=0.18, traced=0.22), cells_sample)
    odd = _cuts(_mix(work, True, accidents=0.5, distractions=0.5), cells_sample)

    def samples(rng: Generator) -> list[Sample]:
        if rng.random() < ODD_TABLES:
            return odd(rng)
        return [sample for sample in orderly(rng) if rng.random() < EASY_KEPT + hesitation(sample[0]) / HARD]

    return samples


def pedestal_source(work: Path) -> Source:
    scenes = _mix(work, True, painted=0.65, traced=0.35)
    return lambda rng: pedestal_samples(rng, scenes(rng))


def stacks_source(work: Path) -> Source:
    scenes = _mix(work, True, stacks=0.65, traced_stacks=0.35)
    return lambda rng: [stacks_sample(rng, scenes(rng))]


def _loose_scenes(work: Path) -> Scenes:
    return _mix(work, False, spreads=0.65, traced_spreads=0.13, painted=0.12, traced=0.1)


def loose_any_source(work: Path) -> Source:
    return _cuts(_loose_scenes(work), loose_sample)


def loose_source(work: Path) -> Source:
    """A network that must find counters of any colour mistrusts flat discs, which look like a cloth's spots."""
    scenes = _loose_scenes(work)

    def red_and_yellow(rng: Generator) -> Scene:
        while (found := scenes(rng)).names != Scene.names:
            pass
        return found

    return _cuts(red_and_yellow, loose_sample)


def _of_dice(work: Path, cut: Callable[[Generator, DiceBank, list[Array]], Sample]) -> Source:
    dice, grounds = DiceBank(work), backdrops(np.random.default_rng(4), SceneBank(work, "painted"))
    return lambda rng: [cut(rng, dice, grounds)]


def die_top_source(work: Path) -> Source:
    return _of_dice(work, top_sample)


def die_face_source(work: Path) -> Source:
    return _of_dice(work, face_sample)
