"""Triangle meshes of discs and dice, for the path tracer. Lengths are in cells, and z is up."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.formats import rotation
from models.training.die import HALF_HEIGHT, NORMALS, SIGNS, die_colours
from models.training.moulds import Mould, spin
from models.training.numerals import FACE, face_masks
from models.training.textures import any_colour, blend, noise


@dataclass(frozen=True)
class Solid:
    points: Array
    triangles: Array
    paint: Array  # for each point: a BGR colour, or a place in a texture


def joined(solids: list[Solid]) -> Solid:
    starts = np.cumsum([0] + [len(solid.points) for solid in solids])
    triangles = [solid.triangles + start for solid, start in zip(solids, starts, strict=False)]
    return Solid(*map(np.concatenate, ([s.points for s in solids], triangles, [s.paint for s in solids])))


def quads(index: Array) -> Array:
    """Two triangles for each square of a table of point numbers."""
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    return np.stack([a, b, c, a, c, d], -1).reshape(-1, 3)


def counter_solid(rng: Generator, centre: Array, level: float, mould: Mould, colour: Array) -> Solid:
    points = mould.points[:, :-1] @ spin(rng.uniform(0, 7)) + (*centre, level)
    index = np.arange(points[..., 0].size).reshape(points.shape[:2])
    triangles = quads(np.column_stack([index, index[:, 0]]))
    return Solid(points.reshape(-1, 3), triangles, mould.paint(colour)[:, :-1].reshape(-1, 3))


def die_texture(rng: Generator, value: int) -> Array:
    """Eight faces in a column, with `value` on the first."""
    plain = bool(rng.random() < 0.7)
    base, paint = die_colours(rng, plain)
    body = np.full((8 * FACE, FACE, 3), base, np.float32)
    if not plain:
        swirl = noise(rng, (FACE, 8 * FACE), rng.uniform(1, 4), 0.9) * rng.uniform(0.3, 2)
        body = blend(body, base * 0.5 + any_colour(rng) * 0.5, np.clip(swirl, 0, 1))
    order = [value - 1, *rng.permutation(np.delete(np.arange(8), value - 1))]
    return cv2.GaussianBlur(blend(body, paint, face_masks(rng)[order].reshape(-1, FACE)), (0, 0), 0.6)


def die_solid(rng: Generator, centre: Array, level: float, radius: float) -> Solid:
    """A D8 with chamfered edges, resting on a face. Its paint is (across, down) from 0 to 1 in `die_texture`."""
    corners = np.eye(3) * SIGNS[:, None]  # by face, then by axis
    middles = NORMALS[:, None] * HALF_HEIGHT
    inset = (corners - middles) * rng.uniform(0.88, 0.985)
    ups = inset[:, rng.integers(3)]
    ups = ups / np.linalg.norm(ups, axis=1, keepdims=True)
    # Rows run toward the camera, so the table's axes are left-handed; this order leaves the numerals unmirrored.
    across, down = ((inset * axis[:, None]).sum(-1) / 2**0.5 + 0.5 for axis in (np.cross(NORMALS, ups), -ups))
    paint = np.stack([across, (down.clip(0.01, 0.99) + np.arange(8)[:, None]) / 8], -1).reshape(-1, 2)
    index = np.arange(24).reshape(8, 3)
    edges = [
        quads(index[[a, b]][:, SIGNS[a] == SIGNS[b]]) for a, b in combinations(range(8), 2) if SIGNS[a] @ SIGNS[b] == 1
    ]
    tips = [quads(index[SIGNS[:, axis] == sign, axis].reshape(2, 2)) for axis in range(3) for sign in (1, -1)]
    trim = np.concatenate(edges + tips) + 24  # on copies of the points, so as to take the body's colour
    first = np.array([1, -1, 0]) / 2**0.5
    standing = (
        np.tile((middles + inset).reshape(-1, 3), (2, 1)) @ np.array([first, np.cross(NORMALS[0], first), NORMALS[0]]).T
    )
    standing[:, :2] = standing[:, :2] @ rotation(rng.uniform(0, 7))
    points = standing * radius + (*centre, level + radius * HALF_HEIGHT)
    return Solid(points, np.concatenate([index, trim]), np.concatenate([paint, np.full((24, 2), (0.1, 0.03))]))
