"""The cheapest way from end to end whose gaps dice can really pay for.

A cell's price is not enough. A die needs a free cell to stand on, within 8 points of the gap, and that cell must not
be one that the way itself has already filled.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from okto.bits import each_bit, layout_of
from okto.board import Cell
from okto.position import Colour, Position

HIGHEST_FACE = 8
MOST_TRIES = 100  # ways tried before one that only lacks a place for its last die is accepted


@dataclass(frozen=True)
class Way:
    """`path` runs from row 0 to the last row. Its `gaps` are the cells still to be bought, for `points` in all."""

    path: tuple[Cell, ...]
    gaps: tuple[Cell, ...]
    points: int


def cheapest_way(position: Position, colour: Colour) -> Way | None:
    """The way for `colour` as a roller, who may capture. None if only the free piece of a double 8 could open one."""
    return _WaySearch(position, colour, exchanges=False).cheapest()


@lru_cache(maxsize=4)  # a table is viewed many times in each turn
def can_ever_connect(position: Position, colour: Colour) -> bool:
    """Whether dice alone could still connect the ends, if need be after the other player's captures."""
    return _WaySearch(position, colour, exchanges=True).cheapest() is not None


class _WaySearch:
    """With `exchanges`, a placement may run through the player's own pieces too, as if they were lost and retaken."""

    def __init__(self, position: Position, colour: Colour, exchanges: bool) -> None:
        self.layout = layout = layout_of(position.board)
        self.own = layout.marked(position.pieces, colour.mark + colour.mark.upper())
        self.free = layout.marked(position.pieces, ".")
        self.prey = layout.marked(position.pieces, "ry" if exchanges else colour.other.mark) & ~layout.worth[1]
        self.straight = position.rules.reach == "straight"

    def cheapest(self) -> Way | None:
        """Where a way fills the last cells that its dice could stand on, each of them is tried as one to leave free."""
        if self.free.bit_count() < 2:
            return self._way_through(0)
        usable = self._payable(self.free, self.free if self.free.bit_count() > 2 else 0)
        queue: list[tuple[int, int, Way]] = []
        tried: set[int] = set()
        choices = [usable]
        while True:
            for cells in choices:
                if cells not in tried and (way := self._way_through(cells)):
                    heapq.heappush(queue, (way.points, cells, way))
                tried.add(cells)
            if not queue:
                return None
            _, cells, way = heapq.heappop(queue)
            stranded = self._stranded(self.layout.mask(way.gaps))
            if not stranded or len(tried) >= MOST_TRIES:
                return way
            pocket = self.layout.flood(stranded & -stranded, stranded | self.prey) & stranded
            choices = [cells & ~bit for bit in each_bit(pocket)]

    def _payable(self, stands: int, free: int) -> int:
        """The cells that a die on any of `stands` can pay for, of `free` and of the prey."""
        layout = self.layout
        priced = [(value, free & cells) for value, cells in layout.worth.items()]
        priced += [(2 * value, self.prey & cells) for value, cells in layout.worth.items()]
        payable = 0
        for steps in ((1,), (layout.stride,)) if self.straight else ((1, layout.stride),):
            rims, reached = [_beside(stands, steps)], 0
            for spent in range(1, HIGHEST_FACE + 1):
                for price, cells in priced:
                    if price <= spent:
                        reached |= rims[spent - price] & cells
                rims.append(_beside(stands | reached, steps))
            payable |= reached
        return payable

    def _stranded(self, gaps: int) -> int:
        """The free gaps that cannot be filled in any order. It works back from the last die, off the way."""
        waiting = gaps & self.free
        while paid := self._payable(self.free & ~waiting, waiting) & waiting:
            waiting ^= paid
        return waiting

    def _way_through(self, usable: int) -> Way | None:
        layout, cells = self.layout, self.own | usable
        if not layout.connects(cells):
            return None
        queue = [(self._price(bit), 1, bit, 0) for bit in each_bit(cells & layout.rows[0])]
        heapq.heapify(queue)
        came_from: dict[int, int] = {}
        while True:
            points, length, bit, previous = heapq.heappop(queue)
            if bit in came_from:
                continue
            came_from[bit] = previous
            if bit & layout.rows[-1]:
                steps = list(_back_from(bit, came_from))[::-1]
                path = tuple(layout.cells(step)[0] for step in steps)
                return Way(path, tuple(layout.cells(step)[0] for step in steps if not step & self.own), points)
            for near in each_bit(layout.around(bit) & cells):
                heapq.heappush(queue, (points + self._price(near), length + 1, near, bit))

    def _price(self, bit: int) -> int:
        return 0 if bit & self.own else self.layout.value[bit] * (1 if bit & self.free else 2)


def _beside(cells: int, steps: tuple[int, ...]) -> int:
    near = 0
    for step in steps:
        near |= cells << step | cells >> step
    return near


def _back_from(bit: int, came_from: dict[int, int]) -> Iterator[int]:
    while bit:
        yield bit
        bit = came_from[bit]
