"""Accuracy as homes take photos, on drawn tables from seeds that training never used.

`python -m benchmarks.homes [--tables N] [CONDITION...]`. The boards have no symmetry, so the way round counts too.
"""

import argparse
from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from benchmarks.distortions import Distortion, banded, folded, mirrored, shaken, wide_lens
from benchmarks.photos import random_board
from models.formats import Content
from models.training.exposure import photograph
from models.training.scene import Scene, draw_scene
from okto import Board
from vision.grid import Grid
from vision.orientation import board_values
from vision.reading import Reading
from vision.refusals import RefusalError
from vision.table import read_table


@dataclass(frozen=True)
class Condition:
    tilts: tuple[float, float] = (0, 40)  # degrees off vertical
    distortions: tuple[Distortion, ...] = ()


CONDITIONS = {
    "above": Condition(),
    "low": Condition((50, 62)),
    "lowest": Condition((62, 70)),
    "wide-lens": Condition(distortions=(wide_lens,)),
    "folded": Condition(distortions=(folded,)),
    "low-and-bent": Condition((50, 68), (folded, wide_lens)),
    "shaken": Condition(distortions=(shaken,)),
    "banded": Condition(distortions=(banded,)),
    "mirrored": Condition(distortions=(mirrored,)),
}


def draw_table(rng: Generator, condition: Condition) -> tuple[Board, Scene]:
    board = random_board(rng)
    content = rng.integers(1, 3, board.shape) * (rng.random(board.shape) < rng.uniform(0.05, 0.75))
    content.flat[rng.choice(content.size, 2, replace=False)] = Content.DIE
    unit, tilt = rng.uniform(55, 75), rng.uniform(*condition.tilts)
    scene = draw_scene(rng, values=board_values(board), content=content, unit=unit, tilt=tilt, margin=2)
    true_grid = Grid(scene.camera.ground, board.shape, scene.camera.size)
    for distortion in condition.distortions:
        scene.picture = distortion(rng, scene.picture, true_grid)
    scene.picture, scene.content = photograph(rng, scene.picture, unit, 0.6), content
    return board, scene


def findings(board: Board, scene: Scene, reading: Reading) -> dict[str, float]:
    seen = {die.cell: die.value for die in reading.dice}
    wrong = {cell for cell in board.cells() if reading.pieces[cell[0]][cell[1]] != ".ry."[scene.content[cell]]}
    wrong_dice = {cell for cell in board.cells() if seen.get(cell, 0) != scene.faces[cell]}
    return {
        "exact": wrong <= reading.behind_dice,
        "dice right": float(np.mean([cell not in wrong_dice for cell in board.cells() if scene.faces[cell]])),
        "with a silently wrong cell": bool(wrong - set(reading.uncertain)),
        "with a silently wrong die": bool(wrong_dice - set(reading.uncertain)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=40)
    parser.add_argument("conditions", nargs="*", default=list(CONDITIONS))
    call = parser.parse_args()
    for name in call.conditions:
        totals: Counter[str] = Counter()
        for seed in range(call.tables):
            board, scene = draw_table(np.random.default_rng([77, seed]), CONDITIONS[name])
            try:
                totals.update(findings(board, scene, read_table(scene.picture, board)[1]))
            except RefusalError as error:
                totals[f"refused as {error.cause.value}"] += 1
        print(f"{name}:", ", ".join(f"{total / call.tables:.0%} {finding}" for finding, total in totals.items()))


if __name__ == "__main__":
    main()
