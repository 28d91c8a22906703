"""Sets of cells as integers, one bit a cell. A spare column keeps a shift from wrapping round."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from okto.board import Board, Cell


def each_bit(mask: int) -> Iterator[int]:
    while mask:
        low = mask & -mask
        yield low
        mask ^= low


@cache
def _as_binary(marks: str) -> bytes:
    return bytes(ord("1" if chr(code) in marks else "0") for code in range(256))


class Layout:
    def __init__(self, board: Board) -> None:
        rows, columns = board.shape
        self.stride = columns + 1
        self.value = {self.bit(cell): board.value(cell) for cell in board.cells()}
        self.worth = {value: self.marked(board.values, str(value)) for value in range(1, 5)}
        self.rows = [self.mask((r, c) for c in range(columns)) for r in range(rows)]
        self.columns = [self.mask((r, c) for r in range(rows)) for c in range(columns)]

    def bit(self, cell: Cell) -> int:
        return 1 << (cell[0] * self.stride + cell[1])

    def mask(self, cells: Iterable[Cell]) -> int:
        return sum(map(self.bit, cells))

    def marked(self, rows: Sequence[str], marks: str) -> int:
        """The cells that hold any of these marks."""
        return int(" ".join(rows).encode().translate(_as_binary(marks))[::-1], 2)

    def cells(self, mask: int) -> tuple[Cell, ...]:
        return tuple([divmod(bit.bit_length() - 1, self.stride) for bit in each_bit(mask)])

    def points(self, mask: int) -> int:
        return sum(value * (mask & cells).bit_count() for value, cells in self.worth.items())

    def around(self, mask: int) -> int:
        return mask << 1 | mask >> 1 | mask << self.stride | mask >> self.stride

    def flood(self, start: int, within: int) -> int:
        """The part of `within` that is connected to `start`."""
        reached = start
        while (grown := reached | self.around(reached) & within) != reached:
            reached = grown
        return reached & within

    def connects(self, mask: int) -> bool:
        return bool(self.flood(mask & self.rows[0], mask) & self.rows[-1])


layout_of = lru_cache(maxsize=16)(Layout)
