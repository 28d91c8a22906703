"""Rebuild one model: `python -m models.training grid`. An interrupted run resumes from its checkpoint."""

import argparse
import shutil
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import cv2
import numpy as np
import torch

from models.training import dice_bank, networks, scene_bank
from models.training.die_samples import backdrops, face_sample, top_sample
from models.training.fitting import Batches, fit
from models.training.table_samples import cells_sample, grid_sample, loose_sample, sides_samples

# Each stage is (steps, peak rate), and starts from the weights of the one before.
STAGES = {
    "grid": [(6000, 0.02), (2500, 0.008)],
    "loose": [(5000, 0.015)],
    "cells": [(22000, 0.016)],
    "sides": [(4000, 0.02), (2500, 0.007)],
    "die_top": [(7000, 0.02)],
    "die_face": [(6000, 0.02)],
}


def batches_for(name: str, work: Path) -> Batches:
    scenes = scene_bank.SceneBank(work)
    if name in ("grid", "cells"):
        cut = grid_sample if name == "grid" else cells_sample
        # Two samples from each scene, as decoding it costs as much as cutting them.
        return lambda rng: [cut(rng, s) for s in [scenes(rng, board=name == "cells") for _ in range(6)] * 2]
    if name == "loose":
        sources = [scene_bank.SceneBank(work, "spreads")] * 7 + [partial(scenes, board=True)] * 2
        return lambda rng: [loose_sample(rng, source(rng)) for source in sources]
    if name == "sides":
        banks = [scene_bank.SceneBank(work, "close")] * 2 + [scenes]
        return lambda rng: list(
            islice((s for bank in cycle(banks) for s in sides_samples(rng, bank(rng, board=True), 14)), 72)
        )
    dice, grounds = dice_bank.DiceBank(work), backdrops(np.random.default_rng(4), scenes)
    draw, size = (top_sample, 48) if name == "die_top" else (face_sample, 96)
    return lambda rng: [draw(rng, dice, grounds) for _ in range(size)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=STAGES)
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="for scenes and checkpoints (5 GB)")
    call = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    call.work.mkdir(parents=True, exist_ok=True)
    for bank in (dice_bank, scene_bank):
        for index in range(bank.SHARDS):
            bank.write_shard(call.work, index)
    network, loss = getattr(networks, f"{call.model}_network")(), getattr(networks, f"{call.model}_loss")
    batches = batches_for(call.model, call.work)
    for stage, (steps, rate) in enumerate(STAGES[call.model]):
        checkpoint = call.work / f"{call.model}-{stage}.pt"
        fit(network, loss, batches, stage=stage, steps=steps, rate=rate, checkpoint=checkpoint)
    shutil.copy(checkpoint.with_suffix(".onnx"), Path(__file__).parents[1] / f"{call.model}.onnx")


if __name__ == "__main__":
    main()
