"""Tries the camera, the models, the voice and the data folder, and words a report for a bug."""

import platform
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from companion import __version__
from companion.camera.sources import Source
from companion.doctor.camera_trial import CameraTrial
from companion.doctor.findings import Finding, Health, Outcome
from companion.examples import BEFORE
from companion.language import _, current_language, explain
from companion.photos.reading import look_at
from companion.platform.device import Device, Post, run_now
from companion.storage import make_folder
from models import runner
from models.arrays import Array
from okto import BUILT_IN_BOARD, OktoError, Rules
from okto.errors import file_error
from vision.pictures.photo import open_photo

SLOW_READING = 1.0  # seconds
EXAMPLE_DICE = [1, 5]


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
        camera = CameraTrial(device, source, frame)
        self._checks: dict[str, Callable[[], Outcome]] = {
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


def _check_system(device: Device) -> Outcome:
    parts = [f"OKTO Companion {__version__}", device.description(), f"Python {platform.python_version()}"]
    return Outcome(Health.GOOD, ", ".join([*parts, f"OpenCV {cv2.__version__}", f"numpy {np.__version__}"]))


def _check_models() -> Outcome:
    try:
        for name in runner.NAMES:
            runner.with_onnxruntime(name)
        engine = "onnxruntime"
    except ImportError:
        for name in runner.NAMES:
            runner.with_opencv(name)
        engine = "OpenCV"
    return Outcome(Health.GOOD, _("all {count} load, in {engine}", count=len(runner.NAMES), engine=engine))


def _check_voice(device: Device) -> Outcome:
    try:
        device.speech.speak(_("The voice works."), current_language())
    except OktoError as error:
        return Outcome(Health.LIMITED, explain(error))
    return Outcome(Health.GOOD, _("{engine} said a sentence", engine=device.speech.name))


def _check_data_folder(device: Device) -> Outcome:
    folder = device.data_folder()
    try:
        with tempfile.TemporaryFile(dir=make_folder(folder), buffering=0) as file:
            file.write(b"okto")
    except OSError as error:
        return Outcome(Health.BROKEN, f"{_without_user_name(folder)}: {explain(file_error(error))}")
    return Outcome(Health.GOOD, _("{folder} can be written to", folder=_without_user_name(folder)))


def _without_user_name(path: Path) -> Path:
    home = Path("~").expanduser()
    return "~" / path.relative_to(home) if path.is_relative_to(home) and home.name else path


def _check_reading() -> Outcome:
    photo = open_photo(BEFORE)
    look_at(photo, BUILT_IN_BOARD, Rules())  # the first reading loads the networks
    started = time.perf_counter()
    reading = look_at(photo, BUILT_IN_BOARD, Rules()).reading
    seconds = time.perf_counter() - started
    if sorted(die.value or 0 for die in reading.dice) != EXAMPLE_DICE:
        return Outcome(Health.BROKEN, _("the example photo was read wrongly"))
    detail = _("the example photo took {milliseconds} ms", milliseconds=round(seconds * 1000))
    return Outcome(Health.LIMITED if seconds > SLOW_READING else Health.GOOD, detail)
