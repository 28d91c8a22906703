"""Which of the learned numbers make up a cell's toll. The cell and its eight neighbours choose them."""

FREE, OWN, ENEMY, EDGE = range(4)  # who holds a cell, as one side sees it
KINDS = 3 * 4  # a holder and a value
_PAIRS = [(low, high) for high in range(4) for low in range(high + 1)]

# Counts of neighbours have a number for each side, and stand in for the exact shapes that self-play seldom meets.
_BY_FREE, _BY_OWN, _BY_COLUMN = 0, KINDS * 5, 2 * KINDS * 5
_COUNTS = _BY_COLUMN + 3 * 3 * 3
CROSSES = 2 * _COUNTS
CORNERS = CROSSES + KINDS * len(_PAIRS) ** 2
TERMS = CORNERS + KINDS * 4**3

Pair = tuple[int, int]


def cross_terms(side: int, value: int, holder: int, in_column: Pair, in_row: Pair) -> tuple[int, ...]:
    """For the cell and the four beside it. Mirror images share their numbers."""
    kind, near = holder * 4 + value - 1, in_column + in_row
    counts = (
        _BY_FREE + kind * 5 + near.count(FREE),
        _BY_OWN + kind * 5 + near.count(OWN),
        _BY_COLUMN + (holder * 3 + in_column.count(OWN)) * 3 + in_column.count(ENEMY),
    )
    column, row = (_PAIRS.index((min(pair), max(pair))) for pair in (in_column, in_row))
    return *(side * _COUNTS + term for term in counts), CROSSES + (kind * len(_PAIRS) + column) * len(_PAIRS) + row


def corner_term(value: int, holder: int, in_column: int, in_row: int, diagonal: int) -> int:
    """For each of the four squares of four that the cell is part of."""
    return CORNERS + (((holder * 4 + value - 1) * 4 + in_column) * 4 + in_row) * 4 + diagonal
