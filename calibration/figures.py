"""The pictures under the printed rules. Their captions are rule numbers and sums, which need no translation."""

from dataclasses import dataclass

from okto import Board, Colour, Die, Position, set_up
from okto.position import Pieces


@dataclass(frozen=True)
class Figure:
    caption: str
    before: Position
    after: Pieces | None = None  # shown beside it, once the die is played


def _one_die(value: int, pieces: str) -> Position:
    board = Board(("222", "222", "333", "333", "444"))
    return Position.of(board, pieces.split(), dice=[Die((3, 1), value)], roller=Colour.RED)


FIGURES = (
    Figure("1", set_up(Board(tuple(value * 5 for value in "1112111")), 2)),
    Figure("3B:  3 + 2 = 5", _one_die(5, "... ... ... ... ..."), ("...", ".r.", ".r.", "...", "...")),
    Figure("3D:  2 × 3 = 6", _one_die(6, "... ... yyy ... ..."), ("...", "...", "yry", "...", "...")),
)
