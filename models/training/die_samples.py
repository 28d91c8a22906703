"""Training samples for the two die networks."""

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.formats import (
    FACE_PIXELS,
    NO_NUMERAL,
    TOP_PIXELS,
    TOP_STRIDE,
    TOP_UNIT,
    TURNED,
    face_crop,
    rotation,
    standardised,
    with_tilt,
)
from models.training.dice_bank import DiceBank
from models.training.die import HALF_HEIGHT, LOWEST_VIEW, RADIUS, SPRITE, paste
from models.training.exposure import photograph, shaken_and_mended
from models.training.prints import CIRCLE, fill
from models.training.scene_bank import SceneBank
from models.training.stage import DiscStyle
from models.training.textures import add_clutter, any_colour, ink_of, log_uniform, surface, tinted, to_bytes, to_floats

UPRIGHT = np.array([(0, -1), (3**0.5 / 2, 0.5), (-(3**0.5) / 2, 0.5)])
BACKDROPS = 4000
LOWEST_CLOSE_UP = 62  # degrees off vertical
MENDED = 0.1  # the share of faces whose smear has been undone, which leaves ripples


def backdrops(rng: Generator, scenes: SceneBank) -> list[Array]:
    """Pictures without a die: the first half from boards in play, the rest bare tables."""
    found: list[Array] = []
    while len(found) < BACKDROPS // 2:
        scene = scenes(rng, board=True, dice=False)
        for _ in range(12):
            cell = rng.integers(0, scene.content.shape[::-1]) + rng.normal(0, 0.25, 2)
            x, y = cv2.perspectiveTransform(cell[None, None], scene.camera.ground)[0, 0]
            side = int(scene.unit * rng.uniform(1.6, 2.2))
            found.append(cv2.resize(cv2.getRectSubPix(scene.picture, (side, side), (x, y)), (TOP_PIXELS,) * 2))
    while len(found) < BACKDROPS:
        found.append(to_bytes(surface(rng, (TOP_PIXELS, TOP_PIXELS), rng.uniform(15, 60))))
        add_clutter(rng, found[-1], int(rng.choice([0, 0, 0, 1, 3])), 15)
    return found


def _triangle(corners: Array) -> tuple[Array, Array]:
    """Its centre, and the matrix that takes the upright unit triangle to it."""
    centre = corners.mean(0)
    return centre, (corners - centre).T @ UPRIGHT / 1.5


def _stand(rng: Generator, picture: Array, foot: Array, radius: float, tilt: float, pedestal: bool) -> Array:
    """The shadow under a die, and perhaps its pedestal."""
    shade, flat = np.zeros(picture.shape[:2], np.uint8), np.array([1, np.cos(tilt)]) * radius
    for spread in (0.1, 0.45)[: rng.integers(1, 3)]:
        fill(shade, foot + rng.normal(0, spread, 2) * radius + CIRCLE[:: rng.choice([2, 5, 7])] * flat * 0.85, [255])
    soft = cv2.GaussianBlur(to_floats(shade), (0, 0), rng.uniform(0.5, 4))
    picture = to_bytes(tinted(to_floats(picture), 1 - soft * rng.uniform(0.05, 0.7)))
    if pedestal:
        colours, step = DiscStyle.random(rng).colours, rng.uniform(0.1, 0.35) * radius * np.sin(tilt)
        ring, up = CIRCLE * flat * rng.uniform(0.6, 0.95) + rng.normal(0, 0.6, 2), int(rng.integers(2))
        for level, colour in ((2, colours[1 - up] * 0.65), (1, colours[up] * 0.7), (0, colours[up])):
            fill(picture, foot + ring + (0, level * step), ink_of(colour))
    return picture


