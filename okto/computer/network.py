"""The evaluation's learned numbers, and the small network that turns distances into a result."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from operator import mul

Weakness = tuple[float, float]
"""How badly each side is taken to play: 0 as well as the search can, and 1.5 with no thought for the opponent."""


@dataclass(frozen=True, eq=False)
class Network:
    """scripts/computer/tune.py learns the numbers, by self-play."""

    tolls: Sequence[Sequence[float]]  # by term and channel
    hidden: Sequence[Sequence[float]]  # by unit and input
    outcomes: Sequence[Sequence[float]]  # for a win and for a loss, by input and then by unit

    def log_odds(self, distances: Sequence[float], others: Sequence[float]) -> float:
        """The log-odds of the result that the next roller can expect, with a jam as half a win."""
        inputs = [math.asinh(distance / 2) for distance in distances]
        inputs += others
        inputs += [math.tanh(sum(map(mul, unit, inputs))) for unit in self.hidden]
        win, loss = (math.exp(sum(map(mul, outcome, inputs))) for outcome in self.outcomes)  # as odds against a jam
        return math.log((win + 0.5) / (loss + 0.5))


def other_inputs(
    threats: Sequence[float], stock: tuple[int, int], weakness: Weakness, playable: int
) -> tuple[float, ...]:
    """A pair for each of threat, plenty of discs, lack of discs and weakness; then the room left, and a constant."""
    threat = [-math.log(1 - 0.95 * share) for share in threats]
    plenty = [math.log((discs + 1) / (discs + 1 + playable)) for discs in stock]
    lack = [4 / (discs + 3) for discs in stock]
    return *threat, *plenty, *lack, *weakness, math.log((playable + 4) / 40), 1.0


def chance_of(log_odds: float) -> float:
    return 0.5 + math.tanh(log_odds / 2) / 2


def rows_of(length: int, text: str) -> list[list[float]]:
    """The numbers of a text, in rows of this length. Python would be slow to compile so many as a list."""
    numbers = list(map(float, text.split()))
    return [numbers[start : start + length] for start in range(0, len(numbers), length)]
