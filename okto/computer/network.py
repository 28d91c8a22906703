"""The evaluation's learned numbers, and the small network that turns distances into a result."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul


@dataclass(frozen=True, eq=False)
class Network:
    """scripts/computer/fit.py keeps each number's sign such that a shorter way or a larger stock never hurts."""

    tolls: Sequence[Sequence[Sequence[float]]]  # by side, channel and term
    hidden: Sequence[Sequence[float]]  # by unit and input
    output: Sequence[float]  # by unit
    direct: Sequence[float]  # by input

    def log_odds(self, distances: Sequence[float], supplies: Sequence[float]) -> float:
        """The log-odds of the result that the next roller can expect."""
        inputs = [math.asinh(distance / 2) for distance in distances]
        inputs += supplies
        units = [math.tanh(sum(map(mul, unit, inputs))) for unit in self.hidden]
        total: float = sum(map(mul, self.output, units)) + sum(map(mul, self.direct, inputs))
        return total


def supplies(stock: tuple[int, int], playable: int) -> tuple[float, ...]:
    """The inputs besides the distances: how scarce each side's discs are, the room left to play in, and a constant."""
    first, second = (math.log((discs + 1) / (discs + 1 + playable)) for discs in stock)
    return first, second, 4 / (stock[0] + 3), 4 / (stock[1] + 3), math.log((playable + 4) / 40), 1.0


def chance_of(log_odds: float) -> float:
    return 0.5 + math.tanh(log_odds / 2) / 2
