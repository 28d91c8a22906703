"""The legal placements of one die."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import overload

from okto.board import Cell
from okto.paths import outcome
from okto.position import Position
from okto.search import PlacementSearch


@dataclass(frozen=True)
class Placement:
    """The cells that one die fills, and the points that they cost. No cells means a pass."""

    cells: tuple[Cell, ...]
    spend: int


class Placements(Sequence[Placement]):
    """There can be 89,190 of them, so they stay packed until one is asked for."""

    def __init__(self, search: PlacementSearch, groups: list[int]) -> None:
        self._search, self._groups = search, groups

    def __len__(self) -> int:
        return len(self._groups)

    @overload
    def __getitem__(self, index: int) -> Placement: ...
    @overload
    def __getitem__(self, index: slice) -> "Placements": ...
    def __getitem__(self, index: int | slice) -> "Placement | Placements":
        if isinstance(index, slice):
            return Placements(self._search, self._groups[index])
        return Placement(self._search.layout.cells(self._groups[index]), self._search.price(self._groups[index]))

    def using(self, cells: Iterable[Cell]) -> "Placements":
        """Those that hold all of these cells."""
        wanted = self._search.layout.mask(set(cells))
        return Placements(self._search, [group for group in self._groups if group & wanted == wanted])

    def leaving(self, discs: int) -> "Placements":
        """Those after which the mover still holds this many discs, as for stacks."""
        search = self._search
        if not discs:
            return self
        return Placements(search, [group for group in self._groups if search.discs(group) + discs <= search.stock])

    def cells(self) -> tuple[Cell, ...]:
        """Every cell that takes part in some placement."""
        return self._search.layout.cells(reduce(or_, self._groups, 0))

    def spends(self) -> tuple[int, ...]:
        """What they cost, from low to high: two amounts where a capture spends more than any other placement."""
        return tuple(sorted({self._search.price(group) for group in self._groups[:1] + self._groups[-1:]}))


def legal_placements(position: Position, die: int) -> Placements:
    """The mover's legal placements for `position.dice[die]`, if it is played first.

    A finished game, or a die already played, has only the pass. Raises `OktoError` if the position has no turn to play.
    """
    search = PlacementSearch(position)
    return Placements(search, [0] if outcome(position) else search.legal_groups(die, 0, search.stock))
