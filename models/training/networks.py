"""The networks and their losses. Plain convolutions only, so that cv2.dnn runs them too."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from models.formats import (
    CONTENT_SCORES,
    COUNTER_MAP,
    HEAP_MAP,
    NO_NUMERAL,
    PEDESTAL_SCORES,
    SIZE_MAP,
    STACK_SCORES,
    TOP_SCORES,
    VALUE_SCORES,
    WALL_SCORE,
)


class Normed(nn.Module):
    """A convolution, a batch norm and a ReLU."""

    def __init__(self, layer: nn.Conv2d) -> None:
        super().__init__()
        self.layer, self.norm = layer, nn.BatchNorm2d(layer.out_channels)

    def forward(self, features: Tensor) -> Tensor:
        layer, norm = self.layer, self.norm
        if self.training or not torch.is_grad_enabled():
            return functional.relu(norm(layer(features)))
        # Once the statistics are frozen, folding them into the weights saves a third of each step.
        scale = norm.weight * (norm.get_buffer("running_var") + norm.eps).rsqrt()
        weight, bias = layer.weight * scale[:, None, None, None], norm.bias - norm.get_buffer("running_mean") * scale
        return functional.conv2d(features, weight, bias, layer.stride, layer.padding, layer.dilation).relu_()


def conv(inputs: int, outputs: int, kernel: int = 3, stride: int = 1, padding: int = 1, gap: int = 1) -> nn.Module:
    return Normed(nn.Conv2d(inputs, outputs, kernel, stride, padding * gap, gap, bias=False))


class Residual(nn.Module):
    def __init__(self, *layers: nn.Module) -> None:
        super().__init__()
        self.layers = nn.Sequential(*layers)

    def forward(self, features: Tensor) -> Tensor:
        refined: Tensor = features + self.layers(features)
        return refined


def wider_view(outer: int, inner: int, *layers: nn.Module) -> nn.Module:
    """Add what `layers` see at half the resolution."""
    return Residual(
        conv(outer, inner, stride=2), *layers, conv(inner, outer, 1, padding=0), nn.Upsample(scale_factor=2)
    )


def _map_network(maps: int) -> nn.Module:
    widest = wider_view(48, 64, Residual(conv(64, 64)), Residual(conv(64, 64, gap=2)))
    head = nn.Conv2d(24, maps, 1)
    nn.init.constant_(head.bias, -3)
    middle = wider_view(32, 48, Residual(conv(48, 48)), widest, conv(48, 48))
    return nn.Sequential(conv(3, 16, 4, 2), conv(16, 32, 4, 2), middle, conv(32, 24), head)


def grid_network() -> nn.Module:
    return _map_network(1)


def loose_network() -> nn.Module:
    return _map_network(SIZE_MAP + 1)


def cells_network() -> nn.Module:
    return nn.Sequential(
        conv(3, 16, 4, 2), conv(16, 40, stride=2), Residual(conv(40, 40)),
        conv(40, 64, stride=2), Residual(conv(64, 64)),
        conv(64, 80, stride=2), Residual(conv(80, 80)),
        conv(80, 128, 4, 2, padding=0), Residual(conv(128, 128, 1, padding=0)),
        Residual(conv(128, 128)), Residual(conv(128, 128, 1, padding=0)), nn.Conv2d(128, TOP_SCORES.stop, 1),
    )  # fmt: skip


def sides_network() -> nn.Module:
    return nn.Sequential(
        conv(3, 16, 4, 2), conv(16, 24), conv(24, 40, stride=2), Residual(conv(40, 40)),
        conv(40, 64, stride=2), Residual(conv(64, 64)), conv(64, 64, stride=2),
        conv(64, 96, padding=0), nn.Conv2d(96, WALL_SCORE + 1, 1), nn.Flatten(),
    )  # fmt: skip


def die_top_network() -> nn.Module:
    widest = wider_view(64, 96, Residual(conv(96, 96)), Residual(conv(96, 96)))
    middle = wider_view(32, 64, Residual(conv(64, 64)), widest, Residual(conv(64, 64)))
    return nn.Sequential(
        conv(4, 16, 4, 2), conv(16, 32, stride=2), Residual(conv(32, 32)), middle, conv(32, 32), nn.Conv2d(32, 8, 1)
    )


def die_face_network() -> nn.Module:
    return nn.Sequential(
        conv(3, 24, 4, 2), conv(24, 32), conv(32, 64, stride=2), Residual(conv(64, 64)),
        conv(64, 96, stride=2), Residual(conv(96, 96)), conv(96, 128, stride=2),
        conv(128, 128, padding=0), nn.Conv2d(128, NO_NUMERAL + 1, 1), nn.Flatten(),
    )  # fmt: skip


def _map_errors(scores: Tensor, target: Tensor) -> Tensor:
    """Cross entropy less its floor, so that a perfect map scores 0."""
    errors = functional.binary_cross_entropy_with_logits(scores, target, reduction="none")
    return errors - functional.binary_cross_entropy(target, target, reduction="none")


def grid_loss(scores: Tensor, target: Tensor, weight: Tensor) -> Tensor:
    return (_map_errors(scores, target) * weight).mean((0, 2, 3)) * 10


def loose_loss(scores: Tensor, target: Tensor, size: Tensor) -> Tensor:
    errors = _map_errors(scores[:, :SIZE_MAP], target).mean((2, 3))
    maps = torch.cat([errors[:, :HEAP_MAP] * size[:, 2:], errors[:, HEAP_MAP:]], 1).mean(0) * torch.tensor(
        [10, 10, 20, 10]
    )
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


loose_any_network, loose_any_loss = loose_network, loose_loss
