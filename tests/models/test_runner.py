import os
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

import models
from models.formats import levelled, with_tilt
from models.runner import NAMES, with_onnxruntime, with_opencv
from tests.pictures import before

SIZES = {
    "grid": [(480, 272), (208, 320)],
    "grid_careful": [(480, 272), (208, 320)],
    "loose": [(480, 272)],
    "loose_any": [(480, 272)],
    "cells": [(288, 672), (224, 192)],
    "cells_careful": [(288, 672), (224, 192)],
    "pedestal": [(48, 48)],
    "stacks": [(64, 64), (64 * 70, 64), (64 * 5, 64)],
    "die_top": [(64, 64)],
    "die_face": [(40, 40)],
    "die_face_careful": [(40, 40)],
}
TOLD_THE_TILT = ("die_top", "stacks")


@pytest.mark.parametrize("name", NAMES)
def test_opencv_gives_the_same_answers(name):
    ours, androids = with_onnxruntime(name), with_opencv(name)
    for size in SIZES[name]:
        for count in (1, 3):
            pictures = [levelled(cv2.resize(before()[100 * n :], size)) for n in range(count)]
            batch = np.stack([with_tilt(planes, 30) if name in TOLD_THE_TILT else planes for planes in pictures])
            np.testing.assert_allclose(androids(batch), ours(batch), atol=2e-3)


def test_the_models_fit_in_6_mb():
    assert 0 < sum(path.stat().st_size for path in Path(models.__file__).parent.glob("*.onnx")) <= 6_000_000


WATCH_THE_IMPORT = """
import os, sys
def watch(event, details):
    if event == "import" and details[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)  # before the library loads, so that a failing test sends nothing either
sys.addaudithook(watch)
from models.runner import with_onnxruntime
with_onnxruntime("pedestal")
"""


def test_telemetry_is_off_before_onnxruntime_is_imported():
    bare = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    child = subprocess.run(
        [sys.executable, "-c", WATCH_THE_IMPORT], env=bare, capture_output=True, text=True, check=True
    )
    assert child.stdout.split() == ["1"]
