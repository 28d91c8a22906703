"""The mark by which our printed board tells its two ends apart: a row of black teeth in the margin above row 1."""

import cv2
import numpy as np

from models.arrays import Array
from okto.board import TOOTH_DEPTH, TOOTH_REACH
from vision.board.orientation import Way
from vision.grid import Grid

PIXELS = 20  # to a cell
LINES = 4  # along which the margin is sampled
SLACK = 0.1  # cells by which the grid may be off
DARKEST_SHARE = 0.65  # of the paper's brightness, below which is a tooth
PLAIN, ABSENT = 0.6, 0.25  # shares of the columns


def _share_toothed(picture: Array, grid: Grid) -> float:
    """Of the columns, those above whose first cell bare paper lies between two teeth."""
    columns, reach = grid.shape[1], round(TOOTH_REACH * PIXELS)
    across = (np.arange(columns * PIXELS) + 0.5) / PIXELS - 0.5
    down = -0.5 - np.linspace(SLACK, TOOTH_DEPTH - SLACK, LINES)
    pixels = grid.to_pixels(np.stack(np.meshgrid(across, down), -1)).astype(np.float32)
    strip = cv2.remap(picture, pixels[..., 0], pixels[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    margin = cv2.cvtColor(strip, cv2.COLOR_BGR2GRAY).mean(0).reshape(columns, PIXELS)
    teeth = np.maximum(margin[:, 1 : reach - 1].mean(1), margin[:, 1 - reach : -1].mean(1))
    paper = np.median(margin[:, reach + 1 : -reach - 1], axis=1)  # a column's letter is printed here
    return float((teeth < DARKEST_SHARE * paper).mean())


def marked_ways(picture: Array, grid: Grid, ways: list[Way]) -> list[Way]:
    """The ways that put the mark above row 1. None, unless it is plain at one end and absent at any other."""
    shares = {way: _share_toothed(picture, way.lay(grid)) for way in ways}
    marked = [way for way in ways if shares[way] >= PLAIN]
    others = [shares[way] for way in ways if way not in marked]
    return marked if others and max(others) <= ABSENT else []


def marked_first(picture: Array, grid: Grid, ways: list[Way]) -> list[Way]:
    marked = marked_ways(picture, grid, ways) if len(ways) > 1 else []
    return marked + [way for way in ways if way not in marked]
