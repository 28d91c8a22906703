"""Light one moulded counter, pixel by pixel. A scene pastes the result many times, far quicker than tracing it."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.training.moulds import Mould
from models.training.textures import to_bytes


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / (np.sqrt((vectors * vectors).sum(-1, keepdims=True)) + 1e-9), np.float32)


@dataclass(frozen=True, eq=False)
class Lighting:
    lamps: Array  # directions; the first casts the shadows
    glints: Array  # how brightly each is mirrored
    ambient: float

    @classmethod
    def random(cls, rng: Generator, sun: Array) -> "Lighting":
        others = np.column_stack([rng.normal(0, 0.9, (2, 2)), np.ones(2)])
        glints = rng.uniform(0.1, 1, 3) * (1, rng.random() < 0.4, rng.random() < 0.2)
        return cls(_unit(np.vstack([np.append(-sun, 1), others])), glints, rng.uniform(0.35, 0.8))


def _rasterised(surface: Array, to_pixels: Array, toward: Array, side: int) -> tuple[Array, Array]:
    """The pixels that a surface covers, and its channels at each. The first three channels are its points."""
    fine = (side * 3, side * 3 // 2)  # samples round and along the surface: enough to leave no pixel out
    seen = surface[..., :3] @ np.vstack([to_pixels, toward * 200]).T + np.array([side / 2, side / 2, 300], np.float32)
    x, y, depth = cv2.resize(np.ascontiguousarray(seen), fine).astype(np.int32).reshape(-1, 3).T
    nearest = np.zeros(side * side, np.int32)
    np.maximum.at(nearest, y * side + x, depth * len(x) + np.arange(len(x), dtype=np.int32))
    covered = np.flatnonzero(nearest)
    ring, spoke = np.divmod(nearest[covered] % len(x), fine[0])
    at = [
        ((part[None] + 0.5) * count / samples - 0.5).astype(np.float32)
        for part, count, samples in zip((spoke, ring), surface.shape[1::-1], fine, strict=True)
    ]
    return covered, cv2.remap(surface, at[0], at[1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)[0]


def shaded(mould: Mould, colour: Array, lighting: Lighting, to_pixels: Array, toward: Array) -> tuple[Array, Array]:
    """A premultiplied BGRA sprite, centred on the counter's foot, and the same in full glare, which spares the wall.

    `to_pixels` is 2x3, and `toward` points at the camera.
    """
    normals = _unit(np.cross(np.gradient(mould.points, axis=1), np.gradient(mould.points, axis=0)) * 1e4)
    side = 2 * int(np.abs(mould.points @ to_pixels.T).max()) + 6
    toward = _unit(toward)
    surface = np.dstack([mould.points, normals, mould.paint(colour)])
    covered, seen = _rasterised(surface, to_pixels.astype(np.float32), toward, side)
    normal, paint, lamp = _unit(seen[:, 3:6]), seen[:, 6:], lighting.lamps[0]
    direct = np.maximum(normal @ lamp, 0) / max(lamp[2], 0.6)
    light = lighting.ambient * (0.62 + 0.38 * normal[:, 2]) + (1 - lighting.ambient) * direct
    light *= np.minimum(0.55 + seen[:, 2] * 12, 1) if mould.points[..., 2].max() > 0.04 else 1  # dark at the foot
    facing = np.abs(normal @ toward)
    if mould.clearness:  # glass gathers the light on its far side
        light = light * 0.6 + 0.9 * np.maximum(-normal[:, :2] @ lamp[:2], 0) + 0.25 * facing
    sharpness = np.float32(1.2 / mould.roughness**3)
    glint = np.exp((normal @ _unit(lighting.lamps + toward).T - 1) * sharpness) @ lighting.glints
    shine = glint * min(1, 0.03 / mould.roughness**2) + 0.12 * (1 - facing) ** 3 + 0.01
    lit = np.clip(paint * light[:, None], 0, 1)
    lit += (1 - lit) * np.minimum(shine, 1)[:, None]
    alpha = 1 - mould.clearness * facing * (shine < 0.3)
    whitened = lit + (1 - lit) * np.maximum(normal[:, 2:], 0) ** 6
    sprites = np.zeros((2, side * side, 4), np.float32)
    sprites[:, covered] = [np.column_stack([colours * alpha[:, None], alpha]) for colours in (lit, whitened)]
    plain, glaring = (cv2.GaussianBlur(to_bytes(sprite.reshape(side, side, 4)), (3, 3), 0.5) for sprite in sprites)
    return plain, glaring
