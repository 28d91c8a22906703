"""What this table has shown: how each cell looks when it is free, with its tile, its stain or a caption over it."""

import numpy as np

from models.arrays import Array
from vision.chances.likeness import FreeLooks
from vision.counters.colours import Colours


class TableMemory:
    """A look is kept once the next turn has left its cell free too. Until then, it may show a piece of that turn."""

    def __init__(self) -> None:
        self.free_looks: FreeLooks | None = None
        self._on_trial: FreeLooks | None = None

    def confirm(self, colours: Colours, is_free: Array) -> None:
        """After a legal turn, by which these cells are free."""
        trial, kept = self._on_trial, self.free_looks
        self._on_trial = FreeLooks.of(colours, is_free)
        if trial is None:
            return
        proved = trial.known & is_free
        if kept is None:
            self.free_looks = FreeLooks(trial.patches, proved)
        else:
            self.free_looks = FreeLooks(np.where(proved[..., None], trial.patches, kept.patches), proved | kept.known)
