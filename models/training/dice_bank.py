"""A stock of rendered dice on disk. Drawing one costs more than training on it, so each is reused."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.training.die import LOWEST_VIEW, DieSprite, draw_die
from models.training.shards import write_missing

SHARD = 2000
SHARDS = 50


def _write_shard(number: int, labels: Path) -> None:
    rng = np.random.default_rng([1, number])
    dice = [draw_die(rng) for _ in range(SHARD)]
    np.save(labels.with_suffix(".pictures.npy"), np.stack([die.picture for die in dice]))
    np.save(labels, np.array([[die.value, die.tilt, *die.top.ravel()] for die in dice], np.float32))


@cache
def _pictures(path: Path) -> Array:
    """Kept outside the bank, which is copied to each process that draws scenes."""
    return np.asarray(np.load(path, mmap_mode="r"))


class DiceBank:
    def __init__(self, folder: Path, shards: int = SHARDS) -> None:
        labels = [folder / f"dice-{number:03}.npy" for number in range(shards)]
        write_missing(labels, _write_shard)
        self._paths = [path.with_suffix(".pictures.npy") for path in labels]
        self._labels = np.concatenate([np.load(path) for path in labels])
        self._by_tilt = np.argsort(self._labels[:, 1])
        self._tilts = self._labels[self._by_tilt, 1]

    def __call__(self, rng: Generator, tilt: float | None = None) -> DieSprite:
        """Any die, or one seen from about this tilt: a stand-in for `draw_die`."""
        index = int(rng.integers(len(self._labels)))
        if tilt is not None:
            nearest = np.searchsorted(self._tilts, np.float32(min(tilt, LOWEST_VIEW - 1) + rng.uniform(-1, 1)))
            index = int(self._by_tilt[min(int(nearest), len(self._tilts) - 1)])
        value, seen_from, *top = self._labels[index]
        picture = np.asarray(_pictures(self._paths[index // SHARD])[index % SHARD])
        return DieSprite(picture, np.reshape(top, (3, 2)), int(value), float(seen_from))
