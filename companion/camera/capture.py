"""The thread that reads a source, and opens it again when it drops out."""

import atexit
import logging
import queue
import threading
from collections import deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from enum import Enum, auto

from companion.camera.sources import Source, frames, is_live
from companion.platform.device import Device, Frames
from models.arrays import Array
from okto import OktoError

RECONNECT_SECONDS = 1.0
RELEASE_PATIENCE = 6.0  # seconds to wait for a stopped capture to let its source go
WAKE_SECONDS = 0.2  # Windows cannot interrupt an endless wait with Ctrl-C


class SourcePhase(Enum):
    RUNNING = auto()  # the first frame has come, or the first since a drop-out
    RECONNECTING = auto()
    ENDED = auto()  # a photo or a video has given its last frame
    FAILED = auto()


@dataclass(frozen=True)
class SourceState:
    phase: SourcePhase
    problem: OktoError | None = None  # when reconnecting or failed


class Capture:
    """Both callbacks run on the capture's thread. Make one on the main thread, where permission can be asked."""

    def __init__(
        self,
        source: Source,
        device: Device,
        on_frame: Callable[[Array, float], None],
        on_state: Callable[[SourceState], None],
        *,
        has_worked: bool = False,
    ) -> None:
        self._source, self._device = source, device
        self._on_frame, self._on_state = on_frame, on_state
        self._has_worked = has_worked
        self._phase: SourcePhase | None = None
        self._stopped = threading.Event()
        self._finished = threading.Event()
        if isinstance(source, int):
            device.allow_camera(self._start, lambda refusal: self._enter(SourcePhase.FAILED, refusal))
        else:
            self._start()

    def stop(self) -> None:
        """Return at once. The source is let go as soon as its current call returns."""
        self._stopped.set()

    def _start(self) -> None:
        _running.add(self)
        threading.Thread(target=self._run, name="capture", daemon=True).start()

    def _enter(self, phase: SourcePhase, problem: OktoError | None = None) -> None:
        if phase is not self._phase and not self._stopped.is_set():
            self._phase = phase
            self._on_state(SourceState(phase, problem))

    def _run(self) -> None:
        try:
            if isinstance(self._source, int) and not self._stopped.is_set():
                self._wait_for_stopped_cameras()
            self._read_until_stopped()
        finally:
            _running.discard(self)
            self._finished.set()

    def _read_until_stopped(self) -> None:
        while not self._stopped.is_set():
            try:
                self._read()
            except Exception as error:
                if not (self._has_worked and is_live(self._source)):
                    self._enter(SourcePhase.FAILED, _as_problem(error))
                    return
                if self._phase is not SourcePhase.RECONNECTING:
                    self._enter(SourcePhase.RECONNECTING, _as_problem(error))
                self._stopped.wait(RECONNECT_SECONDS)
            else:
                self._enter(SourcePhase.ENDED)
                return

    def _read(self) -> None:
        with closing(frames(self._source, self._device)) as opened:
            for frame, seconds in opened:
                if self._stopped.is_set():
                    return
                self._has_worked = True
                self._enter(SourcePhase.RUNNING)
                self._on_frame(frame, seconds)

    def _wait_for_stopped_cameras(self) -> None:
        """A camera opens for one holder at a time, and most phones open only one camera at all."""
        for other in _running.copy():
            if other is not self and other._stopped.is_set() and isinstance(other._source, int):
                other._finished.wait(RELEASE_PATIENCE)


_running: set[Capture] = set()


@atexit.register
def _let_all_go() -> None:
    """A thread that is still inside OpenCV when Python ends would abort the process."""
    for capture in _running.copy():
        capture.stop()
    for capture in _running.copy():
        capture._finished.wait(RELEASE_PATIENCE)


def _as_problem(error: Exception) -> OktoError:
    if isinstance(error, OktoError):
        return error
    logging.getLogger(__name__).debug("the source failed", exc_info=error)
    return OktoError("the picture could not be taken ({reason})", reason=repr(error))


def newest_frames(source: Source, device: Device, on_state: Callable[[SourceState], None]) -> Frames:
    """For a plain loop over a camera or a stream: frames that came while the caller was busy are dropped.

    `on_state` runs on the caller's thread. A source that never opens raises its `OktoError`.
    """
    news: queue.SimpleQueue[SourceState | None] = queue.SimpleQueue()  # None: there is a new frame
    newest: deque[tuple[Array, float]] = deque(maxlen=1)

    def keep(frame: Array, seconds: float) -> None:
        newest.append((frame, seconds))
        news.put(None)

    capture = Capture(source, device, keep, news.put)
    try:
        while True:
            try:
                state = news.get(timeout=WAKE_SECONDS)
            except queue.Empty:
                continue
            if state is None:
                if newest:
                    yield newest.pop()
            elif state.phase is SourcePhase.FAILED and state.problem:
                raise state.problem
            elif state.phase is SourcePhase.ENDED:
                return
            else:
                on_state(state)
    finally:
        capture.stop()
