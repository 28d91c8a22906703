"""What lenses, mirrors and folding boards do to a picture that was drawn flat and true."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.training.exposure import photograph
from models.training.scene import Scene

Camera = Callable[[Generator, Scene], Array]


def _pixels(scene: Scene) -> Array:
    return np.indices(scene.picture.shape[:2], np.float32)[::-1].transpose(1, 2, 0)


def _sampled(scene: Scene, pixels: Array) -> Array:
    x, y = pixels.astype(np.float32).transpose(2, 0, 1)
    return cv2.remap(scene.picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def plain(_: Generator, scene: Scene) -> Array:
    return scene.picture


def harsh(rng: Generator, scene: Scene) -> Array:
    """Shadows, glare, flicker, colour casts, blur, shake and noise, at random."""
    return photograph(rng, scene.picture, scene.unit)


def mirrored(_: Generator, scene: Scene) -> Array:
    return cv2.flip(scene.picture, 1)


def wide(rng: Generator, scene: Scene) -> Array:
    middle = np.array(scene.camera.size) / 2
    offsets = _pixels(scene) - middle
    squared = (offsets**2).sum(-1, keepdims=True) / middle.max() ** 2
    return _sampled(scene, middle + offsets * (1 + rng.uniform(0.06, 0.2) * squared))


def folded(rng: Generator, scene: Scene) -> Array:
    """The middle row rises off the table by up to a cell, and both ends stay down."""
    pixels, middle = _pixels(scene), (len(scene.content) - 1) / 2
    places = cv2.perspectiveTransform(pixels, np.linalg.inv(scene.camera.ground))
    rise = rng.uniform(0.4, 1) * np.maximum(0, 1 - np.abs(places[..., 1:] - middle) / (middle + 1))
    return _sampled(scene, pixels - (scene.camera.see(places, 1) - pixels) * rise)
