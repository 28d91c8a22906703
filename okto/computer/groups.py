"""The promising placements of a die that may stand anywhere.

`okto.search` lists every legal placement of the dice that stand in one position. The computer tries hundreds of cells
in a turn and wants only the best few at each, so this walk adds up a gain as it goes, and stops early where it can.
"""

from collections.abc import Mapping
from typing import NamedTuple

from okto.bits import each_bit
from okto.computer.effort import Effort
from okto.computer.evaluation import FOLLOWER, ROLLER, Prospect


class Stand(NamedTuple):
    """A die's value, and the bit of the cell that it stands on."""

    value: int
    origin: int


Step = tuple[float, int, int, int]  # a cell's gain, its bit, its price in points and its price in discs


def prey_of(prospect: Prospect, side: int) -> int:
    """The pieces that `side` may capture."""
    return prospect.mortals(FOLLOWER) if side == ROLLER else 0


def reach_of(prospect: Prospect, side: int, die: Stand, blocked: int) -> int:
    """Every cell that some placement of the die could hold. `blocked` is where the other die stands."""
    layout = prospect.ground.layout
    free, prey = prospect.free & ~blocked & ~die.origin, prey_of(prospect, side)
    if prospect.ground.rules.reach == "straight":
        row, column = layout.cells(die.origin)[0]
        line = layout.rows[row] | layout.columns[column]
        free, prey = free & line, prey & line
    priced = [(value, free & cells) for value, cells in layout.worth.items()]
    priced += [(2 * value, prey & cells) for value, cells in layout.worth.items() if prey & cells]
    rims, reached = [layout.around(die.origin)], 0
    for spent in range(1, die.value + 1):
        for price, cells in priced:
            if price <= spent:
                reached |= rims[spent - price] & cells
        rims.append(layout.around(reached | die.origin))
    return reached


def promising_groups(
    prospect: Prospect, side: int, die: Stand, blocked: int, gains: Mapping[int, float], enough: int, effort: Effort
) -> list[int]:
    """Legal placements, the highest sum of `gains` first. They are all there if the walk takes under `enough` steps.

    A longer walk goes on only until it meets a group that nothing can outrank, so that those it lists are legal.
    """
    layout, rules = prospect.ground.layout, prospect.ground.rules
    reach = reach_of(prospect, side, die, blocked)
    prey = reach & ~prospect.free
    steps: dict[int, Step] = {}
    for bit in each_bit(reach):
        value = layout.value[bit]
        steps[bit] = (
            (gains[bit], bit, 2 * value, 1 + value * rules.sacrifice) if bit & prey else (gains[bit], bit, value, 1)
        )
    # A group's rank is its points, and then its cells where the house rule counts them.
    per_point, per_cell = 16, int(rules.ties == "most_cells")
    ceiling = _highest_rank(list(steps.values()), die.value, prospect.stock[side], per_point, per_cell)
    found: list[tuple[float, int, int]] = [(0.0, 0, 0)]
    best_peaceful = 0
    around = layout.around

    def grow(chosen: int, gain: float, rank: int, untried: list[Step], unseen: int, points: int, discs: int) -> None:
        nonlocal best_peaceful
        while untried and (len(found) < enough or best_peaceful < ceiling):
            more, bit, price, need = untried.pop()
            if price > points or need > discs:
                continue
            group, group_rank = chosen | bit, rank + price * per_point + per_cell
            found.append((gain + more, group, group_rank))
            if group_rank > best_peaceful and not group & prey:
                best_peaceful = group_rank
            if price < points and need < discs:
                near = around(bit) & unseen
                further = untried + [steps[cell] for cell in each_bit(near)]
                further.sort()
                grow(group, gain + more, group_rank, further, unseen ^ near, points - price, discs - need)

    start = around(die.origin) & reach
    grow(0, 0.0, 0, sorted(steps[bit] for bit in each_bit(start)), reach ^ start, die.value, prospect.stock[side])
    effort.spend(positions=1, steps=len(found))
    best = max(rank for _, _, rank in found)
    if rules.capture == "forced":
        best_peaceful = best
    legal = [entry for entry in found if entry[2] == (best if entry[1] & prey else best_peaceful)]
    return [group for _, group, _ in sorted(legal, reverse=True)]


def _highest_rank(steps: list[Step], points: int, discs: int, per_point: int, per_cell: int) -> int:
    """A rank that no group of these cells can pass."""
    prices = [price for _, _, price, _ in steps] or [1]
    return min(points, discs * max(prices)) * per_point + min(discs, points // min(prices)) * per_cell
