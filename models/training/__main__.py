"""Rebuild one model: `python -m models.training grid --minutes 60`. An interrupted run resumes from its checkpoint."""

import argparse
from pathlib import Path

import cv2
import torch

from models.training.adoption import adopt
from models.training.export import export
from models.training.fitting import fit
from models.training.pool import SamplePool
from models.training.recipes import RECIPES

FIRST_RATE, REFINING_RATE = 0.003, 0.001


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
    recipe, folder = RECIPES[call.model], Path(__file__).parents[1]
    pool = SamplePool(recipe.source(call.work), call.workers, call.pool)
    networks = {folder / f"{call.model}.onnx": recipe.network()}
    if recipe.careful:
        networks[folder / f"{call.model}_careful.onnx"] = recipe.careful()
    pictures, name, rate = pool.batch(recipe.batch)[0], call.model, FIRST_RATE
    if call.refine:
        name, rate = f"{call.model}-refined", REFINING_RATE
        for path, network in networks.items():
            adopt(network, path, pictures)
    trained = torch.nn.ModuleList(networks.values())
    fit(trained, recipe, pool, seconds=call.minutes * 60, rate=rate, checkpoint=call.work / f"{name}.pt")
    for path, network in networks.items():
        export(network, pictures[:1], path)


if __name__ == "__main__":
    main()
