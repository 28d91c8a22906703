"""What to point out on a board. The terminal, the overlay and the screens each draw it their own way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from okto import Cell, Position, Turn, Verdict, Violation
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
    by_die: tuple[frozenset[Cell], frozenset[Cell]] = (
        frozenset(),
        frozenset(),
    )  # the higher die's options, the other's


def is_higher_die(position: Position, index: int) -> bool:
    """Of the dice that stand, and then those in hand. Of two alike, the first counts as the higher."""
    values = position.dice_values
    return index == values.index(max(values))


def by_die(
    position: Position, first: Iterable[Cell], second: Iterable[Cell]
) -> tuple[frozenset[Cell], frozenset[Cell]]:
    """For `Marks`, from the options of each of `position.dice`."""
    higher, other = (first, second) if is_higher_die(position, 0) else (second, first)
    return frozenset(higher), frozenset(other)


def capture_prices(position: Position, cells: Iterable[Cell]) -> dict[Cell, int]:
    return {cell: cell_price(position, cell) for cell in cells if position.at(cell) != "."}


def placement_marks(position: Position, *lists: Placements) -> Marks:
    cells = frozenset(cell for placements in lists for cell in placements.cells())
    return Marks(options=cells, prices=capture_prices(position, cells))


def foul_marks(violations: Sequence[Violation]) -> Marks:
    """The cells at fault, and those that would have been right."""
    placements = [cells for violation in violations for cells in (violation.better, *violation.choices)]
    return Marks(
        options=frozenset(cell for cells in placements for cell in cells),
        faults=frozenset(cell for violation in violations for cell in violation.cells),
    )


def turn_marks(turn: Turn) -> Marks:
    marks = foul_marks(turn.violations if turn.legal is False else ())
    laid = frozenset(changes(turn.before.pieces, turn.after))
    return replace(marks, chosen=laid - marks.faults, doubts=frozenset(turn.settled + turn.guessed_dice))


def verdict_marks(before: Position, after: tuple[str, ...], verdict: Verdict, doubts: tuple[Cell, ...] = ()) -> Marks:
    faults = frozenset(cell for violation in verdict.violations for cell in violation.cells)
    nearest = frozenset(changes(before.pieces, verdict.nearest or before.pieces))
    return Marks(nearest, frozenset(changes(before.pieces, after)) - faults, faults, frozenset(doubts), verdict.path)
