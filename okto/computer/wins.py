"""An exact search for a win in this very turn. The evaluation only estimates, and is blind to paths that step back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, islice, permutations
from typing import NamedTuple

from okto.bits import each_bit
from okto.computer.effort import Effort
from okto.computer.evaluation import Prospect
from okto.computer.groups import Stand, prey_of, promising_groups, reach_of

ENOUGH_STEPS = 8000  # more than a die has groups on a board of 4 by 4


class Play(NamedTuple):
    """One die, and the cells that it fills."""

    die: Stand
    cells: int


def cells_within(prospect: Prospect, side: int) -> Iterator[int]:
    """For 0, 1, 2... points, the cells from which that many would buy `side` a way to the last row."""
    layout, own, prey = prospect.ground.layout, prospect.pieces[side], prey_of(prospect, side)
    priced = [(value, prospect.free & cells) for value, cells in layout.worth.items()]
    priced += [(2 * value, prey & cells) for value, cells in layout.worth.items()]
    rims: list[int] = []
    reached = own & layout.rows[-1]
    for spent in count():
        for price, cells in priced:
            if price <= spent:
                reached |= rims[spent - price] & cells
        reached = layout.flood(reached, own | reached)
        yield reached
        rims.append(layout.around(reached) | layout.rows[-1])


def points_to_connect(prospect: Prospect, side: int, most: int | None = None) -> int | None:
    """The price of the cheapest cells that would connect the ends; None if there are none, or they cost over `most`."""
    layout = prospect.ground.layout
    if layout.connects(prospect.pieces[side] | prospect.free | prey_of(prospect, side)):
        for points, cells in enumerate(cells_within(prospect, side)):
            if cells & layout.rows[0]:
                return points
            if points == most:
                break
    return None


class WinSearch:
    """Dice that are still in hand have the origin 0. The search gives up once `effort` reaches `limit` positions."""

    def __init__(self, prospect: Prospect, side: int, blocked: int, effort: Effort, limit: float) -> None:
        self.prospect, self.side, self.blocked, self.effort, self.limit = prospect, side, blocked, effort, limit
        self.layout = prospect.ground.layout
        self._reaches: dict[Stand, dict[Stand, int]] = {}
        self._groups: dict[tuple[int, ...], list[int]] = {}

    def find(self, dice: Sequence[Stand]) -> tuple[Play, ...] | None:
        """The plays of a winning turn, in order. A die after the winning placement fills nothing."""
        for gaps in self._gap_sets(sum(die.value for die in dice)):
            plays = self._with_one_die(gaps, dice[0]) if len(dice) == 1 else self._with_two_dice(gaps, dice)
            if plays or self._spent:
                return plays
        return None

    @property
    def _spent(self) -> bool:
        return self.effort.positions > self.limit

    def _price(self, cells: int) -> int:
        return self.layout.points(cells) + self.layout.points(cells & ~self.prospect.free)

    def _gap_sets(self, most: int) -> Iterator[int]:
        """Each smallest set of cells that would connect the ends, the cheapest first."""
        layout, own = self.layout, self.prospect.pieces[self.side]
        within = list(islice(cells_within(self.prospect, self.side), most + 1))
        self.effort.spend(positions=1)

        def extend(gaps: int, rim: int, passed: int, points: int) -> Iterator[int]:
            for bit in each_bit(rim & within[points] & ~own & ~passed & ~self.blocked):
                self.effort.spend(steps=5)
                joined, left = layout.flood(bit, own | bit), points - self._price(bit)
                if self._spent:
                    return
                if not joined & layout.rows[-1]:
                    yield from extend(gaps | bit, layout.around(joined), passed | rim, left)
                elif left == 0:
                    yield gaps | bit

        start = layout.rows[0] | layout.around(layout.flood(own & layout.rows[0], own))
        for points in range(1, most + 1):
            yield from extend(0, start, 0, points)

    def _stands(self, die: Stand) -> dict[Stand, int]:
        """Where the die can stand, and its reach from there."""
        if die not in self._reaches:
            stands = [Stand(die.value, bit) for bit in each_bit(die.origin or self.prospect.free & ~self.blocked)]
            self._reaches[die] = {stand: reach_of(self.prospect, self.side, stand, self.blocked) for stand in stands}
            self.effort.spend(steps=10 * len(stands))
        return self._reaches[die]

    def _legal(self, prospect: Prospect, die: Stand, reach: int, other: int, gaps: int) -> list[int]:
        taken = (other | prospect.pieces[self.side]) & reach
        key = (*die, taken, prospect.stock[self.side], gaps & reach)
        if key not in self._groups:
            gains = defaultdict(float, dict.fromkeys(each_bit(gaps), 1.0))
            blocked = self.blocked | other
            self._groups[key] = promising_groups(prospect, self.side, die, blocked, gains, ENOUGH_STEPS, self.effort)
        self.effort.spend(steps=2 + len(self._groups[key]) // 4)
        return self._groups[key]

    def _with_one_die(self, gaps: int, die: Stand) -> tuple[Play, ...] | None:
        groups = self._legal(self.prospect, die, self._stands(die)[die], 0, gaps)
        return next(((Play(die, group),) for group in groups if not gaps & ~group), None)

    def _with_two_dice(self, gaps: int, dice: Sequence[Stand]) -> tuple[Play, ...] | None:
        leads = sorted(
            (self._price(gaps & ~reach), lead, reach, other)
            for first, other in set(permutations(dice))
            for lead, reach in self._stands(first).items()
            if not lead.origin & gaps and self._price(gaps & ~reach) <= other.value
        )
        self.effort.spend(steps=2 * sum(len(self._stands(die)) for die in dice))
        for _, lead, lead_reach, other in leads:
            for second, reach in self._stands(other).items():
                if second.origin & (gaps | lead.origin) or gaps & ~lead_reach & ~reach:
                    continue
                plays = self._with_stands(gaps, lead, lead_reach, second, reach)
                if plays or self._spent:
                    return plays
        return None

    def _with_stands(
        self, gaps: int, lead: Stand, lead_reach: int, second: Stand, reach: int
    ) -> tuple[Play, ...] | None:
        for first in self._legal(self.prospect, lead, lead_reach, second.origin, gaps):
            rest = gaps & ~first
            if not rest:
                return Play(lead, first), Play(second, 0)
            if self._spent:
                return None
            if rest & ~reach or self._price(rest) > second.value:
                continue
            self.effort.spend(steps=10)
            between = self.prospect.after(self.side, first)
            if between.winner is None:
                for group in self._legal(between, second, reach, lead.origin, rest):
                    if not rest & ~group:
                        return Play(lead, first), Play(second, group)
        return None
