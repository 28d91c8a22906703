"""The whole path from a picture to a reading."""

from collections.abc import Iterable
from dataclasses import replace

from models.arrays import Array
from okto.board import Board
from vision.cells import Cells, read_cells
from vision.counters import CounterChoice
from vision.counters.sorting import sort_counters
from vision.finding import check_light, find_grid
from vision.grid import Grid, cells_where
from vision.interpretation import interpret
from vision.orientation import Way, fitting_ways, possible_ways, unsettled_cells
from vision.orientation import upright_turns as upright_turns
from vision.reading import Reading
from vision.refusals import RefusalError, other_board


def read_table(
    picture: Array,
    board: Board | tuple[int, int],
    *,
    stacks: bool = False,
    grid: Grid | None = None,
    counters: CounterChoice = None,
    mirrored: bool | None = None,
) -> tuple[Grid, Reading]:
    """Read a known board, or a grid of which only the shape is known. Raises `RefusalError`.

    `grid` skips the search. With `mirrored` None, the picture tells; the grid that is returned says how it was read.
    """
    known = board if isinstance(board, Board) else None
    shape = board.shape if isinstance(board, Board) else board
    if grid is None:
        grid = find_grid(picture, shape)
    else:
        check_light(picture)
    cells = read_cells(picture, grid)
    ways = fitting_ways(grid, cells, known, mirrored) if known else possible_ways(grid, shape, mirrored)
    if not ways:
        raise other_board(shape)
    grid, cells = laid(picture, grid, cells, ways[0])
    cells = sort_counters(picture, grid, cells, counters, known)
    reading = interpret(picture, grid, cells, stacks=stacks, counters=counters)
    if known:
        reading = replace(reading, hidden=reading.hidden | set(cells_where(unsettled_cells(known, ways))))
    return grid, reading


def laid(picture: Array, grid: Grid, cells: Cells, way: Way) -> tuple[Grid, Cells]:
    """The grid and its cells, numbered this way."""
    grid = way.lay(grid)
    return grid, read_cells(picture, grid) if way.flipped else cells.turned(way.quarters)


def board_in_view(picture: Array, candidates: Iterable[Board]) -> Board | None:
    """The first of these boards that the picture shows."""
    try:
        grid = find_grid(picture)
    except RefusalError:
        return None
    cells = read_cells(picture, grid)
    return next((board for board in candidates if fitting_ways(grid, cells, board)), None)
