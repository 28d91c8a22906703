"""Search the connected groups of cells that one die can pay for.

Each group is visited once (Redelmeier's method): a branch may add only cells that its elder siblings have not tried.
"""

from collections.abc import Callable

from okto.bits import each_bit, layout_of
from okto.position import Position, playable

Node = tuple[int, int, int, int]  # a cell's bit, its price in points, its price in discs, its neighbours
Rank = tuple[int, int]  # points spent, and cells filled where the house rule counts them


class PlacementSearch:
    """A position as the mover sees it, in bit sets."""

    def __init__(self, position: Position) -> None:
        self.mover = mover = playable(position)
        self.position, self.rules = position, position.rules
        self.layout = layout = layout_of(position.board)
        self.stock = position.stock.of(mover)
        self.mine = layout.marked(position.pieces, mover.mark + mover.mark.upper())
        self.theirs = layout.marked(position.pieces, mover.other.mark)
        self.free = layout.marked(position.pieces, ".") & ~layout.mask(die.cell for die in position.dice)
        self.prey = self.theirs & ~layout.worth[1] if mover is position.roller else 0
        self.origins = [layout.bit(die.cell) for die in position.dice]
        self.budgets = [0 if index in position.played else die.value for index, die in enumerate(position.dice)]
        self.reach = [self._reach(die) for die in (0, 1)]
        self._best: dict[tuple[int, int, int], int] = {}
        self._groups: dict[tuple[int, int, int], list[int]] = {}

    def line_of(self, die: int) -> int:
        """Where the `reach` rule lets this die's cells lie."""
        row, column = self.position.dice[die].cell
        return self.layout.rows[row] | self.layout.columns[column] if self.rules.reach == "straight" else -1

    def _reach(self, die: int) -> int:
        """Every cell that some placement of this die could hold."""
        line, worth = self.line_of(die), self.layout.worth
        priced = [(v, self.free & cells) for v, cells in worth.items()] + [(2 * v, self.prey & worth[v]) for v in worth]
        rims, reached = [self.layout.around(self.origins[die])], 0
        for spent in range(1, self.budgets[die] + 1):
            for price, cells in priced:
                if price <= spent:
                    reached |= rims[spent - price] & cells & line
            rims.append(rims[0] | self.layout.around(reached))
        return reached

    def price(self, cells: int) -> int:
        return self.layout.points(cells) + (self.layout.points(cells & self.theirs) if cells & self.theirs else 0)

    def discs(self, cells: int) -> int:
        return cells.bit_count() + (self.layout.points(cells & self.theirs) if self.rules.sacrifice else 0)

    def rank(self, cells: int) -> Rank:
        return self.price(cells), cells.bit_count() if self.rules.ties == "most_cells" else 0

    def _nodes(self, within: int, first: int = 0) -> Callable[[int], list[Node]]:
        """From a set of cells to their nodes, those in `first` leading."""
        known: dict[int, list[Node]] = {}

        def nodes(cells: int) -> list[Node]:
            found = known.get(cells)
            if found is None:
                found = known[cells] = []
                for bit in (*each_bit(cells & first), *each_bit(cells & ~first)):
                    value, taken = self.layout.value[bit], bool(bit & self.theirs)
                    discs = 1 + value * (taken and self.rules.sacrifice)
                    found.append((bit, value * (1 + taken), discs, self.layout.around(bit) & within))
            return found

        return nodes

    def groups(self, die: int, within: int, stock: int, spend: int | None = None) -> list[int]:
        """The groups that cost exactly `spend`, or with None, every group that the die can pay for."""
        within &= self.reach[die]
        nodes, every = self._nodes(within), spend is None
        found: list[int] = [0] if not spend else []
        add = found.append

        def grow(chosen: int, untried: list[Node], unseen: int, points: int, discs: int) -> None:
            while untried:
                bit, price, need, near = untried.pop()
                if price > points or need > discs:
                    continue
                if price == points or every:
                    add(chosen | bit)
                if price == points or need == discs:
                    continue
                further = untried + nodes(near & unseen)
                if points - price == 1:  # most of the tree is this last step, so it takes no call
                    bit |= chosen
                    for node in further:
                        if node[1] == 1:
                            add(bit | node[0])
                else:
                    grow(chosen | bit, further, unseen & ~near, points - price, discs - need)

        start = self.layout.around(self.origins[die]) & within
        grow(0, nodes(start)[:], ~start, self.budgets[die] if spend is None else spend, stock)
        return found

    def best(self, die: int, within: int, stock: int, like: int = 0) -> int:
        """One group of the highest rank. The search tries the cells of `like` first."""
        within &= self.reach[die]
        key = (die, within, min(stock, 2 * self.budgets[die]))
        if not like and key in self._best:
            return self._best[key]
        nodes, budget, counted = self._nodes(within, like), self.budgets[die], self.rules.ties == "most_cells"
        prices = [v * (1 + taken) for v, cells in self.layout.worth.items() for taken in (0, 1)
                  if within & cells & (self.theirs if taken else self.free)]  # fmt: skip
        cheapest, dearest = min(prices, default=1), max(prices, default=1)
        best, best_rank = 0, (0, 0)

        def grow(chosen: int, untried: list[Node], unseen: int, spent: int, count: int, discs: int) -> None:
            nonlocal best, best_rank
            if (spent, count) > best_rank:
                best, best_rank = chosen, (spent, count)
            ceiling = (
                min(budget, spent + discs * dearest),
                counted * (count + min(discs, (budget - spent) // cheapest)),
            )
            for index, (bit, price, need, near) in enumerate(untried):
                if ceiling <= best_rank:
                    return
                if spent + price <= budget and need <= discs:
                    further = untried[index + 1 :] + nodes(near & unseen)
                    if like:
                        further.sort(key=lambda node: not node[0] & like)
                    grow(chosen | bit, further, unseen & ~near, spent + price, count + counted, discs - need)

        start = self.layout.around(self.origins[die]) & within
        grow(0, nodes(start), ~start, 0, 0, stock)
        self._best[key] = best
        return best

    def rivals(self, cells: int, taken: int) -> int:
        """The cells whose placements this one must match: nobody has to capture, unless the house says so."""
        captures = cells & self.theirs or self.rules.capture == "forced"
        return (self.free | self.prey if captures else self.free) & ~taken

    def spends_most(self, die: int, cells: int, taken: int, stock: int) -> bool:
        rank = self.rank(cells)
        if rank == (self.budgets[die], 0):
            return True
        return rank >= self.rank(self.best(die, self.rivals(cells, taken), stock))

    def is_group(self, die: int, cells: int) -> bool:
        return not cells & ~self.line_of(die) and self.layout.flood(self.origins[die], cells) == cells

    def legal_groups(self, die: int, taken: int, stock: int) -> list[int]:
        """Every legal placement of a die, once the mover has filled `taken`."""
        free, anything = (cells & ~taken & self.reach[die] for cells in (self.free, self.free | self.prey))
        key = (die, anything, min(stock, 2 * self.budgets[die]))
        if key not in self._groups:
            ranks = {self.rank(self.best(die, anything, stock)): anything}
            if self.rules.capture == "optional":
                ranks.setdefault(self.rank(self.best(die, free, stock)), free)
            self._groups[key] = []
            for (spend, count), within in ranks.items():
                groups = self.groups(die, within, stock, spend)
                self._groups[key] += [cells for cells in groups if cells.bit_count() == count] if count else groups
        return self._groups[key]

    def ends_game(self, laid: int, stock: int) -> bool:
        return stock <= 0 or self.layout.connects(self.mine | laid)
