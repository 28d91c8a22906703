"""How likely a player's next roll is to win: the one thing that summed paths judge poorly.

It is an estimate. Each die is given a chain of cells from one end's pieces, and is taken to find a cell to stand on.
"""

from okto.bits import Layout

FACES = range(1, 9)
MOST_ROWS_BOUGHT = 6  # a roll seldom crosses more, and this spares the work for the first half of a game


def winning_share(layout: Layout, own: int, free: int, prey: int) -> float:
    """The share of the 64 rolls with which the roller could connect the ends."""
    if sum(not own & row for row in layout.rows) > MOST_ROWS_BOUGHT:
        return 0.0
    beside_a_die = layout.around(free)
    priced = [(value, free & beside_a_die & cells) for value, cells in layout.worth.items()]
    priced += [(2 * value, prey & beside_a_die & cells) for value, cells in layout.worth.items() if prey & cells]
    from_first, from_last = (_bought(layout, own, end, priced) for end in (layout.rows[0], layout.rows[-1]))
    if not layout.connects(own | from_first[-1] | from_last[-1]):
        return 0.0
    # For each die from the first end, the least that the other must show. The dearer the one, the cheaper the other.
    needs, other = [9], 9
    for die in FACES:
        while other > 1 and layout.connects(own | from_first[die] | from_last[other - 1]):
            other -= 1
        needs.append(other)
    return sum(second >= needs[first] or first >= needs[second] for first in FACES for second in FACES) / 64


def _bought(layout: Layout, own: int, end: int, priced: list[tuple[int, int]]) -> list[int]:
    """For each face, the cells that one chain can reach from this end or from the pieces that are joined to it."""
    start = end | layout.around(layout.flood(own & end, own))
    rims, bought, reached = [start], [0], 0
    for face in FACES:
        for price, cells in priced:
            if price <= face:
                reached |= rims[face - price] & cells
        bought.append(reached)
        rims.append(start | layout.around(reached))
    return bought
