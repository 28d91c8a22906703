"""For each job: its networks, what they learn from, and how fast."""

from collections.abc import Callable
from dataclasses import dataclass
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
    careful: Callable[[], nn.Module] | None = None  # a larger twin, trained beside it, which also teaches it


RECIPES = {
    "grid": Recipe(networks.grid_network, losses.grid_loss, sources.grid_source, variations.vary_maps, 16),
    "loose": Recipe(networks.loose_network, losses.loose_loss, sources.loose_source, variations.vary_maps, 16),
    "loose_any": Recipe(networks.loose_network, losses.loose_loss, sources.loose_any_source, variations.vary_maps, 16),
    "cells": Recipe(networks.cells_network, losses.cells_loss, sources.cells_source, variations.vary_cells, 24),
    "sides": Recipe(networks.sides_network, losses.sides_loss, sources.sides_source, variations.vary_sides, 128),
    "die_top": Recipe(networks.die_top_network, losses.die_top_loss, sources.die_top_source, variations.vary_top, 64),
    "die_face": Recipe(
        networks.die_face_network, losses.die_face_loss, sources.die_face_source, variations.vary_face, 192,
        careful=networks.die_face_careful_network,
    ),
}  # fmt: skip
