"""For each network: its layers, what it learns from, and how fast."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from torch import Tensor, nn

from models.training import losses, networks, sources, variations


@dataclass(frozen=True)
class Recipe:
    network: Callable[[], nn.Module]
    loss: Callable[..., Tensor]
    source: Callable[[Path], sources.Source]
    vary: Callable[[variations.Batch], None]
    batch: int
    teacher: str | None = None  # a shipped network whose chances it also learns, and so its doubts
    disagreement: Callable[[Tensor, Tensor], Tensor] = losses.class_disagreement


RECIPES = {
    "grid_careful": Recipe(
        networks.grid_careful_network, losses.grid_loss, sources.grid_source, variations.vary_maps, 16
    ),
    "loose": Recipe(networks.loose_network, losses.loose_loss, sources.loose_source, variations.vary_maps, 16),
    "loose_any": Recipe(networks.loose_network, losses.loose_loss, sources.loose_any_source, variations.vary_maps, 16),
    "cells_careful": Recipe(
        networks.cells_careful_network, losses.cells_loss, sources.cells_source, variations.vary_cells, 24
    ),
    "pedestal": Recipe(
        networks.pedestal_network, losses.pedestal_loss, sources.pedestal_source, variations.vary_pedestal, 128
    ),
    "stacks": Recipe(networks.stacks_network, losses.stacks_loss, sources.stacks_source, variations.vary_stacks, 12),
    "die_top": Recipe(networks.die_top_network, losses.die_top_loss, sources.die_top_source, variations.vary_top, 64),
    "die_face_careful": Recipe(
        networks.die_face_careful_network, losses.die_face_loss, sources.die_face_source, variations.vary_face, 192
    ),
}
RECIPES["grid"] = replace(RECIPES["grid_careful"], network=networks.grid_network)
RECIPES["cells"] = replace(
    RECIPES["cells_careful"],
    network=networks.cells_network,
    teacher="cells_careful",
    disagreement=losses.cells_disagreement,
)
RECIPES["die_face"] = replace(
    RECIPES["die_face_careful"], network=networks.die_face_network, teacher="die_face_careful"
)
