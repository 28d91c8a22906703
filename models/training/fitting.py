"""The training loop, with checkpoints, and the export to ONNX."""

import copy
import time
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from models.arrays import Array

Batches = Callable[[Generator], list[tuple[Array, ...]]]
CHECKPOINT_STEPS = 250
FROZEN_SHARE = 0.6  # of the steps, at the end
BFLOAT = torch.cpu._is_avx512_bf16_supported()  # nearly twice as fast where the processor has it, and slow elsewhere


class Muon:
    """Momentum with orthogonalised steps, for convolutions that a batch norm follows.

    `torch.optim.Muon` takes matrices only, and always works in bfloat16.
    """

    def __init__(self, weights: Iterable[Tensor]) -> None:
        self.weights = list(weights)
        self.momenta = [torch.zeros(len(weight), weight[0].numel()) for weight in self.weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in zip(self.weights, self.momenta, strict=True):
            if weight.grad is None:
                continue
            gradient = weight.grad.flatten(1)
            step = gradient.lerp(momentum.lerp_(gradient, 0.1), 0.9)
            step = (step / (step.norm() + 1e-9)).to(torch.bfloat16 if BFLOAT else torch.float32)
            for _ in range(4):  # Newton-Schulz
                square = step @ step.T
                step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
            weight.mul_(len(weight) ** 0.5 / weight.norm()).sub_(step.view(weight.shape), alpha=rate)


@torch.no_grad()
def export(network: nn.Module, example: Tensor, path: Path) -> None:
    free = {0: "batch", 2: "height", 3: "width"}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the tracing exporter is deprecated, but cv2.dnn reads what it writes
        torch.onnx.export(
            network.eval(), (example,), path.with_suffix(".part"), input_names=["picture"], output_names=["scores"],
            dynamic_axes={"picture": free}, opset_version=13, dynamo=False,
        )  # fmt: skip
    path.with_suffix(".part").replace(path)


def _tensors(samples: list[tuple[Array, ...]]) -> list[Tensor]:
    pictures, *labels = (torch.from_numpy(np.stack(part)) for part in zip(*samples, strict=True))
    return [pictures.contiguous(memory_format=torch.channels_last), *labels]


def freeze_norms(network: nn.Module, batches: Batches) -> None:
    """A batch holds few scenes, so its colours are never typical. Fix the statistics over many, and train on those."""
    rng = np.random.default_rng(5)
    torch.optim.swa_utils.update_bn((_tensors(batches(rng)) for _ in range(100)), network)
    network.eval()


def typical_pictures(batches: Batches) -> Tensor:
    rng = np.random.default_rng(5)
    return torch.cat([_tensors(batches(rng))[0] for _ in range(12)])


def fit(
    network: nn.Module, loss: Callable[..., Tensor], batches: Batches, *, steps: int, rate: float, checkpoint: Path
) -> None:
    """Train, or go on training, and leave the weights in `checkpoint` and beside it as ONNX."""
    network.to(memory_format=torch.channels_last)
    normed = [m.weight for m in network.modules() if isinstance(m, nn.Conv2d) and m.bias is None]
    muon = Muon(normed)
    adam = torch.optim.AdamW([p for p in network.parameters() if all(p is not w for w in normed)], weight_decay=0)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        network.train(not saved["frozen"])
        done = saved["step"]
    started, recent = time.monotonic(), []
    for step in range(done, steps):
        if network.training and step >= steps * (1 - FROZEN_SHARE):
            freeze_norms(network, batches)
        pictures, *labels = _tensors(batches(np.random.default_rng([3, step])))
        with torch.autocast("cpu", enabled=BFLOAT):
            scores = network(pictures)
        parts = loss(scores.float(), *labels)
        network.zero_grad()
        parts.sum().backward()
        pace = rate * min((step + 1 - done) / 40, 1 - step / steps)
        adam.param_groups[0]["lr"] = pace / 4
        adam.step()
        muon.step(pace)
        recent.append(parts.detach().numpy())
        if (step + 1) % CHECKPOINT_STEPS == 0 or step + 1 == steps:
            torch.save({"network": network.state_dict(), "step": step + 1, "frozen": not network.training}, checkpoint)
            export(copy.deepcopy(network), pictures[:1], checkpoint.with_suffix(".onnx"))
            print(f"{step + 1}/{steps} {time.monotonic() - started:.0f} s {np.mean(recent, 0).round(4)}", flush=True)
            recent = []
