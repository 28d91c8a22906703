"""The networks. Plain convolutions and means only, so that cv2.dnn runs them too."""

from torch import Tensor, nn

from models.formats import HEIGHT_SCORE, NO_NUMERAL, SIZE_MAP, TOP_SCORES


def conv(inputs: int, outputs: int, kernel: int = 3, stride: int = 1, padding: int = 1, gap: int = 1) -> nn.Module:
    layer = nn.Conv2d(inputs, outputs, kernel, stride, padding * gap, gap, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs, momentum=0.02), nn.ReLU(inplace=True))


def tiles(inputs: int, outputs: int, side: int = 2) -> nn.Module:
    """A stride with no overlap. cv2.dnn spends most of a strided convolution on copying what overlaps."""
    return conv(inputs, outputs, side, side, padding=0)


class Residual(nn.Module):
    def __init__(self, *layers: nn.Module) -> None:
        super().__init__()
        self.layers = nn.Sequential(*layers)

    def forward(self, features: Tensor) -> Tensor:
        refined: Tensor = features + self.layers(features)
        return refined


class LessTheMean(nn.Module):
    def forward(self, features: Tensor) -> Tensor:
        return features - nn.functional.adaptive_avg_pool2d(features, 1)


def block(channels: int, kernel: int = 3, gap: int = 1) -> nn.Module:
    return Residual(conv(channels, channels, kernel, padding=kernel // 2, gap=gap))


def wider_view(outer: int, inner: int, *layers: nn.Module) -> nn.Module:
    """Add what `layers` see at half the resolution."""
    return Residual(
        conv(outer, inner, stride=2), *layers, conv(inner, outer, 1, padding=0), nn.Upsample(scale_factor=2)
    )


def _map_head(channels: int, maps: int) -> nn.Module:
    head = nn.Conv2d(channels, maps, 1)
    nn.init.constant_(head.bias, -3)  # most of a map is empty
    return head


def _map_network(maps: int) -> nn.Module:
    widest = wider_view(48, 64, block(64), block(64, gap=2))
    middle = wider_view(32, 48, block(48), widest, conv(48, 48))
    return nn.Sequential(conv(3, 16, 4, 2), conv(16, 32, 4, 2), middle, conv(32, 24), _map_head(24, maps))


def grid_network() -> nn.Module:
    widest = wider_view(32, 48, block(48), block(48, gap=2))
    middle = wider_view(16, 32, block(32), widest, conv(32, 32))
    return nn.Sequential(tiles(3, 16, 4), middle, conv(16, 16), _map_head(16, 1))


def grid_careful_network() -> nn.Module:
    return _map_network(1)


def loose_network() -> nn.Module:
    return _map_network(SIZE_MAP + 1)


def cells_network() -> nn.Module:
    """Each score sees half a cell beyond its own."""
    return nn.Sequential(
        tiles(3, 32, 4), tiles(32, 48), block(48), tiles(48, 64), block(64), conv(64, 96, 4, 2, padding=0),
        block(96, 1), block(96), nn.Conv2d(96, TOP_SCORES.stop, 1),
    )  # fmt: skip


def cells_careful_network() -> nn.Module:
    return nn.Sequential(
        conv(3, 16, 4, 2), conv(16, 40, stride=2), block(40), conv(40, 64, stride=2), block(64),
        conv(64, 80, stride=2), block(80), conv(80, 128, 4, 2, padding=0),
        block(128, 1), block(128), block(128, 1), nn.Conv2d(128, TOP_SCORES.stop, 1),
    )  # fmt: skip


def pedestal_network() -> nn.Module:
    return nn.Sequential(
        conv(3, 16, 4, 2), conv(16, 24), conv(24, 40, stride=2), block(40), conv(40, 64, stride=2), block(64),
        conv(64, 64, stride=2), conv(64, 96, padding=0), nn.Conv2d(96, 3, 1), nn.Flatten(),
    )  # fmt: skip


def stacks_network() -> nn.Module:
    """A thick disc looks like two thin ones, so each disc is looked at alone and then compared with the rest."""
    alone = nn.Sequential(
        conv(4, 16, 4, 2), conv(16, 32, stride=2), block(32), conv(32, 56, stride=2), block(56),
        conv(56, 72, stride=2), tiles(72, 96), tiles(96, 96),
    )  # fmt: skip
    compared = [Residual(LessTheMean(), conv(96, 96, 1, padding=0)), block(96, 1)]
    for _ in range(2):
        compared += [Residual(conv(96, 96, 1, padding=0), nn.AdaptiveAvgPool2d(1)), block(96, 1)]
    return nn.Sequential(alone, *compared, nn.Conv2d(96, HEIGHT_SCORE + 1, 1))


def die_top_network() -> nn.Module:
    middle = wider_view(32, 64, block(64), wider_view(64, 96, block(96), block(96)), block(64))
    return nn.Sequential(
        conv(4, 16, 4, 2), conv(16, 32, stride=2), block(32), middle, conv(32, 32), nn.Conv2d(32, 8, 1)
    )


def die_face_network() -> nn.Module:
    return nn.Sequential(
        conv(3, 24, 4, 2), block(24), tiles(24, 48), block(48), tiles(48, 64),
        conv(64, 96, padding=0), conv(96, 96, padding=0), nn.Conv2d(96, NO_NUMERAL + 1, 1), nn.Flatten(),
    )  # fmt: skip


def die_face_careful_network() -> nn.Module:
    return nn.Sequential(
        conv(3, 24, 4, 2), conv(24, 32), conv(32, 64, stride=2), block(64), conv(64, 96, stride=2), block(96),
        conv(96, 128, stride=2), conv(128, 128, padding=0), nn.Conv2d(128, NO_NUMERAL + 1, 1), nn.Flatten(),
    )  # fmt: skip
