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


def write_shard(folder: Path, index: int) -> None:
    path = folder / f"scenes-{index:03}.pickle"
    if path.exists():
        return
    rng, dice, scenes = np.random.default_rng([2, index]), DiceBank(folder, 4), []
    for number in range(SHARD):
        spread = number % 8 == 0
        scene = draw_spread(rng, int(rng.integers(0, 130)), rng.random() < 0.3) if spread else draw_scene(rng, dice)
        options = [cv2.IMWRITE_JPEG_QUALITY, 93, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
        scenes.append(replace(scene, picture=cv2.imencode(".jpg", scene.picture, options)[1]))
    path.with_suffix(".part").write_bytes(pickle.dumps(scenes))
    path.with_suffix(".part").rename(path)


class SceneBank:
    def __init__(self, folder: Path) -> None:
        shards = sorted(folder.glob("scenes-*.pickle"))
        self._scenes: list[Scene] = [scene for shard in shards for scene in pickle.loads(shard.read_bytes())]

    def __call__(self, rng: Generator, board: bool = False, dice: bool = True) -> Scene:
        """Any scene; with `board`, one that has a board; without `dice`, one that has none."""
        while True:
            scene = self._scenes[rng.integers(len(self._scenes))]
            if (scene.content.size or not board) and (dice or not scene.faces.any()):
                return replace(scene, picture=np.asarray(cv2.imdecode(scene.picture, cv2.IMREAD_COLOR)))
