"""Accuracy on scenes from the training generator, with seeds that training never used.

`python -m benchmarks.drawn [boards] [learning] [loose] [heaps]`. The scenes are harsher than most rooms.
"""

import sys
from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from calibration.learning import learn_board
from models.formats import Content
from models.training.exposure import photograph
from models.training.scene import Scene, draw_scene, draw_spread
from okto import Board, OktoError
from okto.board import half_turned
from vision.loose import count_loose
from vision.table import read_table

SCENES = 200


def generators(job: int) -> Iterator[Generator]:
    return (np.random.default_rng([7, job, seed]) for seed in range(SCENES))


def game(rng: Generator, empty: bool = False) -> tuple[Board, Scene]:
    shape = (int(rng.integers(12, 21)), int(rng.integers(6, 11)))
    values = np.pad(rng.integers(1, 5, (shape[0] - 6, shape[1])), ((3, 3), (0, 0)), constant_values=1)
    content = rng.integers(1, 3, shape) * (rng.random(shape) < (0 if empty else rng.uniform(0.05, 0.8)))
    content.flat[rng.choice(content.size, 0 if empty else 2, replace=False)] = Content.DIE
    scene = draw_scene(
        rng, values=values, content=content, unit=rng.uniform(45, 75), tilt=rng.uniform(0, 15 if empty else 40)
    )
    scene.picture = photograph(rng, scene.picture, scene.unit)
    return Board(tuple("".join(map(str, row)) for row in values)), scene


def boards(rng: Generator) -> dict[str, float]:
    board, scene = game(rng)
    reading = read_table(scene.picture, board)[1]
    seen = {die.cell: die.value for die in reading.dice}
    wrong = [cell for cell in board.cells() if reading.pieces[cell[0]][cell[1]] != ".ry."[scene.content[cell]]]
    wrong_dice = [cell for cell in board.cells() if seen.get(cell, 0) != scene.faces[cell]]
    return {
        "exact": not wrong,
        "dice right": sum(value == scene.faces[cell] for cell, value in seen.items()) / 2,
        "with a silent misread": bool({*wrong, *wrong_dice} - set(reading.uncertain)),
        "with a doubt": bool(reading.uncertain),
    }


def learning(rng: Generator) -> dict[str, float]:
    board, scene = game(rng, empty=True)
    learned = learn_board(scene.picture)
    exact = learned.board.values in (board.values, half_turned(board.values))
    return {"exact": exact, "wrong with nothing marked": not exact and not learned.inferred + learned.guessed}


def loose(rng: Generator, heaped: bool = False) -> dict[str, float]:
    scene = draw_spread(rng, int(rng.integers(10 if heaped else 1, 101)), heaped, unit=rng.uniform(36, 70))
    stock, sure = count_loose(photograph(rng, scene.picture, scene.unit))
    exact = stock == ((scene.loose[:, 2] == 0).sum(), (scene.loose[:, 2] == 1).sum())
    return {"exact": exact, "sure and wrong": sure and not exact}


def heaps(rng: Generator) -> dict[str, float]:
    return loose(rng, heaped=True)


def main() -> None:
    for number, job in enumerate((boards, learning, loose, heaps)):
        if job.__name__ in sys.argv[1:] or not sys.argv[1:]:
            totals: Counter[str] = Counter()
            for rng in generators(number):
                try:
                    totals.update(job(rng))
                except OktoError:
                    totals["refused"] += 1
            print(f"{job.__name__}:", ", ".join(f"{name} {total / SCENES:.1%}" for name, total in totals.items()))


if __name__ == "__main__":
    main()
