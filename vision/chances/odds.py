"""Turn a network's chances into honest ones: of what is given nine chances in ten, nine in ten are right.

How far a network is to be believed depends on *signs*, such as how unclear the rest of the picture is.
`python -m benchmarks.odds fit` finds the weight of each sign, and writes them to models/odds.json.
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


@dataclass(frozen=True, eq=False)
class Question:
    """A network's chances of each answer, along the last axis, and the signs that go with them."""

    topic: str  # which weights apply
    chances: Array
    signs: Mapping[str, Array | float]

    @property
    def logs(self) -> Array:
        return np.log(self.chances + TINY)

    def terms(self, names: list[str]) -> Array:
        """These signs, along the last axis."""
        terms = np.empty((*self.chances.shape[:-1], len(names)))
        for index, name in enumerate(names):
            terms[..., index] = self.signs[name]
        return terms

    def calibrated(self) -> Array:
        names, weights = _weights()[self.topic]
        return softmax(scores(self.logs, self.terms(names), weights))


def scores(logs: Any, terms: Any, weights: Any) -> Any:
    """Each sign's first weight sharpens or softens the chances, and the others favour one answer each.

    It takes numpy's arrays for reading, and torch's for fitting.
    """
    effects = terms @ weights
    return logs * (1 + effects[..., :1]) + effects[..., 1:]


@cache
def _weights() -> dict[str, tuple[list[str], Array]]:
    topics = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return {topic: (list(by_sign), np.array(list(by_sign.values()))) for topic, by_sign in topics.items()}
