"""The shapes and colours of discs, Go stones, draughts, chips, buttons, beads and beans. Lengths are in cells."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from models.arrays import Array
from models.formats import Content
from models.training.textures import any_colour, hsv, log_uniform, noise_tile

WALL_RINGS, TOP_RINGS, SPOKES = 10, 26, 48
FORMS = {
    "disc": 0.2,
    "stone": 0.16,
    "draught": 0.26,
    "chip": 0.1,
    "button": 0.08,
    "bead": 0.1,
    "bean": 0.05,
    "paper": 0.05,
}
THICKNESSES = {
    "stone": (0.16, 0.4),
    "draught": (0.12, 0.32),
    "bead": (0.2, 0.42),
    "bean": (0.25, 0.42),
    "paper": (0.004, 0.02),
}
DOMED = ("stone", "bead", "bean")


@dataclass(frozen=True, eq=False)
class Mould:
    """A surface, indexed by ring (from the foot to the top's centre) and by spoke."""

    points: Array
    shade: Array  # a gain on the counter's colour
    marking: Array  # the share of a second colour
    roughness: float
    clearness: float  # 0 unless it is glass

    def paint(self, colour: Array) -> Array:
        second = np.full(3, 0.9 if colour.mean() < 0.65 else 0.12)
        return np.asarray((colour + (second - colour) * self.marking[..., None]) * self.shade[..., None], np.float32)


def spin(angle: float) -> Array:
    """A turn about the vertical, as a 3x3 matrix."""
    return np.asarray(cv2.Rodrigues(np.array([0, 0, angle]))[0], np.float32)


def _blotches(rng: Generator, places: Array, zoom: float, smooth: float) -> Array:
    where = (places * (zoom, zoom * rng.uniform(0.15, 1)) + 128).astype(np.float32)
    return cv2.remap(noise_tile(rng, smooth), where[..., 0], where[..., 1], cv2.INTER_LINEAR)


def _profile(rng: Generator, form: str) -> tuple[Array, Array]:
    """Each ring's radius and height, as shares of the counter's."""
    if form in DOMED:
        foot = -1.3 if form != "bead" else rng.uniform(-0.7, -0.2)
        angles = np.linspace(foot, np.pi / 2, WALL_RINGS + TOP_RINGS)
        return np.cos(angles) + 1e-4, (np.sin(angles) - np.sin(foot)) / (1 - np.sin(foot))
    bevel, bulge = rng.uniform(0.02, 0.12), log_uniform(rng, 2, 10)
    wall = np.sin(np.linspace(-np.pi / 2, np.pi / 2, WALL_RINGS))
    across = np.linspace(1 - bevel - 0.01, 1e-4, TOP_RINGS)
    top = 1 + rng.uniform(-0.25, 0.25) * (rng.random() < 0.3) * (1 - (across / across[0]) ** 2)
    if form in ("draught", "button") or rng.random() < 0.3:  # a raised rim
        top -= rng.uniform(0.08, 0.35) * np.clip((rng.uniform(0.6, 0.88) - across) * rng.uniform(6, 25), 0, 1)
    if (form == "draught" and rng.random() < 0.7) or rng.random() < 0.1:  # turned ridges
        ridges = np.maximum(np.sin(across * rng.uniform(12, 36) + rng.uniform(0, 7)), 0)
        top -= rng.uniform(0.04, 0.16) * ridges * (across > rng.uniform(0, 0.5)) * (across < across[1])
    return np.concatenate([1 - bevel * np.abs(wall) ** bulge, across]), np.concatenate([(wall + 1) / 2, top])


def draw_mould(rng: Generator, form: str, radius: float, thickness: float) -> Mould:
    reach, rise = _profile(rng, form)
    angles = np.linspace(0, 2 * np.pi, SPOKES + 1)
    places = reach[:, None, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    heights = np.tile(rise[:, None], SPOKES + 1)
    on_top = (np.arange(len(reach)) >= WALL_RINGS)[:, None]
    shade, marking = np.ones_like(heights), np.zeros_like(heights)
    middle = on_top & (reach[:, None] < rng.uniform(0.4, 0.65))
    if form in ("draught", "disc") and rng.random() < (0.5 if form == "draught" else 0.15):  # a crown or a star
        heights += middle * (_blotches(rng, places, 20, 0.7) > 0) * rng.uniform(0.04, 0.15)
    if form == "chip":
        spots = np.sin(angles * rng.choice([4, 6, 8])) > rng.uniform(0, 0.7)
        marking += (reach[:, None] > rng.uniform(0.7, 0.85)) * spots * rng.uniform(0.5, 1) * (rng.random() < 0.8)
        marking += on_top * (np.abs(reach[:, None] - rng.uniform(0.45, 0.65)) < 0.03) * rng.uniform(0, 1)
    if form == "button":
        holes = np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])[: rng.choice([2, 4])] * rng.uniform(0.2, 0.3)
        inside = np.linalg.norm(places[..., None, :] - holes, axis=-1).min(-1) < rng.uniform(0.08, 0.13)
        shade, heights = shade * (1 - inside * rng.uniform(0.4, 0.9)), heights * (1 - inside * 0.5)
    if form == "disc" and rng.random() < 0.3:  # the other colour is underneath, as in Reversi
        marking += ~on_top & (rise[:, None] < 0.5)
    if rng.random() < 0.3:  # grain or mottle
        shade *= 1 + _blotches(rng, places, rng.uniform(5, 30), rng.uniform(0.3, 0.9)) * rng.uniform(0.02, 0.12)
    if form == "bean":
        places = places * (1, rng.uniform(0.6, 0.8))
        places[..., 1] += rng.uniform(0, 0.25) * (places[..., 0] ** 2 - 0.3)
    points = np.dstack([places * radius, heights * thickness]).astype(np.float32)
    roughness = rng.uniform(0.08, 0.2) if form == "bead" else rng.uniform(0.18, 0.7)
    return Mould(points, shade, marking.clip(0, 1), roughness, rng.uniform(0, 0.55) * (form == "bead"))


