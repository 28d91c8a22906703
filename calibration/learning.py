"""Learn a board's size and values from one photo."""

from dataclasses import dataclass

import numpy as np

from calibration.inference import infer_values
from models.arrays import Array
from models.formats import Content
from okto.board import MAX_SIDE, MIN_SIDE, Board, Cell, check_shape
from okto.errors import OktoError
from vision.board.diagnosis import check_light
from vision.board.end_mark import marked_first
from vision.board.finding import find_grid
from vision.board.orientation import Way, upright_turns
from vision.counters.sorting import are_red_and_yellow
from vision.grid import Grid
from vision.pictures.maps import Maps
from vision.pictures.resample import cut_out, size_of
from vision.pieces.cells import read_cells

SURE_VALUE = 0.9


@dataclass(frozen=True)
class LearnedBoard:
    board: Board
    grid: Grid
    inferred: tuple[Cell, ...]  # hidden or unclear, and filled in from the pattern
    guessed: tuple[Cell, ...]  # hidden or unclear, where no pattern helps
    has_other_counters: bool  # than red and yellow discs


def _ends_first(grid: Grid, chances: Array) -> int:
    """The quarter turns that put the rows worth 1 at both ends; where all four sides are, the long way wins."""

    def merit(quarters: int) -> float:
        ends = np.rot90(chances, quarters)[[0, -1]]
        others = ends[..., 1:].sum() / (ends.sum() + 1)
        rows, columns = grid.turned(quarters).shape
        return float(0.15 * (rows > columns) - others)

    ways = [
        quarters for shape in (grid.shape, (grid.shape[1], grid.shape[0])) for quarters in upright_turns(grid, shape)
    ]
    return max(ways, key=lambda quarters: round(merit(quarters), 4))


def learn_board(picture: Array, grid: Grid | None = None, shape: tuple[int, int] | None = None) -> LearnedBoard:
    """`grid` is for a board that a person has marked out."""
    check_light(picture)
    grid = grid or find_grid(picture, shape)
    check_shape(*grid.shape)
    cells = read_cells(picture, grid, thorough=True)
    free = cells.content[..., Content.FREE, None]
    chances = cells.values[..., 1:] * free * (free > 0.6)
    if (chances.sum(-1) > 0.6).sum() < max(3, 0.4 * (free > 0.6).sum()):
        raise OktoError(
            "found a {columns}×{rows} grid, but no dots to read in it", rows=grid.shape[0], columns=grid.shape[1]
        )
    quarters = _ends_first(grid, chances)
    quarters = marked_first(picture, grid, [Way(False, quarters), Way(False, (quarters + 2) % 4)])[0].quarters
    grid, chances = grid.turned(quarters), np.rot90(chances, quarters)
    values, inferred, guessed = infer_values(chances, SURE_VALUE)
    board = Board(tuple("".join(map(str, row)) for row in values))
    return LearnedBoard(board, grid, inferred, guessed, has_other_counters=not are_red_and_yellow(cells))


def shape_between(picture: Array, corners: object) -> tuple[int, int]:
    """The rows and columns of the grid whose corner cells have these centres, from the rhythm of its cells."""
    square = Grid.through(corners, (2, 2), size_of(picture))
    across, down = (np.linalg.norm(np.diff(square.centres, axis=axis), axis=-1).mean() for axis in (1, 0))
    best = (0.0, 0, 0)
    for side in (130, 260, 520):
        width, height = (max(8, int(side * length / max(across, down))) for length in (across, down))
        to_square = np.array([[1 / width, 0, -32 / width], [0, 1 / height, -32 / height], [0, 0, 1]])
        flat = cut_out(picture, square.homography @ to_square, (width + 64, height + 64))
        maps = Maps("grid_careful", flat, max(flat.shape[:2]))
        points, strengths = maps.peaks(maps.layers[0], 0.1)
        counts = np.arange(MIN_SIDE, MAX_SIDE + 1)
        beats = [np.cos(2 * np.pi * np.outer(counts - 1, (points[:, axis] - 32) / span)) @ strengths
                 for axis, span in ((1, height), (0, width))]  # fmt: skip
        # A multiple of the true count beats just as well, so the smallest strong one wins.
        rows, columns = (int(counts[np.argmax(beat >= 0.8 * beat.max())]) for beat in beats)
        best = max(best, (float(min(beat.max() for beat in beats)), rows, columns))
    if best[0] < 2:
        raise OktoError("the cells between these corners cannot be counted: give the size too")
    return best[1], best[2]
