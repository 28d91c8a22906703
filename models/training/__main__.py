"""Rebuild one model: `python -m models.training grid`. An interrupted run resumes from its checkpoint."""

import argparse
import shutil
from pathlib import Path

import cv2
import torch

from models.training import networks
from models.training.adoption import adopt
from models.training.batches import batches_for
from models.training.fitting import fit, typical_pictures

# The steps and the peak rate: from random weights, and from the shipped ones.
SCHEDULES = {
    "grid": ((8500, 0.02), (6000, 0.005)),
    "loose": ((12000, 0.015), (12000, 0.005)),
    "loose_any": ((12000, 0.015), (12000, 0.005)),
    "cells": ((22000, 0.016), (26000, 0.005)),
    "sides": ((6500, 0.02), (14000, 0.009)),
    "die_top": ((7000, 0.02), (6000, 0.007)),
    "die_face": ((6000, 0.02), (8000, 0.007)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=SCHEDULES)
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="for scenes and checkpoints (5 GB)")
    parser.add_argument("--refine", action="store_true", help="start from the shipped model, not from random weights")
    call = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    call.work.mkdir(parents=True, exist_ok=True)
    network, loss = getattr(networks, f"{call.model}_network")(), getattr(networks, f"{call.model}_loss")
    batches, shipped = batches_for(call.model, call.work), Path(__file__).parents[1] / f"{call.model}.onnx"
    if call.refine:
        adopt(network, shipped, typical_pictures(batches))
    steps, rate = SCHEDULES[call.model][call.refine]
    checkpoint = call.work / f"{call.model}{'-refined' * call.refine}.pt"
    fit(network, loss, batches, steps=steps, rate=rate, checkpoint=checkpoint)
    shutil.copy(checkpoint.with_suffix(".onnx"), shipped)


if __name__ == "__main__":
    main()
