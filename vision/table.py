"""The whole path from a picture to a reading."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from models.arrays import Array
from okto.board import Board
from vision.board.diagnosis import check_height, check_light, likely_cause
from vision.board.end_mark import marked_first
from vision.board.finding import find_grid
from vision.board.orientation import (
    Way,
    are_miscounted,
    fitting_ways,
    possible_ways,
    share_counted,
    shown_mirrored,
    unsettled_cells,
)
from vision.chances.interpretation import interpret
from vision.counters import CounterChoice
from vision.dice.mirroring import SETTLED_ODDS, first_mirror_odds
from vision.dice.standing import StandingDice, find_dice
from vision.grid import Grid, cells_where
from vision.pieces.cells import Cells, read_cells
from vision.reading import Reading
from vision.refusals import Cause, RefusalError, other_board, refusal

FEWEST_COUNTED = 0.4  # the share of free cells whose dots must be clear, before another board is blamed


@dataclass(frozen=True, eq=False)
class Table:
    """What the networks make of a board, numbered the first of the `ways` in which it may lie."""

    grid: Grid
    cells: Cells
    dice: StandingDice
    ways: list[Way]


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
    table = see_table(picture, board, grid, mirrored)
    reading = interpret(
        picture, table.grid, table.cells, table.dice, known, stacks=stacks, counters=counters, is_photo=True
    )
    if known and (unsettled := cells_where(unsettled_cells(known, table.ways))):
        too_far = Cause.TOO_FAR if share_counted(table.cells) < FEWEST_COUNTED else None
        reading = replace(reading, hidden=reading.hidden | set(unsettled), advice=reading.advice or too_far)
    return table.grid, reading


def see_table(picture: Array, board: Board | tuple[int, int], grid: Grid | None, mirrored: bool | None) -> Table:
    known = board if isinstance(board, Board) else None
    shape = board.shape if isinstance(board, Board) else board
    if grid is None:
        grid = find_grid(picture, shape)
    else:
        check_light(picture)
    check_height(grid)
    cells = read_cells(picture, grid)
    ways = ways_of_board(picture, grid, cells, known, mirrored) if known else possible_ways(grid, shape, mirrored)
    ways = marked_first(picture, grid, ways)
    mirrored = shown_mirrored(grid, ways)
    laid_grid, cells = laid(picture, grid, cells, ways[0])
    dice = find_dice(picture, laid_grid, cells)
    mirror_odds = first_mirror_odds(mirrored) + dice.mirror_odds
    if mirrored is None and abs(mirror_odds) > SETTLED_ODDS:
        if (mirror_odds > 0) != laid_grid.mirrored:
            return see_table(picture, board, grid, mirrored=mirror_odds > 0)
        ways = [way for way in ways if way.flipped == ways[0].flipped]
    return Table(laid_grid, cells, dice.seen(mirror_odds), ways)


def ways_of_board(picture: Array, grid: Grid, cells: Cells, board: Board, mirrored: bool | None) -> list[Way]:
    """The ways in which this board may lie on the grid, best first. Refuses a grid that has other dots."""
    if ways := fitting_ways(grid, cells, board, mirrored):
        return ways
    thorough = read_cells(picture, grid, thorough=True)
    if ways := fitting_ways(grid, thorough, board, mirrored):
        return ways
    cause = likely_cause(picture, grid)
    # A poor picture loses dots. They are another board's only where they could have been counted.
    if cause in (Cause.BLURRED, Cause.TOO_FAR, Cause.TOO_DARK):
        raise refusal(cause)
    if min(share_counted(cells), share_counted(thorough)) < FEWEST_COUNTED or are_miscounted(grid, thorough, board):
        raise refusal(cause or Cause.TOO_FAR)
    raise other_board(board.shape)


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
