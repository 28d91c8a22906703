"""Ray-cast one D8 that rests on a face, seen from a camera tilted toward the bottom of the picture."""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.training.numerals import FACE, face_masks
from models.training.textures import any_colour, brightness, hsv, log_uniform, noise_tile, to_bytes

LOWEST_VIEW = 75  # degrees off vertical
SPRITE = 112
RADIUS = 50.0  # pixels from the die's centre to a corner
HALF_HEIGHT = 3**-0.5  # from the centre to a face, where a corner is at 1
SIGNS = np.array(list(product((1, -1), repeat=3)), np.float32)  # face 0 is the top
NORMALS = SIGNS * np.float32(HALF_HEIGHT)


@dataclass(frozen=True)
class DieSprite:
    picture: Array  # BGRA bytes, with the die's centre in the middle
    top: Array  # the top face's corners in pixels, clockwise from the one that the numeral points at
    value: int
    tilt: float  # degrees off vertical


def _unit(vectors: Array) -> Array:
    unit: Array = vectors / np.sqrt((vectors * vectors).sum(-1, keepdims=True))
    return unit.astype(np.float32)


def _camera_axes(tilt: float, yaw: float) -> tuple[Array, Array, Array]:
    """Right, down and toward the camera, in the die's frame."""
    up, first = NORMALS[0], _unit(np.array([1.0, -1, 0]))
    right = np.cos(yaw) * first + np.sin(yaw) * np.cross(up, first)
    near = np.cross(right, up)
    down, back = np.cos(tilt) * near - np.sin(tilt) * up, np.sin(tilt) * near + np.cos(tilt) * up
    return _unit(right), _unit(down), _unit(back)


def _field(rng: Generator, points: Array, zoom: float, smooth: float) -> Array:
    """Noise that runs through the solid, so that veins cross the edges."""
    where = (points @ (rng.normal(size=(3, 2)) * (zoom, zoom * rng.uniform(0.2, 1))) + 128).astype(np.float32)
    return cv2.remap(noise_tile(rng, smooth), where[None], None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)[0]  # type: ignore[call-overload,no-any-return]


def _body(rng: Generator, points: Array, base: Array, plain: bool) -> Array:
    colour = np.tile(base, (len(points), 1))
    if plain:
        return colour
    for _ in range(rng.integers(0, 3)):  # swirls of a second plastic
        swirl = _field(rng, points, rng.uniform(12, 60), rng.uniform(0.7, 1)) - rng.uniform(0, 1.2)
        other = any_colour(rng) if rng.random() < 0.6 else base * rng.uniform(0.2, 1.5)
        colour += (other - colour) * np.clip(swirl * log_uniform(rng, 0.7, 10), 0, 1)[:, None]
    if rng.random() < 0.6:  # pearl
        sheen = _field(rng, points, rng.uniform(10, 60), rng.uniform(0.5, 1))[:, None]
        colour = colour * (1 + rng.uniform(0.05, 0.3) * sheen) + rng.uniform(0, 0.1) * np.maximum(sheen, 0)
    if rng.random() < 0.4:  # veins
        vein = np.abs(_field(rng, points, rng.uniform(10, 35), 1) - rng.normal(0, 0.5)) * rng.uniform(5, 20)
        colour *= 1 - rng.uniform(-0.4, 0.8) * np.clip(1 - vein, 0, 1)[:, None]
    if rng.random() < 0.25:  # speckles or glitter
        speck = _field(rng, points, rng.uniform(10, 40), 0.05) - rng.uniform(0.3, 1.8)
        colour += (any_colour(rng) - colour) * np.clip(speck * 3, 0, rng.uniform(0.4, 1))[:, None]
    return colour


def die_colours(rng: Generator, plain: bool) -> tuple[Array, Array]:
    """The body, and the numerals: white, gold, black, copper or anything, sometimes barely apart from it."""
    base = any_colour(rng)
    if plain and rng.random() < 0.4:  # dice in the players' own colours, and white ones
        base = [hsv(0, 0.85, 0.8), hsv(52, 0.8, 0.9), hsv(40, 0.05, 0.92)][rng.integers(3)] * rng.uniform(0.85, 1.08)
    while True:
        choices = [
            hsv(40, rng.uniform(0, 0.15), rng.uniform(0.7, 1)),
            hsv(rng.uniform(32, 52), rng.uniform(0.45, 0.9), rng.uniform(0.55, 0.95)),
            hsv(0, 0, rng.uniform(0, 0.2)),
            hsv(rng.uniform(15, 30), rng.uniform(0.4, 0.7), rng.uniform(0.5, 0.9)),
            any_colour(rng),
        ]
        paint = choices[rng.choice(5, p=[0.3, 0.27, 0.15, 0.06, 0.22])]
        apart = abs(brightness(paint) - brightness(base))
        if apart > 0.25 or (not plain and np.abs(paint - base).max() > 0.2):
            return base, paint


