"""Read only some cells of a video's frame, and keep the rest as they were."""

import cv2
import numpy as np

from models.arrays import Array
from models.formats import Content
from vision.grid import Grid, within_reach
from vision.pieces.cells import Cells, read_cells
from vision.reading import SURE_CELL

CONTEXT = 1  # cells round the wanted ones, which the network needs to see


def read_again(picture: Array, grid: Grid, cells: Cells, wanted: Array, share: float = 1.0) -> Cells:
    """The same cells, where a fresh look at the wanted ones has this `share` of the say."""
    merged = Cells(cells.content.copy(), cells.values.copy(), cells.tops.copy())
    count, _, boxes, _ = cv2.connectedComponentsWithStats(within_reach(wanted, CONTEXT).astype(np.uint8))
    for left, top, columns, rows, _ in boxes[1:count].tolist():
        box = np.s_[top : top + rows, left : left + columns]
        fresh = read_cells(picture, grid.window(top, left, (rows, columns)))
        for whole, part in ((merged.content, fresh.content), (merged.values, fresh.values), (merged.tops, fresh.tops)):
            np.copyto(whole[box], share * part + (1 - share) * whole[box], where=wanted[box][..., None])
    return merged


def covered(cells: Cells) -> Array:
    return np.asarray(cells.content[..., Content.COVERED] > 0.5)


def unclear(cells: Cells) -> Array:
    return np.asarray(cells.content.max(-1) < SURE_CELL)


def news(earlier: Cells, later: Cells) -> Array:
    """The cells that seem to hold something else than they did, a hand aside."""
    return np.asarray((earlier.content.argmax(-1) != later.content.argmax(-1)) & ~covered(later))


def with_cover(cells: Cells, hidden: Array) -> Cells:
    content = cells.content.copy()
    content[hidden] = np.eye(content.shape[-1])[Content.COVERED]
    return Cells(content, cells.values, cells.tops)


def hangs_off_the_board(cells: Cells) -> bool:
    """Cells look alike, so the flow can slip by a whole one. A row of the grid then lies on the table."""
    return cells.edge_off_board > 0.6
