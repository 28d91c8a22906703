"""What to point out on a board. The terminal, the overlay and the screens each draw it their own way."""

from dataclasses import dataclass, field

from okto import Cell, Position, Verdict
from okto.placements import Placements
from okto.position import changes


@dataclass(frozen=True)
class Marks:
    options: frozenset[Cell] = frozenset()  # cells that can take part in a placement, or that would mend a turn
    chosen: frozenset[Cell] = frozenset()
    faults: frozenset[Cell] = frozenset()
    doubts: frozenset[Cell] = frozenset()
    path: tuple[Cell, ...] = ()
    prices: dict[Cell, int] = field(default_factory=dict)


def placement_marks(position: Position, *lists: Placements) -> Marks:
    cells = frozenset(cell for placements in lists for cell in placements.cells())
    return Marks(
        options=cells, prices={cell: 2 * position.board.value(cell) for cell in cells if position.at(cell) != "."}
    )


def verdict_marks(before: Position, after: tuple[str, ...], verdict: Verdict, doubts: tuple[Cell, ...] = ()) -> Marks:
    faults = frozenset(cell for violation in verdict.violations for cell in violation.cells)
    nearest = frozenset(changes(before.pieces, verdict.nearest or before.pieces))
    return Marks(nearest, frozenset(changes(before.pieces, after)) - faults, faults, frozenset(doubts), verdict.path)
