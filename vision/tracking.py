"""Follow the board through a video, and read it only when it is still and has changed."""

import math
from dataclasses import dataclass, field
from enum import Enum, auto

import cv2
import numpy as np

from models.arrays import Array
from models.formats import Content
from okto.board import Board, Cell
from okto.errors import OktoError
from okto.position import Pieces, changes
from vision.averaging import FrameAverage
from vision.cells import Cells, read_cells
from vision.counters import CounterChoice, Counters
from vision.counters.sorting import refined, sort_counters
from vision.diagnosis import likely_cause
from vision.following import BoardFollower
from vision.grid import Grid
from vision.interpretation import interpret
from vision.mirroring import first_mirror_odds
from vision.reading import Reading
from vision.refusals import Cause, refusal
from vision.standing_dice import StandingDice, find_dice
from vision.stillness import differs, differs_widely, shrunk, thumbnail, without_bands

SETTLE_SECONDS = 0.15
PAUSE_SECONDS = 0.45  # after a large change, which is probably a hand that will move on
REST_SECONDS = 1.5  # a hand that stays this long is resting, and the rest of the board is worth judging
IDLE_SECONDS = 0.28  # between looks at a table where nothing happens; no hand comes and goes in less
REFRESH_SECONDS = 6.0  # catches what is too faint for a thumbnail, such as a die turned in place
RESTLESS_SECONDS = 3.0  # without stillness, after which the board is read anyway: it may be only the light that moves
RESTLESS_READ_SECONDS = 0.6
COMPLAIN_SECONDS = 5.0  # without a readable board, after which the cause is reported
MOST_READS = 5  # of one still scene
AVERAGED_READS = (2, 5, 9, 10)  # the numbers of frames at which an average is read
MOST_MIRROR_ODDS = 12.0  # log odds; a limit, so that a change of camera is soon believed


class View(Enum):
    LOST = auto()
    MOVING = auto()
    STILL = auto()


@dataclass(frozen=True)
class Sighting:
    view: View
    grid: Grid | None = None
    reading: Reading | None = None  # only when this frame was read
    problem: OktoError | None = None  # while the board is lost, or has not been readable for some seconds
    jumped: bool = False  # the board changed from one frame to the next, with no hand seen: a cut in the video


