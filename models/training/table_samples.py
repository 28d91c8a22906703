"""Training samples for the grid and loose networks, cut from whole scenes."""

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.formats import DISC_PIXELS, GRID_STRIDE, Content, levelled, rotation
from models.training.exposure import photograph
from models.training.scene import Scene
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
