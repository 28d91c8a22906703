"""Triangle meshes of discs and dice, for the path tracer. Lengths are in cells, and z is up."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.formats import rotation
from models.training.die import HALF_HEIGHT, NORMALS, SIGNS, die_colours
from models.training.numerals import FACE, face_masks
from models.training.prints import CIRCLE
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


def disc_profile(radius: float, thickness: float, bevel: float, rings: tuple[float, ...], dish: float) -> Array:
    """(radius, height) from the foot to the top's centre. Close pairs of points keep the flats flat when smoothed."""
    wall = [(radius - bevel, 0), (radius, bevel), (radius, bevel * 1.2), (radius, thickness - bevel * 1.2)]
    rim = [(radius, thickness - bevel), (radius - bevel, thickness), (radius - bevel - 0.006, thickness)]
    top, height = [], thickness
    for share in sorted(rings, reverse=True):
        step = min(0.025, thickness / 4) * (-1 if height == thickness else 1)
        top += [((radius - bevel) * share + out, height + up) for out, up in ((0.01, 0), (0, 0), (-0.01, step))]
        height += step
        top.append(((radius - bevel) * share - 0.02, height))
    return np.array([*wall, *rim, *top, (1e-4, height + dish * min(0.1, thickness))])


def disc_solid(centre: Array, level: float, profile: Array, colour: Array) -> Solid:
    around = centre + profile[:, :1, None] * CIRCLE
    heights = np.broadcast_to(level + profile[:, 1:, None], (*around.shape[:2], 1))
    index = np.arange(heights.size).reshape(around.shape[:2])
    points = np.concatenate([around, heights], -1).reshape(-1, 3)
    return Solid(points, quads(np.column_stack([index, index[:, 0]])), np.tile(colour, (len(points), 1)))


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
