"""Keep hold of the board's grid through a video, numbered one way throughout."""

import math
from itertools import cycle

import cv2
import numpy as np

from models.arrays import Array
from models.formats import Content
from okto.board import Board
from okto.errors import OktoError
from vision.board.diagnosis import check_height
from vision.board.end_mark import marked_first, marked_ways
from vision.board.finding import find_grid, refit_grid
from vision.board.lattice_search import SCALES
from vision.board.orientation import Way, shown_mirrored
from vision.counters import CounterChoice
from vision.counters.sorting import sort_counters
from vision.following.anchor import Anchor
from vision.following.rereading import covered
from vision.grid import Grid
from vision.pictures.resample import size_of
from vision.pieces.cells import Cells, read_cells
from vision.reading import Reading
from vision.table import laid, ways_of_board

RETRY_SECONDS = 0.5  # between searches for a board that is lost
REFIT_SECONDS = 3.0  # after a fit that failed, as it does for as long as an arm rests on the board
JOLT_SECONDS = 0.35  # a board lost for less than this cannot have been turned round
LARGEST_DRIFT = 0.3  # cells moved since the grid was last fitted, beyond which the flow may have slipped by a cell
LEAST_FOLLOWED = 0.75  # of the anchor's points
SUPPORT_TO_REPLACE = 0.9  # of the held grid's, that a fresh one needs to take its place
SAME_GAME = 0.2  # of the earlier pieces, that may be gone in a game that is still going on


