"""A board: a grid of cells worth 1 to 4."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from okto.errors import OktoError, quoted

Cell = tuple[int, int]
"""(row, column), from 0."""

MIN_SIDE, MAX_SIDE = 3, 32
# Where the app draws the dots of 1 to 4, on screen and in print.
DOTS = ([(0, 0)], [(-1, -1), (1, 1)], [(-1, -1), (0, 0), (1, 1)], [(-1, -1), (1, -1), (-1, 1), (1, 1)])
# A print has a tooth on each line between columns, above row 1. In cells: out from the edge, and to either side.
TOOTH_DEPTH, TOOTH_REACH = 0.3, 0.25


def steps_between(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def column_name(column: int) -> str:
    return "a" * (column // 26) + chr(ord("a") + column % 26)


def cell_name(cell: Cell) -> str:
    """The name that people see.

    >>> cell_name((6, 2))
    'c7'
    """
    return f"{column_name(cell[1])}{cell[0] + 1}"


def check_shape(rows: int, columns: int) -> None:
    if not (MIN_SIDE <= rows <= MAX_SIDE and MIN_SIDE <= columns <= MAX_SIDE):
        raise OktoError("a board has 3 to 32 cells a side, not {columns}×{rows}", rows=rows, columns=columns)


def check_rows(name: str, rows: Sequence[str], width: int, allowed: str) -> None:
    for number, row in enumerate(rows, 1):
        if len(row) == width and isinstance(row, str) and not row.strip(allowed):
            continue
        for column, mark in enumerate(row[: MAX_SIDE + 1], 1):
            if mark not in allowed:
                raise OktoError(
                    "{name}, row {row}, column {column}: {found} is not one of {allowed}",
                    name=name, row=number, column=column, found=quoted(mark), allowed=" ".join(allowed),
                )  # fmt: skip
        if len(row) != width:
            raise OktoError(
                "{name}, row {row}, column {column}: the row has {found} cells, not {width}",
                name=name, row=number, column=min(len(row), width) + 1, found=len(row), width=width,
            )  # fmt: skip


def half_turned(rows: Sequence[str]) -> tuple[str, ...]:
    return tuple(row[::-1] for row in reversed(rows))


@dataclass(frozen=True)
class Board:
    """One string of digits for each row. The first and last rows are the two ends.

    >>> Board(("111", "232", "111")).value((1, 1))
    3
    """

    values: tuple[str, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", tuple(self.values))
        width = len(self.values[0]) if self.values else 0
        check_rows("values", self.values[: MAX_SIDE + 1], width, "1234")
        check_shape(len(self.values), width)

    @property
    def shape(self) -> tuple[int, int]:
        """(rows, columns)."""
        return len(self.values), len(self.values[0])

    @property
    def symmetric(self) -> bool:
        """Whether it looks the same from both ends."""
        return self.values == half_turned(self.values)

    def value(self, cell: Cell) -> int:
        return int(self.values[cell[0]][cell[1]])

    def cells(self) -> Iterator[Cell]:
        return ((r, c) for r, row in enumerate(self.values) for c in range(len(row)))

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < len(self.values) and 0 <= cell[1] < len(self.values[0])

    def neighbours(self, cell: Cell) -> list[Cell]:
        r, c = cell
        return [near for near in ((r + 1, c), (r, c - 1), (r, c + 1), (r - 1, c)) if near in self]


BUILT_IN_BOARD = Board(tuple(value * 8 for value in "11122233444433222111"))
"""A reconstruction: the retail board's size and values are unknown."""

SHORT_BOARD = Board(tuple(value * 7 for value in "111234432111"))
"""For a ten-minute game. It is this project's own, and not the game author's."""
