"""What the app is looking at, and where its readings go: to the table, or to the live referee."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from companion.desk.devices import Desktop
from companion.desk.feed import Feed, Frames, Job, Post, Preview, file_frames
from companion.desk.saved import Saved
from companion.desk.table import Table
from companion.examples import BEFORE
from companion.live.record import record_from_dict
from companion.live.session import Session, new_record_path
from companion.live.status import Event
from companion.live.steady import Steady
from companion.sight import Sight, as_photo, look_at
from models.arrays import Array
from okto import BUILT_IN_BOARD, OktoError
from vision.grid import Grid
from vision.kinds import is_photo
from vision.tracking import Sighting, Tracker
from vision.video import RECONNECT_SECONDS


class Listener(Protocol):
    """What the screens are told."""

    def on_preview(self, preview: Preview | None) -> None: ...
    def on_grid(self) -> None: ...
    def on_table(self) -> None: ...
    def on_events(self, events: list[Event]) -> None: ...
    def warn(self, error: OktoError) -> None: ...


class Eye:
    def __init__(self, table: Table, saved: Saved, device: Desktop, post: Post, listener: Listener) -> None:
        self._table, self._saved, self._device, self._post, self._listener = table, saved, device, post, listener
        self._feed: Feed | None = None
        self._retrying = False
        self._steady = Steady()
        self.source: int | Path | None = None
        self.is_photo = False
        self.grid: Grid | None = None
        self.problem: OktoError | None = None  # why there is no reading
        self.has_read = False
        self.session: Session | None = None
        self._marked: Grid | None = None  # corners that a person placed on this source
        self._errand: Job | None = None

    @property
    def is_live(self) -> bool:
        """Whether frames keep coming."""
        return self._feed is not None and not self.is_photo

    def look_at(self, source: int | Path | None, *, or_example: bool = False) -> None:
        self.pause()
        self.source, self.grid, self.problem, self.has_read, self._marked = source, None, None, False, None
        self._listener.on_preview(None)
        failed = partial(self._failed, or_example)
        if isinstance(source, int):
            self.is_photo = False
            refused = OktoError("the app may not use the camera: allow it in the system's settings")
            opening = partial(self._open, partial(self._device.camera, source), failed)
            self._device.allow_camera(
                lambda yes: None if self.source != source else opening() if yes else failed(refused)
            )
        elif source:
            try:
                self.is_photo = is_photo(source)
                self._open(partial(file_frames, source), failed)
            except OktoError as error:
                failed(error)
        self._listener.on_table()

    def show_example(self) -> None:
        self._table.use_board(BUILT_IN_BOARD)
        self.look_at(BEFORE)

    def pause(self) -> None:
        if self._feed:
            self._feed.stop()
        self._feed, self._retrying = None, False

    def _retry(self) -> None:
        if self._retrying and isinstance(self.source, int):
            self._open(partial(self._device.camera, self.source), partial(self._failed, False))

    def resume(self) -> None:
        if self._feed is None and isinstance(self.source, int):
            self.look_at(self.source)

    def _open(self, frames: Callable[[], Frames], failed: Callable[[OktoError], None]) -> None:
        self.pause()
        self._feed = Feed(frames, self._post, self._listener.on_preview, failed)
        self.reread()

    def _failed(self, or_example: bool, error: OktoError) -> None:
        untouched = self._table.is_new and self._table.position.board == BUILT_IN_BOARD
        if self.session and isinstance(self.source, int) and self.session.reading:
            # In mid-game nobody should have to touch the tablet: keep trying the same camera.
            self.pause()
            self.grid, self.problem = None, error
            retry = threading.Timer(RECONNECT_SECONDS, self._post, [self._retry])
            retry.daemon, self._retrying = True, True
            retry.start()
            self._listener.on_table()
        elif or_example and untouched and not (self._feed and self._feed.has_begun):
            self.show_example()
            self._listener.warn(OktoError("{reason}. This is a rendered example.", reason=error))
        else:
            self.look_at(None)
            self._listener.warn(OktoError("{reason}. Choose another source, or play by touch.", reason=error))

    def run_errand(self, job: Job | None) -> None:
        """Put the camera to other work, such as learning a board; None returns it to the table."""
        was, self._errand = self._errand, job
        if job or (was and not (self.is_photo and self.has_read)):
            self.reread()

    def rest(self) -> None:
        """Keep the picture, and stop working on it until the next errand."""
        if self._feed:
            self._feed.assign(None)

    def mark_grid(self, grid: Grid | None) -> None:
        self._marked, self.has_read = grid, False

    def reread(self) -> None:
        """Start again, as after a change of board or rules."""
        if self._feed is None:
            return
        position, marked = self._table.position, self._marked
        if marked and sorted(marked.shape) != sorted(position.board.shape):
            marked = None
        if self._errand:
            self._feed.assign(self._errand)
        elif self.is_photo:
            corners = [(x, y) for x, y in marked.corner_centres] if marked else None

            def read(frame: Array, _seconds: float) -> Sight:
                return look_at(as_photo(frame), position.board, position.rules, corners).matched_to(position)

            self._feed.assign(Job(read, self._photo_read, once=True))
        else:
            tracker = Tracker(
                position.board, stacks=position.rules.immortals > 0, known=self._table.reading, marked=marked
            )
            self._steady = Steady()
            self._feed.assign(Job(tracker.see, self._sighted))

    def _photo_read(self, sight: Sight | OktoError, _seconds: float) -> None:
        if isinstance(sight, OktoError):
            self.grid, self.problem = None, sight
        else:
            self.grid, self.problem = sight.grid, None
            self._table.see(sight.reading, fresh=True)
        self.has_read = True
        self._listener.on_table()

    def _news(self) -> tuple[object, ...]:
        """What the panel shows. While this stays the same, only the overlay needs drawing again."""
        return self._table.state, self.session and self.session.referee.status, str(self.problem), self.has_read

    def _sighted(self, sighting: Sighting, seconds: float) -> None:
        shown = self._news()
        self.grid, self.problem = sighting.grid, sighting.problem
        steady = sighting.reading and self._steady.add(sighting.reading)
        self.has_read |= bool(steady or self.problem)
        if self.session:
            self.report(self.session.take(sighting, seconds), quietly=True)
        elif steady and len(steady.hidden) <= 1:
            self._table.see(steady)
        self._listener.on_grid() if shown == self._news() else self._listener.on_table()

    def report(self, events: list[Event], quietly: bool = False) -> None:
        """Pass on what the referee has concluded."""
        if self.session and self.session.reading:
            self.session.save()
            self._table.mirror(self.session.referee.position, self.session.reading)
        if events:
            self._listener.on_events(events)
        if events or not quietly:
            self._listener.on_table()

    def start_referee(self, *, resume: bool = False) -> None:
        """With `resume`, go on with the game that was being followed, if it was on this board."""
        self.stop_referee(forget=False)
        position, name = self._table.position, Path(self._saved.settings.game).name
        path = self._saved.folder / "games" / name
        record = self._saved.load(path, record_from_dict) if resume and name else None
        if record is None or record.position.board != position.board:
            record, path = None, new_record_path(self._saved.folder)
        self.session = Session(position.board, position.rules, path, self._listener.warn, record)
        self._saved.change(game=path.name)
        self.reread()

    def stop_referee(self, *, forget: bool = True) -> None:
        if self.session:
            self.session.finish()
        self.session = None
        if forget:
            self._saved.change(game="")