class BoardFollower:
    def __init__(self, board: Board, mirrored: bool | None, marked: Grid | None) -> None:
        self.grid: Grid | None = None  # where the board last lay
        self.problem: OktoError | None = None  # why it was last lost
        self.mirrored = mirrored  # as a person or the board's dots have said
        if mirrored is None and marked and marked.mirrored:
            self.mirrored = True
        self._board, self._marked = board, marked
        self._anchor: Anchor | None = None
        self._held: tuple[Array, Grid] | None = None  # the last frame that was fitted, small and grey, with its grid
        self._was_covered = False  # in that frame, as by a hand, which may have bent the grid
        self._marked_way: Way | None = None  # the turn of the grid that last put our print's mark above row 1
        self._followed_at = self._searched_at = self._refit_from = -math.inf
        self._scales, self._searches = cycle(SCALES[1:]), 0

    def follow(self, frame: Array, grey: Array, seconds: float) -> Grid | None:
        """The grid in this frame, if it can be followed from the last. `grey` is a small copy."""
        followed = self._anchor.follow(grey) if self._anchor else None
        if followed:
            self.grid = followed.resized(size_of(frame))
        elif not (self._anchor and seconds - self._followed_at < JOLT_SECONDS and self._refit(frame, grey)):
            return None
        self._followed_at = seconds
        return self.grid

    def search(
        self, frame: Array, grey: Array, seconds: float, earlier: Reading | None, counters: CounterChoice
    ) -> Grid | None:
        """Look for a board that is lost, now and then."""
        if seconds - self._searched_at < RETRY_SECONDS:
            return None
        self._searched_at = seconds
        try:
            self._adopt(frame, grey, self._ours(frame, grey), earlier, counters)
        except OktoError as problem:
            self.problem = problem
            return None
        return self.grid

    def has_drifted(self, grid: Grid) -> bool:
        if self._held is None:
            return True
        _grey, fitted = self._held
        return grid.distance(fitted) > LARGEST_DRIFT * grid.pitch

    def make_exact(self, frame: Array, grey: Array, grid: Grid, seconds: float) -> Grid:
        """Before a reading: fit the grid afresh, if it has moved, or the board was covered or has changed much."""
        is_worn = self._anchor is None or self._anchor.share_followed < LEAST_FOLLOWED
        if not self.has_drifted(grid) and not ((self._was_covered or is_worn) and seconds >= self._refit_from):
            return grid
        exact = self._refit(frame, grey) or self._found_again(frame, grey, grid)
        self._refit_from = -math.inf if exact else seconds + REFIT_SECONDS
        return exact or grid

    def follow_mark(self, frame: Array, grey: Array, grid: Grid) -> Grid:
        """Turned half round in its place, a board looks as it did. Only our print's mark has changed ends."""
        earlier = self._marked_way
        marked = marked_ways(frame, grid, [Way(False, 0), Way(False, 2)])
        if earlier and marked and marked != [earlier]:
            self._hold(grey, grid := grid.turned(2))
        elif marked:
            self._marked_way = marked[0]
        return grid

    def let_go(self, problem: OktoError) -> None:
        self._anchor, self.problem = None, problem

    def _ours(self, frame: Array, grey: Array) -> Grid:
        """Where the board last lay, or else any board but one that was already lying beside it."""
        if self._anchor and self.grid and self.grid.frame == size_of(frame) and (near := refit_grid(frame, self.grid)):
            return near
        found = self._found(frame)
        if self._held and _lay_beside(*self._held, grey, found):
            raise OktoError("two boards are in view, and the one in play is hidden")
        return found

    def _found(self, frame: Array) -> Grid:
        """After the first time, a search tries only two scales. A marked grid gets every other try until it holds."""
        self._searches += 1
        if self._marked and self._searches % 2:
            self.grid = self._marked.resized(size_of(frame))
            return self.grid
        scales = SCALES if self._searches == 1 else (SCALES[0], next(self._scales))
        return find_grid(frame, self._board.shape, scales)

    def _hold(self, grey: Array, grid: Grid) -> None:
        self.grid, self._held = grid, (grey, grid)
        self._was_covered = False
        self._anchor, self._marked, self.problem = Anchor(grey, grid), None, None

    def _refit(self, frame: Array, grey: Array) -> Grid | None:
        fresh = refit_grid(frame, self.grid) if self.grid and self.grid.frame == size_of(frame) else None
        if fresh:
            self._hold(grey, fresh)
        return fresh

    def _found_again(self, frame: Array, grey: Array, held: Grid) -> Grid | None:
        """A full search, where the board is too faint or the grid too far off for a quick fit."""
        if held.support is None:  # a person placed it
            return None
        try:
            fresh = find_grid(frame, self._board.shape)
            if _lay_beside(grey, held, grey, fresh):
                return None
            if fresh.support is None or fresh.support.mean() < SUPPORT_TO_REPLACE * held.support.mean():
                return None
            self._adopt(frame, grey, fresh, None, None)
        except OktoError:
            return None
        return self.grid

    def _adopt(self, frame: Array, grey: Array, grid: Grid, earlier: Reading | None, counters: CounterChoice) -> None:
        check_height(grid)
        cells = read_cells(frame, grid)
        self._hold(grey, self._oriented(frame, grid, cells, earlier, counters))
        self._was_covered = bool(covered(cells).any())

    def _oriented(
        self, frame: Array, grid: Grid, cells: Cells, earlier: Reading | None, counters: CounterChoice
    ) -> Grid:
        """By the printed values, then by the pieces last seen, then by where the board last lay or by its mark."""
        ways = ways_of_board(frame, grid, cells, self._board, self.mirrored)
        self.mirrored = shown_mirrored(grid, ways)
        ways = marked_first(frame, grid, [way for way in ways if way.flipped == ways[0].flipped])
        if earlier:
            seen = {way: sort_counters(frame, *laid(frame, grid, cells, way), counters, self._board) for way in ways}
            ways = _ways_of_game({way: sorting.cells for way, sorting in seen.items()}, earlier) or ways
        grids, last = [way.lay(grid) for way in ways], self.grid
        return min(grids, key=lambda each: each.distance(last)) if last else grids[0]


def _lay_beside(earlier: Array, ours: Grid, grey: Array, found: Grid) -> bool:
    """Whether the board that is `found` in `grey` was in the same place in an earlier frame, and apart from ours."""
    one, other = (grid.resized(found.frame).corner_centres.astype(np.float32) for grid in (ours, found))
    return cv2.intersectConvexConvex(one, other)[0] == 0 and Anchor(grey, found).follow(earlier) is not None


def _ways_of_game(seen: dict[Way, Cells], earlier: Reading) -> list[Way]:
    """The ways in which the earlier game is still on the board. After a sweep or a new set-up, there are none."""
    marks = np.array([list(row.lower()) for row in earlier.pieces])
    taken = marks != "."
    for die in earlier.dice:
        taken[die.cell] = True

    def gone(way: Way) -> int:
        now = seen[way].content.argmax(-1)
        swapped = ((marks == "r") & (now == Content.YELLOW)) | ((marks == "y") & (now == Content.RED))
        return int((swapped | (taken & (now == Content.FREE))).sum())

    counts = {way: gone(way) for way in seen}
    most = min(min(counts.values()) + 1, 2 + SAME_GAME * taken.sum())
    return [way for way in seen if counts[way] <= most]
