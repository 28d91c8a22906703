"""What a room and a camera do to a scene: uneven light, shadows, glare, colour casts, blur, noise and JPEG."""

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.smear import unsmeared
from models.training.textures import log_uniform, noise, noise_tile, tinted, to_bytes, to_floats


def _light(rng: Generator, picture: Array, unit: float) -> Array:
    size = picture.shape[1::-1]
    gain = 1 + noise(rng, size, unit / rng.uniform(2, 8), 1) * rng.uniform(0, 0.16)
    if rng.random() < 0.35:
        edge = (noise(rng, size, unit / rng.uniform(1, 5), 1) - rng.normal(0.3, 0.5)) * log_uniform(rng, 3, 60)
        gain *= 1 - rng.uniform(0.2, 0.7) * np.clip(edge, 0, 1)
    if rng.random() < 0.08:  # the bands of a flickering lamp
        rows = np.arange(size[1], dtype=np.float32)[:, None]
        gain *= 1 + rng.uniform(0.1, 0.35) * np.sin(rows / (unit * rng.uniform(0.3, 1.5)) + rng.uniform(0, 7))
    picture = tinted(picture, gain)
    if rng.random() < 0.3:
        field = noise(rng, size, unit / rng.uniform(1, 8), 1, rng.choice([1, 1, 4])) - rng.normal(0.2, 0.6)
        veil = np.clip(field * log_uniform(rng, 0.3, 3), 0, 1) * rng.uniform(0.15, 0.62)
        picture = cv2.add(tinted(picture, 1 - veil * rng.uniform(0.5, 1)), cv2.cvtColor(veil, cv2.COLOR_GRAY2BGR))
    return picture


def _colour(rng: Generator, picture: Array) -> Array:
    warmth = rng.normal(0, 0.08) if rng.random() < 0.6 else rng.uniform(-0.22, 0.36)
    balance = np.exp([-warmth * 1.3, rng.normal(0, 0.03), warmth * 0.65]) * rng.uniform(0.8, 1.25)
    saturation = rng.uniform(0.65, 1.25)
    mix = np.eye(3) * saturation + (1 - saturation) / 3
    graded = np.clip(cv2.transform(picture, mix * balance), 0, 1)
    return cv2.pow(graded, log_uniform(rng, 0.72, 1.35)) * np.float32(log_uniform(rng, 0.25, 1) ** (rng.random() < 0.3))


def smeared(picture: Array, length: float, angle: float) -> Array:
    """Smeared along a line of so many pixels, at this angle from straight down."""
    reach = int(length / 2) + 1
    path = np.linspace(-0.5, 0.5, 24)[:, None] * length * (np.cos(angle), np.sin(angle))
    nearness = np.maximum(1 - np.abs(path[..., None] - np.arange(-reach, reach + 1)), 0)
    return cv2.filter2D(picture, -1, nearness[:, 0].T @ nearness[:, 1] / len(path))


def photograph(rng: Generator, scene: Array, unit: float, blur: float = 1, steady: bool = False) -> Array:
    """`unit` is the size of a cell or a die in pixels, and `blur` the widest blur. A `steady` camera adds no smear."""
    picture = _colour(rng, _light(rng, to_floats(scene), unit))
    lens = rng.random()
    if lens < 0.5:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.3, max(0.4, blur)), sigmaY=rng.uniform(0.3, blur))
    elif lens < 0.68:  # phones sharpen
        amount = rng.uniform(0.3, 1.2)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (0, 0), 1.2), -amount, 0)
    elif lens < 0.82 and not steady:
        picture = smeared(picture, unit * rng.uniform(0.05, 0.24), rng.uniform(0, np.pi))
    height, width = picture.shape[:2]
    if rng.random() < 0.75:
        rows, cols = (np.arange(n) for n in (height, width))
        grain = [noise_tile(rng, 0).take(rows + rng.integers(256), 0, mode="wrap") for _ in range(3)]
        channels = [tile.take(cols + rng.integers(256), 1, mode="wrap") for tile in grain]
        strength = log_uniform(rng, 0.003, 0.05) * (0.3 + cv2.mean(picture)[1])
        picture = cv2.scaleAdd(cv2.merge(channels if rng.random() < 0.6 else channels[:1] * 3), strength, picture)
    shot = to_bytes(picture)
    if rng.random() < 0.5:
        packed = cv2.imencode(".jpg", shot, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 96))])[1]
        return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return shot


def shaken_and_mended(rng: Generator, scene: Array, unit: float) -> Array:
    """Photographed with a shaken camera, whose smear the reader then undoes, not quite exactly."""
    length, angle = unit * rng.uniform(0.12, 0.4), rng.uniform(0, np.pi)
    shot = photograph(rng, smeared(scene, length, angle), unit, 0.7, steady=True)
    estimate = length * (np.array([np.sin(angle), np.cos(angle)]) + rng.normal(0, 0.03, 2))
    return unsmeared(shot, estimate, log_uniform(rng, 0.002, 0.06))
