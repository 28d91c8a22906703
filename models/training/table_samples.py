"""Training samples for the grid, loose and sides networks, cut from whole scenes."""

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.formats import (
    DISC_PIXELS,
    GRID_STRIDE,
    SIDES_HEIGHT,
    SIDES_PIXELS,
    SIDES_VIEW,
    WALL_UNIT,
    Content,
    lean_angle,
    levelled,
    rotation,
    square_view,
)
from models.training.exposure import photograph
from models.training.scene import UNLABELLED, Scene
from models.training.textures import log_uniform

GRID_CROP = 160
CLOSEST_ROWS = 7.5  # pixels; the map cannot part cells that lie closer


def _softened(picture: Array, scale: float) -> Array:
    """Blurred enough to be sampled at this scale."""
    return cv2.blur(picture, (3, 3) if scale > 0.24 else (5, 5)) if scale < 0.45 else picture


def _spots(points: Array, sigma: float | Array) -> Array:
    """A map at the network's stride, with a peak of 1 at each point."""
    axis = np.arange(GRID_CROP // GRID_STRIDE, dtype=np.float32) * GRID_STRIDE + (GRID_STRIDE - 1) / 2
    spread = np.reshape(2 * sigma**2, (-1, 1))
    across, down = (np.exp(-np.minimum((axis - points[:, k, None]) ** 2 / spread, 30)) for k in (0, 1))
    return np.asarray(np.minimum(down.T @ across, 1), np.float32)


def _crop(rng: Generator, scene: Scene, scale: float, middle: Array, stretch: float = 1) -> tuple[Array, Array]:
    """A turned, perhaps mirrored crop around a pixel, and the 2x3 map into it."""
    linear = rotation(rng.uniform(0, 7) if rng.random() < 0.4 else rng.integers(4) * np.pi / 2) * scale
    linear = linear * (rng.choice([-1, 1]) * rng.uniform(0.92, 1.08), stretch)
    placing = np.column_stack([linear, GRID_CROP / 2 - linear @ middle])
    size, source = (GRID_CROP, GRID_CROP), _softened(scene.picture, scale)
    return cv2.warpAffine(source, placing, size, borderMode=cv2.BORDER_REPLICATE), placing


def grid_sample(rng: Generator, scene: Scene) -> tuple[Array, ...]:
    """The picture, the map of cell centres, and the weight of each of its pixels."""
    depth = np.cos(np.radians(scene.tilt))  # of a cell in the picture, against its width
    stretch = rng.uniform(0.8, 1.1) / depth if scene.tilt > 35 and rng.random() < 0.3 else 1  # seen again, laid flat
    unit = log_uniform(rng, max(11, 8.5 / depth / stretch), 38 / min(1, depth * stretch) ** 0.4)
    scale, cells = unit / scene.unit, np.argwhere(np.ones_like(scene.content))[:, ::-1].astype(float)
    size = np.array(scene.picture.shape[1::-1])
    slack = np.maximum(size / 2 - GRID_CROP / scale * 0.35, size * 0.1)
    crop, placing = _crop(rng, scene, scale, size / 2 + rng.uniform(-slack, slack), stretch)
    centres, *beside = (
        scene.camera.see(cells + step) @ placing[:, :2].T + placing[:, 2] for step in (0, (1, 0), (0, 1))
    )
    pitches = np.linalg.norm(beside - centres, axis=-1).min(0)
    unknowable = (scene.content.ravel() == Content.COVERED) | (pitches < CLOSEST_ROWS)
    weight = 1 - _spots(centres[unknowable], unit * 0.5)
    picture = levelled(photograph(rng, crop, unit, 0.5 + unit / 40))
    return picture, _spots(centres, np.clip(pitches * 0.24, 1.8, max(2.2, unit * 0.15)))[None], weight[None]


def loose_sample(rng: Generator, scene: Scene) -> tuple[Array, ...]:
    """The picture, the maps; the counters' size, whether that is known, and whether their colours have one name."""
    diameter = log_uniform(rng, 10, 38) if rng.random() < 0.3 else rng.uniform(15, 27)
    scale, middle = diameter / (scene.disc_pixels or scene.unit * 0.76), rng.uniform(0, scene.picture.shape[1::-1])
    if len(scene.loose) and rng.random() < (0.9 if scene.disc_pixels else 0.5):
        middle = scene.loose[rng.integers(len(scene.loose)), :2] + rng.normal(0, 25 / scale, 2)
    crop, placing = _crop(rng, scene, scale, middle)
    discs = scene.loose[:, :2] @ placing[:, :2].T + placing[:, 2]
    names = np.array([names[0] for names in scene.names])[scene.loose[:, 2].astype(int)]
    kinds = (names == Content.RED, names == Content.YELLOW, scene.loose[:, 3] == 1, np.ones(len(discs), bool))
    target = np.stack([_spots(discs[kind], max(2.2, diameter * 0.17)) for kind in kinds])
    plain_colours = all(len(names) == 1 for names in scene.names)
    size = np.array([np.log(diameter / DISC_PIXELS), scene.disc_pixels > 0, plain_colours], np.float32)
    return levelled(photograph(rng, crop, diameter * 1.3, 0.5 + diameter / 40)), target, size


def sides_samples(rng: Generator, scene: Scene, most: int) -> list[tuple[Array, ...]]:
    """Some of a scene's discs and dice, each with its stack and pedestal labels and the height of its wall."""
    if not scene.stacked[np.isin(scene.content, (Content.RED, Content.YELLOW))].any():
        most = 2  # such a scene teaches little
    cells = np.argwhere(
        (scene.content >= Content.RED) & (scene.content <= Content.DIE) & (scene.thickness > 0) & (scene.behind < 0.3)
    )
    rare = np.array([1 + scene.stacked[r, c] + 3 * (scene.faces[r, c] > 0) for r, c in cells], float)
    samples: list[tuple[Array, ...]] = []
    for row, col in cells[np.argsort(-(rng.random(len(cells)) ** (1 / rare)))[:most]]:
        at = np.array([col, row]) + rng.normal(0, 0.035, 2)
        foot, centre = scene.camera.see(at), scene.camera.see(at, SIDES_HEIGHT)
        pixels = scene.unit * scene.camera.matrix[2] @ (*(np.array(scene.content.shape[::-1]) - 1) / 2, 0, 1)
        pixels /= scene.camera.matrix[2] @ (*at, 0, 1)
        angle, side = lean_angle(foot, centre) + rng.normal(0, 0.12), int(min(SIDES_PIXELS, rng.uniform(26, 130)))
        view = square_view(centre, pixels * SIDES_VIEW * rng.uniform(0.95, 1.05), side * 2, angle, rng.random() < 0.5)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        crop = cv2.resize(cv2.warpAffine(scene.picture, view, (side * 2, side * 2), flags=flags), (side, side))
        crop = cv2.resize(photograph(rng, crop, side / 3, 0.6), (SIDES_PIXELS, SIDES_PIXELS))
        stacked, is_die = scene.stacked[row, col], scene.content[row, col] == Content.DIE
        wall = np.linalg.norm(centre - foot) / pixels / SIDES_HEIGHT * scene.thickness * (1 + stacked) / WALL_UNIT
        pedestal = scene.pedestal[row, col] if scene.names == Scene.names else UNLABELLED
        labels = (UNLABELLED, pedestal) if is_die else (stacked, UNLABELLED)
        samples.append((levelled(crop), np.array(labels, np.int64), np.array(wall, np.float32)))
    return samples
