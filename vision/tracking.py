"""Follow the board through a video, and read it only when it is still and has changed."""

from dataclasses import dataclass
from enum import Enum, auto

import cv2
import numpy as np

from models.arrays import Array
from okto.board import Board
from okto.errors import OktoError
from okto.position import changes
from vision.cells import Cells, read_cells
from vision.counters import CounterChoice
from vision.counters.sorting import sort_counters
from vision.finding import find_grid, refit_grid
from vision.grid import Grid, mapped
from vision.interpretation import interpret
from vision.orientation import fitting_ways
from vision.reading import Reading
from vision.refusals import other_board
from vision.resample import flattened, size_of
from vision.standing_dice import find_dice
from vision.table import first_mirror_odds, laid

SMALL_SIDE = 480
THUMB_CELL = 8  # pixels to a cell in the thumbnails that are compared
CHANGE = 0.16  # of the board's mean brightness, in a patch of about a third of a cell
SETTLE_SECONDS = 0.15
READS = 2  # of each still scene, for the referee to compare
MOST_READS = 5
REST_SECONDS = 1.5  # a hand that stays this long is resting, and the rest of the board is worth judging
REFRESH_SECONDS = 6.0  # catches what is too faint for a thumbnail, such as a die turned in place
IDLE_SECONDS = 0.28  # between looks at a table where nothing happens; no hand comes and goes in less
LARGE_CHANGE = 0.07  # of the board; probably a hand, which is given longer to move on
PAUSE_SECONDS = 0.45
RETRY_SECONDS = 0.5


class View(Enum):
    LOST = auto()
    MOVING = auto()
    STILL = auto()


@dataclass(frozen=True)
class Sighting:
    view: View
    grid: Grid | None = None
    reading: Reading | None = None  # only when this frame was read
    problem: OktoError | None = None


def _small(frame: Array) -> Array:
    scale = SMALL_SIDE / max(frame.shape[:2])
    return cv2.resize(frame, (round(frame.shape[1] * scale), round(frame.shape[0] * scale)))


def _changes(one: Array, other: Array) -> Array:
    return cv2.blur(cv2.absdiff(one, other), (3, 3))


def _differs(one: Array | None, other: Array) -> bool:
    return one is None or float(_changes(one, other).max()) > CHANGE


class _Anchor:
    """A frame in which the grid is known. Later frames are matched to it, so that error does not build up."""

    def __init__(self, grey: Array, grid: Grid) -> None:
        self.grey, self.grid = grey, grid.resized(size_of(grey))
        board = np.zeros_like(grey)
        cv2.fillConvexPoly(board, self.grid.widened(1).corner_centres.astype(np.int32), (255,))
        corners = cv2.goodFeaturesToTrack(grey, 48, 0.03, self.grid.pitch * 1.4, mask=board)
        self.points = np.zeros((0, 1, 2), np.float32) if corners is None else corners
        self.motion = np.eye(3)

    def follow(self, grey: Array) -> Grid | None:
        if len(self.points) < 8 or grey.shape != self.grey.shape:
            return None
        guess = mapped(self.motion, self.points).astype(np.float32)
        moved, found, errors = cv2.calcOpticalFlowPyrLK(
            self.grey, grey, self.points, guess, winSize=(13, 13), maxLevel=1, flags=cv2.OPTFLOW_USE_INITIAL_FLOW
        )
        good = (found.ravel() == 1) & (errors.ravel() < 18)
        if good.sum() < max(8, len(good) * 0.4):
            return None
        motion, fits = cv2.findHomography(self.points[good], moved[good], cv2.RANSAC, 0.8)
        if motion is None or fits.sum() < max(8, len(good) * 0.4):
            return None
        self.motion = motion
        return self.grid.moved(motion)


