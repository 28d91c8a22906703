"""What it costs a path to cross one cell, by who holds the cell and what stands around it.

Each player's paths are weighed in several channels, each with tolls of its own. A cell's weight is exp(-toll).
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from okto.bits import Layout

FREE, OWN, ENEMY = range(3)
TERMS = 3 * 4 * 5 + 3 * 4 * 5 + 3 * 3 * 3


class Surroundings(NamedTuple):
    """A cell and its four neighbours, as one player sees them."""

    holder: int
    value: int
    free: int
    own: int
    own_in_column: int
    enemy_in_column: int

    def terms(self) -> tuple[int, int, int]:
        """Which of a channel's `TERMS` numbers add up to this cell's toll."""
        kind = self.holder * 4 + self.value - 1
        column = (self.holder * 3 + self.own_in_column) * 3 + self.enemy_in_column
        return kind * 5 + self.free, 60 + kind * 5 + self.own, 120 + column


class CellKind(dict[int, tuple[float, ...]]):
    """The weights, by pattern, of the cells that have one value and lack the same neighbours.

    A pattern holds the cell and its neighbours in three planes of bits: each side's pieces, and the immortals.
    """

    def __init__(self, tolls: "Tolls", value: int, neighbours: int) -> None:
        self.tolls, self.value, self.neighbours = tolls, value, neighbours

    def surroundings(self, pattern: int, side: int) -> Surroundings:
        tolls = self.tolls
        own, enemy = pattern >> side * tolls.plane, pattern >> (1 - side) * tolls.plane
        immortal = pattern >> 2 * tolls.plane
        return Surroundings(
            holder=OWN if own & tolls.centre else ENEMY if enemy & tolls.centre else FREE,
            value=1 if immortal else self.value,  # as safe as a piece on a 1
            free=(self.neighbours & ~own & ~enemy).bit_count(),
            own=(self.neighbours & own).bit_count(),
            own_in_column=(tolls.column & own).bit_count(),
            enemy_in_column=(tolls.column & enemy).bit_count(),
        )

    def __missing__(self, pattern: int) -> tuple[float, ...]:
        weights = []
        for side, channels in enumerate(self.tolls.numbers):
            terms = self.surroundings(pattern, side).terms()
            # The toll is the softplus of the sum, so it is never negative.
            weights += [1 / (1 + math.exp(sum(channel[term] for term in terms))) for channel in channels]
        self[pattern] = tuple(weights)
        return self[pattern]


class Tolls:
    """The weights of one board's cells. `numbers` is indexed by side, channel and term."""

    def __init__(self, layout: Layout, numbers: Sequence[Sequence[Sequence[float]]]) -> None:
        self.numbers = numbers
        self.channels = sum(map(len, numbers))
        self.stride = stride = layout.stride
        self.plane = 3 * stride + 1
        self.centre = 1 << stride + 1
        self.column = self.centre >> stride | self.centre << stride
        plus = self.centre | layout.around(self.centre)
        self._pattern = plus | plus << self.plane | self.centre << 2 * self.plane
        self._gap = (0.0,) * self.channels
        board = sum(layout.rows)
        kinds: dict[tuple[int, int], CellKind] = {}
        self.kinds: list[list[CellKind]] = [[] for _ in layout.rows]
        for row, column in layout.cells(board):
            neighbours = self._window(board, row) >> column & layout.around(self.centre)
            value = layout.value[layout.bit((row, column))]
            self.kinds[row].append(kinds.setdefault((value, neighbours), CellKind(self, value, neighbours)))

    def _window(self, cells: int, row: int) -> int:
        """This row and the two beside it, shifted so that the row's first cell lies on `centre`."""
        return cells << self.stride + 1 >> row * self.stride & (1 << self.plane) - 1

    def patterns(self, pieces: tuple[int, int], immortals: int, row: int) -> list[int]:
        planes = self._window(pieces[0], row) | self._window(pieces[1], row) << self.plane
        if immortals:
            planes |= self._window(immortals, row) << 2 * self.plane
        pattern = self._pattern
        return [planes >> column & pattern for column in range(self.stride - 1)]

    def row_weights(self, patterns: list[int], row: int) -> tuple[float, ...]:
        """One channel after another, each closed by a zero that no path can cross."""
        cells = map(CellKind.__getitem__, self.kinds[row], patterns)
        return sum(zip(*cells, self._gap, strict=True), ())

    def taken(self, pattern: int, side: int) -> int:
        """The pattern once `side` holds its centre."""
        return pattern & ~(self.centre << (1 - side) * self.plane) | self.centre << side * self.plane
