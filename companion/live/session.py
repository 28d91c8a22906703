"""Frames in, events out, and the record on disk as it goes."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from companion.live.record import Record, record_to_dict
from companion.live.referee import Referee
from companion.live.status import Event
from companion.live.steady import Corrections, Steady
from companion.storage import make_folder, unused_name, write_json
from models.arrays import Array
from okto import Board, Cell, OktoError, Rules
from vision.reading import Reading
from vision.tracking import Sighting, Tracker, View

LOST_SECONDS = 1.0  # without the board, after which play may have gone on unseen
BUSY_SECONDS = 20.0  # the same, with the board in view but never still


def new_record_path(folder: Path) -> Path:
    return unused_name(folder / "games", datetime.now().astimezone().strftime("%Y-%m-%d_%H-%M-%S"), ".json")


class Session:
    def __init__(
        self, board: Board, rules: Rules, path: Path, warn: Callable[[OktoError], None], resume: Record | None = None
    ) -> None:
        self.path, self._warn = path, warn
        self.referee = Referee(board, rules, resume)
        self.reading: Reading | None = None  # the last one that the referee was given
        known = Reading.of(resume.position) if resume else None
        self.tracker = Tracker(board, stacks=rules.immortals > 0, known=known)
        self.sighting = Sighting(View.LOST)
        self._steady, self._corrections = Steady(), Corrections()
        self._camera_reading: Reading | None = None
        self._saved, self._warned = resume, False
        self._found_at = self._still_at = float("-inf")

    def see(self, frame: Array, seconds: float) -> list[Event]:
        return self.take(self.tracker.see(frame, seconds), seconds)

    def take(self, sighting: Sighting, seconds: float) -> list[Event]:
        """The referee's half of `see`, which is quick."""
        self.sighting = sighting
        gap = seconds - self._found_at > LOST_SECONDS or seconds - self._still_at > BUSY_SECONDS
        events = self.referee.lose_sight() if gap else []
        if sighting.view is not View.LOST:
            self._found_at = seconds
        if sighting.view is View.STILL:
            self._still_at = seconds
        if sighting.reading and (steady := self._steady.add(sighting.reading)):
            self._camera_reading = steady
            events += self._judge(steady)
        return events

    def correct(self, cell: Cell, content: str | int) -> list[Event]:
        """A person says what is on a cell: a piece's mark, or a die's value."""
        if self._camera_reading is None:
            return []
        self._corrections.say(self._camera_reading, cell, content)
        self.referee.mistrust(cell, content)
        return self._judge(self._camera_reading)

    def finish(self) -> list[Event]:
        events = self.referee.finish()
        self.save()
        return events

    def _judge(self, reading: Reading) -> list[Event]:
        self.reading = self._corrections.apply(reading)
        events = self.referee.see(self.reading)
        self.save()
        return events

    def save(self) -> None:
        """A failure is reported once, and the game goes on."""
        record = self.referee.record
        if record == self._saved or not (record.turns or self._saved):
            return
        try:
            make_folder(self.path.parent)
            write_json(self.path, record_to_dict(record))
            self._saved, self._warned = record, False
        except OktoError as error:
            if not self._warned:
                self._warn(error)
            self._warned = True
