"""Painted tables that no network has learned from, as cameras take them: what the reader's odds are fitted on."""

import pickle
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.formats import Content
from models.training.accidents import caption, some_accidents, some_distractions, stains
from models.training.prints import OKTO_KINDS
from models.training.scene import Scene, draw_scene
from models.training.shards import write_missing
from models.training.stage import DiscStyle, Stage
from models.training.textures import ink_of
from okto import Board
from tests.distortions import Distortion, folded, harsh, plain, shaken, wide_lens
from vision.counters import CounterChoice, Unlearned
from vision.grid import Grid, shift

FOLDER, SHARD = Path("build/benchmarks"), 50
PRINTS = {
    "okto": 0.46, "lookalike": 0.16, "stones": 0.08, "chequered": 0.11, "tiled": 0.06, "reversi": 0.07, "rack": 0.03,
    "walled rack": 0.03,
}  # fmt: skip
DISTORTIONS = {plain: 0.17, harsh: 0.68, folded: 0.05, wide_lens: 0.05, shaken: 0.05}
# Shares of the OKTO tables. A grid slips too seldom to learn from, so some are made to.
OWN_COUNTERS, BANDED, FROM_LOW, FROM_FAR = 0.4, 0.4, 0.3, 0.12
WITH_COINS, WITH_ACCIDENTS, WITH_DISTRACTIONS, SLIPPED = 0.12, 0.06, 0.1, 0.04
SEEN_EARLIER, IN_ANOTHER_LIGHT, WITH_LASTING_MARKS = 0.3, 0.3, 0.5

Accident = Callable[[Stage, Scene, DiscStyle], None]


@dataclass(frozen=True, eq=False)
class Shot:
    jpeg: Array
    scene: Scene  # without its picture
    board: Board | None
    counters: CounterChoice
    grid: Grid | None = None  # in place of the search
    earlier: "Shot | None" = None  # the same table, with fewer pieces

    @property
    def picture(self) -> Array:
        return np.asarray(cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR))


def true_grid(scene: Scene) -> Grid:
    return Grid(scene.camera.ground, scene.content.shape, scene.camera.size)


def _taken(scene: Scene, distortion: Distortion, light: int, rng: Generator, board: Board | None, own: bool) -> Shot:
    """Two shots may share their `light`, but each has its own noise, and the camera sways between them."""
    picture = distortion(np.random.default_rng(light), scene.picture, true_grid(scene))
    sway = shift(*rng.normal(0, 0.02 * scene.unit, 2))[:2]
    picture = cv2.warpAffine(picture, sway, scene.camera.size, borderMode=cv2.BORDER_REPLICATE)
    noise = rng.standard_normal(picture.shape[:2], np.float32)[..., None] * rng.uniform(0, 3)
    jpeg = cv2.imencode(".jpg", (picture + noise).clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 92])[1]
    return Shot(jpeg, replace(scene, picture=np.zeros(0)), board, Unlearned.COUNTERS if own else None)


def _lasting_marks(seed: int, stage: Stage, scene: Scene, style: DiscStyle) -> None:
    """Stains, and a camera app's name with its dot. They are the same in every picture of this table."""
    stage.rng = rng = np.random.default_rng(seed)
    stains(stage, scene, style)
    caption(stage, scene, style)
    centre = stage.camera.see(rng.uniform(0, scene.content.shape[::-1])).astype(int).tolist()
    colour = ink_of(DiscStyle.random(rng).colours[0])
    cv2.circle(stage.picture, centre, round(stage.unit * rng.uniform(0.1, 0.3)), colour, -1, cv2.LINE_AA)


def _values(rng: Generator) -> Array:
    middle = rng.integers(1, 5, (rng.integers(6, 13), rng.integers(6, 9)))
    if rng.random() < BANDED:
        middle[:] = middle[:, :1]
    return np.pad(middle, ((2, 2), (0, 0)), constant_values=1)


def _content(rng: Generator, shape: tuple[int, ...]) -> Array:
    content = rng.integers(1, 3, shape) * (rng.random(shape) < rng.uniform(0.06, 0.7))
    content.flat[rng.choice(content.size, 2 * (rng.random() < 0.85), replace=False)] = Content.DIE
    if rng.random() < WITH_COINS:
        content.flat[rng.choice(np.flatnonzero(content == Content.FREE), 2)] = Content.STRAY
    return content


def _slipped(rng: Generator, grid: Grid) -> Grid:
    """By half a cell or a whole one."""
    step = rng.permutation([rng.choice([-1, 1]) * rng.choice([0.5, 1, 1]), 0])
    return grid.moved(grid.homography @ shift(*step) @ np.linalg.inv(grid.homography))


def _okto_shot(rng: Generator, kind: str, distortion: Distortion) -> Shot:
    values, own, (table, light, other_light) = _values(rng), rng.random() < OWN_COUNTERS, rng.integers(2**32, size=3)
    board, content = Board(tuple("".join(map(str, row)) for row in values)), _content(rng, values.shape)
    unit = rng.uniform(10, 30) if rng.random() < FROM_FAR else rng.uniform(30, 56)
    tilt = rng.uniform(45, 68) if rng.random() < FROM_LOW else rng.uniform(0, 45)

    def showing(content: Array, accident: Accident | None, light: int) -> Shot:
        scene = draw_scene(
            np.random.default_rng(table), values=values, content=content, unit=unit, tilt=tilt, margin=1.7,
            kind=kind, own_pieces=own, accident=accident,
        )  # fmt: skip
        return _taken(scene, distortion, light, rng, board, own)

    if rng.random() < SEEN_EARLIER:
        marks = partial(_lasting_marks, table) if rng.random() < WITH_LASTING_MARKS else None
        fewer = content * (content < Content.DIE) * (rng.random(content.shape) < rng.uniform(0, 0.5))
        is_relit = distortion is harsh and rng.random() < IN_ANOTHER_LIGHT
        return replace(
            showing(content, marks, light), earlier=showing(fewer, marks, other_light if is_relit else light)
        )
    accidents = {some_accidents: WITH_ACCIDENTS, some_distractions: WITH_DISTRACTIONS}
    taken = showing(content, next((each for each, share in accidents.items() if rng.random() < share), None), light)
    return replace(taken, grid=_slipped(rng, true_grid(taken.scene))) if rng.random() < SLIPPED else taken


def shot(rng: Generator) -> Shot:
    kind = str(rng.choice(list(PRINTS), p=list(PRINTS.values())))
    distortion = list(DISTORTIONS)[rng.choice(len(DISTORTIONS), p=list(DISTORTIONS.values()))]
    if kind in OKTO_KINDS:
        return _okto_shot(rng, kind, distortion)
    own = kind != "rack" or rng.random() < 0.5
    scene = draw_scene(rng, kind=kind, own_pieces=own, unit=rng.uniform(30, 56))
    return _taken(scene, distortion, int(rng.integers(2**32)), rng, None, own)


def _write_shard(seed: int, number: int, path: Path) -> None:
    drawn = [shot(np.random.default_rng([seed, number, each])) for each in range(SHARD)]
    path.with_suffix(".part").write_bytes(pickle.dumps(drawn))
    path.with_suffix(".part").rename(path)


def shots(seed: int, count: int) -> Iterator[Shot]:
    """In whole shards. Those that are not on disk yet are drawn and saved."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    paths = [FOLDER / f"odds-{seed}-{start:05}.pickle" for start in range(0, count, SHARD)]
    write_missing(paths, partial(_write_shard, seed))
    for path in paths:
        yield from pickle.loads(path.read_bytes())
