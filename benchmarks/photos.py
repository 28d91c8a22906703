"""Accuracy on path-traced tables from seeds that training never used.

`python -m benchmarks.photos [JOB]... [--scenes N]`. It needs the training extra. A scene takes a few seconds to draw,
and is kept in build/benchmarks.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

from calibration.learning import learn_board
from models.formats import Content
from models.training.scene import Scene, draw_scene, draw_spread
from models.training.scene_bank import stored, traced, unpacked
from models.training.stage import Stage
from okto import Board, OktoError
from okto.board import half_turned
from tests.distortions import Distortion, banded, folded, harsh, mirrored, plain, shaken, wide_lens
from tests.studio import random_board
from vision.counters import Unlearned
from vision.grid import Grid
from vision.pieces.loose import find_loose
from vision.reading import Reading
from vision.table import read_table

FOLDER = Path("build/benchmarks")
BEHIND_A_DIE = 0.6  # the share of a cell that is hidden, from which it need only be a doubt
Findings = dict[str, list[bool]]


def _table(
    rng: Generator,
    tilts: tuple[float, float],
    full: tuple[float, float] = (0.1, 0.8),
    stacks: int = 0,
    own_pieces: bool = False,
    painted: bool = False,
    kind: str = "okto",
) -> Scene:
    values = np.array([list(map(int, row)) for row in random_board(rng).values])
    content = rng.integers(1, 3, values.shape) * (rng.random(values.shape) < rng.uniform(*full))
    content.flat[rng.choice(content.size, 2 * content.any(), replace=False)] = Content.DIE
    stacked = np.zeros_like(content)
    stacked.flat[rng.permutation(np.flatnonzero(np.isin(content, (Content.RED, Content.YELLOW))))[:stacks]] = 1
    unit, tilt = rng.uniform(45, 70), rng.uniform(*tilts)
    return draw_scene(
        rng, values=values, content=content, stacks=stacked, unit=unit, tilt=tilt, margin=1.5,
        staging=Stage if painted else traced(), own_pieces=own_pieces, kind=kind,
    )  # fmt: skip


def _spread(rng: Generator, heaped: bool) -> Scene:
    return draw_spread(rng, int(rng.integers(10 if heaped else 1, 101)), heaped, rng.uniform(36, 56), traced())


def _compared(reading: Reading, board: Board, scene: Scene, marks: str = ".ry.") -> Findings:
    seen = {die.cell: die.value for die in reading.dice}
    wrong = [cell for cell in board.cells() if reading.pieces[cell[0]][cell[1]] != marks[scene.content[cell]]]
    wrong_dice = [cell for cell in board.cells() if seen.get(cell, 0) != scene.faces[cell]]
    return {
        "exact": [all(scene.behind[cell] > BEHIND_A_DIE for cell in wrong)],
        "dice right": [cell not in wrong_dice for cell in board.cells() if scene.faces[cell]],
        "with a silent misread": [bool({*wrong, *wrong_dice} - set(reading.uncertain))],
        "with a doubt": [bool(set(reading.uncertain) - reading.behind_dice)],
    }


def boards(board: Board, scene: Scene) -> Findings:
    return _compared(read_table(scene.picture, board)[1], board, scene)


def counters(board: Board, scene: Scene) -> Findings:
    """Either kind may play red."""
    reading = read_table(scene.picture, board, counters=Unlearned.COUNTERS)[1]
    ways = [_compared(reading, board, scene, marks) for marks in (".ry.", ".yr.")]
    return max(ways, key=lambda found: (found["exact"], not found["with a silent misread"][0]))


def stacks(board: Board, scene: Scene) -> Findings:
    reading = read_table(scene.picture, board, stacks=True)[1]
    seen = np.char.isupper([list(row) for row in reading.pieces])
    cells = [cell for cell in board.cells() if seen[cell] or scene.stacked[cell]]
    right = [bool(seen[cell] and scene.stacked[cell]) for cell in cells]
    singles = [
        cell for cell in board.cells() if scene.content[cell] in (Content.RED, Content.YELLOW) and cell not in cells
    ]
    return {
        "right": right,
        "right or doubted": [ok or cell in reading.uncertain for ok, cell in zip(right, cells, strict=True)],
        "single discs doubted": [cell in reading.doubts for cell in singles],
    }


def learning(board: Board, scene: Scene) -> Findings:
    learned = learn_board(scene.picture)
    exact = learned.board.values in (board.values, half_turned(board.values))
    return {"exact": [exact], "wrong with nothing marked": [not exact and not learned.inferred + learned.guessed]}


def loose(_: Board, scene: Scene) -> Findings:
    found = find_loose(scene.picture)
    exact = found.stock == ((scene.loose[:, 2] == 0).sum(), (scene.loose[:, 2] == 1).sum())
    return {"exact": [exact], "sure": [found.sure], "sure and wrong": [found.sure and not exact]}


@dataclass(frozen=True)
class Job:
    seed: int
    draw: Callable[[Generator], Scene]
    read: Callable[[Board, Scene], Findings]
    distortions: tuple[Distortion, ...] = (plain, harsh)


JOBS = {
    "boards": Job(
        100, partial(_table, tilts=(0, 45)), boards, (plain, harsh, mirrored, wide_lens, folded, shaken, banded)
    ),
    "low": Job(105, partial(_table, tilts=(50, 68)), boards, (plain, harsh, wide_lens, folded)),
    "counters": Job(106, partial(_table, tilts=(0, 50), own_pieces=True), counters),
    "painted_counters": Job(107, partial(_table, tilts=(0, 50), own_pieces=True, painted=True), counters, (harsh,)),
    "lookalikes": Job(108, partial(_table, tilts=(0, 50), painted=True, kind="lookalike"), boards),
    "stacks": Job(101, partial(_table, tilts=(25, 55), stacks=10), stacks),
    "learning": Job(102, partial(_table, tilts=(0, 45), full=(0, 0)), learning),
    "loose": Job(103, partial(_spread, heaped=False), loose),
    "heaps": Job(104, partial(_spread, heaped=True), loose),
}


def measured(name: str, scenes: int, distortion: Distortion) -> Findings:
    job = JOBS[name]
    totals: Findings = defaultdict(list)
    for number, packed in enumerate(stored(FOLDER, f"{name}-{scenes}", job.seed, scenes, job.draw)):
        rng, scene = np.random.default_rng([job.seed, number]), unpacked(packed)
        board = random_board(rng)  # the first thing that the scene drew from the same seed
        picture = distortion(rng, scene.picture, Grid(scene.camera.ground, board.shape, scene.camera.size))
        try:
            findings = job.read(board, replace(scene, picture=picture)) | {"refused": [False]}
        except OktoError:
            findings = {"refused": [True]}
        for key, flags in findings.items():
            totals[key] += flags
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=", ".join(JOBS))
    parser.add_argument("--scenes", type=int, default=50, help="for each job")
    call = parser.parse_args()
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name in call.jobs or JOBS:
        for distortion in JOBS[name].distortions:
            findings = measured(name, call.scenes, distortion)
            counts = [f"{key} {sum(flags)}/{len(flags)}" for key, flags in findings.items()]
            print(f"{name}, {distortion.__name__}:", ", ".join(counts), flush=True)


if __name__ == "__main__":
    main()
