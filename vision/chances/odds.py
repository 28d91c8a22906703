"""Turn a network's chances into honest ones: of what is given nine chances in ten, nine in ten are right.

Each *opinion* scores the possible answers. How much it counts depends on *signs*, such as how unclear the picture is.
`python -m benchmarks.odds fit` finds the weights that lead from the signs to those counts, and writes models/odds.json.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

import models
from models.arrays import Array
from models.runner import softmax

WEIGHTS_FILE = Path(models.__file__).with_name("odds.json")
TINY = 1e-6  # no network's chance is taken to be smaller

Signs = dict[str, Array | float]


def log_odds(chances: Array | float) -> Array:
    return np.asarray(np.log((np.clip(chances, 0, 1) + TINY) / (np.clip(1 - chances, 0, 1) + TINY)))


def weighed(logs: Any, opinions: Any, signs: Any, weights: Any) -> Any:
    """The score of each answer. It takes numpy's arrays for reading, and torch's for fitting.

    The last axes are by answer, by opinion and answer, by sign, and by sign and opinion.
    """
    return logs + ((signs @ weights)[..., None] * opinions).sum(-2)


@dataclass(frozen=True, eq=False)
class Question:
    """The log chance of each answer, along the last axis, and what else bears on it. A missing sign is 0."""

    topic: str  # which weights apply
    logs: Array
    opinions: Mapping[str, Array]  # each can be broadcast to the shape of the logs
    signs: Mapping[str, Array | float]

    def stacked(self, opinions: list[str], signs: list[str]) -> tuple[Array, Array]:
        """These opinions and signs, as `weighed` takes them."""
        *cases, answers = self.logs.shape
        all_opinions, all_signs = np.zeros((*cases, len(opinions), answers)), np.zeros((*cases, len(signs)))
        for name, opinion in self.opinions.items():
            all_opinions[..., opinions.index(name), :] = opinion
        for name, sign in self.signs.items():
            all_signs[..., signs.index(name)] = sign
        return all_opinions, all_signs

    def scores(self) -> Array:
        opinions, signs, weights = _fitted()[self.topic]
        return np.asarray(weighed(self.logs, *self.stacked(opinions, signs), weights))

    def calibrated(self) -> Array:
        return softmax(self.scores())


@cache
def _fitted() -> dict[str, tuple[list[str], list[str], Array]]:
    """For each topic: the names of its opinions and of its signs, and its weights."""
    topics = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return {
        topic: (fit["opinions"], list(fit["signs"]), np.array(list(fit["signs"].values())))
        for topic, fit in topics.items()
    }