def counter_colours(rng: Generator, paper: Array) -> tuple[Array, Array]:
    """Two kinds that people might find at home, one of them often the colour of the board."""
    black = hsv(rng.uniform(0, 360), rng.uniform(0, 0.3), rng.uniform(0.05, 0.25))
    white = hsv(rng.uniform(20, 70), rng.uniform(0, 0.2), rng.uniform(0.8, 1))
    pale_wood = hsv(rng.uniform(25, 42), rng.uniform(0.2, 0.55), rng.uniform(0.65, 0.95))
    dark_wood = hsv(rng.uniform(5, 30), rng.uniform(0.3, 0.7), rng.uniform(0.15, 0.45))
    vivid = [hsv(rng.uniform(0, 360), rng.uniform(0.5, 1), rng.uniform(0.35, 1)) for _ in range(2)]
    red = hsv(rng.normal(0, 5), rng.uniform(0.7, 1), rng.uniform(0.55, 0.95))
    pairs = [(black, white), (dark_wood, pale_wood), (black, pale_wood), (black, red), (red, white), vivid]
    pairs += [(vivid[0], white), (any_colour(rng), any_colour(rng))]
    first, second = pairs[rng.choice(len(pairs), p=[0.25, 0.1, 0.07, 0.07, 0.05, 0.26, 0.06, 0.14])]
    if rng.random() < 0.22:
        first = np.clip(paper * rng.uniform(0.8, 1.2) + rng.normal(0, 0.025, 3), 0.04, 1)
    return first, second


def names_for(colour: Array) -> list[Content]:
    """What a counter of this colour may fairly be called. An orange or a pink one has more than one right answer."""
    hue, saturation, value = cv2.cvtColor(np.asarray(colour, np.float32).reshape(1, 1, 3), cv2.COLOR_BGR2HSV)[0, 0]
    hue = (hue + 180) % 360 - 180
    if -14 < hue < 13 and saturation > 0.65 and value > 0.5:
        return [Content.RED]
    if 40 < hue < 60 and saturation > 0.55 and value > 0.72:
        return [Content.YELLOW]
    names = [Content.OTHER_COUNTER]
    if -30 < hue < 26 and saturation > 0.42 and value > 0.33:
        names.append(Content.RED)
    if 24 < hue < 72 and saturation > 0.3 and value > 0.5:
        names.append(Content.YELLOW)
    return names
