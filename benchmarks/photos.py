"""Accuracy on path-traced tables from seeds that training never used.

`python -m benchmarks.photos [boards] [stacks] [learning] [loose] [heaps]`. It needs the training extra. The scenes take
half an hour to draw, and are kept in build/benchmarks.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from numpy.random import Generator

from calibration.learning import learn_board
from models.formats import Content
from models.training.exposure import photograph
from models.training.scene import Scene, draw_scene, draw_spread
from models.training.scene_bank import stored, traced, unpacked
from okto import Board, OktoError
from okto.board import half_turned
from vision.loose import count_loose
from vision.table import read_table

FOLDER = Path("build/benchmarks")
# Each scene is read as traced, and twice more with random shadows, glare, colour casts, blur and noise on top.
LIGHTS = ("plain", "harsh", "harsh")
Findings = dict[str, list[bool]]


def random_board(rng: Generator) -> Board:
    middle = rng.integers(1, 5, (rng.integers(6, 15), rng.integers(6, 11)))
    return Board(tuple("".join(map(str, row)) for row in np.pad(middle, ((3, 3), (0, 0)), constant_values=1)))


def _table(rng: Generator, full: tuple[float, float], tilts: tuple[float, float], stacks: int = 0) -> Scene:
    values = np.array([list(map(int, row)) for row in random_board(rng).values])
    content = rng.integers(1, 3, values.shape) * (rng.random(values.shape) < rng.uniform(*full))
    content.flat[rng.choice(content.size, 2 * content.any(), replace=False)] = Content.DIE
    stacked = np.zeros_like(content)
    stacked.flat[rng.permutation(np.flatnonzero(np.isin(content, (Content.RED, Content.YELLOW))))[:stacks]] = 1
    unit, tilt = rng.uniform(45, 70), rng.uniform(*tilts)
    return draw_scene(
        rng, values=values, content=content, stacks=stacked, unit=unit, tilt=tilt, margin=1.5, staging=traced()
    )


def _spread(rng: Generator, heaped: bool) -> Scene:
    return draw_spread(rng, int(rng.integers(10 if heaped else 1, 101)), heaped, rng.uniform(36, 56), traced())


def boards(board: Board, scene: Scene) -> Findings:
    reading = read_table(scene.picture, board)[1]
    seen = {die.cell: die.value for die in reading.dice}
    wrong = [cell for cell in board.cells() if reading.pieces[cell[0]][cell[1]] != ".ry."[scene.content[cell]]]
    wrong_dice = [cell for cell in board.cells() if seen.get(cell, 0) != scene.faces[cell]]
    return {
        "exact": [not wrong],
        "dice right": [cell not in wrong_dice for cell in board.cells() if scene.faces[cell]],
        "with a silent misread": [bool({*wrong, *wrong_dice} - set(reading.uncertain))],
        "with a doubt": [bool(reading.uncertain)],
    }


def stacks(board: Board, scene: Scene) -> Findings:
    reading = read_table(scene.picture, board, stacks=True)[1]
    seen = np.char.isupper([list(row) for row in reading.pieces])
    cells = [cell for cell in board.cells() if seen[cell] or scene.stacked[cell]]
    right = [bool(seen[cell] and scene.stacked[cell]) for cell in cells]
    return {
        "right": right,
        "right or doubted": [ok or cell in reading.uncertain for ok, cell in zip(right, cells, strict=True)],
    }


def learning(board: Board, scene: Scene) -> Findings:
    learned = learn_board(scene.picture)
    exact = learned.board.values in (board.values, half_turned(board.values))
    return {"exact": [exact], "wrong with nothing marked": [not exact and not learned.inferred + learned.guessed]}


def loose(_: Board, scene: Scene) -> Findings:
    stock, sure = count_loose(scene.picture)
    exact = stock == ((scene.loose[:, 2] == 0).sum(), (scene.loose[:, 2] == 1).sum())
    return {"exact": [exact], "sure": [sure], "sure and wrong": [sure and not exact]}


# For each job: how many scenes, what draws one, and what reads it.
JOBS: dict[str, tuple[int, Callable[[Generator], Scene], Callable[[Board, Scene], Findings]]] = {
    "boards": (100, lambda rng: _table(rng, (0.05, 0.8), (0, 40)), boards),
    "stacks": (20, lambda rng: _table(rng, (0.2, 0.7), (15, 40), stacks=10), stacks),
    "learning": (30, lambda rng: _table(rng, (0, 0), (0, 30)), learning),
    "loose": (100, lambda rng: _spread(rng, heaped=False), loose),
    "heaps": (12, lambda rng: _spread(rng, heaped=True), loose),
}


def shots(name: str) -> Iterator[tuple[str, Board, Scene]]:
    (count, draw, _), seed = JOBS[name], 100 + list(JOBS).index(name)
    FOLDER.mkdir(parents=True, exist_ok=True)
    for number, packed in enumerate(stored(FOLDER, name, seed, count, draw)):
        rng = np.random.default_rng([seed, number])
        board = random_board(rng)  # the first thing that the scene drew from the same seed
        for light in LIGHTS:
            scene = unpacked(packed)
            if light == "harsh":
                scene.picture = photograph(rng, scene.picture, scene.unit)
            yield light, board, scene


def main() -> None:
    for name in sys.argv[1:] or JOBS:
        totals: dict[str, Findings] = {light: defaultdict(list) for light in LIGHTS}
        for light, board, scene in shots(name):
            try:
                findings = JOBS[name][2](board, scene) | {"refused": [False]}
            except OktoError:
                findings = {"refused": [True]}
            for key, flags in findings.items():
                totals[light][key] += flags
        for light, found in totals.items():
            print(f"{name}, {light}:", ", ".join(f"{key} {sum(flags)}/{len(flags)}" for key, flags in found.items()))


if __name__ == "__main__":
    main()
