"""How good the board is once this round's dice are lifted.

A player's distance is minus the logarithm of the summed weights of all paths from end to end that never step back.
Unlike the length of one shortest path, it counts detours and spare ways. The sum is taken row by row from both ends,
so after a placement only the rows that changed are crossed again.
"""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from operator import mul

from okto.bits import layout_of
from okto.board import Board
from okto.computer.network import Network, Weakness, other_inputs
from okto.computer.threats import winning_share
from okto.computer.tolls import Tolls
from okto.rules import Rules

FOLLOWER, ROLLER = 0, 1  # the two sides in this round; the follower rolls next
WON = 50.0  # log-odds beyond any that the network gives
OWN_SLOPE = 0.05
Paths = Sequence[float]  # summed weights, by channel and column


class Ground:
    """What stays the same all through a game."""

    def __init__(self, board: Board, rules: Rules, network: Network) -> None:
        self.layout, self.rules, self.network = layout_of(board), rules, network
        self.tolls = Tolls(self.layout, network.tolls)
        self.cells = sum(self.layout.rows)
        self.height = len(self.layout.rows)
        self.start: Paths = [1.0] * (self.layout.stride * self.tolls.channels)


ground_of = lru_cache(maxsize=8)(Ground)


def cross_row(entering: Paths, weights: Paths) -> Paths:
    """The paths that leave a row at each cell: they came straight in, or along the row from either side."""
    run = 0.0
    leaving = [run := (run + paths) * weight for paths, weight in zip(entering, weights, strict=True)]
    run = 0.0
    for index in range(len(leaving) - 2, -1, -1):
        weight = weights[index]
        leaving[index] += weight * run
        run = (run + entering[index]) * weight
    return leaving


