"""Tell which of a set's two kinds each counter is."""

from dataclasses import replace

import numpy as np

from models.arrays import Array
from models.formats import Content
from okto.board import Board
from vision.cells import Cells
from vision.counters import CounterChoice, Counters
from vision.grid import Grid
from vision.resample import flattened

PIXELS = 16


def _shades(picture: Array, grid: Grid) -> Array:
    rows, columns = grid.shape
    flat = flattened(picture, grid, PIXELS)[PIXELS // 2 : -PIXELS // 2, PIXELS // 2 : -PIXELS // 2, ::-1]
    tiles = np.log(flat.reshape(rows, PIXELS, columns, PIXELS, 3) + 8.0)
    corners = [1, 2, -3, -2]
    paper = np.percentile(tiles[:, corners][:, :, :, corners], 70, axis=(1, 3))
    return np.asarray(np.median(tiles[:, 5:11, :, 5:11], axis=(1, 3)) - paper)


def sort_counters(picture: Array, grid: Grid, cells: Cells, counters: CounterChoice, board: Board | None) -> Cells:
    """The same cells, with RED and YELLOW standing for the set's two kinds. Raises `OtherCountersError`.

    `grid` and `cells` are turned to match `board`, which is None where the values are unknown.
    """
    if not isinstance(counters, Counters):
        return cells
    shades, content = _shades(picture, grid), cells.content.copy()
    present = content[..., Content.RED] + content[..., Content.YELLOW]
    red = np.linalg.norm(shades - counters.red, axis=-1) < np.linalg.norm(shades - counters.yellow, axis=-1)
    content[..., Content.RED], content[..., Content.YELLOW] = present * red, present * ~red
    return replace(cells, content=content)
