"""Before a game or a check: say how to aim the camera, and find out which set lies on the table."""

from collections.abc import Sequence
from dataclasses import dataclass

from calibration.learning import learn_board
from calibration.own_counters import learn_counters
from calibration.sets import BUNDLED_SETS, GameSet
from models.arrays import Array
from okto import Board, Cell, OktoError
from vision.board.diagnosis import check_height, likely_cause
from vision.board.finding import find_grid
from vision.board.orientation import fitting_ways
from vision.counters.sorting import best_match
from vision.grid import Grid
from vision.pieces.cells import read_cells
from vision.reading import Reading
from vision.refusals import Cause, RefusalError, refusal
from vision.table import laid, read_table

STEADY_SECONDS = 0.4  # for which the same table must be seen
STEADY_CELLS = 1.0  # the board may sway this far meanwhile, as it does before a tablet held in the hand
MOST_DOUBTS = 3  # with more, and a known cause, it is worth changing the view first
MOST_GUESSED = 0.1  # of a new board's cells


@dataclass(frozen=True, eq=False)
class Found:
    """A set, and what lies on it. The grid and the reading are numbered as the set's board is."""

    game_set: GameSet
    frame: Array
    grid: Grid
    reading: Reading


@dataclass(frozen=True, eq=False)
class Locked(Found):
    """One of the saved sets, or the built-in one."""


@dataclass(frozen=True, eq=False)
class Learned(Found):
    """A set that was learned just now. It has no name, and awaits a person's word before it is saved."""

    is_new_board: bool
    has_new_counters: bool
    unseen: tuple[Cell, ...]  # whose values were hidden or unclear, and were filled in


@dataclass(frozen=True, eq=False)
class Advice:
    """What to change."""

    problem: OktoError
    grid: Grid | None = None  # where a board was found
    anyway: Locked | Learned | None = None  # what was read, for a person who cannot improve the view

    @property
    def cause(self) -> Cause | None:
        """None for a problem with the set itself, such as two kinds of counter that look alike."""
        return self.problem.cause if isinstance(self.problem, RefusalError) else None


@dataclass(frozen=True, eq=False)
class Steadying:
    """The view is good, and must stay so for a moment."""

    grid: Grid


Aim = Advice | Steadying | Locked | Learned


def _grid_in_view(picture: Array, boards: Sequence[Board], usual_shape: tuple[int, int]) -> Grid:
    """Knowing the shape makes the search quicker and surer, and a refusal more exact."""
    try:
        return find_grid(picture, usual_shape)
    except RefusalError as error:
        if error.cause in (Cause.TOO_DARK, Cause.NO_BOARD):
            raise
        grid = find_grid(picture)
        is_saved_shape = any(sorted(board.shape) == sorted(grid.shape) for board in boards)
        if error.cause is not Cause.OTHER_BOARD and not is_saved_shape:
            raise  # more likely a part of the usual board than a new one
        return grid


def _new_board(picture: Array, grid: Grid, mirrored: bool | None) -> tuple[Board, Grid, tuple[Cell, ...]]:
    """The board, its grid and its unseen cells. A poor view would be learned wrongly, so it is refused."""
    if cause := likely_cause(picture, grid):
        raise refusal(cause)
    learned = learn_board(picture, grid.flipped() if bool(mirrored) != grid.mirrored else grid)
    if len(learned.guessed) > MOST_GUESSED * grid.shape[0] * grid.shape[1]:
        raise OktoError("too much of this new board is hidden to learn it: clear it, or show only the set-up")
    return learned.board, learned.grid, tuple(sorted(learned.inferred + learned.guessed))


def _recognised(
    picture: Array, grid: Grid, sets: Sequence[GameSet], stacks: bool, mirrored: bool | None
) -> Locked | Learned:
    check_height(grid)
    cells = read_cells(picture, grid)
    board = next((each.board for each in sets if fitting_ways(grid, cells, each.board, mirrored)), None)
    is_new_board, unseen = board is None, tuple[Cell, ...]()
    if board is None:
        board, grid, unseen = _new_board(picture, grid, mirrored)
        cells = read_cells(picture, grid)
    else:
        grid, cells = laid(picture, grid, cells, fitting_ways(grid, cells, board, mirrored)[0])

    saved = [each for each in sets if each.board == board]
    choices = [*saved, GameSet(board)]
    match = best_match(picture, grid, cells, board, [each.counters for each in choices])
    game_set = learn_counters(picture, grid, board) if match is None else choices[match]
    grid, reading = read_table(picture, board, stacks=stacks, grid=grid, counters=game_set.counters, mirrored=mirrored)
    if game_set in saved:
        return Locked(game_set, picture, grid, reading)
    has_new_counters = match is None or not is_new_board
    return Learned(game_set, picture, grid, reading, is_new_board, has_new_counters, unseen)


def _worth_changing(reading: Reading) -> Cause | None:
    if len(reading.hidden - reading.behind_dice) > 1:
        return reading.advice or Cause.COVERED
    if reading.advice is Cause.TOO_HIGH or len(reading.uncertain) > MOST_DOUBTS:
        return reading.advice
    return None


def _same_table(one: Found, other: Found) -> bool:
    """Doubtful cells may flicker, and freshly learned shades differ a little from frame to frame."""
    if type(one) is not type(other) or one.game_set.board != other.game_set.board:
        return False
    if one.grid.frame != other.grid.frame or one.grid.distance(other.grid) > STEADY_CELLS * one.grid.pitch:
        return False
    doubtful = {*one.reading.uncertain, *other.reading.uncertain}
    sure = [cell for cell in one.game_set.board.cells() if cell not in doubtful]
    return all(one.reading.pieces[row][column] == other.reading.pieces[row][column] for row, column in sure)


class Aimer:
    """Give it each frame in turn, off the screen's thread: a frame takes a few readings' time."""

    def __init__(self, sets: Sequence[GameSet] = (), *, stacks: bool = False, mirrored: bool | None = None) -> None:
        """`sets` are the saved ones, the one last used first: it wins on an empty board."""
        self._sets = [*sets, *BUNDLED_SETS.values()]
        self._stacks, self._mirrored = stacks, mirrored
        self._usual_shape = self._sets[0].board.shape
        self._steady: tuple[Found, float] | None = None  # what has been seen without change, and since when

    def look(self, picture: Array, marked: Grid | None = None) -> Advice | Locked | Learned:
        """At one picture, such as a photo. `marked` is a grid that a person has placed."""
        grid = marked
        try:
            grid = grid or _grid_in_view(picture, [each.board for each in self._sets], self._usual_shape)
            found = _recognised(picture, grid, self._sets, self._stacks, self._mirrored)
        except OktoError as problem:
            return Advice(problem, grid)
        if isinstance(found, Locked):
            self._usual_shape = found.grid.shape
        cause = _worth_changing(found.reading)
        return Advice(refusal(cause), found.grid, found) if cause else found

    def see(self, frame: Array, seconds: float) -> Aim:
        """At a camera's frame. Nothing is locked or learned until the view has held steady."""
        aim = self.look(frame)
        if isinstance(aim, Advice):
            self._steady = None
            return aim
        if self._steady is None or not _same_table(self._steady[0], aim):
            self._steady = aim, seconds
        return aim if seconds - self._steady[1] >= STEADY_SECONDS else Steadying(aim.grid)
