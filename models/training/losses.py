"""How wrong a network's scores are. Each loss comes in parts, which the log shows one by one."""

import torch
from torch import Tensor
from torch.nn import functional

from models.formats import (
    CONTENT_SCORES,
    COUNTER_MAP,
    HEAP_MAP,
    PEDESTAL_SCORES,
    SIZE_MAP,
    STACK_SCORES,
    TOP_SCORES,
    VALUE_SCORES,
    WALL_SCORE,
)


def _map_errors(scores: Tensor, target: Tensor) -> Tensor:
    """Cross entropy less its floor, so that a perfect map scores 0."""
    errors = functional.binary_cross_entropy_with_logits(scores, target, reduction="none")
    return errors - functional.binary_cross_entropy(target, target, reduction="none")


def grid_loss(scores: Tensor, target: Tensor, weight: Tensor) -> Tensor:
    return (_map_errors(scores, target) * weight).mean((0, 2, 3)) * 10


def loose_loss(scores: Tensor, target: Tensor, size: Tensor) -> Tensor:
    errors = _map_errors(scores[:, :SIZE_MAP], target).mean((2, 3))
    errors[:, HEAP_MAP] *= 2
    maps = torch.cat([errors[:, :HEAP_MAP] * size[:, 2:], errors[:, HEAP_MAP:]], 1).mean(0) * 10
    on_discs = target[:, COUNTER_MAP] * size[:, 1, None, None]
    return torch.cat([maps, ((scores[:, SIZE_MAP] - size[:, 0, None, None]).abs() * on_discs).mean()[None] * 3])


def _labelled_losses(heads: tuple[Tensor, ...], labels: Tensor) -> Tensor:
    losses = [functional.cross_entropy(h, labels[:, k], ignore_index=-1, reduction="sum") for k, h in enumerate(heads)]
    return torch.stack(losses) / labels[:, 0].numel()


def cells_loss(scores: Tensor, answers: Tensor, values: Tensor, tops: Tensor) -> Tensor:
    """A cell may have several right contents, and only their sum is scored."""
    content = -scores[:, CONTENT_SCORES].log_softmax(1).masked_fill(~answers, -1e4).logsumexp(1).mean()
    offsets = functional.smooth_l1_loss(scores[:, TOP_SCORES], tops[:, :2], beta=0.2, reduction="none") * tops[:, 2:]
    value = _labelled_losses((scores[:, VALUE_SCORES],), values)[0]
    return torch.stack([content * 2, value * 2, offsets.mean() * 0.6])


def sides_loss(scores: Tensor, labels: Tensor, walls: Tensor) -> Tensor:
    wall = functional.smooth_l1_loss(scores[:, WALL_SCORE], walls, beta=0.1, reduction="none") * (labels[:, 0] >= 0)
    classes = _labelled_losses((scores[:, STACK_SCORES], scores[:, PEDESTAL_SCORES]), labels)
    return torch.cat([classes, wall.mean()[None]])


def die_top_loss(scores: Tensor, share: Tensor, geometry: Tensor) -> Tensor:
    places = functional.pad(scores[:, 0].flatten(1), (0, 1))  # "no die" has the fixed score 0
    where = functional.kl_div(places.log_softmax(1), share, reduction="batchmean")
    errors = functional.smooth_l1_loss(scores[:, 1:], geometry, beta=0.05, reduction="none").flatten(2)
    errors = (errors * share[:, None, :-1]).sum(2).mean(0)
    return torch.stack([where, errors[:2].sum() * 2, errors[2:5].sum() * 2, errors[5:].sum()])


def die_face_loss(scores: Tensor, labels: Tensor) -> Tensor:
    return functional.cross_entropy(scores, labels, label_smoothing=0.003)[None]


def class_disagreement(scores: Tensor, teacher: Tensor) -> Tensor:
    """How far a quick network's chances are from its teacher's."""
    wanted = teacher.log_softmax(1)
    return (wanted.exp() * (wanted - scores.log_softmax(1))).sum(1).mean()[None] * 2


def cells_disagreement(scores: Tensor, teacher: Tensor) -> Tensor:
    return torch.cat([class_disagreement(scores[:, head], teacher[:, head]) for head in (CONTENT_SCORES, VALUE_SCORES)])
