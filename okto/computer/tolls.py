"""What it costs a path to cross one cell, by who holds the cell and the eight round it.

Each player's paths are weighed in several channels, each with tolls of its own. A cell's weight is exp(-toll).
A pattern holds those nine cells in three planes of bits: each side's pieces, and the immortals.
"""

import math
from collections.abc import Sequence
from itertools import chain

from okto.bits import Layout
from okto.computer.terms import EDGE, ENEMY, FREE, OWN, corner_term, cross_terms

MOST_PATTERNS = 2000  # remembered for each kind of cell; there are ten times as many
SIDES = (0, 1)


class CellKind(dict[int, list[float]]):
    """The weights, by pattern, of the cells that have one value and lie at the same edges.

    A weight is 1 / (1 + odds), and its odds are those of the cross of five times those of each corner of four.
    """

    def __init__(self, tolls: "Tolls", value: int, on_board: int) -> None:
        self._tolls, self._value, self._on_board = tolls, value, on_board
        self._odds: list[dict[int, list[float]]] = [{} for _ in tolls.parts]

    def __missing__(self, pattern: int) -> list[float]:
        if len(self) >= MOST_PATTERNS:
            self.clear()
        odds = []
        for known, (mask, cells) in zip(self._odds, self._tolls.parts, strict=True):
            if pattern & mask not in known:
                known[pattern & mask] = [each for side in SIDES for each in self._odds_of(pattern, cells, side)]
            odds.append(known[pattern & mask])
        weights = self[pattern] = [1 / (1 + a * b * c * d * e) for a, b, c, d, e in zip(*odds, strict=True)]
        return weights

    def _odds_of(self, pattern: int, cells: tuple[int, ...], side: int) -> list[float]:
        plane = self._tolls.plane
        own, enemy = pattern >> side * plane, pattern >> (1 - side) * plane
        holder, *near = (
            OWN if own & cell else ENEMY if enemy & cell else FREE if self._on_board & cell else EDGE for cell in cells
        )
        value = 1 if pattern >> 2 * plane else self._value  # an immortal is as safe as a piece on a 1
        if len(near) == 3:
            return list(map(math.exp, self._tolls.numbers[corner_term(value, holder, *near)]))
        terms = cross_terms(side, value, holder, (near[0], near[1]), (near[2], near[3]))
        return [math.exp(sum(channel)) for channel in zip(*(self._tolls.numbers[term] for term in terms), strict=True)]


class Tolls:
    """The weights of one board's cells. `numbers` is indexed by term and channel."""

    def __init__(self, layout: Layout, numbers: Sequence[Sequence[float]]) -> None:
        self.numbers = numbers
        self.channels = len(SIDES) * len(numbers[0])
        self.stride = stride = layout.stride
        self.plane = 3 * stride + 1
        self.centre = centre = 1 << stride + 1

        def at(down: int, right: int) -> int:
            return 1 << (1 + down) * stride + 1 + right

        shapes: list[tuple[int, ...]] = [(centre, at(-1, 0), at(1, 0), at(0, -1), at(0, 1))]
        shapes += [(centre, at(down, 0), at(0, right), at(down, right)) for down in (-1, 1) for right in (-1, 1)]
        self.parts = [(self._in_each_plane(sum(cells)), cells) for cells in shapes]
        square = sum(at(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1))
        self._pattern = self._in_each_plane(square)
        self._gap = (0.0,) * self.channels
        board = sum(layout.rows)
        kinds: dict[tuple[int, int], CellKind] = {}
        self.kinds: list[list[CellKind]] = [[] for _ in layout.rows]
        for row, column in layout.cells(board):
            on_board = self._window(board, row) >> column & square
            value = layout.value[layout.bit((row, column))]
            self.kinds[row].append(kinds.setdefault((value, on_board), CellKind(self, value, on_board)))

    def _in_each_plane(self, cells: int) -> int:
        return cells | cells << self.plane | self.centre << 2 * self.plane

    def _window(self, cells: int, row: int) -> int:
        """This row and the two beside it, shifted so that the row's first cell lies on `centre`."""
        return cells << self.stride + 1 >> row * self.stride & (1 << self.plane) - 1

    def patterns(self, pieces: tuple[int, int], immortals: int, row: int) -> list[int]:
        planes = self._window(pieces[0], row) | self._window(pieces[1], row) << self.plane
        if immortals:
            planes |= self._window(immortals, row) << 2 * self.plane
        pattern = self._pattern
        return [planes >> column & pattern for column in range(self.stride - 1)]

    def row_weights(self, patterns: list[int], row: int) -> list[float]:
        """One channel after another, each closed by a zero that no path can cross."""
        cells = map(CellKind.__getitem__, self.kinds[row], patterns)
        return list(chain.from_iterable(zip(*cells, self._gap, strict=True)))

    def taken(self, pattern: int, side: int) -> int:
        """The pattern once `side` holds its centre."""
        return pattern & ~(self.centre << (1 - side) * self.plane) | self.centre << side * self.plane
