"""Opens a camera or a stream, and reports its size and its rate."""

import threading

from companion.camera.capture import Capture, SourcePhase, SourceState
from companion.camera.sources import Source, source_name
from companion.doctor.findings import Health, Outcome
from companion.language import _, explain
from companion.platform.device import Device
from models.arrays import Array
from okto import OktoError
from vision.pictures.resample import size_of

CAMERA_PATIENCE = 30.0  # seconds, with time to answer the system's question
SETTLING_SECONDS = 1.0  # what a stream sent while it was being opened comes in a rush
SAMPLE_SECONDS = 1.0
BLACK = 8  # of 255


class CameraTrial:
    """Begun on the main thread, where permission can be asked."""

    def __init__(self, device: Device, source: Source | None, frame: Array | None) -> None:
        self._names = dict(device.cameras())
        self._source = next(iter(self._names), None) if source is None else source
        self._frame = frame
        self._times: list[float] = []
        self._problem: OktoError | None = None
        self._finished = threading.Event()
        self._capture: Capture | None = None
        if self._source is not None and frame is None:
            self._capture = Capture(self._source, device, self._take_frame, self._take_state)

    def _take_frame(self, frame: Array, seconds: float) -> None:
        if not self._finished.is_set():
            self._frame = frame
            self._times.append(seconds)
            if seconds - self._times[0] >= SETTLING_SECONDS + SAMPLE_SECONDS:
                self._finished.set()

    def _take_state(self, state: SourceState) -> None:
        if state.phase is not SourcePhase.RUNNING and not self._finished.is_set():
            self._problem = state.problem
            self._finished.set()

    def outcome(self) -> Outcome:
        if self._source is None:
            return Outcome(Health.LIMITED, _("none was found; photos, videos and touch still work"))
        if self._capture:
            self._finished.wait(CAMERA_PATIENCE)
            self._capture.stop()
        health, detail = self._verdict(self._source)
        if self._names:
            listed = "; ".join(f"{number}: {name}" for number, name in self._names.items())
            detail += ". " + _("Found: {cameras}", cameras=listed)
        return Outcome(health, detail)

    def _verdict(self, source: Source) -> Outcome:
        name = source_name(source)
        if self._problem:
            return Outcome(Health.BROKEN, explain(self._problem))
        if self._frame is None:
            return Outcome(Health.BROKEN, _("{name} gave no picture in time", name=name))
        if self._frame.mean() < BLACK:
            return Outcome(Health.LIMITED, _("{name} shows only black: is its cover closed?", name=name))
        width, height = size_of(self._frame)
        detail = _("{name} gives {width}×{height}", name=name, width=width, height=height)
        times = [seconds for seconds in self._times if seconds - self._times[0] >= SETTLING_SECONDS]
        if times and times[-1] > times[0]:
            rate = (len(times) - 1) / (times[-1] - times[0])
            detail += ", " + _("{rate} frames a second", rate=round(rate))
        return Outcome(Health.GOOD, detail)
