"""A source's frames and the work on them, off the screen's thread. Only the newest frame is ever worked on."""

import atexit
import logging
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

import cv2

from companion.camera.capture import RELEASE_PATIENCE, Capture, SourcePhase, SourceState
from companion.camera.sources import Source
from companion.platform.device import Device, Failed, Post
from models.arrays import Array
from okto import OktoError
from vision.pictures.resample import fitted, size_of
from vision.pictures.video import FRAME_SECONDS

__all__ = ["Feed", "Job", "Preview", "Snapshots", "SourcePhase", "SourceState"]

PREVIEW_SIDE = 1280
SNAPSHOT_SIDE = 480
SNAPSHOT_FRAMES = 5  # a camera's first frames are dark
Result = TypeVar("Result")


@dataclass(frozen=True)
class Preview:
    rgb: bytes  # top row first
    size: tuple[int, int]

    @classmethod
    def of(cls, frame: Array, long_side: int) -> "Preview":
        small = fitted(frame, min(long_side, max(frame.shape[:2])))
        return cls(cv2.cvtColor(small, cv2.COLOR_BGR2RGB).tobytes(), size_of(small))


@dataclass(frozen=True, eq=False)
class Job(Generic[Result]):
    """`work` runs on the worker with a frame and its time. `done` or `failed` is posted, and the next frame follows."""

    work: Callable[[Array, float], Result]
    done: Callable[[Result, float], None]
    failed: Failed
    once: bool = False


class Feed:
    """Make one on the main thread. No method waits, and no callback runs after `stop`.

    A camera or stream that drops out is opened again and again. With `has_worked`, as after a pause, so is one that
    does not open at first.
    """

    def __init__(
        self,
        source: Source,
        device: Device,
        post: Post,
        on_preview: Callable[[Preview], None],
        on_state: Callable[[SourceState], None],
        *,
        has_worked: bool = False,
    ) -> None:
        self.source = source
        self._post, self._on_preview, self._on_state = post, on_preview, on_state
        self._changed = threading.Condition()
        self._newest: tuple[Array, float] | None = None
        self._job: Job[Any] | None = None
        self._work_is_due = False
        self._preview_is_waiting = False
        self._stopped = threading.Event()
        self._worker = threading.Thread(target=self._work, name="worker", daemon=True)
        self._worker.start()
        atexit.register(self._finish)
        self._capture = Capture(source, device, self._take_frame, self._take_state, has_worked=has_worked)

    @property
    def frame(self) -> Array | None:
        """The newest, at full size. None before the first, and while the source has dropped out."""
        newest = self._newest
        return newest[0] if newest else None

    def assign(self, job: Job[Any] | None) -> None:
        """The new job starts on the newest frame, and the result of any earlier job is dropped."""
        with self._changed:
            self._job, self._work_is_due = job, True
            self._changed.notify()

    def stop(self) -> None:
        self._capture.stop()
        with self._changed:
            self._stopped.set()
            self._changed.notify()

    def _finish(self) -> None:
        """A worker that is still inside a network when Python ends would abort the process."""
        self.stop()
        self._worker.join(RELEASE_PATIENCE)

    def _deliver(self, action: Callable[[], None], job: Job[Any] | None = None) -> None:
        def if_still_wanted() -> None:
            if not self._stopped.is_set() and job in (None, self._job):
                action()

        self._post(if_still_wanted)

    def _take_state(self, state: SourceState) -> None:
        if state.phase is SourcePhase.RECONNECTING:
            self._newest = None
        self._deliver(partial(self._on_state, state))

    def _take_frame(self, frame: Array, seconds: float) -> None:
        if not self._preview_is_waiting:  # a busy screen is not sent a backlog
            preview = Preview.of(frame, PREVIEW_SIDE)
            self._preview_is_waiting = True
            self._deliver(partial(self._show, preview))
        with self._changed:
            self._newest = frame, seconds
            if self._job and not self._job.once:
                self._work_is_due = True
            self._changed.notify()

    def _show(self, preview: Preview) -> None:
        self._preview_is_waiting = False
        self._on_preview(preview)

    def _next_work(self) -> tuple[Job[Any], Array, float] | None:
        with self._changed:
            while not self._stopped.is_set():
                newest = self._newest
                if self._work_is_due and self._job and newest:
                    self._work_is_due = False
                    return self._job, *newest
                self._changed.wait()
        return None

    def _work(self) -> None:
        while work := self._next_work():
            job, frame, seconds = work
            started = time.monotonic()
            try:
                outcome = partial(job.done, job.work(frame, seconds), seconds)
            except OktoError as error:
                outcome = partial(job.failed, error)
            except Exception as error:
                logging.getLogger(__name__).debug("the reader failed", exc_info=error)
                outcome = partial(job.failed, OktoError("the reader failed ({reason})", reason=repr(error)))
            self._deliver(outcome, job)
            self._stopped.wait(started + FRAME_SECONDS - time.monotonic())
        atexit.unregister(self._finish)


class Snapshots:
    """One small picture from each of some cameras, for a list of them. They are opened one after another."""

    def __init__(
        self,
        numbers: Sequence[int],
        device: Device,
        post: Post,
        show: Callable[[int, Preview | OktoError], None],
        then: Callable[[], None] = lambda: None,
    ) -> None:
        self._waiting, self._then = list(numbers), then
        self._device, self._post, self._show = device, post, show
        self._capture: Capture | None = None
        self._stopped = False
        self._open_next()

    def stop(self) -> None:
        self._stopped = True
        if self._capture:
            self._capture.stop()

    def _open_next(self) -> None:
        if not self._waiting:
            self._then()
            return
        number, seen = self._waiting[0], 0

        def take_frame(frame: Array, _seconds: float) -> None:
            nonlocal seen
            seen += 1
            if seen == SNAPSHOT_FRAMES:
                self._post(partial(self._finish, number, Preview.of(frame, SNAPSHOT_SIDE)))

        def take_state(state: SourceState) -> None:
            if state.problem:
                self._post(partial(self._finish, number, state.problem))

        self._capture = Capture(number, self._device, take_frame, take_state)

    def _finish(self, number: int, outcome: Preview | OktoError) -> None:
        if self._stopped or self._waiting[:1] != [number]:
            return
        if self._capture:
            self._capture.stop()
        del self._waiting[0]
        self._show(number, outcome)
        self._open_next()
