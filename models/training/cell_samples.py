"""Training samples for the cells network: patches of a board, photographed and then laid flat."""

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.formats import CELL_PIXELS, CONTENT_SCORES, OFFSET_UNIT, Content, levelled, rotation
from models.runner import run, softmax
from models.training.exposure import photograph
from models.training.scene import UNLABELLED, Scene
from models.training.textures import log_uniform

PATCH = 6  # cells a side
OVERHANG = 2  # cells by which a patch may reach past the grid
SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
PARTLY_HIDDEN, HIDDEN = 0.6, 0.8  # shares of a cell behind a die; between them, either answer is right


def right_answers(scene: Scene) -> Array:
    """For each cell, which contents are a right answer."""
    right = scene.content[..., None] == np.arange(len(Content))
    for kind, names in zip((Content.RED, Content.YELLOW), scene.names, strict=True):
        right[scene.content == kind] = np.isin(list(Content), names)
    right[scene.content == Content.STRAY, Content.OTHER_COUNTER] = True  # a coin can be a counter
    uncovered = scene.content != Content.COVERED
    for cell, answers in scene.answers.items():
        if uncovered[cell]:
            right[cell] = np.isin(list(Content), answers)
    right[(scene.behind > HIDDEN) & uncovered] = False
    right[(scene.behind > PARTLY_HIDDEN) & uncovered, Content.BEHIND_DIE] = True
    right[scene.content == UNLABELLED] = True
    return np.asarray(right)


def _quarter_turns(rng: Generator, scene: Scene, middle: Array) -> int:
    """The clockwise turns that bring the camera's side down. From high up, the reader may well misjudge that side."""
    if rng.random() < np.interp(scene.tilt, (12, 25, 50), (1, 0.2, 0)):
        return int(rng.integers(4))
    across, down = scene.camera.eye[:2] - middle
    return round(float(np.arctan2(across, down) + rng.normal(0, 0.25)) / (np.pi / 2)) % 4


def _photographed_flat(rng: Generator, scene: Scene, corners: Array) -> tuple[Array, Array]:
    """What lies within these pixels, and the map into it. The camera's faults come first, and so get stretched too."""
    unit = log_uniform(rng, 15, 32) if rng.random() < 0.3 else rng.uniform(32, 40)
    scale = min(unit / scene.unit, 380 / np.ptp(corners, axis=0).max())
    origin = corners.min(0) - 2
    width, height = ((corners.max(0) + 2 - origin) * scale).astype(int) + 1
    finer = 2 if scale < 0.6 else 1  # cut finer, then shrink: cheaper than blurring the scene
    to_shot = np.column_stack([np.eye(2), -origin]) * scale * finer + [[0, 0, (finer - 1) / 2]] * 2
    shot = cv2.warpAffine(scene.picture, to_shot, (width * finer, height * finer), borderMode=cv2.BORDER_REPLICATE)
    shot = photograph(rng, cv2.resize(shot, (width, height)), unit, 0.4 + unit / 70)
    side = CELL_PIXELS * (PATCH + 1)
    flat_corners = (SQUARE * side - 0.5).astype(np.float32)
    placing = cv2.getPerspectiveTransform(((corners - origin) * scale).astype(np.float32), flat_corners)
    flat = cv2.warpPerspective(shot, placing, (side, side), borderMode=cv2.BORDER_REPLICATE)
    return flat, cv2.getPerspectiveTransform(corners.astype(np.float32), flat_corners)


def cells_sample(rng: Generator, scene: Scene) -> tuple[Array, ...]:
    """The picture; then, for each cell, the right contents, the value, and the counter's top with its weight."""
    reach = int(rng.random() < 0.4) + int(rng.random() < 0.1)
    row, column = (int(rng.integers(-reach, length - PATCH + reach + 1)) for length in scene.content.shape)
    error = rng.normal(0, log_uniform(rng, 0.015, 0.12), (4, 2)) + rng.normal(0, 0.045, 2)
    places = SQUARE * (PATCH + 1) + (column - 1, row - 1) + error
    picture, to_flat = _photographed_flat(rng, scene, scene.camera.see(places))

    def patch_of(layer: Array, outside: Array | float) -> Array:
        wide = np.full((len(layer) + 2 * OVERHANG, layer.shape[1] + 2 * OVERHANG, *layer.shape[2:]), outside)
        wide[OVERHANG:-OVERHANG, OVERHANG:-OVERHANG] = layer
        return wide[row + OVERHANG :, column + OVERHANG :][:PATCH, :PATCH]

    answers = patch_of(right_answers(scene), np.arange(len(Content)) == Content.OFF_BOARD)
    dots_show = (scene.content == Content.FREE) & (scene.behind < 0.35)
    values = patch_of(np.where(dots_show, scene.values, UNLABELLED), UNLABELLED)
    has_top = patch_of(np.isin(scene.content, (Content.RED, Content.YELLOW)) & (scene.behind < PARTLY_HIDDEN), False)
    tops = (cv2.perspectiveTransform(patch_of(scene.tops, 0.0), to_flat) + 0.5) / CELL_PIXELS
    offsets = np.where(has_top[..., None], tops - 1 - np.indices((PATCH, PATCH))[::-1].transpose(1, 2, 0), 0)
    quarters = -_quarter_turns(rng, scene, places.mean(0))
    offsets = offsets @ rotation(quarters * np.pi / 2) / OFFSET_UNIT
    labels = (answers, values[..., None].astype(np.int64), np.dstack([offsets, has_top]).astype(np.float32))
    parts = (levelled(picture), *(label.transpose(2, 0, 1) for label in labels))
    return tuple(np.ascontiguousarray(np.rot90(part, quarters, (1, 2))) for part in parts)


def hesitation(picture: Array) -> float:
    """How many cells the shipped quick network expects to misread in a sample's picture.

    It takes no labels: to choose samples by their errors would skew the chances that are learned from them.
    """
    chances = softmax(run("cells", [picture])[0, CONTENT_SCORES].transpose(1, 2, 0))
    free_or_die = chances[..., [Content.FREE, Content.DIE]]
    other_colour = chances[..., [Content.RED, Content.YELLOW]].min(-1)
    return float(np.minimum(free_or_die, 1 - free_or_die).sum() + other_colour.sum())
