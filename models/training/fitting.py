"""The training loop, with checkpoints."""

import time
from collections.abc import Iterable
from pathlib import Path

import torch
from torch import Tensor, nn

from models.training.pool import SamplePool
from models.training.recipes import Recipe
from models.training.variations import Batch

CHECKPOINT_SECONDS = 30
WARM_UP_STEPS = 100
BFLOAT = torch.cpu._is_avx512_bf16_supported()  # nearly twice as fast where the processor has it, and slow elsewhere


class Muon:
    """Momentum with orthogonalised steps, for convolutions that a batch norm follows.

    `torch.optim.Muon` takes matrices only, and always works in bfloat16.
    """

    def __init__(self, weights: Iterable[Tensor]) -> None:
        self.weights = list(weights)
        self.momenta = [weight.new_zeros(len(weight), weight[0].numel()) for weight in self.weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in zip(self.weights, self.momenta, strict=True):
            gradient = weight.grad.flatten(1)
            step = gradient.lerp(momentum.lerp_(gradient, 0.1), 0.9)
            step = (step / (step.norm() + 1e-9)).to(torch.bfloat16 if BFLOAT else torch.float32)
            for _ in range(4):  # Newton-Schulz
                square = step @ step.T
                factor = torch.addmm(square, square, square, beta=-4.775, alpha=2.0315)
                step = torch.addmm(step, factor, step, beta=3.4445)
            weight.mul_(len(weight) ** 0.5 / weight.norm()).sub_(step.view(weight.shape) * rate)


def _scores(network: nn.Module, pictures: Tensor) -> Tensor:
    with torch.autocast("cpu", torch.bfloat16, BFLOAT):
        scores: Tensor = network(pictures)
    return scores.float()


class Learner:
    """A network, and one step of its learning."""

    def __init__(self, network: nn.Module, recipe: Recipe, teacher: nn.Module | None) -> None:
        self.network, self.recipe = network.to("cpu", memory_format=torch.channels_last).train(), recipe
        self._teacher = teacher and teacher.to("cpu", memory_format=torch.channels_last).eval().requires_grad_(False)
        normed = [layer.weight for layer in network.modules() if isinstance(layer, nn.Conv2d) and layer.bias is None]
        others = [each for each in network.parameters() if all(each is not weight for weight in normed)]
        self._muon = Muon(normed)
        self._adam = torch.optim.Adam(others, fused=True)

    def step(self, batch: Batch, rate: float) -> Tensor:
        self.recipe.vary(batch)
        pictures, *labels = batch
        self.network.zero_grad()
        scores = _scores(self.network, pictures)
        losses = self.recipe.loss(scores, *labels)
        if self._teacher:
            losses = torch.cat([losses, self.recipe.disagreement(scores, _scores(self._teacher, pictures))])
        losses.sum().backward()
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        self._muon.step(rate * 4)
        return losses.detach()


def fit(learner: Learner, pool: SamplePool, *, seconds: float, rate: float, checkpoint: Path) -> None:
    """Train for so long in all, going on from the checkpoint if there is one."""
    spent = 0.0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        learner.network.load_state_dict(saved["network"])
        spent = saved["seconds"]
    started, saved_at, steps, recent = time.monotonic() - spent, spent, 0, []
    while spent < seconds:
        steps += 1
        batch = pool.batch(learner.recipe.batch)
        recent.append(learner.step(batch, rate * min(steps / WARM_UP_STEPS, 1 - spent / seconds)))
        spent = time.monotonic() - started
        if spent >= min(saved_at + CHECKPOINT_SECONDS, seconds):
            torch.save({"network": learner.network.state_dict(), "seconds": spent}, checkpoint)
            losses = torch.stack(recent).mean(0).numpy().round(4)
            print(f"{spent:.0f} s, {steps} steps, {pool.made} samples made: {losses}", flush=True)
            saved_at, recent = spent, []
