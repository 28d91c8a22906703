"""Judging a turn of which some cells are out of sight."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from okto.bits import each_bit
from okto.board import Board, Cell
from okto.faults import read_changes
from okto.position import Die, Pieces, Position, with_marks
from okto.progress import turn_progress
from okto.search import PlacementSearch

MOST_TRIED_ALONE = 4  # unseen cells; two dice hide no more
MOST_PAIRS = 2000  # of placements, after which the answer is "maybe"


@lru_cache(maxsize=1024)
def cells_in_reach(board: Board, die: Die) -> frozenset[Cell]:
    """The cells that this die could pay its way to on an empty board. Pieces only shorten its reach."""
    spent, frontier = {die.cell: 0}, [die.cell]
    for cell in frontier:
        for neighbour in board.neighbours(cell):
            total = spent[cell] + board.value(neighbour)
            if total < spent.get(neighbour, die.value + 1):
                spent[neighbour] = total
                frontier.append(neighbour)
    return frozenset(spent) - {die.cell}


def may_be_legal(before: Position, now: Pieces, unseen: Collection[Cell]) -> bool:
    """Whether the finished turn is legal for some pieces, of either colour, on the unseen cells."""
    search = PlacementSearch(before)
    laid, faults = read_changes(search, _as_before(before, now, unseen))
    if faults:
        return False
    unknown = search.layout.mask(unseen) & (search.free | search.prey)
    usable, pairs = laid.cells | unknown, 0
    for okto in (0, *each_bit(laid.cells if before.okto_open else 0)):
        rest = laid.cells & ~okto
        joined = (search.layout.flood(search.origins[die], usable & search.reach[die]) for die in (0, 1))
        if rest & ~(next(joined) | next(joined)) or search.price(rest) > sum(search.budgets):
            continue
        for lead in (0, 1):
            for first in search.groups(lead, usable & ~okto, search.stock):
                # An unseen cell that this placement leaves out may be the other player's, and so not on offer.
                if not search.spends_most(lead, first, okto | unknown, search.stock):
                    continue
                taken, stock = okto | first, search.stock - search.discs(okto | first)
                if not rest & ~first and search.ends_game(taken, stock):
                    return True
                for second in search.groups(1 - lead, usable & ~taken, stock):
                    pairs += 1
                    holds_the_rest = not rest & ~(first | second)
                    if pairs > MOST_PAIRS or (
                        holds_the_rest and search.spends_most(1 - lead, second, taken | unknown, stock)
                    ):
                        return True
    return False


def may_become_legal(before: Position, now: Pieces, unseen: Collection[Cell]) -> bool:
    """Whether more pieces could make the turn legal, where none, all or any one of the unseen cells is taken."""
    now, search = _as_before(before, now, unseen), PlacementSearch(before)
    if turn_progress(before, now):
        return True
    laid = read_changes(search, now)[0].cells
    is_too_much = laid & ~(search.reach[0] | search.reach[1]) or search.price(laid) > sum(search.budgets)
    if is_too_much and not before.okto_open:  # and taken cells pay for nothing
        return False
    free = sorted(cell for cell in unseen if before.at(cell) == "." and cell not in dict(before.dice))
    for taken in dict.fromkeys([tuple(free), *zip(free[:MOST_TRIED_ALONE])]):
        walls = dict.fromkeys(taken, search.mover.other.mark.upper())
        if walls and turn_progress(replace(before, pieces=with_marks(before.pieces, walls)), with_marks(now, walls)):
            return True
    return False


def _as_before(before: Position, now: Pieces, unseen: Collection[Cell]) -> Pieces:
    """A piece that was laid on an unseen cell may have been thought better of."""
    return with_marks(now, {cell: before.at(cell) for cell in unseen})
