import os
from pathlib import Path

import cv2
import numpy as np
import pytest

import models
from models.formats import levelled
from models.runner import NAMES, with_onnxruntime, with_opencv
from tests.pictures import before

SIZES = {
    "grid": [(480, 272), (208, 320)],
    "loose": [(480, 272)],
    "cells": [(288, 672), (224, 192)],
    "sides": [(40, 40)],
    "die_top": [(64, 64)],
    "die_face": [(40, 40)],
}


@pytest.mark.parametrize("name", NAMES)
def test_opencv_gives_the_same_answers(name):
    ours, androids = with_onnxruntime(name), with_opencv(name)
    for size in SIZES[name]:
        for count in (1, 3):
            batch = np.stack([levelled(cv2.resize(before()[100 * n :], size)) for n in range(count)])
            np.testing.assert_allclose(androids(batch), ours(batch), atol=2e-3)


def test_the_models_fit_in_10_mb():
    assert 0 < sum(path.stat().st_size for path in Path(models.__file__).parent.glob("*.onnx")) <= 10_000_000


def test_telemetry_is_turned_off(monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    with_onnxruntime("sides")
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
