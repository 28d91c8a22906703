"""Whole turns: is there an order of the dice, and a split of the new pieces, that makes one legal?"""

from collections.abc import Iterator
from typing import NamedTuple

from okto.bits import each_bit
from okto.search import PlacementSearch


class Laid(NamedTuple):
    """The cells that the mover filled, and those of them that are stacks."""

    cells: int
    stacks: int = 0

    def discs(self, search: PlacementSearch, part: int) -> int:
        return search.discs(part) + (part & self.stacks).bit_count()


class Split(NamedTuple):
    okto: int  # the free piece's cell, or 0
    lead: int  # the die played first
    first: int
    second: int


def okto_choices(search: PlacementSearch, cells: int) -> list[int]:
    """Which piece could be the free one; 0 stands for none."""
    if not search.position.okto_open:
        return [0]
    one, other = (search.layout.flood(search.origins[die], cells & search.reach[die]) for die in (0, 1))
    paid = one | other
    return list(each_bit(cells & ~paid)) or [0, *each_bit(cells)]


def splits(search: PlacementSearch, cells: int, okto: int, lead: int) -> Iterator[Split]:
    """Each way to give the leading die a group that it can pay for, and the other die a connected rest."""
    rest = cells & ~okto
    only_lead = rest & ~search.layout.flood(search.origins[1 - lead], rest & search.line_of(1 - lead))
    if search.price(only_lead) <= search.budgets[lead]:
        for first in search.groups(lead, rest, search.discs(rest)):
            if first & only_lead == only_lead and search.is_group(1 - lead, rest ^ first):
                yield Split(okto, lead, first, rest ^ first)


def _tight_splits(search: PlacementSearch, cells: int, okto: int) -> Iterator[Split]:
    """The splits in which both dice can pay, in both orders."""
    rest = cells & ~okto
    total, only_first = search.price(rest), rest & ~search.reach[1]
    for spend in range(min(total, search.budgets[0]), max(total - search.budgets[1], search.price(only_first)) - 1, -1):
        for part in search.groups(0, rest, search.discs(rest), spend):
            if part & only_first == only_first and search.is_group(1, rest ^ part):
                yield Split(okto, 0, part, rest ^ part)
                yield Split(okto, 1, rest ^ part, part)


def is_legal_split(search: PlacementSearch, laid: Laid, split: Split) -> bool:
    """For a split whose groups are connected and paid for."""
    taken, stock = split.okto, search.stock - laid.discs(search, split.okto)
    for die, cells in ((split.lead, split.first), (1 - split.lead, split.second)):
        if taken and search.ends_game(taken, stock):
            return taken == laid.cells
        if not search.spends_most(die, cells, taken, stock):
            return False
        taken, stock = taken | cells, stock - laid.discs(search, cells)
    return True


def legal_split(search: PlacementSearch, laid: Laid) -> Split | None:
    if laid.discs(search, laid.cells) > search.stock:
        return None
    for okto in okto_choices(search, laid.cells):
        if not laid.cells & ~okto & ~(search.reach[0] | search.reach[1]):
            for split in _tight_splits(search, laid.cells, okto):
                if is_legal_split(search, laid, split):
                    return split
    return None