def top_sample(rng: Generator, dice: DiceBank, grounds: list[Array]) -> tuple[Array, ...]:
    """The picture; the share of each place, and of no die, in the answer; the triangle as seen from each place."""
    ground = int(rng.integers(len(grounds)))
    on_board, picture = (
        ground < len(grounds) // 2 and rng.random() < 0.95,
        np.rot90(grounds[ground], int(rng.integers(4))),
    )
    picture, places = np.ascontiguousarray(picture).copy(), TOP_PIXELS // TOP_STRIDE
    share, geometry = np.zeros(places * places + 1, np.float32), np.zeros((7, places, places), np.float32)
    if rng.random() < 0.06:
        share[-1] = 1
        told = rng.uniform(0, LOWEST_VIEW) if on_board else None
        return with_tilt(standardised(photograph(rng, picture, 35)), told), share, geometry

    die = dice(rng, rng.uniform(0, LOWEST_VIEW if on_board else LOWEST_CLOSE_UP))
    radius = rng.uniform(13, 25) if on_board else log_uniform(rng, 11, 33)
    middle, tilt = TOP_PIXELS / 2 + rng.normal(0, 4, 2).clip(-9, 9), np.radians(die.tilt)
    roll = rng.uniform(0, 7) if die.tilt < 14 else rng.normal(0, 0.17 if die.tilt > 26 else 0.5)
    foot = middle + (0, radius * HALF_HEIGHT * np.sin(tilt))
    picture = _stand(rng, picture, foot, radius, tilt, on_board and rng.random() < 0.7)

    def placed(at: Array, linear: Array) -> Array:
        return np.column_stack([linear, at - linear @ np.full(2, SPRITE / 2)])

    placing = placed(middle, rotation(roll) * radius / RADIUS * rng.uniform(0.94, 1.06, 2))
    layers = [(middle[1], die.picture, placing)]
    for _ in range(rng.choice([0, 1, 3], p=[0.78, 0.18, 0.04])):
        at = middle + CIRCLE[rng.integers(len(CIRCLE))] * radius * rng.uniform(1.55, 2.4)
        if np.linalg.norm(at - TOP_PIXELS / 2) > np.linalg.norm(middle - TOP_PIXELS / 2) + 12:
            layers.append((at[1], dice(rng, die.tilt).picture, placed(at, np.eye(2) * radius / RADIUS)))
    for _, sprite, where in sorted(layers, key=lambda layer: layer[0]):
        paste(picture, sprite, where)

    centre, shape = _triangle(die.top @ placing[:, :2].T + placing[:, 2])
    angle = np.arctan2(shape[1, 0] - shape[0, 1], shape[0, 0] + shape[1, 1])
    stretch = shape @ rotation(-angle) / TOP_UNIT
    offsets = centre[:, None, None] - (np.indices((places, places))[::-1] * TOP_STRIDE + (TOP_STRIDE - 1) / 2)
    near = np.exp(-(offsets**2).sum(0) / (2 * 2.4**2)).ravel()
    share[:-1], geometry[:2] = near / near.sum(), offsets / TOP_UNIT
    form = [stretch[0, 0], stretch[0, 1], stretch[1, 1], np.cos(3 * angle), np.sin(3 * angle)]
    geometry[2:] = np.array(form)[:, None, None]
    told = abs(die.tilt + rng.normal(0, 4)) if on_board else None
    return with_tilt(standardised(photograph(rng, picture, radius * 2, 1.1)), told), share, geometry


def _cut_face(rng: Generator, sprite: Array, ground: Array, crop: Array) -> Array:
    """Photograph the die at some size, and only then lay its face flat: a slanted face blurs most along the slant."""
    scale = rng.uniform(0.6, 0.8) if rng.random() < 0.55 else log_uniform(rng, 0.24, 0.6)
    corners = np.array([(0, 0, 1), (1, 0, 1), (0, 1, 1), (1, 1, 1)]) * (FACE_PIXELS, FACE_PIXELS, 1) @ crop.T * scale
    unit, is_mended = RADIUS * scale * 1.3, rng.random() < MENDED
    margin = unit * 0.5 if is_mended else 2
    origin = corners.min(0) - margin
    picture = cv2.resize(ground, (corners.max(0) - origin + margin).astype(int).tolist())
    paste(picture, sprite, np.column_stack([np.eye(2) * scale, -origin]))
    picture = shaken_and_mended(rng, picture, unit) if is_mended else photograph(rng, picture, unit, 0.55 + scale * 0.7)
    to_picture = crop * scale - np.column_stack([np.zeros((2, 2)), origin])
    return cv2.warpAffine(picture, to_picture, (FACE_PIXELS,) * 2, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)


def face_sample(rng: Generator, dice: DiceBank, grounds: list[Array]) -> tuple[Array, ...]:
    """A top face as the locator would flatten it, errors included, and its class."""
    die, kind = dice(rng), rng.random()
    if die.tilt > LOWEST_CLOSE_UP and rng.random() < 0.5:  # many of these are past reading
        die = dice(rng)
    centre, shape = _triangle(die.top)
    turn, label = rng.normal(0, 0.15), die.value - 1
    if kind < 0.42:
        off = rng.choice([-1, 1]) * 2 * np.pi / 3 + turn if kind < 0.3 else rng.uniform(0.7, 2 * np.pi - 0.7)
        turn, label = off, label + TURNED
    centre = centre + shape @ rng.normal(0, 0.07, 2)
    shape = shape @ rotation(turn) @ (np.eye(2) + rng.normal(0, 0.055, (2, 2))) * np.exp(rng.normal(0, 0.09))
    if kind > 0.94:  # an edge or a corner, where the locator has missed
        centre, label = centre + shape @ CIRCLE[rng.integers(len(CIRCLE))] * rng.uniform(0.55, 0.9), NO_NUMERAL
    ground = grounds[rng.integers(len(grounds))]
    if rng.random() < 0.5:
        ground = np.full((1, 1, 3), ink_of(any_colour(rng)), np.uint8)
    sprite = die.picture if kind < 0.985 else np.zeros_like(die.picture)
    return standardised(_cut_face(rng, sprite, ground, face_crop(centre, shape))), np.array(label, np.int64)
