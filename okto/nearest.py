"""The legal turn that is nearest to an illegal one."""

from heapq import nsmallest

from okto.bits import each_bit
from okto.position import stacks_left
from okto.search import PlacementSearch
from okto.turns import Laid, Split, legal_split

# Work is counted in placements looked at, not in seconds, so that every machine gives the same answer.
FIRSTS_TRIED = 60
WORK = 60_000
SEARCH_COST = 150
LONG_LIST = 1500


def _closest(search: PlacementSearch, wanted: int) -> Split:
    def distance(cells: int) -> int:
        return (cells ^ wanted).bit_count()

    lists = [search.legal_groups(die, 0, search.stock) for die in (0, 1)]
    ranked = [nsmallest(LONG_LIST, groups, key=distance) for groups in lists]
    ample = search.stock > 2 * sum(search.budgets)
    ways, work = [], 0
    for place in range(FIRSTS_TRIED):
        for lead in (lead for lead in (0, 1) if place < len(ranked[lead])):
            first = ranked[lead][place]
            left, second = search.stock - search.discs(first), None
            if search.ends_game(first, left):
                second = 0
            elif len(lists[1 - lead]) > LONG_LIST:
                # What was best on the emptier board is still best, wherever it still fits.
                fitting = (g for g in ranked[1 - lead] if not g & first and (ample or search.discs(g) <= left))
                second = next(fitting, None)
                if second is None:
                    second = search.best(1 - lead, search.rivals(0, first), left, like=wanted)
            if second is None:
                seconds = search.legal_groups(1 - lead, first, left)
                second, work = min(seconds, key=distance), work + len(seconds) + SEARCH_COST
            ways.append(Split(0, lead, first, second))
        if work > WORK:
            break
    return min(ways, key=lambda way: distance(way.first | way.second))


def nearest_turn(search: PlacementSearch, laid: Laid) -> tuple[Laid, Split]:
    """The legal turn found that differs from this one in the fewest cells."""
    split = _closest(search, laid.cells)
    nearest = Laid(split.first | split.second)
    spare = list(each_bit(laid.cells & ~nearest.cells))[:4] if search.position.okto_open else []
    for okto in spare:
        if with_okto := legal_split(search, Laid(nearest.cells | okto)):
            nearest, split = Laid(nearest.cells | okto), with_okto
            break
    room = stacks_left(search.position, search.mover)
    stacked = Laid(nearest.cells, sum(list(each_bit(laid.stacks & nearest.cells))[:room]))
    with_stacks = stacked.stacks and legal_split(search, stacked)
    return (stacked, with_stacks) if with_stacks else (nearest, split)
