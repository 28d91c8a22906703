"""Painted tables that no network has learned from, and the questions that the reader meets on them, with answers."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.formats import Content
from models.training.accidents import some_accidents
from models.training.cell_samples import right_answers
from models.training.scene import Scene, draw_scene
from okto import Board, OktoError
from tests.distortions import folded, harsh, plain, shaken, wide_lens
from vision.chances.interpretation import Evidence
from vision.chances.odds import Question
from vision.counters import Unlearned
from vision.grid import Grid, shift
from vision.reading import FACES, Holds
from vision.table import Table, see_table

PRINTS = {"okto": 0.62, "lookalike": 0.14, "stones": 0.08, "chequered": 0.09, "reversi": 0.04, "rack": 0.03}
DISTORTIONS = {plain: 0.17, harsh: 0.62, folded: 0.07, wide_lens: 0.07, shaken: 0.07}
# Shares of the OKTO tables. A grid slips too seldom to learn from, so some are made to.
OWN_COUNTERS, BANDED, FROM_LOW, FROM_FAR = 0.3, 0.4, 0.3, 0.12
WITH_COINS, WITH_ACCIDENTS, SLIPPED = 0.12, 0.05, 0.06
KINDS_NAMED = 0.8  # the chance that some counter's kind must reach, for the kinds to count as told apart
MOST_WRONG = 0.2  # of the cells; a picture with more is not to be believed


@dataclass(frozen=True, eq=False)
class Answered:
    question: Question
    right: Array  # shaped like its chances: which answers are right
    counts: Array  # shaped like one answer's chances: which cases count, being in sight


@dataclass(frozen=True, eq=False)
class Shot:
    picture: Array
    scene: Scene
    board: Board | None
    counters: Unlearned | None
    grid: Grid | None = None  # in place of the search


def _okto_table(rng: Generator, kind: str, own_pieces: bool) -> tuple[Scene, Board]:
    middle = rng.integers(1, 5, (rng.integers(6, 13), rng.integers(6, 9)))
    if rng.random() < BANDED:
        middle[:] = middle[:, :1]
    values = np.pad(middle, ((2, 2), (0, 0)), constant_values=1)
    content = rng.integers(1, 3, values.shape) * (rng.random(values.shape) < rng.uniform(0.08, 0.7))
    content.flat[rng.choice(content.size, 2 * (rng.random() < 0.85), replace=False)] = Content.DIE
    if rng.random() < WITH_COINS:
        content.flat[rng.choice(np.flatnonzero(content == Content.FREE), 2)] = Content.STRAY
    scene = draw_scene(
        rng, values=values, content=content,
        unit=rng.uniform(10, 34) if rng.random() < FROM_FAR else rng.uniform(34, 62),
        tilt=rng.uniform(45, 68) if rng.random() < FROM_LOW else rng.uniform(0, 45), margin=1.5,
        kind=kind, own_pieces=own_pieces, accident=some_accidents if rng.random() < WITH_ACCIDENTS else None,
    )  # fmt: skip
    return scene, Board(tuple("".join(map(str, row)) for row in values))


def _slipped(rng: Generator, grid: Grid) -> Grid:
    """By half a cell or a whole one."""
    step = rng.permutation([rng.choice([-1, 1]) * rng.choice([0.5, 1, 1]), 0])
    return grid.moved(grid.homography @ shift(*step) @ np.linalg.inv(grid.homography))


def shot(rng: Generator) -> Shot:
    kind = str(rng.choice(list(PRINTS), p=list(PRINTS.values())))
    if kind in ("chequered", "reversi", "rack"):
        own_pieces, board = kind != "rack" or rng.random() < 0.5, None
        scene = draw_scene(rng, kind=kind, own_pieces=own_pieces)
    else:
        own_pieces = rng.random() < OWN_COUNTERS
        scene, board = _okto_table(rng, kind, own_pieces)
    counters = Unlearned.COUNTERS if own_pieces else None
    grid = Grid(scene.camera.ground, scene.content.shape, scene.camera.size)
    if board and rng.random() < SLIPPED:
        return Shot(harsh(rng, scene.picture, grid), scene, board, counters, _slipped(rng, grid))
    distortion = list(DISTORTIONS)[rng.choice(len(DISTORTIONS), p=list(DISTORTIONS.values()))]
    return Shot(distortion(rng, scene.picture, grid), scene, board, counters)


def _right_holds(scene: Scene) -> Array:
    """By row, column and `Holds`. A cell behind a die still holds what it holds."""
    answers = right_answers(scene)
    right = scene.content[..., None] == np.arange(len(Holds))
    for cell in scene.answers:
        right[cell] = *answers[cell][: Holds.OTHER], answers[cell][Holds.OTHER :].any()
    right[scene.content == Content.COVERED] = True
    right[~right.any(-1)] = True
    return np.asarray(right)


def _quarter_turns(taken: Shot, grid: Grid) -> int:
    """From the scene's numbering to the grid's. The dots settle that where there are any."""
    true = Grid(taken.scene.camera.ground, taken.scene.content.shape, grid.frame)
    turns = [quarters for quarters in range(4) if true.turned(quarters).shape == grid.shape]
    return 0 if taken.board else min(turns, key=lambda quarters: true.turned(quarters).distance(grid))


def questions_on(taken: Shot, table: Table) -> list[Answered]:
    scene, grid = taken.scene, table.grid
    evidence = Evidence.of(grid, table.cells, table.dice, taken.board, taken.counters)
    right = np.rot90(_right_holds(scene), _quarter_turns(taken, grid))
    chances, in_sight = evidence.contents.chances, ~(evidence.covered | evidence.behind_dice)
    if taken.counters:  # either kind may play red
        right = max(right, right[..., [0, 2, 1, 3, 4]], key=lambda way: float((way * chances).sum()))
        if chances[..., Holds.RED : Holds.DIE].max() <= KINDS_NAMED:  # that choice would flatter an even guess
            in_sight &= ~right[..., Holds.RED : Holds.DIE].any(-1)
    wrong = ~np.take_along_axis(right, chances.argmax(-1)[..., None], -1)[..., 0] & in_sight
    is_sound = not taken.grid and wrong.mean() <= MOST_WRONG
    found = [Answered(evidence.soundness, np.array([not is_sound, is_sound]), np.array(True))]
    if not is_sound:
        return found
    found.append(Answered(evidence.contents, right, in_sight))
    if taken.board:
        found += [
            Answered(face.question, np.arange(1, FACES + 1) == scene.faces[cell], np.array(True))
            for cell, face in table.dice.faces.items()
            if scene.faces[cell] and face.value
        ]
    return found


def seen(taken: Shot) -> Table | None:
    """None if it is refused, or has no one right answer: either way round may fit, or a lone kind may be either."""
    if taken.counters and not np.isin([Content.RED, Content.YELLOW], taken.scene.content).all():
        return None
    try:
        table = see_table(taken.picture, taken.board or taken.scene.content.shape, taken.grid, taken.counters, False)
    except OktoError:
        return None
    return None if taken.board and len(table.ways) > 1 else table
