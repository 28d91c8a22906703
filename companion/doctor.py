"""Tries the camera, the models, the voice and the data folder, and words a report for a bug."""

import platform
import tempfile
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from companion import __version__
from companion.camera.capture import Capture, Phase, SourceState
from companion.camera.sources import Source, source_name
from companion.examples import BEFORE
from companion.language import N_, _, current_language, explain
from companion.photo_reading import look_at
from companion.platform.device import Device, Post, run_now
from companion.storage import make_folder
from models import runner
from models.arrays import Array
from okto import BUILT_IN_BOARD, OktoError, Rules
from okto.errors import file_error
from vision.photo import open_photo
from vision.resample import size_of

CAMERA_PATIENCE = 30.0  # seconds, with time to answer the system's question
SETTLING_SECONDS = 1.0  # what a stream sent while it was being opened comes in a rush
SAMPLE_SECONDS = 1.0
BLACK = 8  # of 255
SLOW_READING = 1.0  # seconds
EXAMPLE_DICE = [1, 5]
TITLES = {
    "system": N_("System"),
    "models": N_("Models"),
    "voice": N_("Voice"),
    "data": N_("Data folder"),
    "camera": N_("Camera"),
    "reading": N_("Reading"),
}


class Health(StrEnum):
    GOOD = "ok"
    LIMITED = "warning"  # the app works, with less
    BROKEN = "failed"


class _Outcome(NamedTuple):
    health: Health
    detail: str


@dataclass(frozen=True)
class Finding:
    check: str  # a key of TITLES
    health: Health
    detail: str

    @property
    def title(self) -> str:
        return _(TITLES[self.check])

    @property
    def line(self) -> str:
        mark = {Health.GOOD: _("ok"), Health.LIMITED: _("warning"), Health.BROKEN: _("failed")}[self.health]
        return f"[{mark}] {self.title}: {self.detail}"


class Checkup:
    """Make one on the main thread. It runs by itself, and posts each finding to `found` as it is made.

    `source` is the camera or stream to try, by default the first camera. Where the app holds it open already, pass
    the newest `frame` too, since a camera opens only once.
    """

    def __init__(
        self,
        device: Device,
        found: Callable[[Finding], None],
        post: Post = run_now,
        source: Source | None = None,
        frame: Array | None = None,
    ) -> None:
        self.findings: list[Finding] = []
        self._found, self._post = found, post
        camera = _CameraTrial(device, source, frame)
        self._checks: dict[str, Callable[[], _Outcome]] = {
            "system": partial(_check_system, device),
            "models": _check_models,
            "voice": partial(_check_voice, device),
            "data": partial(_check_data_folder, device),
            "camera": camera.outcome,
            "reading": _check_reading,  # last, so that it has the processor to itself
        }
        self._thread = threading.Thread(target=self._run, name="doctor", daemon=True)
        self._thread.start()

    @property
    def is_done(self) -> bool:
        return len(self.findings) == len(self._checks)

    def wait(self) -> None:
        self._thread.join()

    def report(self) -> str:
        return "".join(f"{finding.line}\n" for finding in self.findings)

    def _run(self) -> None:
        for name, check in self._checks.items():
            try:
                health, detail = check()
            except OktoError as error:
                health, detail = Health.BROKEN, explain(error)
            except Exception as error:  # a broken installation is just what this is here to describe
                health, detail = Health.BROKEN, repr(error)
            finding = Finding(name, health, detail)
            self.findings.append(finding)
            self._post(partial(self._found, finding))


def _check_system(device: Device) -> _Outcome:
    parts = [f"OKTO Companion {__version__}", device.description(), f"Python {platform.python_version()}"]
    return _Outcome(Health.GOOD, ", ".join([*parts, f"OpenCV {cv2.__version__}", f"numpy {np.__version__}"]))


def _check_models() -> _Outcome:
    try:
        for name in runner.NAMES:
            runner.with_onnxruntime(name)
        engine = "onnxruntime"
    except ImportError:
        for name in runner.NAMES:
            runner.with_opencv(name)
        engine = "OpenCV"
    return _Outcome(Health.GOOD, _("all {count} load, in {engine}", count=len(runner.NAMES), engine=engine))


def _check_voice(device: Device) -> _Outcome:
    try:
        device.speech.speak(_("The voice works."), current_language())
    except OktoError as error:
        return _Outcome(Health.LIMITED, explain(error))
    return _Outcome(Health.GOOD, _("{engine} said a sentence", engine=device.speech.name))


def _check_data_folder(device: Device) -> _Outcome:
    folder = device.data_folder()
    try:
        with tempfile.TemporaryFile(dir=make_folder(folder), buffering=0) as file:
            file.write(b"okto")
    except OSError as error:
        return _Outcome(Health.BROKEN, f"{_without_user_name(folder)}: {explain(file_error(error))}")
    return _Outcome(Health.GOOD, _("{folder} can be written to", folder=_without_user_name(folder)))


def _without_user_name(path: Path) -> Path:
    home = Path("~").expanduser()
    return "~" / path.relative_to(home) if path.is_relative_to(home) and home.name else path


def _check_reading() -> _Outcome:
    photo = open_photo(BEFORE)
    look_at(photo, BUILT_IN_BOARD, Rules())  # the first reading loads the networks
    started = time.perf_counter()
    reading = look_at(photo, BUILT_IN_BOARD, Rules()).reading
    seconds = time.perf_counter() - started
    if sorted(die.value or 0 for die in reading.dice) != EXAMPLE_DICE:
        return _Outcome(Health.BROKEN, _("the example photo was read wrongly"))
    detail = _("the example photo took {milliseconds} ms", milliseconds=round(seconds * 1000))
    return _Outcome(Health.LIMITED if seconds > SLOW_READING else Health.GOOD, detail)


class _CameraTrial:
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
        if state.phase is not Phase.RUNNING and not self._finished.is_set():
            self._problem = state.problem
            self._finished.set()

    def outcome(self) -> _Outcome:
        if self._source is None:
            return _Outcome(Health.LIMITED, _("none was found; photos, videos and touch still work"))
        if self._capture:
            self._finished.wait(CAMERA_PATIENCE)
            self._capture.stop()
        health, detail = self._verdict(self._source)
        if self._names:
            listed = "; ".join(f"{number}: {name}" for number, name in self._names.items())
            detail += ". " + _("Found: {cameras}", cameras=listed)
        return _Outcome(health, detail)

    def _verdict(self, source: Source) -> _Outcome:
        name = source_name(source)
        if self._problem:
            return _Outcome(Health.BROKEN, explain(self._problem))
        if self._frame is None:
            return _Outcome(Health.BROKEN, _("{name} gave no picture in time", name=name))
        if self._frame.mean() < BLACK:
            return _Outcome(Health.LIMITED, _("{name} shows only black: is its cover closed?", name=name))
        width, height = size_of(self._frame)
        detail = _("{name} gives {width}×{height}", name=name, width=width, height=height)
        times = [seconds for seconds in self._times if seconds - self._times[0] >= SETTLING_SECONDS]
        if times and times[-1] > times[0]:
            rate = (len(times) - 1) / (times[-1] - times[0])
            detail += ", " + _("{rate} frames a second", rate=round(rate))
        return _Outcome(Health.GOOD, detail)
