"""Rebuild one model: `python -m models.training grid --minutes 60`. An interrupted run resumes from its checkpoint."""

import argparse
from pathlib import Path

import cv2
import torch

from models.training.adoption import adopt
from models.training.export import export
from models.training.fitting import Learner, fit
from models.training.pool import SamplePool
from models.training.recipes import RECIPES

FIRST_RATE, REFINING_RATE = 0.003, 0.001


def _path(name: str) -> Path:
    return Path(__file__).parents[1] / f"{name}.onnx"


def _shipped(name: str, pictures: torch.Tensor) -> torch.nn.Module:
    network = RECIPES[name].network()
    adopt(network, _path(name), pictures)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=RECIPES)
    parser.add_argument("--minutes", type=float, default=60, help="of training, once the stocks are drawn")
    parser.add_argument("--refine", action="store_true", help="start from the shipped model, not from random weights")
    parser.add_argument("--workers", type=int, default=1, help="processes that make samples")
    parser.add_argument("--pool", type=float, default=4, help="gigabytes of samples to keep in memory")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="for stocks and checkpoints")
    call = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    call.work.mkdir(parents=True, exist_ok=True)
    recipe = RECIPES[call.model]
    pool = SamplePool(recipe.source(call.work), call.workers, call.pool)
    pictures = pool.batch(recipe.batch)[0]
    network = _shipped(call.model, pictures) if call.refine else recipe.network()
    learner = Learner(network, recipe, _shipped(recipe.teacher, pictures) if recipe.teacher else None)
    name, rate = (f"{call.model}-refined", REFINING_RATE) if call.refine else (call.model, FIRST_RATE)
    fit(learner, pool, seconds=call.minutes * 60, rate=rate, checkpoint=call.work / f"{name}.pt")
    export(network, pictures[:1], _path(call.model))


if __name__ == "__main__":
    main()
