"""Rebuild one model: `python -m models.training grid`. An interrupted run resumes from its checkpoint."""

import argparse
import shutil
from pathlib import Path

import cv2
import torch

from models.training import networks
from models.training.batches import batches_for
from models.training.fitting import fit

# The steps, and the peak rate.
SCHEDULES = {
    "grid": (22000, 0.016),
    "loose": (16000, 0.015),
    "cells": (36000, 0.014),
    "sides": (12000, 0.016),
    "die_top": (7000, 0.02),
    "die_face": (6000, 0.02),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=SCHEDULES)
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="for scenes and checkpoints (7 GB)")
    call = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    call.work.mkdir(parents=True, exist_ok=True)
    network, loss = getattr(networks, f"{call.model}_network")(), getattr(networks, f"{call.model}_loss")
    (steps, rate), checkpoint = SCHEDULES[call.model], call.work / f"{call.model}.pt"
    fit(network, loss, batches_for(call.model, call.work), steps=steps, rate=rate, checkpoint=checkpoint)
    shutil.copy(checkpoint.with_suffix(".onnx"), Path(__file__).parents[1] / f"{call.model}.onnx")


if __name__ == "__main__":
    main()
