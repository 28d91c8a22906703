"""Training samples for the networks that see things from the side: a die's pedestal, and discs that may be stacks."""

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.formats import (
    HEIGHT_UNIT,
    PEDESTAL_PIXELS,
    SIDE_HEIGHT,
    SIDE_VIEW,
    STACK_PIXELS,
    Content,
    lean_angle,
    levelled,
    square_view,
    stacks_picture,
)
from models.training.exposure import photograph
from models.training.scene import UNLABELLED, Scene
from models.training.stack_scenes import FEWEST_DISCS

MOSTLY_SEEN = 0.3  # the share of a cell that a die may hide
TILT_ERROR = 2.5  # degrees, in the reader's idea of where the camera is


def _side_view(rng: Generator, scene: Scene, place: Array, side: int) -> Array:
    """What stands on this column and row, turned to lean up, with the errors that the reader makes."""
    camera, at = scene.camera, place + rng.normal(0, 0.035, 2)
    foot, centre = camera.see(at), camera.see(at, SIDE_HEIGHT)
    middle = (np.array(scene.content.shape[::-1]) - 1) / 2
    pixels = scene.unit * (camera.matrix[2] @ (*middle, 0, 1)) / (camera.matrix[2] @ (*at, 0, 1))
    angle = lean_angle(foot, centre) + rng.normal(0, np.hypot(0.08, TILT_ERROR / (camera.tilt_at(place) + 1)))
    view = square_view(centre, pixels * SIDE_VIEW * rng.uniform(0.97, 1.03), side * 2, angle)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    fine = cv2.warpAffine(scene.picture, view, (side * 2, side * 2), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(fine, (side, side))


def pedestal_samples(rng: Generator, scene: Scene) -> list[tuple[Array, ...]]:
    """Each die of a red and yellow set, and which colour is up under it."""
    samples: list[tuple[Array, ...]] = []
    for row, column in np.argwhere((scene.content == Content.DIE) & (scene.names == Scene.names)):
        side = int(min(PEDESTAL_PIXELS, rng.uniform(26, 130)))
        crop = photograph(rng, _side_view(rng, scene, np.array([column, row]), side), side / 3, 0.6)
        samples.append((levelled(cv2.resize(crop, (PEDESTAL_PIXELS,) * 2)), np.array(scene.pedestal[row, column])))
    return samples


def stacks_sample(rng: Generator, scene: Scene) -> tuple[Array, ...]:
    """A row of the scene's discs, all through one camera; which are stacks; and the log of each one's height."""
    cells = rng.permutation(np.argwhere(np.isin(scene.content, (Content.RED, Content.YELLOW))))[:FEWEST_DISCS]
    side = int(min(STACK_PIXELS, rng.uniform(30, 110)))
    row = np.hstack([_side_view(rng, scene, cell[::-1], side) for cell in cells])
    row = photograph(rng, row, side / SIDE_VIEW, 0.9) if rng.random() < 0.85 else row
    crops = np.hsplit(cv2.resize(row, (STACK_PIXELS * len(cells), STACK_PIXELS)), len(cells))
    error = rng.normal(0, TILT_ERROR)
    picture = stacks_picture(crops, [abs(scene.camera.tilt_at(cell[::-1]) + error) for cell in cells])
    stacked = scene.stacked[*cells.T]
    labels = np.where(scene.behind[*cells.T] < MOSTLY_SEEN, stacked, UNLABELLED)
    return picture, labels[None], np.log(scene.thickness * (1 + stacked) / HEIGHT_UNIT, dtype=np.float32)[None]
