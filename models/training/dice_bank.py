"""A stock of rendered dice on disk. Drawing one costs more than training on it, so each is reused."""

from pathlib import Path

import numpy as np
from numpy.random import Generator

from models.training.die import LOWEST_VIEW, DieSprite, draw_die

SHARD = 2000
SHARDS = 20


def _write_shard(folder: Path, index: int) -> None:
    labels = folder / f"dice-{index:03}-labels.npy"
    if not labels.exists():
        rng = np.random.default_rng([1, index])
        dice = [draw_die(rng) for _ in range(SHARD)]
        np.save(folder / f"dice-{index:03}-pictures.npy", np.stack([die.picture for die in dice]))
        np.save(labels, np.array([[die.value, die.tilt, *die.top.ravel()] for die in dice], np.float32))


class DiceBank:
    def __init__(self, folder: Path, shards: int = SHARDS) -> None:
        for index in range(shards):
            _write_shard(folder, index)
        names = [f"dice-{index:03}" for index in range(shards)]
        self._pictures = [np.load(folder / f"{name}-pictures.npy", mmap_mode="r") for name in names]
        self._labels = np.concatenate([np.load(folder / f"{name}-labels.npy") for name in names])
        self._by_tilt = np.argsort(self._labels[:, 1])
        self._tilts = self._labels[self._by_tilt, 1]

    def __call__(self, rng: Generator, tilt: float | None = None) -> DieSprite:
        """Any die, or one seen from about this tilt: a stand-in for `draw_die`."""
        index = int(rng.integers(len(self._labels)))
        if tilt is not None:
            nearest = np.searchsorted(self._tilts, np.float32(min(tilt, LOWEST_VIEW - 1) + rng.uniform(-1, 1)))
            index = int(self._by_tilt[min(int(nearest), len(self._tilts) - 1)])
        value, seen_from, *top = self._labels[index]
        picture = np.asarray(self._pictures[index // SHARD][index % SHARD])
        return DieSprite(picture, np.reshape(top, (3, 2)), int(value), float(seen_from))
