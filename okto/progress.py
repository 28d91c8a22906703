"""A half-laid turn on a real table: whether more pieces can make it legal, and which."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from okto.bits import each_bit
from okto.board import Cell
from okto.faults import read_changes
from okto.nearest import SEARCH_COST, WORK
from okto.paths import outcome
from okto.position import Position, changes, with_marks
from okto.search import PlacementSearch
from okto.turns import Laid, Split, okto_choices

MOST_WORK = 4 * WORK


@dataclass(frozen=True)
class Progress:
    """One way to finish the turn, die by die. The pairs are None if the search gave up before it found one."""

    points_left: tuple[int, int] | None = None
    points_spent: tuple[int, int] | None = None
    options: tuple[Cell, ...] = ()  # where the next piece can go


class _SearchTooLongError(Exception):
    pass


class _Completions:
    """Legal turns that hold every laid piece."""

    def __init__(self, search: PlacementSearch, laid: Laid) -> None:
        self._search, self._laid, self._work = search, laid, 0

    def first(self) -> Split | None:
        search, cells = self._search, self._laid.cells
        stray = cells & ~(search.reach[0] | search.reach[1])
        oktos = [0]
        if stray:
            oktos = okto_choices(search, stray)
        elif search.position.okto_open:
            oktos += each_bit(cells)
        # The die that seems to have been begun is tried first.
        leads = sorted((0, 1), key=lambda die: -(cells & search.reach[die]).bit_count())
        return next((split for okto in oktos for lead in leads for split in self._splits(okto, lead)), None)

    def _count(self, work: int) -> None:
        self._work += work
        if self._work > MOST_WORK:
            raise _SearchTooLongError

    def _splits(self, okto: int, lead: int) -> Iterator[Split]:
        search, laid = self._search, self._laid
        stock, rest = search.stock - laid.discs(search, okto), laid.cells & ~okto
        if stock < 0 or (okto and search.ends_game(okto, stock)):
            return
        only_lead = rest & ~search.reach[1 - lead]
        if only_lead & ~search.reach[lead] or search.price(rest) > sum(search.budgets):
            return
        firsts = [cells for cells in search.legal_groups(lead, okto, stock) if cells & only_lead == only_lead]
        for first in sorted(firsts, key=lambda cells: (rest & ~cells).bit_count()):
            left, others = stock - laid.discs(search, first), rest & ~first
            if left < 0 or search.price(others) > search.budgets[1 - lead]:
                self._count(1)
            elif search.ends_game(okto | first, left):
                if not others:
                    yield Split(okto, lead, first, 0)
                self._count(1)
            else:
                seconds = search.legal_groups(1 - lead, okto | first, left)
                for second in seconds:
                    if second & others == others and laid.discs(search, second) <= left:
                        yield Split(okto, lead, first, second)
                self._count(len(seconds) + SEARCH_COST)


def _options(search: PlacementSearch, laid: Laid, split: Split) -> int:
    """The cells that go on with the dice as `split` has them. Other splits may allow more."""
    stock = search.stock - laid.discs(search, split.okto)
    begun, begun_second = split.first & laid.cells, split.second & laid.cells
    if split.first == begun:  # the leading die is done
        searches = [(1 - split.lead, split.okto | begun, stock - laid.discs(search, begun), begun_second)]
    elif begun_second:  # both are half played, and only this one way is known to work
        return (split.first | split.second) & ~laid.cells
    else:
        dice = [split.lead] if begun else [0, 1]
        searches = [(die, split.okto, stock, begun) for die in dice]
    cells = 0
    for die, taken, left, held in searches:
        for group in search.legal_groups(die, taken, left):
            if group & held == held:
                cells |= group
    return cells & ~laid.cells


def turn_progress(before: Position, now: Sequence[str]) -> Progress | None:
    """None if no further piece could make the turn legal."""
    search = PlacementSearch(before)
    # The roller may have lifted a piece that they are about to replace.
    lifted = [cell for cell, marks in changes(before.pieces, now).items() if marks == (search.mover.other.mark, ".")]
    laid, faults = read_changes(search, with_marks(now, dict.fromkeys(lifted, search.mover.mark)))
    if faults or outcome(before):
        return None
    try:
        split = _Completions(search, laid).first()
    except _SearchTooLongError:
        return Progress()
    if split is None:
        return None
    one, other = (split.second, split.first) if split.lead else (split.first, split.second)
    return Progress(
        points_left=(search.price(one & ~laid.cells), search.price(other & ~laid.cells)),
        points_spent=(search.price(one & laid.cells), search.price(other & laid.cells)),
        options=search.layout.cells(_options(search, laid, split)),
    )