class Prospect:
    """The pieces on the board and in stock, by side, and what they promise. Cells under dice count as free."""

    def __init__(
        self, ground: Ground, pieces: tuple[int, int], immortals: int, stock: tuple[int, int], weakness: Weakness
    ) -> None:
        self.ground, self.pieces, self.immortals, self.stock = ground, pieces, immortals, stock
        self.weakness = weakness
        self.free = ground.cells & ~pieces[0] & ~pieces[1]
        self.winner: int | None = None
        self._patterns: list[list[int] | None] = [None] * ground.height
        self._weights: list[Paths | None] = [None] * ground.height
        self._from_top, self._from_bottom = [ground.start], [ground.start]  # by the number of rows crossed
        self._meeting_row = 0

    def after(self, side: int, cells: int, stacks: int = 0) -> "Prospect":
        """`side` fills `cells`, and makes `stacks` immortal."""
        changed = cells | stacks
        if not changed:
            return self
        ground, layout = self.ground, self.ground.layout
        captured = cells & self.pieces[1 - side]
        own, enemy = self.pieces[side] | cells, self.pieces[1 - side] ^ captured
        left = self.stock[side] - cells.bit_count() - stacks.bit_count()
        if captured and ground.rules.sacrifice:
            left -= layout.points(captured)
        enemy_left = self.stock[1 - side] + captured.bit_count()
        if side == FOLLOWER:
            child = Prospect(ground, (own, enemy), self.immortals | stacks, (left, enemy_left), self.weakness)
        else:
            child = Prospect(ground, (enemy, own), self.immortals | stacks, (enemy_left, left), self.weakness)
        if layout.connects(own):
            child.winner = side
        elif left <= 0:
            child.winner = 1 - side
        # A piece also changes the tolls of its neighbours, one row further each way.
        first = max(0, ((changed & -changed).bit_length() - 1) // layout.stride - 1)
        end = min(ground.height, (changed.bit_length() - 1) // layout.stride + 2)
        self._down_to(first)
        self._up_to(end)
        stale = [None] * (end - first)
        child._patterns = self._patterns[:first] + stale + self._patterns[end:]
        child._weights = self._weights[:first] + stale + self._weights[end:]
        child._from_top = self._from_top[: first + 1]
        child._from_bottom = self._from_bottom[: ground.height - end + 1]
        child._meeting_row = end
        return child

    def patterns(self, row: int) -> list[int]:
        found = self._patterns[row]
        if found is None:
            found = self._patterns[row] = self.ground.tolls.patterns(self.pieces, self.immortals, row)
        return found

    def _row_weights(self, row: int) -> Paths:
        found = self._weights[row]
        if found is None:
            found = self._weights[row] = self.ground.tolls.row_weights(self.patterns(row), row)
        return found

    def _down_to(self, row: int) -> Paths:
        """The paths that have crossed every row before this one."""
        crossed = self._from_top
        while len(crossed) <= row:
            crossed.append(cross_row(crossed[-1], self._row_weights(len(crossed) - 1)))
        return crossed[row]

    def _up_to(self, row: int) -> Paths:
        """The paths that have crossed this row and every later one."""
        crossed, height = self._from_bottom, self.ground.height
        while len(crossed) <= height - row:
            crossed.append(cross_row(crossed[-1], self._row_weights(height - len(crossed))))
        return crossed[height - row]

    @cached_property
    def _totals(self) -> list[float]:
        stride = self.ground.layout.stride
        joined = list(map(mul, self._down_to(self._meeting_row), self._up_to(self._meeting_row)))
        return [sum(joined[start : start + stride]) + 1e-300 for start in range(0, len(joined), stride)]

    @property
    def distances(self) -> list[float]:
        return [-math.log(total) for total in self._totals]

    @property
    def other_inputs(self) -> tuple[float, ...]:
        layout, free = self.ground.layout, self.free
        threats = [winning_share(layout, self.pieces[side], free, self.mortals(1 - side)) for side in (0, 1)]
        return other_inputs(threats, self.stock, self.weakness, (free & layout.around(free)).bit_count())

    def mortals(self, side: int) -> int:
        """The pieces of `side` that a roller could capture."""
        return self.pieces[side] & ~self.immortals & ~self.ground.layout.worth[1]

    @cached_property
    def _log_odds(self) -> float:
        if self.winner is not None:
            return WON if self.winner == FOLLOWER else -WON
        return self.ground.network.log_odds(self.distances, self.other_inputs)

    def score(self, side: int) -> float:
        """The log-odds of the result that `side` can expect."""
        return self._log_odds if side == FOLLOWER else -self._log_odds

    def own_score(self, side: int) -> float:
        """The score of a player who looks at nothing but their own distance."""
        if self.winner is not None:
            return self.score(side)
        slopes = self.own_slopes(side)
        return -sum(abs(slope) * distance for slope, distance in zip(slopes, self.distances, strict=True))

    def own_slopes(self, side: int) -> list[float]:
        """`slopes`, for such a player."""
        slope = OWN_SLOPE if side == FOLLOWER else -OWN_SLOPE
        return [slope if owner == side else 0.0 for owner in (FOLLOWER, ROLLER) for _ in self.ground.network.tolls[0]]

    def slopes(self) -> list[float]:
        """How much the follower's score rises as each channel's distance falls by 1."""
        network, distances, others = self.ground.network, self.distances, self.other_inputs
        now, slopes = network.log_odds(distances, others), []
        for channel in range(len(distances)):
            nearer = list(distances)
            nearer[channel] -= 1
            slopes.append(network.log_odds(nearer, others) - now)
        return slopes

    def gain(self, side: int, bit: int, slopes: Sequence[float]) -> float:
        """About how much `side`'s score rises by taking one cell, from the share of the paths that cross it."""
        tolls, stride = self.ground.tolls, self.ground.layout.stride
        row, column = divmod(bit.bit_length() - 1, stride)
        kind, pattern = tolls.kinds[row][column], self.patterns(row)[column]
        down, up = self._down_to(row + 1), self._up_to(row)
        gain, index = 0.0, column
        changes = zip(kind[pattern], kind[tolls.taken(pattern, side)], self._totals, slopes, strict=True)
        for old, new, total, slope in changes:
            share = down[index] * up[index] / total / old
            gain += slope * math.log1p((share if share < 0.99 else 0.99) * (new / old - 1))
            index += stride
        return gain if side == FOLLOWER else -gain


class Gains(dict[int, float]):
    """`Prospect.gain` by cell, worked out as each is asked for."""

    def __init__(self, prospect: Prospect, side: int, slopes: Sequence[float]) -> None:
        self.prospect, self.side, self.slopes = prospect, side, slopes

    def __missing__(self, bit: int) -> float:
        gain = self[bit] = self.prospect.gain(self.side, bit, self.slopes)
        return gain
