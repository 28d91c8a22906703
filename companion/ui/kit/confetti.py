"""A shower of small discs and diamonds, for a win. It takes no taps."""

import time
from collections.abc import Sequence

import numpy as np
from kivy.metrics import dp

from companion.ui.kit import paint, theme
from companion.ui.kit.drawn import Drawn
from companion.ui.kit.theme import Ink

SECONDS = 2.8
FLAKE_SPACING = dp(28)  # across the width, for each ink


class Confetti(Drawn):
    _began = float("-inf")
    _inks: Sequence[Ink] = ()

    def throw(self, inks: Sequence[Ink]) -> None:
        self._began, self._inks = time.monotonic(), inks
        self.redraw()

    def draw(self) -> None:
        progress = (time.monotonic() - self._began) / SECONDS
        if progress >= 1:
            return
        self.redraw_next_frame()
        chance = np.random.default_rng(8)  # the same flakes in every frame
        for index, ink in enumerate(self._inks):
            across, delay, speed, size = chance.random((4, int(self.width / FLAKE_SPACING) + 1))
            x = self.x + self.width * across + dp(24) * np.sin(progress * 9 * (speed + 0.5) + delay * 6)
            y = self.top + dp(10) - self.height * (progress * (1 + speed * 0.8) - delay * 0.45)
            fading = theme.faded(ink, min(1, (1 - progress) * 4))
            paint.stamps("diamond" if index % 2 else "circle", np.column_stack([x, y]), dp(4) + size * dp(5), fading)
