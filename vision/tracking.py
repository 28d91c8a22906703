"""Follow the board through a video, and read it only when it is still and has changed."""

import math
from dataclasses import dataclass, field, replace
from enum import Enum, auto

import cv2
import numpy as np

from models.arrays import Array
from okto.board import Board, Cell
from okto.errors import OktoError
from okto.position import Pieces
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
from vision.rereading import hangs_off_the_board, is_vague, news, plainly_changed, read_again, shows_hand
from vision.standing_dice import StandingDice, find_dice
from vision.stillness import differs, differs_widely, shrunk, thumbnail, without_bands
from vision.wavering import Wavering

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


@dataclass
class _Scene:
    """A stretch of frames in which nothing moves."""

    thumbnail: Array | None = None
    since: float = -math.inf
    has_hand: bool = False
    reads: int = 0
    reads_due: int = 1
    read_at: float = -math.inf
    cells: Cells | None = None  # as first read
    news: Array | None = None  # the cells that had changed or were unclear then; later reads look only at these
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
        self._scene, self._sighting = _Scene(), Sighting(View.LOST)
        self._last_reading = known
        self._last_read: tuple[Array, Grid] | None = None  # the picture and grid that gave it
        self._read_thumbnail: Array | None = None
        self._wavering = Wavering()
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
            return replace(self._sighting, reading=None)
        self._sighting = self._look(frame, seconds)
        return self._sighting

    def confirm(self, pieces: Pieces) -> None:
        """These pieces are known to lie on the board as it was last read. A learned set's colours are refined."""
        if isinstance(self.counters, Counters) and self._last_read:
            self.counters = refined(self.counters, *self._last_read, self.board, pieces)

    def _look(self, frame: Array, seconds: float) -> Sighting:
        small = without_bands(shrunk(frame))
        grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
        grid = self._follower.follow(frame, grey, seconds)
        if grid is None:
            grid = self._follower.search(frame, grey, seconds, self._last_reading, self.counters)
            if grid is None:
                return Sighting(View.LOST, problem=self._follower.problem)
            self._scene, self._read_thumbnail = _Scene(), None
            self._still_at = self._readable_at = seconds
        try:
            if not self._has_settled(thumbnail(small, grid), seconds):
                return self._while_moving(frame, grey, grid, seconds)
            if self._scene.reads == 0 and (exact := self._follower.make_exact(frame, grey, grid)) is not grid:
                grid, self._scene.thumbnail = exact, thumbnail(small, exact)
            return self._while_still(frame, grid, seconds)
        except OktoError as problem:
            self._follower.let_go(problem)
            return Sighting(View.LOST, problem=problem)

    def _has_settled(self, now: Array, seconds: float) -> bool:
        if differs(self._scene.thumbnail, now):
            # Any disturbance earns a reading, even one that leaves no trace in the thumbnail.
            reads_due = 2 if differs(self._read_thumbnail, now) else 1
            old_doubts = frozenset(self._last_reading.doubts if self._last_reading else ())
            self._scene = _Scene(now, seconds, reads_due=reads_due, old_doubts=old_doubts)
            self.idle_until = seconds + SETTLE_SECONDS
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
        if scene.cells and scene.news is not None and seconds - scene.read_at < REFRESH_SECONDS:
            cells = read_again(picture, its_grid, scene.cells, scene.news)
        else:
            cells = read_cells(picture, its_grid)
        reading = self._interpret(picture, its_grid, cells)
        if shows_hand(reading) and seconds - scene.since < REST_SECONDS:
            scene.has_hand, scene.average = True, None
            return Sighting(View.MOVING, grid)
        if scene.thumbnail is not None:
            reading = self._wavering.doubted(reading, scene.thumbnail)
        last = self._last_reading
        if scene.cells is None or seconds - scene.read_at >= REFRESH_SECONDS:
            scene.cells, scene.news = cells, news(last, reading)
        changed = last is None or reading.gist != last.gist
        self._plan_reads(frame, grid, reading, changed)
        scene.read_at, self._read_thumbnail = seconds, scene.thumbnail
        self._last_reading, self._last_read = reading, (picture, its_grid)
        return Sighting(View.STILL, grid, reading)

    def _plan_reads(self, frame: Array, grid: Grid, reading: Reading, changed: bool) -> None:
        """News is read again, for the referee to compare. Doubts are read from ever more frames, averaged."""
        scene, last = self._scene, self._last_reading
        scene.reads += 1
        vague = is_vague(reading, scene.old_doubts)
        was_vague = last is not None and is_vague(last, scene.old_doubts)
        if scene.average is None and scene.reads <= scene.reads_due and vague:
            scene.average = FrameAverage(frame, grid)
        elif scene.average and (scene.average.count >= AVERAGED_READS[-1] or not (vague or was_vague or changed)):
            scene.average, scene.reads_due = None, 0
        elif changed:
            scene.reads_due = min(MOST_READS, scene.reads + 1)

    def _while_moving(self, frame: Array, grey: Array, grid: Grid, seconds: float) -> Sighting:
        """A picture that never rests is read anyway, and counts as still while its readings agree and show no hand."""
        if self._still_at == -math.inf:
            self._still_at = self._readable_at = seconds
        if seconds - self._still_at > RESTLESS_SECONDS and seconds - self._restless_at > RESTLESS_READ_SECONDS:
            grid = self._follower.make_exact(frame, grey, grid)
            reading, earlier = self._interpret(frame, grid, read_cells(frame, grid)), self._restless_reading
            self._restless_reading, self._restless_at = reading, seconds
            if earlier and not (shows_hand(reading) or shows_hand(earlier) or plainly_changed(earlier, reading)):
                self._last_reading, self._last_read, self._readable_at = reading, (frame, grid), seconds
                return Sighting(View.STILL, grid, reading)
            cause = Cause.COVERED if shows_hand(reading) else likely_cause(frame, grid)
            self._complaint = refusal(cause or Cause.BLURRED)
        if self._readable_at == self._restless_at > self._still_at:
            return Sighting(View.STILL, grid)
        is_lasting = seconds - self._readable_at > COMPLAIN_SECONDS
        return Sighting(View.MOVING, grid, problem=self._complaint if is_lasting else None)

    def _interpret(self, picture: Array, grid: Grid, cells: Cells) -> Reading:
        if hangs_off_the_board(cells):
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
