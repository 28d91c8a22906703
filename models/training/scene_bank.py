"""A stock of rendered tables on disk, kept as JPEG."""

import pickle
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from models.training.dice_bank import DiceBank
from models.training.scene import Scene, draw_scene, draw_spread

SHARD = 250
SHARDS = 36
# Some networks need more of one thing: tables of loose discs, or boards seen closely enough to show the walls of discs.
EXTRA_SHARDS = {"spreads": 12, "close": 6}


def write_shard(folder: Path, index: int, kind: str = "scenes") -> None:
    path = folder / f"{kind}-{index:03}.pickle"
    if path.exists():
        return
    rng, dice, scenes = (
        np.random.default_rng([{"scenes": 2, "spreads": 6, "close": 8}[kind], index]),
        DiceBank(folder, 4),
        [],
    )
    for number in range(SHARD):
        if kind == "close":
            scene = draw_scene(rng, dice, unit=rng.uniform(55, 75), tilt=rng.uniform(8, 40))
        elif kind == "spreads" or number % 8 == 0:
            scene = draw_spread(rng, int(rng.integers(0, 130)), rng.random() < 0.3)
        else:
            scene = draw_scene(rng, dice)
        options = [cv2.IMWRITE_JPEG_QUALITY, 93, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
        scenes.append(replace(scene, picture=cv2.imencode(".jpg", scene.picture, options)[1]))
    path.with_suffix(".part").write_bytes(pickle.dumps(scenes))
    path.with_suffix(".part").rename(path)


class SceneBank:
    def __init__(self, folder: Path, kind: str = "scenes") -> None:
        for index in range(EXTRA_SHARDS.get(kind, 0)):
            write_shard(folder, index, kind)
        shards = sorted(folder.glob(f"{kind}-*.pickle"))
        self._scenes: list[Scene] = [scene for shard in shards for scene in pickle.loads(shard.read_bytes())]

    def __call__(self, rng: Generator, board: bool = False, dice: bool = True) -> Scene:
        """Any scene; with `board`, one that has a board; without `dice`, one that has none."""
        while True:
            scene = self._scenes[rng.integers(len(self._scenes))]
            if (scene.content.size or not board) and (dice or not scene.faces.any()):
                return replace(scene, picture=np.asarray(cv2.imdecode(scene.picture, cv2.IMREAD_COLOR)))
