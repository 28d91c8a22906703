"""The numerals 1 to 8, in the machine's fonts and in single strokes of our own."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from models.arrays import Array

FONT_FOLDER = Path("/usr/share/fonts")
UNSUITABLE = ("symbol", "d050000", "math", "init", "keyboard", "_k.", "_i.", "hairline", "thin", "z003", "extralight")
FACE = 96  # pixels along one edge of a face's texture; the face's centre is the texture's


def _arc(x: float, y: float, rx: float, ry: float, start: float, end: float) -> list[tuple[float, float]]:
    return [(x + rx * np.cos(a), y + ry * np.sin(a)) for a in np.radians(np.linspace(start, end, 12))]


# Routed numerals, as cut in a mould: each value has a few shapes, each a list of strokes in a 0.6 x 1 box.
STROKES: dict[int, list[list[list[tuple[float, float]]]]] = {
    1: [[[(0.3, 0), (0.3, 1)]], [[(0.12, 0.2), (0.35, 0), (0.35, 1)]], [[(0.17, 0.03), (0.35, 0), (0.35, 1)]],
        [[(0.1, 0.2), (0.3, 0), (0.3, 1)], [(0.08, 1), (0.52, 1)]]],
    2: [[[*_arc(0.3, 0.27, 0.28, 0.27, 185, 395), (0, 1), (0.6, 1)]],
        [[*_arc(0.3, 0.26, 0.29, 0.26, 170, 430), *_arc(0.4, 0.95, 0.4, 0.38, 240, 180), (0, 1), (0.6, 1)]]],
    3: [[_arc(0.28, 0.23, 0.26, 0.23, 200, 450), _arc(0.28, 0.73, 0.31, 0.27, 270, 520)],
        [[(0.04, 0), (0.55, 0), (0.25, 0.4), *_arc(0.28, 0.7, 0.31, 0.3, 275, 515)]]],
    4: [[[(0.47, 1), (0.47, 0), (-0.03, 0.7), (0.65, 0.7)]],
        [[(0.47, 1), (0.47, 0.3)], [(0.25, 0), (0, 0.7), (0.65, 0.7)]]],
    5: [[[(0.54, 0), (0.1, 0), *_arc(0.28, 0.68, 0.32, 0.32, 225, 510)]],
        [[(0.55, 0), (0.04, 0), (0.02, 0.42), *_arc(0.3, 0.66, 0.3, 0.34, 235, 530)]],
        [[(0.56, 0), (0.02, 0), (0.02, 0.4), *_arc(0.33, 0.7, 0.27, 0.3, 270, 450), (0.14, 1), (0, 0.86)]]],
    6: [[_arc(0.3, 0.69, 0.3, 0.31, 0, 360), _arc(0.36, 0.55, 0.36, 0.55, 165, 300)],
        [_arc(0.3, 0.7, 0.3, 0.3, 0, 360), [(0.04, 0.55), (0.4, 0)]]],
    7: [[[(0, 0), (0.6, 0), (0.18, 1)]], [[(0, 0), *_arc(1.1, 1, 0.88, 1.22, 235, 180)]],
        [[(0, 0.15), (0, 0), (0.6, 0), (0.22, 1)]]],
    8: [[_arc(0.3, 0.23, 0.25, 0.23, 0, 360), _arc(0.3, 0.73, 0.3, 0.27, 0, 360)]],
}  # fmt: skip


def _trimmed(mask: Array) -> Array:
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width]


@cache
def _fonts() -> list[list[Array]]:
    """Eight masks for each usable font."""
    fonts = []
    for path in sorted(FONT_FOLDER.rglob("*.[ot]tf")):
        if any(word in path.name.lower() for word in UNSUITABLE):
            continue
        font, masks = ImageFont.truetype(path, 72), []
        for digit in "12345678":
            page = Image.new("L", (128, 128))
            ImageDraw.Draw(page).text((24, 8), digit, fill=255, font=font)
            masks.append(_trimmed(np.array(page)))
        slanted = "ital" in path.name.lower() or "obli" in path.name.lower()
        distinct = len({mask.tobytes() for mask in masks}) == 8 and min(mask.size for mask in masks) > 0
        if distinct:
            fonts += [masks] * (1 if slanted else 4)
    if not fonts:
        raise SystemExit(f"No fonts in {FONT_FOLDER}: install those listed in docs/models.md.")
    return fonts


def _routed(rng: Generator, value: int, weight: int) -> Array:
    page = np.zeros((96, 96), np.uint8)
    for stroke in STROKES[value][rng.integers(len(STROKES[value]))]:
        cv2.polylines(page, [(np.array(stroke) * 56 + 20).astype(np.int32)], False, (255,), weight, cv2.LINE_AA)
    return _trimmed(page)


def _reproportioned(rng: Generator, glyph: Array) -> Array:
    """With its waist moved up, down or aside, as it is from one mould to the next."""
    down, across = (np.linspace(0, 1, length, dtype=np.float32) for length in glyph.shape)
    rows = (down + rng.normal(0, 0.04) * np.sin(np.pi * down)) * (len(down) - 1)
    columns = (across + rng.normal(0, 0.04) * np.sin(np.pi * across)) * (len(across) - 1)
    x, y = np.meshgrid(columns.astype(np.float32), rows.astype(np.float32))
    return cv2.remap(glyph, x, y, cv2.INTER_LINEAR)


def face_masks(rng: Generator) -> Array:
    """One die's numerals, upright and centred, as 8 masks of FACE x FACE from 0 to 1."""
    fonts = _fonts()
    font = fonts[rng.integers(len(fonts))]
    routed, weight = rng.random() < 0.4, int(rng.integers(5, 13))
    height, widen = FACE * rng.uniform(0.25, 0.52), rng.uniform(0.8, 1.25)
    lift, six_mark = FACE * rng.uniform(-0.02, 0.06), rng.choice(["none", "bar", "bar", "dot"])
    masks = np.zeros((8, FACE, FACE), np.uint8)
    for value, mask in enumerate(masks, 1):
        glyph = _reproportioned(rng, _routed(rng, value, weight) if routed else font[value - 1])
        tall = int(height * (rng.uniform(0.8, 1) if value == 6 and six_mark == "bar" else 1))
        wide = int(np.clip(glyph.shape[1] * tall / glyph.shape[0] * widen, 2, tall * 0.95))
        left, top = (FACE - wide) // 2, int((FACE - tall) / 2 - lift)
        mask[top : top + tall, left : left + wide] = cv2.resize(glyph, (wide, tall), interpolation=cv2.INTER_AREA)
        pen = int(rng.integers(2, 4))
        if value == 6 and six_mark == "bar":
            y = top + tall + int(rng.integers(2, 5))
            mask[y : y + pen + 1, left + 1 : left + wide - 1] = 255
        elif value == 6 and six_mark == "dot":
            at = (left + wide + 4, top + tall - 2) if rng.random() < 0.7 else (FACE // 2, top + tall + 5)
            cv2.circle(mask, at, pen, (255,), -1, cv2.LINE_AA)
    atlas: Array = masks.reshape(8 * FACE, FACE)
    if rng.random() < 0.2 or atlas.mean() < 5.5:
        atlas = cv2.dilate(atlas, np.ones((2, 2), np.uint8))
    return (atlas.astype(np.float32) / 255).reshape(8, FACE, FACE)