class Tracker:
    """Give it each frame in turn. Its readings all have one orientation."""

    def __init__(
        self,
        board: Board,
        *,
        stacks: bool = False,
        known: Reading | None = None,
        marked: Grid | None = None,
        counters: CounterChoice = None,
        mirrored: bool | None = None,
    ) -> None:
        """`marked` is a grid that a person has placed, to start from."""
        self._marked = marked
        self.board, self.stacks, self.counters, self.mirrored = board, stacks, counters, mirrored
        self._last_reading = known  # the pieces tell the two ends of a symmetric board apart
        self._grid: Grid | None = None
        self._anchor: _Anchor | None = None
        self._problem: OktoError | None = None
        self._still: Array | None = None  # the thumbnail with which the present stillness began
        self._read: Array | None = None  # the thumbnail last read
        self.still_since = self._read_at = self._searched_at = -np.inf
        self._reads_due = self._reads = 0
        self._waiting_for_hand = False
        self.idle_until = -np.inf  # frames before this time are not looked at, and need not be decoded

    def see(self, frame: Array, seconds: float) -> Sighting:
        if seconds < self.idle_until:
            return Sighting(View.STILL, self._grid)
        small = _small(frame)
        grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
        if self._marked:
            self._anchor, self._marked = _Anchor(grey, self._marked), None
        followed = self._anchor.follow(grey) if self._anchor else None
        if followed is None:
            if seconds - self._searched_at < RETRY_SECONDS or not self._search(frame, grey, seconds):
                return Sighting(View.LOST, problem=self._problem)
            self._read = self._still = None
        else:
            self._grid = followed.resized(size_of(frame))
        thumbnail = self._thumbnail(small)
        if _differs(self._still, thumbnail):
            self._still, self.still_since, self._waiting_for_hand = thumbnail, seconds, False
        still_for = seconds - self.still_since
        large = self._read is not None and (_changes(self._read, thumbnail) > CHANGE).mean() > LARGE_CHANGE
        if still_for < (REST_SECONDS if self._waiting_for_hand else PAUSE_SECONDS if large else SETTLE_SECONDS):
            return Sighting(View.MOVING, self._grid)
        # Any disturbance earns a reading, even one that leaves no trace in the thumbnail.
        if self._read_at < self.still_since:
            self._reads, self._reads_due = 0, READS if _differs(self._read, thumbnail) else 1
        elif seconds - self._read_at > REFRESH_SECONDS:
            self._reads, self._reads_due = 0, 1
        if self._reads >= self._reads_due:
            self.idle_until = seconds + IDLE_SECONDS
            return Sighting(View.STILL, self._grid)
        if self._reads == 0 and followed and (fresh := refit_grid(frame, self._known_grid())):
            self._grid, self._anchor = fresh, _Anchor(grey, fresh)  # puts right whatever the tracking got wrong
            self._still = thumbnail = self._thumbnail(small)
        return self._read_frame(frame, thumbnail, seconds)

    def _thumbnail(self, small: Array) -> Array:
        flat = flattened(small, self._known_grid().resized(size_of(small)), THUMB_CELL).astype(np.float32)
        return cv2.GaussianBlur(flat, (3, 3), 0) / np.float32(flat.mean() + 8)

    def _known_grid(self) -> Grid:
        if self._grid is None:
            raise RuntimeError("no grid has been found yet")
        return self._grid

    def _search(self, frame: Array, grey: Array, seconds: float) -> bool:
        self._searched_at = seconds
        try:
            self._grid = self._oriented(frame, find_grid(frame, self.board.shape))
        except OktoError as problem:
            self._problem = problem
            return False
        self._anchor = _Anchor(grey, self._grid)
        return True

    def _oriented(self, frame: Array, grid: Grid) -> Grid:
        """By the printed values, then by the pieces last seen, then by where the board last lay."""
        cells = read_cells(frame, grid)
        ways = fitting_ways(grid, cells, self.board, self._grid.mirrored if self._grid else self.mirrored)
        if not ways:
            raise other_board(self.board.shape)
        ways = [way for way in ways if way.flipped == ways[0].flipped]
        if self._last_reading:
            misfits = {
                way: _misfit(self._sorted(frame, *laid(frame, grid, cells, way)), self._last_reading) for way in ways
            }
            ways = [way for way in ways if misfits[way] <= min(misfits.values()) + 1]
        grids, last = [way.lay(grid) for way in ways], self._grid
        return min(grids, key=lambda each: each.distance(last)) if last else grids[0]

    def _sorted(self, frame: Array, grid: Grid, cells: Cells) -> Cells:
        return sort_counters(frame, grid, cells, self.counters, self.board)

    def _read_frame(self, frame: Array, thumbnail: Array, seconds: float) -> Sighting:
        grid = self._known_grid()
        try:
            cells = self._sorted(frame, grid, read_cells(frame, grid))
            dice = find_dice(frame, grid, cells).seen(first_mirror_odds(self.mirrored))
            reading = interpret(frame, grid, cells, dice, self.board, stacks=self.stacks, counters=self.counters)
        except OktoError as problem:
            self._anchor, self._problem = None, problem
            return Sighting(View.LOST, problem=problem)
        if len(reading.hidden - reading.behind_dice) > 1 and seconds - self.still_since < REST_SECONDS:
            self._waiting_for_hand = True
            return Sighting(View.MOVING, grid)
        self._reads += 1
        if self._last_reading is None or reading.gist != self._last_reading.gist:
            self._reads_due = min(MOST_READS, max(self._reads_due, self._reads + 1))
        self._read, self._read_at, self._last_reading = thumbnail, seconds, reading
        return Sighting(View.STILL, grid, reading)


def _misfit(cells: Cells, earlier: Reading) -> int:
    """How many of the earlier pieces and dice are no longer there. New ones prove nothing."""
    likeliest = cells.content.argmax(-1)
    now = ["".join(row) for row in np.array(list(".ry.??"))[likeliest]]
    gone = sum(old != "." and new != "?" for old, new in changes([row.lower() for row in earlier.pieces], now).values())
    return gone + sum(int(likeliest[die.cell] == 0) for die in earlier.dice)
