"""What the cells network makes of each cell."""

from dataclasses import dataclass

import numpy as np

from models.arrays import Array
from models.formats import CELL_PIXELS, CONTENT_SCORES, VALUE_SCORES, levelled
from models.runner import run, softmax
from vision.grid import Grid, shift
from vision.resample import cut_out

PLAIN_TO_SEE = 0.97


@dataclass(frozen=True, eq=False)
class Cells:
    """Probabilities, indexed by row and column."""

    content: Array  # of each `Content`
    values: Array  # of no dots, then of 1 to 4

    def turned(self, quarters: int) -> "Cells":
        return Cells(np.rot90(self.content, quarters), np.rot90(self.values, quarters))


def flattened(picture: Array, grid: Grid, pixels: int = CELL_PIXELS) -> Array:
    """The board from straight above, with half a cell of margin."""
    to_cells = shift(-1, -1) @ np.diag([1 / pixels, 1 / pixels, 1]) @ shift(0.5, 0.5)
    return cut_out(picture, grid.homography @ to_cells, ((grid.shape[1] + 1) * pixels, (grid.shape[0] + 1) * pixels))


def _look(flat: Array, view: int) -> Array:
    """Scores from one of the eight ways to turn and mirror the picture."""
    (rows, columns), swap = (slice(None, None, -1 if view & bit else 1) for bit in (1, 2)), view & 4
    seen = flat[:, rows, columns]
    scores = run("cells", [np.ascontiguousarray(seen.swapaxes(1, 2) if swap else seen)])[0]
    return (scores.swapaxes(1, 2) if swap else scores)[:, rows, columns].transpose(1, 2, 0)


def read_cells(picture: Array, grid: Grid, looks: int = 1) -> Cells:
    """Average at least `looks` views, and up to three where some cell is not plain to see."""
    flat = levelled(flattened(picture, grid))
    views: list[Array] = []
    for view in (0, 3, 5, 6, 1, 2, 4, 7)[: max(looks, 3)]:
        views.append(_look(flat, view))
        content = softmax(np.stack(views)[..., CONTENT_SCORES]).mean(0)
        if len(views) >= looks and content.max(-1).min() > PLAIN_TO_SEE:
            break
    return Cells(content, softmax(np.stack(views)[..., VALUE_SCORES]).mean(0))


def glance(picture: Array, grid: Grid) -> Array:
    """The probability of each `Content`, from one view."""
    return softmax(_look(levelled(flattened(picture, grid)), 0)[..., CONTENT_SCORES])
