"""Follow the board through a video, and read each part of it as it comes to rest."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from models.arrays import Array
from okto.board import Board
from okto.errors import OktoError
from okto.position import Pieces
from vision.chances.interpretation import interpret
from vision.counters import CounterChoice, Counters
from vision.counters.sorting import SeenCounters, refined
from vision.dice.mirroring import first_mirror_odds
from vision.following.averaging import FrameAverage
from vision.following.board import BoardFollower
from vision.following.dice import DiceInVideo
from vision.following.memory import TableMemory
from vision.following.rereading import covered, hangs_off_the_board, news, read_again, unclear, with_cover
from vision.following.stillness import Rest, shrunk, thumbnail, without_bands
from vision.following.throws import ThrowWatcher
from vision.grid import Grid, within_reach
from vision.pieces.cells import Cells, read_cells
from vision.reading import SURE_FACE, Reading
from vision.refusals import Cause, refusal

IDLE_SECONDS = 0.28  # between looks at a table where nothing happens; no hand comes and goes in less
REFRESH_SECONDS = 6.0  # between readings of the whole board, which catch a slow change of light
FALLEN_SECONDS = 1.5  # within which a throw is named
AVERAGED_READS = (4, 10)  # the numbers of frames at which an average is read


@dataclass(frozen=True)
class Sighting:
    grid: Grid | None = None  # None while the board is lost
    reading: Reading | None = None  # only when this frame was read
    problem: OktoError | None = None  # why the board is lost
    throw: tuple[int, int] | None = None  # once, when two dice have come to rest and are plain to read


class Tracker:
    """Give it each frame in turn. Its readings all have one orientation, and hide whatever is not at rest."""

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
        """`known` tells the two ends of a symmetric board apart. `marked` is a grid that a person has placed."""
        self.board, self.stacks, self.counters = board, stacks, counters
        self.idle_until = -math.inf  # frames before this time are not looked at, and need not be decoded
        self._follower = BoardFollower(board, mirrored, marked)
        self._sighting = Sighting()
        self._rest: Rest | None = None
        self._cells: Cells | None = None  # each as it was last read
        self._seen_once = np.zeros(board.shape, bool)  # news that waits for a second look
        self._average: FrameAverage | None = None
        self._refreshed_at = -math.inf
        self._last_reading = known
        self._last_read: tuple[Array, Grid, Cells] | None = None  # what gave it
        self._memory = TableMemory()
        self._dice, self._throws = DiceInVideo(), ThrowWatcher()

    @property
    def mirrored(self) -> bool:
        """Whether the camera is taken to mirror. If only the dice show it, the cells keep their first numbering."""
        return self._mirror_odds() > 0

    def see(self, frame: Array, seconds: float) -> Sighting:
        if seconds < self.idle_until:
            return replace(self._sighting, reading=None, throw=None)
        try:
            sighting = self._look(frame, seconds)
            throw = self._throw(frame, sighting.grid, seconds) if sighting.grid else None
            self._sighting = replace(sighting, throw=throw)
        except OktoError as problem:
            self._follower.let_go(problem)
            self._sighting = Sighting(problem=problem)
        return self._sighting

    def confirm(self, pieces: Pieces) -> None:
        """The game's history vouches for these marks on the board as it was last read, and for no cell with a "?".

        Free cells are remembered, and a learned set's colours are refined.
        """
        if self._last_read is None:
            return
        seen = SeenCounters.measured(*self._last_read, self.board)
        self._memory.confirm(seen.colours, np.array([list(row) for row in pieces]) == ".")
        if isinstance(self.counters, Counters):
            self.counters = refined(self.counters, seen, pieces)

    def _look(self, frame: Array, seconds: float) -> Sighting:
        small = without_bands(shrunk(frame))
        grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
        grid = self._follower.follow(frame, grey, seconds)
        if grid is None:
            self._rest = None
            grid = self._follower.search(frame, grey, seconds, self._last_reading, self.counters)
            if grid is None:
                return Sighting(problem=self._follower.problem)
        if self._rest is None:
            self._start_afresh(small, grid, seconds)
            return Sighting(grid)
        rest = self._rest
        rest.see(thumbnail(small, grid), seconds)
        wanted = self._wanted(rest, seconds)
        if not wanted.any() and not self._seen_once.any():
            return Sighting(grid, self._while_waiting(frame, grid, rest, seconds))
        if not rest.busy.any() and not self._seen_once.any():
            exact = self._follower.follow_mark(frame, grey, self._follower.make_exact(frame, grey, grid, seconds))
            if exact is not grid:
                grid, wanted = exact, np.ones_like(wanted)
                rest.start_from(thumbnail(small, grid))
        elif self._follower.has_drifted(grid) and not self._seen_once.any():
            return Sighting(grid)
        return Sighting(grid, self._read(frame, grid, rest, wanted, seconds))

    def _throw(self, frame: Array, grid: Grid, seconds: float) -> tuple[int, int] | None:
        """Nobody throws while the dice stand, but two that have only just come may lie where they fell."""
        if self._dice.stand_since < seconds - FALLEN_SECONDS:
            return None
        faces = self._throws.see(frame, grid, seconds, self._mirror_odds())
        if faces is None or min(map(max, faces)) < SURE_FACE:
            return None
        return int(np.argmax(faces[0])) + 1, int(np.argmax(faces[1])) + 1

    def _start_afresh(self, small: Array, grid: Grid, seconds: float) -> None:
        self._rest, self._cells, self._average = Rest(thumbnail(small, grid), seconds), None, None
        self._seen_once[:] = False

    def _wanted(self, rest: Rest, seconds: float) -> Array:
        """The cells to read now. While hands move, only a change is worth the work."""
        if rest.busy.any():
            is_worth_it = self._cells is not None and (rest.changed & ~rest.busy).any()
            return np.asarray(rest.unread & ~rest.busy & is_worth_it)
        return rest.unread | (seconds - self._refreshed_at > REFRESH_SECONDS)

    def _read(self, frame: Array, grid: Grid, rest: Rest, wanted: Array, seconds: float) -> Reading | None:
        """News is told only after a second look, in the next frame."""
        self._average, earlier = None, self._cells
        if earlier and self._seen_once.any():
            self._cells = read_again(frame, grid, earlier, self._seen_once & ~rest.unread, share=0.5)
            self._seen_once[:] = False
            return self._reading(frame, grid, self._cells, rest, seconds)
        if earlier is None or wanted.all():
            self._cells, self._refreshed_at = read_cells(frame, grid), seconds
        else:
            self._cells = read_again(frame, grid, earlier, wanted)
        self._dice.forget(wanted & (rest.changed | wanted.all()))
        rest.note_read(wanted)
        self._seen_once = news(earlier, self._cells) if earlier else wanted.copy()
        return None if self._seen_once.any() else self._reading(frame, grid, self._cells, rest, seconds)

    def _while_waiting(self, frame: Array, grid: Grid, rest: Rest, seconds: float) -> Reading | None:
        """While nothing moves, a vague reading is tried again from ever more frames, averaged."""
        if rest.busy.any() or self._cells is None:
            self._average = None
            return None
        average = self._average
        if average is None or average.count >= AVERAGED_READS[-1]:
            self.idle_until = seconds + IDLE_SECONDS
            return None
        average.add(frame, grid)
        if average.count not in AVERAGED_READS:
            return None
        self._cells = read_again(picture := average.picture(), average.grid, self._cells, unclear(self._cells))
        return self._reading(picture, average.grid, self._cells, rest, seconds)

    def _reading(self, picture: Array, grid: Grid, cells: Cells, rest: Rest, seconds: float) -> Reading:
        if hangs_off_the_board(cells):
            raise refusal(Cause.NO_BOARD)
        # A disc beside a hand may be in it.
        cells = with_cover(cells, rest.unread | within_reach(covered(cells), 1))
        dice = self._dice.find(picture, grid, cells, seconds).seen(self._mirror_odds())
        reading = interpret(
            picture,
            grid,
            cells,
            dice,
            self.board,
            stacks=self.stacks,
            counters=self.counters,
            remembered=self._memory.free_looks,
        )
        if reading.advice is Cause.COVERED and rest.unread.any():  # hands at play need no advice
            reading = replace(reading, advice=None)
        if not _is_vague(reading, self._last_reading):
            self._average = None
        elif self._average is None:
            self._average = FrameAverage(picture, grid)
        self._last_reading, self._last_read = reading, (picture, grid, cells)
        return reading

    def _mirror_odds(self) -> float:
        return first_mirror_odds(self._follower.mirrored) + self._dice.mirror_odds


def _is_vague(reading: Reading, earlier: Reading | None) -> bool:
    """Whether it has a die or a new doubt that more frames may settle. They do not show a stack from above."""
    open_doubts = {cell for cell, marks in reading.doubts.items() if len(set(marks.lower())) > 1}
    return bool(open_doubts - set(earlier.doubts if earlier else ())) or not all(die.sure for die in reading.dice)
