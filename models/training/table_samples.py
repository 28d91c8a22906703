"""Training samples for the grid, loose, cells and sides networks, cut from whole scenes."""

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.formats import (
    CELL_PIXELS,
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
PATCH = 5  # cells a side in one sample


def _softened(picture: Array, scale: float) -> Array:
    """Blurred enough to be sampled at this scale."""
    return cv2.blur(picture, (3, 3) if scale > 0.24 else (5, 5)) if scale < 0.45 else picture


def _spots(points: Array, sigma: float) -> Array:
    """A map at the network's stride, with a peak of 1 at each point."""
    axis = np.arange(GRID_CROP // GRID_STRIDE, dtype=np.float32) * GRID_STRIDE + (GRID_STRIDE - 1) / 2
    points = points[((points > -12) & (points < GRID_CROP + 12)).all(1)].astype(np.float32)
    across, down = (np.exp(-((axis - points[:, k, None]) ** 2) / np.float32(2 * sigma**2)) for k in (0, 1))
    return np.asarray(np.minimum(down.T @ across, 1), np.float32)


def _crop(rng: Generator, scene: Scene, scale: float, middle: Array) -> tuple[Array, Array]:
    """A turned, perhaps mirrored crop around a pixel, and the 2x3 map into it."""
    linear = rotation(rng.uniform(0, 7) if rng.random() < 0.4 else rng.integers(4) * np.pi / 2) * scale
    linear = linear * (rng.choice([-1, 1]) * rng.uniform(0.92, 1.08), 1)
    placing = np.column_stack([linear, GRID_CROP / 2 - linear @ middle])
    size, source = (GRID_CROP, GRID_CROP), _softened(scene.picture, scale)
    return cv2.warpAffine(source, placing, size, borderMode=cv2.BORDER_REPLICATE), placing


def grid_sample(rng: Generator, scene: Scene) -> tuple[Array, ...]:
    """The picture, the map of cell centres, and the weight of each of its pixels."""
    unit = log_uniform(rng, 11, 38)
    scale, cells = unit / scene.unit, np.argwhere(np.ones_like(scene.content))[:, ::-1].astype(float)
    centres = cv2.perspectiveTransform(cells[None], scene.camera.ground)[0] if len(cells) else np.zeros((0, 2))
    size = np.array(scene.picture.shape[1::-1])
    slack = np.maximum(size / 2 - GRID_CROP / scale * 0.35, size * 0.1)
    crop, placing = _crop(rng, scene, scale, size / 2 + rng.uniform(-slack, slack))
    centres = centres @ placing[:, :2].T + placing[:, 2]
    weight = 1 - _spots(centres[scene.content.ravel() == Content.COVERED], unit * 0.5)
    picture = levelled(photograph(rng, crop, unit, 0.5 + unit / 40))
    return picture, _spots(centres, max(2.2, unit * 0.15))[None], weight[None]


def loose_sample(rng: Generator, scene: Scene) -> tuple[Array, ...]:
    """The picture, the maps of red, yellow and overlapping discs, and the discs' size with its weight."""
    diameter = log_uniform(rng, 10, 38) if rng.random() < 0.3 else rng.uniform(15, 27)
    scale, middle = diameter / (scene.disc_pixels or scene.unit * 0.76), rng.uniform(0, scene.picture.shape[1::-1])
    if len(scene.loose) and rng.random() < (0.9 if scene.disc_pixels else 0.5):
        middle = scene.loose[rng.integers(len(scene.loose)), :2] + rng.normal(0, 25 / scale, 2)
    crop, placing = _crop(rng, scene, scale, middle)
    discs = scene.loose[:, :2] @ placing[:, :2].T + placing[:, 2]
    kinds = (scene.loose[:, 2] == 0, scene.loose[:, 2] == 1, scene.loose[:, 3] == 1)
    target = np.stack([_spots(discs[kind], max(2.2, diameter * 0.17)) for kind in kinds])
    size = np.array([np.log(diameter / DISC_PIXELS), scene.disc_pixels > 0], np.float32)
    return levelled(photograph(rng, crop, diameter * 1.3, 0.5 + diameter / 40)), target, size


def cells_sample(rng: Generator, scene: Scene) -> tuple[Array, ...]:
    """A flattened patch of the board, and its cells' content and value."""
    rows, cols = scene.content.shape
    reach = int(rng.random() < 0.45) + int(rng.random() < 0.08)  # how far it may overhang the grid
    row, col = (int(rng.integers(-reach, n - PATCH + reach + 1)) for n in (rows, cols))
    coarse = rng.random() < 0.25  # a small or distant board
    unit = int(rng.integers(13, CELL_PIXELS)) if coarse else CELL_PIXELS
    side, square = unit * (PATCH + 1), np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    error = rng.normal(0, log_uniform(rng, 0.015, 0.08), (4, 2)) + rng.normal(0, 0.03, 2)
    seen = cv2.perspectiveTransform((square * (PATCH + 1) + (col - 1, row - 1) + error)[None], scene.camera.ground)[0]
    fine = min(unit * 2, int(scene.unit)) * (PATCH + 1)  # cut finer, then shrink: cheaper than blurring the scene
    placing = cv2.getPerspectiveTransform(seen.astype(np.float32), (square * fine - 0.5).astype(np.float32))
    patch = cv2.warpPerspective(scene.picture, placing, (fine, fine), borderMode=cv2.BORDER_REPLICATE)
    patch = cv2.resize(patch, (side, side))
    patch = photograph(rng, patch, unit, 0.55 if coarse else 0.8)
    patch = cv2.resize(patch, (CELL_PIXELS * (PATCH + 1),) * 2) if coarse else patch

    values = np.where(scene.content == Content.FREE, scene.values, UNLABELLED)
    layers = [(scene.content, Content.OFF_BOARD), (values, UNLABELLED)]
    labels = np.stack([np.pad(layer, 2, constant_values=int(outside)) for layer, outside in layers])
    labels = labels[:, row + 2 : row + 2 + PATCH, col + 2 : col + 2 + PATCH]
    return levelled(patch), labels.astype(np.int64)


def _turned(rng: Generator, sample: tuple[Array, ...]) -> tuple[Array, ...]:
    """A sample under one of the square's eight symmetries. No numeral is read in these, so a mirror is harmless."""
    turns, step = int(rng.integers(4)), int(rng.choice([-1, 1]))
    return tuple(np.rot90(part[..., ::step], turns, (1, 2)) if part.ndim == 3 else part for part in sample)


def relit(rng: Generator, sample: tuple[Array, ...]) -> tuple[Array, ...]:
    """Turned, and lighter or darker. A whole picture is levelled at once, so a part in glare or shadow is not level."""
    picture, *labels = _turned(rng, sample)
    gains = np.exp(rng.normal(0, 0.33) + rng.normal(0, 0.03, (3, 1, 1))).astype(np.float32)
    return ((picture + 1) * gains - 1, *labels)


def mirrored(rng: Generator, sample: tuple[Array, ...]) -> tuple[Array, ...]:
    """For pictures that must keep leaning up."""
    return (sample[0][..., :: rng.choice([-1, 1])], *sample[1:])


def sides_samples(rng: Generator, scene: Scene, most: int) -> list[tuple[Array, ...]]:
    """Some of a scene's discs and dice, each with its stack and pedestal labels and the height of its wall."""
    cells = np.argwhere((scene.content >= Content.RED) & (scene.content <= Content.DIE) & (scene.thickness > 0))
    rare = np.array([1 + scene.stacked[r, c] + 3 * (scene.faces[r, c] > 0) for r, c in cells], float)
    samples: list[tuple[Array, ...]] = []
    for row, col in cells[np.argsort(-(rng.random(len(cells)) ** (1 / rare)))[:most]]:
        at = np.array([col, row]) + rng.normal(0, 0.035, 2)
        foot, centre = scene.camera.see(at), scene.camera.see(at, SIDES_HEIGHT)
        pixels = scene.unit * scene.camera.matrix[2] @ (*(np.array(scene.content.shape[::-1]) - 1) / 2, 0, 1)
        pixels /= scene.camera.matrix[2] @ (*at, 0, 1)
        angle, side = lean_angle(foot, centre) + rng.normal(0, 0.12), int(min(SIDES_PIXELS, rng.uniform(24, 90)))
        view = square_view(centre, pixels * SIDES_VIEW * rng.uniform(0.95, 1.05), side * 2, angle, rng.random() < 0.5)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        crop = cv2.resize(cv2.warpAffine(scene.picture, view, (side * 2, side * 2), flags=flags), (side, side))
        crop = cv2.resize(photograph(rng, crop, side, 0.6), (SIDES_PIXELS, SIDES_PIXELS))
        stacked, is_die = scene.stacked[row, col], scene.content[row, col] == Content.DIE
        wall = np.linalg.norm(centre - foot) / pixels / SIDES_HEIGHT * scene.thickness * (1 + stacked) / WALL_UNIT
        labels = (UNLABELLED, scene.pedestal[row, col]) if is_die else (stacked, UNLABELLED)
        samples.append((levelled(crop), np.array(labels, np.int64), np.array(wall, np.float32)))
    return samples