@dataclass
class _Scene:
    """A stretch of frames in which nothing moves."""

    thumbnail: Array | None = None
    since: float = -math.inf
    has_hand: bool = False
    reads: int = 0
    reads_due: int = 1
    read_at: float = -math.inf
    average: FrameAverage | None = None
    old_doubts: frozenset[Cell] = field(default_factory=frozenset)  # more frames did not settle them last time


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
        """`known` tells the two ends of a symmetric board apart. `marked` is a grid that a person has placed."""
        self.board, self.stacks, self.counters = board, stacks, counters
        self.idle_until = -math.inf  # frames before this time are not looked at, and need not be decoded
        self._follower = BoardFollower(board, mirrored, marked)
        self._scene = _Scene()
        self._last_reading = known
        self._last_read: tuple[Array, Grid] | None = None  # the picture and grid that gave it
        self._read_thumbnail: Array | None = None
        self._disturbances = 0  # since the last reading
        self._numerals_odds = 0.0  # of a mirrored picture, from the dice of earlier rounds
        self._dice: StandingDice | None = None
        self._restless_reading: Reading | None = None
        self._still_at = self._readable_at = self._restless_at = -math.inf
        self._complaint: OktoError | None = None

    @property
    def still_since(self) -> float:
        return self._scene.since

    @property
    def mirrored(self) -> bool:
        """Whether the camera is taken to mirror. If only the dice show it, the cells keep their first numbering."""
        return self._mirror_odds() > 0

    def see(self, frame: Array, seconds: float) -> Sighting:
        if seconds < self.idle_until:
            return Sighting(View.STILL, self._follower.grid)
        small = shrunk(frame)
        grey, gain = without_bands(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY))
        grid = self._follower.follow(frame, grey, seconds)
        if grid is None:
            grid = self._follower.search(frame, grey, seconds, self._last_reading, self.counters)
            if grid is None:
                return Sighting(View.LOST, problem=self._follower.problem)
            self._scene, self._read_thumbnail = _Scene(), None
            self._still_at = self._readable_at = seconds
        try:
            if not self._has_settled(thumbnail(small, gain, grid), seconds):
                return self._while_moving(frame, grey, grid, seconds)
            if self._scene.reads == 0 and (exact := self._follower.make_exact(frame, grey, grid)) is not grid:
                grid, self._scene.thumbnail = exact, thumbnail(small, gain, exact)
            return self._while_still(frame, grid, seconds)
        except OktoError as problem:
            self._follower.let_go(problem)
            return Sighting(View.LOST, problem=problem)

    def confirm(self, pieces: Pieces) -> None:
        """These pieces are known to lie on the board as it was last read. A learned set's colours are refined."""
        if isinstance(self.counters, Counters) and self._last_read:
            self.counters = refined(self.counters, *self._last_read, self.board, pieces)

    def _has_settled(self, now: Array, seconds: float) -> bool:
        if differs(self._scene.thumbnail, now):
            # Any disturbance earns a reading, even one that leaves no trace in the thumbnail.
            reads_due = 2 if differs(self._read_thumbnail, now) else 1
            old_doubts = frozenset(self._last_reading.doubts if self._last_reading else ())
            self._scene = _Scene(now, seconds, reads_due=reads_due, old_doubts=old_doubts)
            self._disturbances += 1
        still_for = seconds - self._scene.since
        if self._scene.has_hand:
            return still_for >= REST_SECONDS
        if still_for < SETTLE_SECONDS:
            return False
        return still_for >= PAUSE_SECONDS or not differs_widely(self._read_thumbnail, now)

    def _while_still(self, frame: Array, grid: Grid, seconds: float) -> Sighting:
        scene = self._scene
        self._still_at = self._readable_at = seconds
        self._restless_reading = self._complaint = None
        if scene.average:
            scene.average.add(frame, grid)
            if scene.average.count not in AVERAGED_READS:
                return Sighting(View.STILL, grid)
            picture, its_grid = scene.average.picture(), scene.average.grid
        elif scene.reads < scene.reads_due or seconds - scene.read_at > REFRESH_SECONDS:
            picture, its_grid = frame, grid
        else:
            self.idle_until = seconds + IDLE_SECONDS
            return Sighting(View.STILL, grid)
        reading = self._read(picture, its_grid)
        if _shows_hand(reading) and seconds - scene.since < REST_SECONDS:
            scene.has_hand, scene.average = True, None
            return Sighting(View.MOVING, grid)
        last = self._last_reading
        changed = last is None or reading.gist != last.gist
        jumped = scene.reads == 0 and self._disturbances == 1 and last is not None and _plainly_changed(last, reading)
        self._plan_reads(frame, grid, reading, changed)
        scene.read_at, self._read_thumbnail, self._disturbances = seconds, scene.thumbnail, 0
        self._last_reading, self._last_read = reading, (picture, its_grid)
        return Sighting(View.STILL, grid, reading, jumped=jumped)

    def _plan_reads(self, frame: Array, grid: Grid, reading: Reading, changed: bool) -> None:
        """News is read again, for the referee to compare. Doubts are read from ever more frames, averaged."""
        scene, last = self._scene, self._last_reading
        scene.reads += 1
        is_vague = _is_vague(reading, scene.old_doubts)
        was_vague = last is not None and _is_vague(last, scene.old_doubts)
        if scene.average is None and scene.reads <= scene.reads_due and is_vague:
            scene.average = FrameAverage(frame, grid)
        elif scene.average and (scene.average.count >= AVERAGED_READS[-1] or not (is_vague or was_vague or changed)):
            scene.average, scene.reads_due = None, 0
        elif changed:
            scene.reads_due = min(MOST_READS, scene.reads + 1)

    def _while_moving(self, frame: Array, grey: Array, grid: Grid, seconds: float) -> Sighting:
        """A picture that never rests is read anyway, and counts as still while its readings agree and show no hand."""
        if self._still_at == -math.inf:
            self._still_at = self._readable_at = seconds
        if seconds - self._still_at > RESTLESS_SECONDS and seconds - self._restless_at > RESTLESS_READ_SECONDS:
            grid = self._follower.make_exact(frame, grey, grid)
            reading, earlier = self._read(frame, grid), self._restless_reading
            self._restless_reading, self._restless_at = reading, seconds
            if earlier and not (_shows_hand(reading) or _shows_hand(earlier) or _plainly_changed(earlier, reading)):
                self._last_reading, self._last_read, self._readable_at = reading, (frame, grid), seconds
                return Sighting(View.STILL, grid, reading)
            cause = Cause.COVERED if _shows_hand(reading) else likely_cause(frame, grid)
            self._complaint = refusal(cause or Cause.BLURRED)
        if self._readable_at == self._restless_at > self._still_at:
            return Sighting(View.STILL, grid)
        is_lasting = seconds - self._readable_at > COMPLAIN_SECONDS
        return Sighting(View.MOVING, grid, problem=self._complaint if is_lasting else None)

    def _read(self, picture: Array, grid: Grid) -> Reading:
        cells = read_cells(picture, grid)
        if _hangs_off_the_board(cells):
            raise refusal(Cause.NO_BOARD)
        cells = sort_counters(picture, grid, cells, self.counters, self.board)
        dice = find_dice(picture, grid, cells)
        self._take_dice(dice)
        dice = dice.seen(self._mirror_odds())
        return interpret(picture, grid, cells, dice, self.board, stacks=self.stacks, counters=self.counters)

    def _take_dice(self, dice: StandingDice) -> None:
        """Each round's numerals count once toward mirroring, however often they are read."""
        if self._dice and not self._dice.faces.keys() & dice.faces.keys():
            odds = self._numerals_odds + self._dice.mirror_odds
            self._numerals_odds = float(np.clip(odds, -MOST_MIRROR_ODDS, MOST_MIRROR_ODDS))
        self._dice = dice

    def _mirror_odds(self) -> float:
        now = self._dice.mirror_odds if self._dice else 0.0
        return first_mirror_odds(self._follower.mirrored) + self._numerals_odds + now


def _shows_hand(reading: Reading) -> bool:
    return len(reading.hidden - reading.behind_dice) > 1


def _is_vague(reading: Reading, old_doubts: frozenset[Cell]) -> bool:
    """Whether it has a doubt that more frames may settle. They do not show a stack from above."""
    vague = {cell for cell, marks in reading.doubts.items() if len(set(marks.lower())) > 1 or marks == "."}
    return bool(vague - old_doubts) or not all(die.sure for die in reading.dice)


def _plainly_changed(earlier: Reading, later: Reading) -> bool:
    """Whether a cell that is clear in both readings holds something else."""
    unclear = {*earlier.doubts, *earlier.hidden, *later.doubts, *later.hidden}
    moved_dice = {die.cell for die in earlier.dice} ^ {die.cell for die in later.dice}
    return bool((changes(earlier.gist[0], later.gist[0]).keys() | moved_dice) - unclear)


def _hangs_off_the_board(cells: Cells) -> bool:
    """Cells look alike, so the flow can slip by a whole one. A row of the grid then lies on the table."""
    off_board = cells.content[..., Content.OFF_BOARD]
    return bool(max(*off_board[[0, -1]].mean(1), *off_board[:, [0, -1]].mean(0)) > 0.6)
