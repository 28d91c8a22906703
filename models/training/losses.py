"""How wrong a network's scores are. Each loss comes in parts, which the log shows one by one."""

import torch
from torch import Tensor
from torch.nn import functional

from models.formats import (
    CONTENT_SCORES,
    COUNTER_MAP,
    HEAP_MAP,
    HEIGHT_SCORE,
    SIZE_MAP,
    STACK_SCORE,
    TOP_SCORES,
    VALUE_SCORES,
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


def cells_loss(scores: Tensor, answers: Tensor, values: Tensor, tops: Tensor) -> Tensor:
    """A cell may have several right contents, and only their sum is scored."""
    content = -scores[:, CONTENT_SCORES].log_softmax(1).masked_fill(~answers, -1e4).logsumexp(1).mean()
    offsets = functional.smooth_l1_loss(scores[:, TOP_SCORES], tops[:, :2], beta=0.2, reduction="none") * tops[:, 2:]
    value = functional.cross_entropy(scores[:, VALUE_SCORES], values[:, 0], ignore_index=-1, reduction="none").mean()
    return torch.stack([content * 2, value * 2, offsets.mean() * 0.6])


def pedestal_loss(scores: Tensor, labels: Tensor) -> Tensor:
    return functional.cross_entropy(scores, labels)[None]


def stacks_loss(scores: Tensor, labels: Tensor, heights: Tensor) -> Tensor:
    """The reader has no use for the height, but learning it teaches where a wall begins and ends."""
    stack = functional.binary_cross_entropy_with_logits(scores[:, STACK_SCORE], labels.float(), reduction="none")
    height = functional.smooth_l1_loss(scores[:, HEIGHT_SCORE], heights, beta=0.1, reduction="none")
    return (torch.stack([stack * 2, height]) * (labels >= 0)).flatten(1).mean(1)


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
