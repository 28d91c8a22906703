"""Frames and their analysis, off the screen's thread. Only the newest frame is ever worked on."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import cv2

from models.arrays import Array
from okto import OktoError
from vision.kinds import is_photo
from vision.photo import open_photo
from vision.resample import fitted, size_of
from vision.video import Video

PREVIEW_SIDE = 1600
Frames = Iterable[tuple[Array, float]]
Post = Callable[[Callable[[], None]], None]  # runs something on the screen's thread


@dataclass(frozen=True)
class Preview:
    rgb: bytes
    size: tuple[int, int]


@dataclass(frozen=True, eq=False)
class Job:
    """`work` runs on the worker. `done` gets its result, or its `OktoError`, and the frame's time."""

    work: Callable[[Array, float], Any]
    done: Callable[[Any, float], None]
    once: bool = False


def file_frames(path: Path) -> Iterator[tuple[Array, float]]:
    """A photo's one frame, or a video's at their own pace, as a camera would give them."""
    if is_photo(path):
        yield open_photo(path).pixels, 0.0
        return
    started = time.monotonic()
    for frame, seconds in Video(path):
        time.sleep(max(0.0, min(1.0, started + seconds - time.monotonic())))
        yield frame, started + seconds


class Feed:
    def __init__(
        self,
        frames: Callable[[], Frames],
        post: Post,
        show: Callable[[Preview], None],
        fail: Callable[[OktoError], None],
    ) -> None:
        self._post, self._show, self._fail = post, show, fail
        self._changed = threading.Condition()
        self._latest: tuple[Array, float] | None = None
        self._job: Job | None = None
        self._due = self._stopped = self._showing = False
        self._threads = [
            threading.Thread(target=run, daemon=True) for run in (partial(self._capture, frames), self._work)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def has_begun(self) -> bool:
        """Whether the source has given a frame."""
        return self._latest is not None

    def assign(self, job: Job | None) -> None:
        """The result of any earlier job is dropped."""
        with self._changed:
            self._job, self._due = job, True
            self._changed.notify()

    def stop(self) -> None:
        """Wait, briefly, until the camera has been let go."""
        with self._changed:
            self._stopped = True
            self._changed.notify()
        for thread in self._threads:
            thread.join(2)

    def _deliver(self, action: Callable[[], None], job: Job | None = None) -> None:
        self._post(lambda: None if self._stopped or (job and job is not self._job) else action())

    def _capture(self, frames: Callable[[], Frames]) -> None:
        try:
            for frame, seconds in frames():
                if self._stopped:
                    return
                if not self._showing:
                    self._showing = True
                    small = fitted(frame, min(PREVIEW_SIDE, max(frame.shape)))
                    self._deliver(
                        partial(
                            self._present, Preview(cv2.cvtColor(small, cv2.COLOR_BGR2RGB).tobytes(), size_of(small))
                        )
                    )
                with self._changed:
                    self._latest = frame, seconds
                    self._due = self._due or not (self._job and self._job.once)
                    self._changed.notify()
        except OktoError as error:
            self._deliver(partial(self._fail, error))

    def _present(self, preview: Preview) -> None:
        self._show(preview)
        self._showing = False

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._stopped or (self._due and self._job and self._latest))
                job, latest, self._due = self._job, self._latest, False
            if self._stopped or job is None or latest is None:
                return
            try:
                result = job.work(*latest)
            except OktoError as error:
                result = error
            except Exception as error:  # a dead worker would leave an old reading over a live picture
                logging.getLogger(__name__).exception("the reader failed")
                self._deliver(partial(self._fail, OktoError("the reader failed ({reason})", reason=repr(error))))
                return
            self._deliver(partial(job.done, result, latest[1]), job)
