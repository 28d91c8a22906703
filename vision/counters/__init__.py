"""Any two kinds of counter: what a set's look like, and which kind lies on each cell.

This module holds only the plain types, so that a set file opens without numpy or OpenCV.
"""

from dataclasses import dataclass
from enum import Enum, auto

from okto.errors import OktoError

Shade = tuple[float, float, float]
"""A counter's red, green and blue, each as a ratio to the board's paper at its ends. The light cancels out."""


@dataclass(frozen=True)
class Counters:
    """The shades of the kind that plays red, and of the kind that plays yellow."""

    red: Shade
    yellow: Shade

    def swapped(self) -> "Counters":
        return Counters(self.yellow, self.red)


class Unlearned(Enum):
    """In place of `Counters`: work the two kinds out from the picture itself. The darker plays red."""

    COUNTERS = auto()


CounterChoice = Counters | Unlearned | None
"""What to read a picture with. None is the red and yellow discs, which the networks know."""


class CountersAlikeError(OktoError):
    """The camera cannot tell the two kinds apart."""
