"""What is wrong with a picture that reads badly."""

import cv2
import numpy as np

from models.arrays import Array
from vision.grid import Grid
from vision.pictures.resample import box_around, fitted, flattened
from vision.refusals import Cause, refusal

TOO_DARK = 28  # of 255, for the brightest hundredth of the picture
DIM = 50
LOWEST_VIEW = 74  # degrees off vertical, at the board's middle; beyond it nothing is read
LOW_VIEW = 65
SMALL_CELL = 16  # pixels
BLURRED_EDGE = 0.05  # of a cell; a sharp picture has 0.01 to 0.04
BLURRED_SCENE = 0.1  # the same where no board is found, and the size of a cell is a guess
HOPELESS_EDGE = 0.08  # cells; from here even discs are misread
EDGES = (99, 99.9)  # percentiles of slope; by the first alone, one dark arm on a pale board would look blurred
WASHED_OUT, WHITED_OUT = 140, 235  # of 255
BENT = 0.45  # cells out of place
USUAL_CELL = 1 / 28  # of the picture's long side, for when no board is found


def _brightness(picture: Array) -> float:
    step = max(1, max(picture.shape) // 120)
    return float(np.percentile(cv2.blur(cv2.cvtColor(picture[::step, ::step], cv2.COLOR_BGR2GRAY), (2, 2)), 99))


def check_light(picture: Array) -> None:
    if _brightness(picture) < TOO_DARK:
        raise refusal(Cause.TOO_DARK)


def check_height(grid: Grid) -> None:
    if np.median(grid.tilts) > LOWEST_VIEW:
        raise refusal(Cause.TOO_LOW)


def edge_width(picture: Array, grid: Grid | None) -> float:
    """How wide the sharpest edges are, in cells, in the direction in which they are widest. Shake has a direction."""
    pitch = grid.pitch if grid else USUAL_CELL * max(picture.shape)
    if grid:
        picture = picture[box_around(picture, grid.corner_centres)]
    if min(picture.shape[:2]) < 16:
        return 0.0
    scale = min(1, 40 / pitch)
    grey = cv2.cvtColor(fitted(picture, round(max(picture.shape) * scale)), cv2.COLOR_BGR2GRAY).astype(np.float32)
    fine, coarse = (cv2.GaussianBlur(grey, (0, 0), sigma) for sigma in (0.7, 2.5))
    slopes = [
        np.stack([cv2.Sobel(each, -1, *axis)[::3, ::3].ravel() for axis in ((1, 0), (0, 1))], 1)
        for each in (fine, coarse)
    ]
    angles = np.arange(8) * np.pi / 8
    directions = np.stack([np.cos(angles), np.sin(angles)]).astype(np.float32)
    steep, gentle = (np.percentile(np.abs(slope @ directions), EDGES, axis=0) for slope in slopes)
    if gentle[0].min() < 8:  # nothing in view has an edge
        return 0.0
    # Smoothing flattens a sharp edge more than a wide one, and the ratio gives the width that it had.
    ratio = max(float((steep / gentle).max(0).min()) ** 2, 1.01)
    return float(np.sqrt(max(0, (2.5**2 - ratio * 0.7**2) / (ratio - 1)))) / (pitch * scale)


def check_sharpness(picture: Array, grid: Grid) -> None:
    if edge_width(picture, grid) > HOPELESS_EDGE:
        raise refusal(Cause.BLURRED)


def _whiteness(picture: Array, grid: Grid) -> Array:
    """Of each cell. Glare adds white, so it lifts even the weakest colour."""
    rows, columns = grid.shape
    return np.asarray(flattened(picture, grid, 8)[4:-4, 4:-4].min(-1).reshape(rows, 8, columns, 8).mean((1, 3)))


def _glaring(picture: Array, grid: Grid, unclear: Array) -> bool:
    """Whether the unclear cells are the washed-out ones."""
    if unclear.sum() < 2 or unclear.mean() > 0.7:
        return False
    whiteness = cv2.blur(_whiteness(picture, grid), (3, 3))
    usual = max(WASHED_OUT, np.percentile(whiteness[~unclear], 80), np.median(whiteness) + 25)
    return bool(np.median(whiteness[unclear]) > usual)


def cause_of_cover(picture: Array, grid: Grid, covered: Array) -> Cause:
    """Where glare has left nothing but white, the cells network sees a cover."""
    return Cause.GLARE if np.median(_whiteness(picture, grid)[covered]) > WHITED_OUT else Cause.COVERED


def likely_cause(picture: Array, grid: Grid | None, unclear: Array | None = None) -> Cause | None:
    """The first thing to put right, if anything plainly is wrong.

    `grid` may be only a part of the board. `unclear` marks the cells that could not be read.
    """
    if _brightness(picture) < DIM:
        return Cause.TOO_DARK
    if grid is None:
        return Cause.BLURRED if edge_width(picture, None) > BLURRED_SCENE else None
    is_low = np.median(grid.tilts) > LOW_VIEW
    if grid.pitch < SMALL_CELL:
        return Cause.TOO_LOW if is_low else Cause.TOO_FAR
    blur = edge_width(picture, grid)
    if blur < HOPELESS_EDGE and unclear is not None and _glaring(picture, grid, unclear):
        return Cause.GLARE
    if blur > BLURRED_EDGE:
        return Cause.BLURRED
    if is_low:
        return Cause.TOO_LOW
    if grid.bend is not None and np.abs(grid.bend).max() > BENT:
        return Cause.NOT_FLAT
    return None
