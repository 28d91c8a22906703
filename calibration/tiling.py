"""How a board is spread over sheets of paper: as few as can be, with the shortest seams. Lengths are in millimetres."""

import math
from dataclasses import dataclass
from itertools import pairwise

from okto.board import TOOTH_DEPTH
from okto.errors import OktoError

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 7.0  # which printers leave bare
LABELS = 5.0  # beside and above the board, for the rows' numbers and the columns' letters
CAPTION = 11.0  # at the foot of each sheet
USUAL_CELLS = (20.0, 22.0)  # the smallest that is pleasant to play on, and the best
TIGHTEST, ROOMY, LOOSEST = 0.95, 0.8, 0.6  # a counter's diameter over a cell's side
SMALLEST_CELL = 15.0  # a die must stand on it
CELL_STEP = 0.1


@dataclass(frozen=True)
class Tile:
    """The cells that one sheet shows, and that sheet's place among the others."""

    row: int
    column: int
    rows: range
    columns: range


@dataclass(frozen=True)
class Tiling:
    sheet: tuple[float, float]  # width and height, as it is printed
    cell: float
    tiles: tuple[Tile, ...]  # in reading order

    @property
    def seam_cells(self) -> int:
        """The seams' whole length, in cells."""
        across = sum(len(tile.columns) for tile in self.tiles if tile.row > 0)
        return across + sum(len(tile.rows) for tile in self.tiles if tile.column > 0)


def headroom(cell: float) -> float:
    """Above the board, for the columns' letters and the mark of the first end."""
    return max(LABELS, TOOTH_DEPTH * cell)


def _spans(cells: int, cell: float, room: float) -> list[range]:
    """Even parts of one side. Seams fall on grid lines, so that no cell's dots are split."""
    parts = math.ceil(cells / (room // cell))
    return [range(start, stop) for start, stop in pairwise(cells * part // parts for part in range(parts + 1))]


def _tiling(shape: tuple[int, int], sheet: tuple[float, float], cell: float) -> Tiling:
    down = _spans(shape[0], cell, sheet[1] - 2 * MARGIN - headroom(cell) - CAPTION)
    across = _spans(shape[1], cell, sheet[0] - 2 * MARGIN - LABELS)
    tiles = (Tile(r, c, rows, columns) for r, rows in enumerate(down) for c, columns in enumerate(across))
    return Tiling(sheet, cell, tuple(tiles))


def _cell_sizes(cell: float | None, counter: float | None) -> list[float]:
    if cell is not None:
        if counter is not None and not LOOSEST <= counter / cell <= 1:
            raise OktoError(
                "counters of {counter:g} mm need cells of {counter:g} to {most:.0f} mm, not {cell:g}",
                counter=counter, most=math.floor(counter / LOOSEST), cell=cell,
            )  # fmt: skip
        return [cell]
    least, best = USUAL_CELLS if counter is None else (counter / TIGHTEST, counter / ROOMY)
    first, last = (math.ceil(max(size, SMALLEST_CELL) / CELL_STEP) for size in (least, best))
    return [round(step * CELL_STEP, 1) for step in range(first, last + 1)]


def best_tiling(shape: tuple[int, int], paper: str, cell: float | None = None, counter: float | None = None) -> Tiling:
    """The fewest sheets, then the shortest seams, then the roomiest cells. `counter` is the counters' diameter."""
    width, height = PAPERS[paper]
    sheets = (width, height), (height, width)
    tilings = [_tiling(shape, sheet, size) for size in _cell_sizes(cell, counter) for sheet in sheets]
    return min(tilings, key=lambda tiling: (len(tiling.tiles), tiling.seam_cells, -tiling.cell))
