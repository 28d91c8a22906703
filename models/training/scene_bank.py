"""Stocks of rendered tables on disk, kept as JPEG."""

import pickle
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from models.training.accidents import draw_accidents, draw_distractions
from models.training.dice_bank import DiceBank
from models.training.scene import Scene, draw_scene, draw_spread
from models.training.shards import write_missing
from models.training.stack_scenes import draw_stacks
from models.training.stage import Stage

SHARD = 50


def traced() -> type[Stage]:
    """Imported late: Mitsuba is needed only to draw these scenes, not to use stored ones."""
    from models.training.tracing import TracedStage

    return TracedStage


def _spread(rng: Generator, dice: DiceBank) -> Scene:
    glare, busy = rng.uniform(0.3, 0.95) * (rng.random() < 0.4), rng.random() < 0.35
    count = int(rng.integers(0, 60 if busy else 130))
    return draw_spread(rng, count, rng.random() < 0.2, 32, glare=glare, busy=busy, own_pieces=rng.random() < 0.5)


def _traced(rng: Generator, dice: DiceBank) -> Scene:
    kind = str(rng.choice(["okto", "chequered", "reversi"], p=[0.83, 0.12, 0.05]))
    return draw_scene(rng, dice, unit=rng.uniform(38, 50), kind=kind, margin=1.1, staging=traced())


def _lookalike(rng: Generator, dice: DiceBank) -> Scene:
    return draw_scene(rng, dice, kind="lookalike", margin=1.3, own_pieces=rng.random() < 0.25)


def _traced_spread(rng: Generator, dice: DiceBank) -> Scene:
    glare, busy, own_pieces = (bool(chosen) for chosen in rng.random(3) < (0.5, 0.35, 0.4))
    return draw_spread(rng, int(rng.integers(10, 60)), rng.random() < 0.2, 32, traced(), glare, busy, own_pieces)


def _traced_stacks(rng: Generator, dice: DiceBank) -> Scene:
    return draw_stacks(rng, dice, traced())


# For each stock: its seed, its size, and what draws one scene.
STOCKS: dict[str, tuple[int, int, Callable[..., Scene]]] = {
    "painted": (2, 9000, draw_scene),
    "traced": (10, 500, _traced),
    "lookalikes": (14, 3000, _lookalike),
    "accidents": (15, 2400, draw_accidents),
    "distractions": (16, 2000, draw_distractions),
    "spreads": (6, 700, _spread),
    "traced_spreads": (11, 50, _traced_spread),
    "stacks": (12, 8000, draw_stacks),
    "traced_stacks": (13, 1200, _traced_stacks),
}


def _packed(scene: Scene) -> Scene:
    options = [cv2.IMWRITE_JPEG_QUALITY, 93, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
    return replace(scene, picture=cv2.imencode(".jpg", scene.picture, options)[1])


def unpacked(scene: Scene) -> Scene:
    return replace(scene, picture=np.asarray(cv2.imdecode(scene.picture, cv2.IMREAD_COLOR)))


def _write_shard(seed: int, count: int, draw: Callable[[Generator], Scene], number: int, path: Path) -> None:
    drawn = [_packed(draw(np.random.default_rng([seed, each]))) for each in range(count)[number * SHARD :][:SHARD]]
    path.with_suffix(".part").write_bytes(pickle.dumps(drawn))
    path.with_suffix(".part").rename(path)


def stored(folder: Path, name: str, seed: int, count: int, draw: Callable[[Generator], Scene]) -> list[Scene]:
    """These scenes, packed; those that are not on disk yet are drawn and saved."""
    paths = [folder / f"{name}-{start:05}.pickle" for start in range(0, count, SHARD)]
    write_missing(paths, partial(_write_shard, seed, count, draw))
    return [scene for path in paths for scene in pickle.loads(path.read_bytes())]


class SceneBank:
    def __init__(self, folder: Path, stock: str) -> None:
        seed, count, draw = STOCKS[stock]
        self._scenes = stored(folder, stock, seed, count, partial(draw, dice=DiceBank(folder, 2)))

    def __call__(self, rng: Generator, board: bool = False, dice: bool = True) -> Scene:
        """Any scene; with `board`, one that has a board; without `dice`, one that has none."""
        while True:
            scene = self._scenes[rng.integers(len(self._scenes))]
            if (scene.content.size or not board) and (dice or not scene.faces.any()):
                return unpacked(scene)
