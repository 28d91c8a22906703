"""Name what is wrong with an illegal turn."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from okto.board import Cell
from okto.position import changes
from okto.search import PlacementSearch
from okto.turns import Laid, Split, okto_choices, splits
from okto.verdict import Fault, Violation

SPLITS_WEIGHED = 40  # for each order of the dice; more only polishes the wording of a rare case
MOST_CHOICES = 4
CODES = {
    Fault.ON_DIE: "3B", Fault.REMOVED: "3B", Fault.WRONG_COLOUR: "3B", Fault.OUT_OF_TURN: "3C",
    Fault.FOLLOWER_CAPTURE: "3D", Fault.SAFE_CAPTURE: "3D", Fault.IMMORTAL_TOUCHED: "A2", Fault.LATE_STACK: "A2",
}  # fmt: skip


def read_changes(search: PlacementSearch, after: Sequence[str]) -> tuple[Laid, list[Violation]]:
    """The pieces that the mover laid, and the changes that no dice could excuse."""
    position, layout, mine = search.position, search.layout, search.mover.mark
    found: dict[Fault, list[Cell]] = defaultdict(list)
    laid, stacks = [], []
    for cell, (old, new) in changes(position.pieces, after).items():
        captured = old != "." and new.lower() == mine != old.lower()
        if new.isupper() and new.lower() != old:
            stacks.append(cell)
        if captured and search.mover is not position.roller:
            found[Fault.FOLLOWER_CAPTURE].append(cell)
        elif captured and position.board.value(cell) == 1:
            found[Fault.SAFE_CAPTURE].append(cell)
        if old.isupper():
            found[Fault.IMMORTAL_TOUCHED].append(cell)
        elif new == ".":
            found[Fault.REMOVED].append(cell)
        elif new.lower() == old:
            found[Fault.LATE_STACK].append(cell)
        elif new.lower() != mine:
            found[Fault.WRONG_COLOUR].append(cell)
        elif any(die.cell == cell for die in position.dice):
            found[Fault.ON_DIE].append(cell)
        else:
            laid.append(cell)
    if position.okto_open and len(found.get(Fault.SAFE_CAPTURE, ())) == 1:
        del found[Fault.SAFE_CAPTURE]
    if Fault.WRONG_COLOUR in found and not laid:
        found[Fault.OUT_OF_TURN] = found.pop(Fault.WRONG_COLOUR)
    violations = [Violation(CODES[fault], fault, tuple(cells)) for fault, cells in found.items()]
    for mark in "RY":
        count, new_ones = "".join(after).count(mark), tuple((r, c) for r, c in stacks if after[r][c] == mark)
        if new_ones and count > search.rules.immortals:
            violations.append(Violation("A2", Fault.TOO_MANY_STACKS, new_ones, None, count, search.rules.immortals))
    return Laid(layout.mask(laid), layout.mask(laid) & layout.mask(stacks)), violations


def _stock_fault(search: PlacementSearch, laid: Laid) -> Violation:
    discs, plain = laid.discs(search, laid.cells), laid.cells.bit_count() + laid.stacks.bit_count()
    code = "A4" if plain <= search.stock else "5E" if search.rules.pieces == 100 else "A1"
    return Violation(code, Fault.OUT_OF_STOCK, search.layout.cells(laid.cells), None, discs, search.stock)


def _spend_faults(search: PlacementSearch, laid: Laid, split: Split, like: int = 0) -> list[Violation]:
    faults: list[Violation] = []
    names = search.layout.cells
    taken, stock = split.okto, search.stock - laid.discs(search, split.okto)
    for die, cells in ((split.lead, split.first), (1 - split.lead, split.second)):
        budget, price = search.budgets[die], search.price(cells)
        if taken and search.ends_game(taken, stock):
            late = (split.first | split.second) & ~taken
            return faults + ([Violation("2", Fault.GAME_OVER, names(late))] if late else [])
        if price > budget:
            faults.append(Violation("3B", Fault.OVERSPENT, names(cells), budget, price, budget))
        elif not search.spends_most(die, cells, taken, stock):
            better = search.best(die, search.rivals(cells, taken), stock, like)
            fault, used, allowed = Fault.UNDERSPENT, price, search.price(better)
            if used == allowed:
                fault, used, allowed = Fault.TOO_FEW_CELLS, cells.bit_count(), better.bit_count()
            choices = _choices(search, die, taken, stock, better) if like else ()
            blamed = names(cells or search.origins[die])
            faults.append(Violation("3B", fault, blamed, budget, used, allowed, names(better), choices))
        taken, stock = taken | cells, stock - laid.discs(search, cells)
    return faults


def _choices(search: PlacementSearch, die: int, taken: int, stock: int, better: int) -> tuple[tuple[Cell, ...], ...]:
    groups = search.legal_groups(die, taken, stock)
    equals = list(islice((group for group in groups if search.price(group) == search.price(better)), MOST_CHOICES + 1))
    return tuple(sorted(map(search.layout.cells, equals))) if len(equals) <= MOST_CHOICES else ()


def _blame(faults: list[Violation]) -> tuple[int, int]:
    return len(faults), sum(abs((fault.used or 0) - (fault.allowed or 0)) for fault in faults)


def placement_faults(search: PlacementSearch, laid: Laid, like: int = 0) -> list[Violation]:
    """Why these pieces are no legal turn, under the split that is kindest to the player.

    A better placement is made of the cells in `like` where it can be.
    """
    layout, cells, okto_open = search.layout, laid.cells, search.position.okto_open
    if laid.discs(search, cells) > search.stock:
        return [_stock_fault(search, laid)]
    paid_for = cells & ~(search.theirs & layout.worth[1]) if okto_open else cells
    one, other = (layout.flood(search.origins[die], paid_for & search.line_of(die)) for die in (0, 1))
    stray = cells & ~(one | other)
    if stray.bit_count() > okto_open:
        if okto_open:
            return [Violation("3E", Fault.EXTRA_OKTO, layout.cells(stray), None, stray.bit_count(), 1)]
        joined = stray & layout.flood(sum(search.origins), cells)
        parts = ((Fault.UNCONNECTED, stray & ~joined), (Fault.OFF_LINE, joined))
        return [Violation("3B", fault, layout.cells(part)) for fault, part in parts if part]
    choices = [stray] if stray else okto_choices(search, cells)
    price, budget = min(search.price(cells & ~okto) for okto in choices), sum(search.budgets)
    if price <= 2 * budget:
        weighed = SPLITS_WEIGHED // len(choices) + 1
        ways = [way for okto in choices[:4] for lead in (0, 1)
                for way in islice(_fullest_first(search, cells, okto, lead), weighed)]  # fmt: skip
        if ways:
            kindest = min(ways, key=lambda way: _blame(_spend_faults(search, laid, way)))
            return _spend_faults(search, laid, kindest, like or cells)
    if price > budget:
        return [Violation("3B", Fault.BOTH_OVERSPENT, layout.cells(cells), None, price, budget)]
    return [Violation("3B", Fault.NO_SPLIT, layout.cells(cells))]


def _fullest_first(search: PlacementSearch, cells: int, okto: int, lead: int) -> list[Split]:
    return sorted(splits(search, cells, okto, lead), key=lambda way: -search.price(way.first))
