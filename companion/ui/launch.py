"""The options of one run of the app."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from calibration.sets import GameSet
from companion.controller.controller import COMPUTER_PAUSE

if TYPE_CHECKING:
    from companion.camera.sources import Source


@dataclass(frozen=True)
class Launch:
    """What the app is opened with."""

    source: "Source | None" = None
    game_set: GameSet | None = None
    language: str | None = None
    mirrored: bool | None = None
    screenshot: Path | None = None
    window: tuple[int, int] | None = None  # in pixels; None suits the screen
    seed: int | None = None  # of the dice
    computer_pause: float = COMPUTER_PAUSE