def _engraving(atlas: Array, points: Array, face: Array, ups: Array, numbers: Array) -> tuple[Array, Array, Array]:
    """At each point: how much numeral, how deep the groove, and the slope of its wall."""
    up, right = ups[face], np.cross(ups, NORMALS)[face]
    scale = FACE / 2**0.5
    x = np.clip((points * right).sum(1) * scale + FACE / 2, 0, FACE - 1)
    y = np.clip(FACE / 2 - (points * up).sum(1) * scale, 0, FACE - 1) + numbers[face] * FACE
    found = cv2.remap(atlas, x[None].astype(np.float32), y[None].astype(np.float32), cv2.INTER_LINEAR)[0]
    return found[:, 0], found[:, 1], right * found[:, 2:3] - up * found[:, 3:4]


def _reflections(rng: Generator, mirrored: Array, top_mirror: Array, plain: bool) -> Array:
    """A room of a few lamps, one of them often where the top face shows it."""
    shine = np.zeros(len(mirrored), np.float32)
    for lamp in range(rng.integers(1, 5)):
        aimed = lamp == 0 and rng.random() < (0.4 if plain else 0.6)
        direction = _unit(top_mirror + rng.normal(0, 0.22, 3) if aimed else rng.normal(size=3) + NORMALS[0])
        sharp = log_uniform(rng, 6, 120)
        strength = rng.uniform(0.05, 0.95 if aimed or sharp > 30 else 0.5)
        shine += strength * np.exp((mirrored @ direction - 1) * np.float32(sharp))
    return shine


