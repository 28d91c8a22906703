"""Run a network with onnxruntime or, where that is absent (Android), with cv2.dnn."""

import os
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from models.arrays import Array

Network = Callable[[Array], Array]
NAMES = (
    "grid", "grid_careful", "loose", "loose_any", "cells", "cells_careful", "pedestal", "stacks", "die_top",
    "die_face", "die_face_careful",
)  # fmt: skip


def _weights(name: str) -> bytes:
    # Read here, because OpenCV cannot open a path with accents on Windows.
    return Path(__file__).with_name(f"{name}.onnx").read_bytes()


def with_onnxruntime(name: str) -> Network:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import; the app works offline and reports to nobody
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the other cores belong to the camera and the screen
    options.log_severity_level = 3
    options.enable_mem_pattern = False  # picture sizes vary, and each pattern would keep its own buffer
    session = onnxruntime.InferenceSession(_weights(name), options, providers=["CPUExecutionProvider"])
    return lambda batch: np.asarray(session.run(None, {"picture": batch})[0])


def with_opencv(name: str) -> Network:
    network, lock = cv2.dnn.readNetFromONNX(np.frombuffer(_weights(name), np.uint8)), threading.Lock()

    def forward(batch: Array) -> Array:
        with lock:
            network.setInput(batch)
            return np.array(network.forward())

    return forward


@cache
def _loaded(name: str) -> Network:
    try:
        return with_onnxruntime(name)
    except ImportError:
        return with_opencv(name)


def run(name: str, pictures: list[Array]) -> Array:
    """The scores for pictures of one size, each prepared as `models.formats` says."""
    return _loaded(name)(pictures[0][None] if len(pictures) == 1 else np.stack(pictures))


def softmax(scores: Array) -> Array:
    raised = np.exp(scores - scores.max(-1, keepdims=True))
    shares: Array = raised / raised.sum(-1, keepdims=True)
    return shares


def sigmoid(scores: Array) -> Array:
    shares: Array = 1 / (1 + np.exp(-np.clip(scores, -30, 30)))
    return shares
