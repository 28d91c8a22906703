"""What the cells network makes of each cell."""

from dataclasses import dataclass

import cv2
import numpy as np

from models.arrays import Array
from models.formats import (
    CELL_PIXELS,
    CONTENT_SCORES,
    COUNTERS,
    OFFSET_UNIT,
    TOP_SCORES,
    VALUE_SCORES,
    Content,
    levelled,
    rotation,
)
from models.runner import run, softmax
from vision.grid import Grid
from vision.resample import flattened

PLAIN_TO_SEE = 0.99


@dataclass(frozen=True, eq=False)
class Cells:
    """Indexed by row and column."""

    content: Array  # the chance of each `Content`
    values: Array  # the chance of no dots, then of 1 to 4
    tops: Array  # (across, down) in cells, from the cell's centre to where its counter's top shows on the flat board

    @property
    def counter(self) -> Array:
        """The chance of a counter of any colour or kind."""
        return np.asarray(self.content[..., COUNTERS].sum(-1))

    @property
    def marked(self) -> Array:
        """The chance of dots, a piece or a die: of anything that a tablecloth's squares lack."""
        dots = self.content[..., Content.FREE] * (1 - self.values[..., 0])
        return np.asarray(dots + self.counter + self.content[..., Content.DIE])

    def turned(self, quarters: int) -> "Cells":
        tops = np.rot90(self.tops, quarters) @ rotation(quarters * np.pi / 2).round()
        return Cells(np.rot90(self.content, quarters), np.rot90(self.values, quarters), tops)


def _look(flat: Array, view: int) -> Array:
    """Chances, from one of the eight ways to turn and mirror the picture."""
    (rows, columns), swap = (slice(None, None, -1 if view & bit else 1) for bit in (1, 2)), view & 4
    seen = flat[:, rows, columns]
    scores = run("cells", [np.ascontiguousarray(seen.swapaxes(1, 2) if swap else seen)])[0]
    scores = (scores.swapaxes(1, 2) if swap else scores)[:, rows, columns].transpose(1, 2, 0)
    return np.concatenate(
        [
            softmax(scores[..., CONTENT_SCORES]),
            softmax(scores[..., VALUE_SCORES]),
            scores[..., TOP_SCORES] * OFFSET_UNIT,
        ],
        -1,
    )


def _as_cells(chances: Array) -> Cells:
    return Cells(chances[..., CONTENT_SCORES], chances[..., VALUE_SCORES], chances[..., TOP_SCORES])


def _windows(wanted: Array) -> list[tuple[slice, slice]]:
    """Boxes around the wanted cells, with the neighbours that the network needs for context."""
    count, _, boxes, _ = cv2.connectedComponentsWithStats(
        cv2.dilate(wanted.astype(np.uint8), np.ones((3, 3), np.uint8))
    )
    return [(slice(y, y + height), slice(x, x + width)) for x, y, width, height, _ in boxes[1:count].tolist()]


def read_cells(picture: Array, grid: Grid, thorough: bool = False) -> Cells:
    """Cells that are not plain to see get three more looks. With `thorough`, every cell gets all eight."""
    flat = levelled(flattened(picture, grid, CELL_PIXELS))
    chances = np.mean([_look(flat, view) for view in range(8 if thorough else 1)], axis=0)
    unclear = (chances[..., CONTENT_SCORES].max(-1) < PLAIN_TO_SEE) & (chances[..., Content.COVERED] < 0.5)
    for rows, columns in [] if thorough else _windows(unclear):
        part = flat[
            :,
            rows.start * CELL_PIXELS : (rows.stop + 1) * CELL_PIXELS,
            columns.start * CELL_PIXELS : (columns.stop + 1) * CELL_PIXELS,
        ]
        mean = (chances[rows, columns] + sum(_look(part, view) for view in (3, 5, 6))) / 4
        np.copyto(chances[rows, columns], mean, where=unclear[rows, columns, None])
        unclear[rows, columns] = False
    return _as_cells(chances)


def glance(picture: Array, grid: Grid) -> Cells:
    """From one view only."""
    return _as_cells(_look(levelled(flattened(picture, grid, CELL_PIXELS)), 0))