def draw_die(rng: Generator, tilt: float | None = None) -> DieSprite:
    if tilt is None:
        tilt = float(rng.uniform(0, LOWEST_VIEW))
    plain = bool(rng.random() < (0.27 if tilt < 52 else 0.6))
    right, down, back = _camera_axes(np.radians(tilt), rng.uniform(0, 2 * np.pi))
    distance = 30.0 if plain else log_uniform(rng, 5, 30)
    y, x = (np.indices((SPRITE, SPRITE), np.float32).reshape(2, -1) - SPRITE / 2) / RADIUS
    near = np.flatnonzero(x * x + y * y < 1.08)
    rays = _unit(x[near, None] * right + y[near, None] * down - distance * back)
    eye = (back * distance).astype(np.float32)

    facing, gap = NORMALS @ rays.T, (HALF_HEIGHT - NORMALS @ eye)[:, None].astype(np.float32)
    depth = gap / np.where(np.abs(facing) < 1e-6, np.float32(1e-6), facing)
    entries, exits = np.where(facing < 0, depth, -np.inf), np.where(facing > 0, depth, np.inf)
    hit = exits.min(0) > entries.max(0)
    entries, exits, rays, near = entries[:, hit], exits[:, hit], rays[hit], near[hit]
    face, thickness = entries.argmax(0), exits.min(0) - entries.max(0)
    points = eye + rays * entries.max(0)[:, None]

    bevel = rng.uniform(0.004, 0.02) if plain else log_uniform(rng, 0.008, 0.06)
    closeness = np.exp(np.minimum(points @ NORMALS.T - HALF_HEIGHT, 0) / np.float32(bevel))
    edge = np.clip(closeness.sum(1) - 1, 0, 1)
    middle = points + rays * thickness[:, None] / 2
    alpha = np.clip(thickness * 22, 0, 1) * np.clip((1.02 - bevel * 1.5 - np.abs(middle).max(1)) * 45, 0, 1)

    poles = np.full(8, rng.integers(3)) if rng.random() < 0.7 else rng.integers(3, size=8)
    ups = _unit(np.eye(3)[poles] * SIGNS - NORMALS * HALF_HEIGHT)
    numbers = rng.permutation(8)
    masks = face_masks(rng).reshape(-1, FACE)
    groove = cv2.GaussianBlur(masks, (0, 0), rng.uniform(0.8, 1.8))
    atlas = cv2.merge([masks, groove, cv2.Sobel(groove, -1, 1, 0), cv2.Sobel(groove, -1, 0, 1)])
    numeral, sunk, wall = _engraving(atlas, points, face, ups, numbers)
    relief = 0 if plain else rng.uniform(0, 0.45)
    dish = 0 if plain else rng.uniform(-0.25, 0.4)  # moulded faces are never flat
    normal = _unit(_unit(closeness @ NORMALS) + wall * relief + (points - NORMALS[face] * HALF_HEIGHT) * dish)

    base, paint = die_colours(rng, plain)
    colour = _body(rng, points, base, plain)
    if not plain and rng.random() < 0.25:  # clear: the far faces and their numerals show through
        bent = _unit(rays * 0.66 - normal * 0.4)
        outward = bent @ NORMALS.T
        run = np.where(outward > 1e-3, (HALF_HEIGHT - points @ NORMALS.T) / np.maximum(outward, 1e-3), 9)
        far_face = run.argmin(1)
        ghost = _engraving(atlas, points + bent * run.min(1)[:, None], far_face, ups, numbers)[1]
        facet = rng.uniform(0.5, 1.4, (8, 8, 1))[face, far_face]
        colour = colour * facet + np.maximum(facet - 1.1, 0) * rng.uniform(0, 1.5)
        colour += (paint - colour) * ghost[:, None] * rng.uniform(0.1, 0.55)
        alpha *= 1 - rng.uniform(0, 0.4) * (1 - numeral) * np.clip(1.2 - thickness, 0.3, 1)
    if not plain:
        rim = np.clip(sunk * (1 - numeral) * 3, 0, 1)
        colour *= 1 - rng.uniform(-0.2, 0.8) * rim[:, None]
        if rng.random() < 0.15:  # worn or framed edges
            colour += ((paint if rng.random() < 0.5 else any_colour(rng)) - colour) * edge[:, None]
        numeral = numeral * np.clip(1 - rng.uniform(0, 0.22) * _field(rng, points, 40, 0.4), 0.3, 1)
    hollow = rng.uniform(0, 0.55) if not plain and rng.random() < 0.4 else 0
    inked = paint * (1 - hollow * np.clip(sunk * 3 - 1.7, 0, 1))[:, None]
    colour += (inked - colour) * numeral[:, None]

    lamp, ambient = _unit(NORMALS[0] * rng.uniform(0.6, 2) + rng.normal(0, 0.6, 3)), rng.uniform(0.3, 0.85)
    light = ambient * (0.8 + 0.2 * (normal @ NORMALS[0])) + (1.15 - ambient) * np.maximum(normal @ lamp, 0)
    mirrored = rays - 2 * (rays * normal).sum(1, keepdims=True) * normal
    shine = _reflections(rng, mirrored, 2 * (back @ NORMALS[0]) * NORMALS[0] - back, plain)
    shine *= 1 - numeral * rng.uniform(0.2, 1)
    if not plain and rng.random() < 0.3:  # brushed or pitted metal
        shine *= np.maximum(1 + rng.uniform(0.1, 0.5) * _field(rng, points, 50, 0.2), 0)
    colour = np.clip(colour * light[:, None], 0, 1)
    colour += (1.1 - colour) * np.minimum(shine, 1)[:, None]

    picture = np.zeros((SPRITE * SPRITE, 4), np.float32)
    picture[near] = np.column_stack([np.minimum(colour, 1) * alpha[:, None], alpha])  # premultiplied
    corners = np.roll(np.eye(3), -poles[0], 0)[[0, 2, 1]]
    top = np.column_stack([corners @ right, corners @ down]) * (distance / (distance - corners @ back))[:, None]
    sprite = to_bytes(picture.reshape(SPRITE, SPRITE, 4))
    return DieSprite(sprite, (top * RADIUS + SPRITE / 2).astype(np.float32), int(numbers[0]) + 1, tilt)


def paste(picture: Array, sprite: Array, placing: Array) -> None:
    """Lay a premultiplied sprite on an 8-bit picture, through a 2x3 matrix."""
    scale = float(np.sqrt(abs(np.linalg.det(placing[:, :2]))))
    if scale < 0.7:
        sprite = cv2.GaussianBlur(sprite, (0, 0), 0.38 / scale)
    centre, reach = placing @ (len(sprite) / 2, len(sprite) / 2, 1), len(sprite) * scale * 0.6
    left, top = np.maximum(centre - reach, 0).astype(int)
    region = picture[top : max(0, int(centre[1] + reach)), left : max(0, int(centre[0] + reach))]
    if region.size:
        moved = cv2.warpAffine(sprite, placing - [[0, 0, left], [0, 0, top]], region.shape[1::-1])
        clear = cv2.cvtColor(255 - moved[..., 3], cv2.COLOR_GRAY2BGR)
        region[:] = cv2.add(cv2.multiply(region, clear, scale=1 / 255), cv2.cvtColor(moved, cv2.COLOR_BGRA2BGR))
