"""What each network takes and gives. Training and reading both go through this module, so they cannot drift apart."""

from collections.abc import Sequence
from enum import IntEnum

import cv2
import numpy as np

from models.arrays import Array

# grid, grid_careful, loose, loose_any: a picture with sides in multiples of GRID_MULTIPLE -> maps that peak at the
# centres of things.
GRID_MULTIPLE = 16
GRID_STRIDE = 4
RED_MAP, YELLOW_MAP, HEAP_MAP, COUNTER_MAP, SIZE_MAP = range(5)  # of loose; grid has one map, of cells
DISC_PIXELS = 20  # the size map gives the log of a disc's diameter over this

# cells, cells_careful: the board seen flat, with half a cell of margin, the camera's side down -> each cell's scores.
CELL_PIXELS = 32
CONTENT_SCORES, VALUE_SCORES, TOP_SCORES = slice(0, 9), slice(9, 14), slice(14, 16)
OFFSET_UNIT = 0.25  # cells, the unit of the way from a cell's centre to the top of its counter

# pedestal, stacks: what stands on a cell is seen from the side, turned to lean up.
SIDE_VIEW = 1.25  # cells across
SIDE_HEIGHT = 0.15  # cells above the board, at the picture's centre

# pedestal: one die -> no pedestal, red up or yellow up.
PEDESTAL_PIXELS = 48

# stacks: a board's discs in a row, with their tilts -> for each, the log odds of a stack, and the log of its height.
STACK_PIXELS = 64
STACK_SCORE, HEIGHT_SCORE = 0, 1
HEIGHT_UNIT = 0.18  # cells

# die_top: a picture of a die, leaning up, and the tilt if known -> where its top face is, and that triangle's shape.
TOP_PIXELS = 64
TOP_STRIDE = 4
TOP_UNIT = 12.0  # pixels, the unit of the triangle's size and offset

# die_face, die_face_careful: a flat top face -> 8 upright numerals, those 8 turned, all 16 mirrored, and no numeral.
FACE_PIXELS = 40
FACE_REACH = 0.72  # half the crop's side, where the triangle's corners are at 1
TURNED, MIRRORED, NO_NUMERAL = 8, 16, 32


class Content(IntEnum):
    FREE = 0
    RED = 1
    YELLOW = 2
    DIE = 3
    COVERED = 4  # by a hand or a sleeve
    OFF_BOARD = 5
    OTHER_COUNTER = 6  # neither red nor yellow
    STRAY = 7  # no part of a game: a coin, a crumb
    BEHIND_DIE = 8


COUNTERS = [Content.RED, Content.YELLOW, Content.OTHER_COUNTER]


def levelled(picture: Array) -> Array:
    """Channels first, with the exposure evened out and the colours kept."""
    gain = 1 / (sum(cv2.mean(picture)[:3]) / 3 + 12)
    planes: Array = np.multiply(np.stack(cv2.split(picture)), np.float32(gain), dtype=np.float32)
    planes -= 1
    return planes


def standardised(picture: Array) -> Array:
    """Channels first, keeping only contrast: a die may be any colour."""
    mean, spread = cv2.meanStdDev(picture)
    planes = np.stack(cv2.split(picture)).astype(np.float32) - mean[:, :, None].astype(np.float32)
    scaled: Array = planes / np.float32(spread.mean() + 4)
    return scaled


def with_tilt(planes: Array, tilt: float | None) -> Array:
    """With one more plane, which tells the degrees off vertical. It is 0 where they are unknown."""
    told = 0 if tilt is None else 0.5 + tilt / 40
    return np.concatenate([planes, np.full_like(planes[:1], told)])


def stacks_picture(discs: Sequence[Array], tilts: Sequence[float]) -> Array:
    return np.concatenate([with_tilt(levelled(disc), tilt) for disc, tilt in zip(discs, tilts, strict=True)], axis=2)


def rotation(angle: float) -> Array:
    """Clockwise in a picture, in radians."""
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def square_view(centre: Array, side: float, pixels: int, angle: float = 0, mirrored: bool = False) -> Array:
    """The 2x3 map from a square crop to the picture."""
    linear = rotation(angle) * side / pixels * (-1 if mirrored else 1, 1)
    return np.column_stack([linear, centre - linear @ np.full(2, (pixels - 1) / 2)])


def lean_angle(foot: Array, head: Array) -> float:
    """The turn of a crop in which something that leans from foot to head stands upright."""
    return float(np.arctan2(head[0] - foot[0], foot[1] - head[1]))


def face_crop(centre: Array, shape: Array, side: int = FACE_PIXELS) -> Array:
    """The 2x3 map from a face crop to the picture. `shape` takes the upright unit triangle to the face."""
    linear = shape * (2 * FACE_REACH / side)
    return np.column_stack([linear, centre - linear @ np.full(2, (side - 1) / 2)])
