"""What to point out on a board. The terminal, the overlay and the screens each draw it their own way."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from okto import Cell, Position, Turn, Verdict
from okto.obstacles import cell_price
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


def capture_prices(position: Position, cells: Iterable[Cell]) -> dict[Cell, int]:
    return {cell: cell_price(position, cell) for cell in cells if position.at(cell) != "."}


def placement_marks(position: Position, *lists: Placements) -> Marks:
    cells = frozenset(cell for placements in lists for cell in placements.cells())
    return Marks(options=cells, prices=capture_prices(position, cells))


def turn_marks(turn: Turn) -> Marks:
    violations = turn.violations if turn.legal is False else ()
    faults = frozenset(cell for violation in violations for cell in violation.cells)
    better = frozenset(cell for violation in violations for cell in violation.better)
    return Marks(better, frozenset(changes(turn.before.pieces, turn.after)) - faults, faults, frozenset(turn.settled))


def verdict_marks(before: Position, after: tuple[str, ...], verdict: Verdict, doubts: tuple[Cell, ...] = ()) -> Marks:
    faults = frozenset(cell for violation in verdict.violations for cell in violation.cells)
    nearest = frozenset(changes(before.pieces, verdict.nearest or before.pieces))
    return Marks(nearest, frozenset(changes(before.pieces, after)) - faults, faults, frozenset(doubts), verdict.path)
