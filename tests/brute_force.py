"""The rules once more, in the plainest way: sets of cells, and every possibility tried."""

from itertools import permutations


def connected(board, cells):
    reached = {cell for cell in cells if cell[0] == 0}
    while more := {near for cell in reached for near in board.neighbours(cell) if near in cells} - reached:
        reached |= more
    return any(row == board.shape[0] - 1 for row, _ in reached)


def price(position, cells):
    return sum(position.board.value(cell) * (1 if position.at(cell) == "." else 2) for cell in cells)


def discs(position, cells):
    lost = sum(position.board.value(cell) for cell in cells if position.at(cell) != ".")
    return len(cells) + (lost if position.rules.sacrifice else 0)


def placements(position, die, taken=frozenset(), stock=None):
    board, rules = position.board, position.rules
    stock = position.stock.of(position.mover) if stock is None else stock

    def usable(cell):
        if cell in taken or cell in dict(position.dice):
            return False
        if rules.reach == "straight" and cell[0] != die.cell[0] and cell[1] != die.cell[1]:
            return False
        prey = (
            position.at(cell) == position.mover.other.mark
            and position.mover == position.roller
            and board.value(cell) > 1
        )
        return position.at(cell) == "." or prey

    groups = level = {frozenset()}
    while level:
        grown = {
            g | {near} for g in level for cell in {*g, die.cell} for near in board.neighbours(cell) if usable(near)
        }
        level = {g for g in grown - groups if price(position, g) <= die.value and discs(position, g) <= stock}
        groups = groups | level

    def rank(group):
        return price(position, group), len(group) if rules.ties == "most_cells" else 0

    peaceful = {group for group in groups if all(position.at(cell) == "." for cell in group)}
    best, best_peaceful = max(map(rank, groups)), max(map(rank, peaceful))
    return {g for g in groups if rank(g) == (best_peaceful if g in peaceful and rules.capture == "optional" else best)}


def turns(position):
    """The set of new pieces of every legal turn."""
    board, mine = position.board, position.mover.mark
    own = {cell for cell in board.cells() if position.at(cell).lower() == mine}
    found = set()

    def play(taken, dice):
        stock = position.stock.of(position.mover) - discs(position, taken)
        if stock < 0:
            return
        if not dice or stock == 0 or connected(board, own | taken):
            found.add(taken)
            return
        for group in placements(position, dice[0], taken, stock):
            play(taken | group, dice[1:])

    starts = [frozenset()]
    if position.okto_open:
        open_cells = [c for c in board.cells() if position.at(c) in (".", position.mover.other.mark)]
        starts += [frozenset({cell}) for cell in open_cells if cell not in dict(position.dice)]
    for start in starts:
        for order in permutations(position.dice):
            play(start, order)
    return found
