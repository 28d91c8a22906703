"""The rules judge two dice. To look at one alone, it gets a partner that takes no part in its play."""

from collections.abc import Collection
from dataclasses import replace

from okto import Cell, Die, Position
from okto.board import steps_between
from okto.position import free_cells


def with_spare_die(position: Position, laid: Collection[Cell] = ()) -> Position:
    """A 1 stands as far from the lone die as it can, and clear of the cells that are `laid` for that die.

    Where no other cell is free, the position comes back as it is.
    """
    (die,) = position.dice

    def remoteness(cell: Cell) -> tuple[int, int]:
        nearest = min(steps_between(cell, other) for other in (die.cell, *laid))
        return min(nearest, 2), steps_between(cell, die.cell)  # neither on nor beside the play, and then far

    free = free_cells(position)
    return replace(position, dice=(die, Die(max(free, key=remoteness), 1))) if free else position
