"""Whole turns: is there an order of the dice, and a split of the new pieces, that makes one legal?"""

from collections.abc import Iterator
from typing import NamedTuple

from okto.bits import each_bit
from okto.search import Table


class Laid(NamedTuple):
    """The cells that the mover filled, and those of them that are stacks."""

    cells: int
    stacks: int = 0

    def discs(self, table: Table, part: int) -> int:
        return table.discs(part) + (part & self.stacks).bit_count()


class Split(NamedTuple):
    okto: int  # the free piece's cell, or 0
    lead: int  # the die played first
    first: int
    second: int


def okto_choices(table: Table, cells: int) -> list[int]:
    """Which piece could be the free one; 0 stands for none."""
    if not table.position.okto_open:
        return [0]
    one, other = (table.layout.flood(table.origins[die], cells & table.reach[die]) for die in (0, 1))
    paid = one | other
    return list(each_bit(cells & ~paid)) or [0, *each_bit(cells)]


def splits(table: Table, cells: int, okto: int, lead: int) -> Iterator[Split]:
    """Each way to give the leading die a group that it can pay for, and the other die a connected rest."""
    rest = cells & ~okto
    only_lead = rest & ~table.layout.flood(table.origins[1 - lead], rest & table.line_of(1 - lead))
    if table.price(only_lead) <= table.budgets[lead]:
        for first in table.groups(lead, rest, table.discs(rest)):
            if first & only_lead == only_lead and table.is_group(1 - lead, rest ^ first):
                yield Split(okto, lead, first, rest ^ first)


def _tight_splits(table: Table, cells: int, okto: int) -> Iterator[Split]:
    """The splits in which both dice can pay, in both orders."""
    rest = cells & ~okto
    total, only_first = table.price(rest), rest & ~table.reach[1]
    for spend in range(min(total, table.budgets[0]), max(total - table.budgets[1], table.price(only_first)) - 1, -1):
        for part in table.groups(0, rest, table.discs(rest), spend):
            if part & only_first == only_first and table.is_group(1, rest ^ part):
                yield Split(okto, 0, part, rest ^ part)
                yield Split(okto, 1, rest ^ part, part)


def is_legal_split(table: Table, laid: Laid, split: Split) -> bool:
    """For a split whose groups are connected and paid for."""
    taken, stock = split.okto, table.stock - laid.discs(table, split.okto)
    for die, cells in ((split.lead, split.first), (1 - split.lead, split.second)):
        if taken and table.ends_game(taken, stock):
            return taken == laid.cells
        if not table.spends_most(die, cells, taken, stock):
            return False
        taken, stock = taken | cells, stock - laid.discs(table, cells)
    return True


def legal_split(table: Table, laid: Laid) -> Split | None:
    if laid.discs(table, laid.cells) > table.stock:
        return None
    for okto in okto_choices(table, laid.cells):
        if not laid.cells & ~okto & ~(table.reach[0] | table.reach[1]):
            for split in _tight_splits(table, laid.cells, okto):
                if is_legal_split(table, laid, split):
                    return split
    return None
