"""Legal turns close to a given set of pieces: the nearest one, and one that a half-laid turn can grow into."""

from collections.abc import Iterator
from heapq import nsmallest

from okto.bits import each_bit
from okto.search import Table
from okto.turns import Laid, Split, legal_split, okto_choices

# Work is counted in placements looked at, not in seconds, so that every machine gives the same answer.
FIRSTS_TRIED = 60
WORK = 60_000
SEARCH_COST = 150
LONG_LIST = 1500


def _closest(table: Table, wanted: int) -> Split:
    def distance(cells: int) -> int:
        return (cells ^ wanted).bit_count()

    lists = [table.legal_groups(die, 0, table.stock) for die in (0, 1)]
    ranked = [nsmallest(LONG_LIST, groups, key=distance) for groups in lists]
    ample = table.stock > 2 * sum(table.budgets)
    ways, work = [], 0
    for place in range(FIRSTS_TRIED):
        for lead in (lead for lead in (0, 1) if place < len(ranked[lead])):
            first = ranked[lead][place]
            left, second = table.stock - table.discs(first), None
            if table.ends_game(first, left):
                second = 0
            elif len(lists[1 - lead]) > LONG_LIST:
                # What was best on the emptier board is still best, wherever it still fits.
                fitting = (g for g in ranked[1 - lead] if not g & first and (ample or table.discs(g) <= left))
                second = next(fitting, None)
                if second is None:
                    second = table.best(1 - lead, table.rivals(0, first), left, like=wanted)
            if second is None:
                seconds = table.legal_groups(1 - lead, first, left)
                second, work = min(seconds, key=distance), work + len(seconds) + SEARCH_COST
            ways.append(Split(0, lead, first, second))
        if work > WORK:
            break
    return min(ways, key=lambda way: distance(way.first | way.second))


def nearest_turn(table: Table, laid: Laid) -> tuple[Laid, Split]:
    """The legal turn found that differs from this one in the fewest cells."""
    split = _closest(table, laid.cells)
    nearest = Laid(split.first | split.second)
    spare = list(each_bit(laid.cells & ~nearest.cells))[:4] if table.position.okto_open else []
    for okto in spare:
        if with_okto := legal_split(table, Laid(nearest.cells | okto)):
            nearest, split = Laid(nearest.cells | okto), with_okto
            break
    room = table.rules.immortals - "".join(table.position.pieces).count(table.mover.mark.upper())
    stacked = Laid(nearest.cells, sum(list(each_bit(laid.stacks & nearest.cells))[: max(room, 0)]))
    with_stacks = stacked.stacks and legal_split(table, stacked)
    return (stacked, with_stacks) if with_stacks else (nearest, split)


def _completions(table: Table, laid: Laid, okto: int, lead: int) -> Iterator[Split | int]:
    """Legal turns that hold every laid piece, and between them the work done."""
    stock, rest = table.stock - laid.discs(table, okto), laid.cells & ~okto
    if stock < 0 or (okto and table.ends_game(okto, stock)):
        return
    only_lead = rest & ~table.reach[1 - lead]
    if only_lead & ~table.reach[lead] or table.price(rest) > sum(table.budgets):
        return
    firsts = [cells for cells in table.legal_groups(lead, okto, stock) if cells & only_lead == only_lead]
    for first in sorted(firsts, key=lambda cells: (rest & ~cells).bit_count()):
        left, others = stock - laid.discs(table, first), rest & ~first
        if left < 0 or table.price(others) > table.budgets[1 - lead]:
            yield 1
        elif table.ends_game(okto | first, left):
            yield 1 if others else Split(okto, lead, first, 0)
        else:
            seconds = table.legal_groups(1 - lead, okto | first, left)
            fitting = (g for g in seconds if g & others == others and laid.discs(table, g) <= left)
            yield from (Split(okto, lead, first, second) for second in fitting)
            yield len(seconds) + SEARCH_COST


def completion(table: Table, laid: Laid) -> Split | bool:
    """A legal turn that more pieces would make of this one; False if there is none; True if the search gave up."""
    work = 0
    stray = laid.cells & ~(table.reach[0] | table.reach[1])
    for okto in okto_choices(table, stray) if stray else [0, *each_bit(laid.cells * table.position.okto_open)]:
        for lead in (0, 1):
            for found in _completions(table, laid, okto, lead):
                if isinstance(found, Split):
                    return found
                work += found
                if work > 4 * WORK:
                    return True
    return False
