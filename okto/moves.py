"""The four kinds of move, which of them are legal, and what each does to a position."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, product

from okto.board import Cell
from okto.paths import outcome
from okto.placements import legal_placements
from okto.position import Colour, Die, Position, free_cells, is_playable, stacks_left, with_marks
from okto.rounds import with_turn_laid
from okto.search import PlacementSearch

FACES = range(1, 9)


@dataclass(frozen=True)
class Roll:
    """The roller throws both dice."""

    first: int
    second: int


@dataclass(frozen=True)
class OktoPiece:
    """The free piece of a double 8."""

    cell: Cell
    stack: bool = False


@dataclass(frozen=True)
class StandDie:
    """The roller stands one of the rolled dice on a free cell."""

    cell: Cell
    value: int


@dataclass(frozen=True)
class Place:
    """The placement of `position.dice[die]`. No cells is a pass; `stacks` are those of the cells made immortal."""

    die: int
    cells: tuple[Cell, ...] = ()
    stacks: tuple[Cell, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", tuple(sorted(self.cells)))
        object.__setattr__(self, "stacks", tuple(sorted(self.stacks)))


Move = Roll | OktoPiece | StandDie | Place


def must_roll(position: Position) -> bool:
    return len(position.dice) < 2 and not position.in_hand


def can_roll(position: Position) -> bool:
    room = "".join(position.pieces).count(".") >= 2
    return must_roll(position) and position.roller is not None and room


def unplayed_dice(position: Position) -> list[int]:
    """The indices of the dice that the mover has yet to play."""
    return [die for die in (0, 1) if die not in position.played] if is_playable(position) else []


def discs_needed(position: Position, cell: Cell) -> int:
    """What a piece on this cell takes from the mover's stock, with any sacrifice."""
    sacrifice = position.rules.sacrifice and position.at(cell) != "."
    return 1 + position.board.value(cell) if sacrifice else 1


def _stock_covers(position: Position, mover: Colour, cells: tuple[Cell, ...], stacks: int) -> bool:
    discs = stacks + sum(discs_needed(position, cell) for cell in cells)
    return stacks <= stacks_left(position, mover) and discs <= position.stock.of(mover)


def _is_legal_okto(position: Position, mover: Colour, move: OktoPiece) -> bool:
    if not position.okto_open or move.cell not in position.board:
        return False
    if not _stock_covers(position, mover, (move.cell,), move.stack):
        return False
    if position.at(move.cell) != ".":
        return position.at(move.cell) == mover.other.mark
    room = "".join(position.pieces).count(".") > 2
    return room and move.cell not in dict(position.dice)


def _is_legal_placement(position: Position, mover: Colour, move: Place) -> bool:
    if move.die not in unplayed_dice(position) or not all(cell in position.board for cell in move.cells):
        return False
    repeats = len(set(move.cells)) < len(move.cells) or len(set(move.stacks)) < len(move.stacks)
    if repeats or not set(move.stacks) <= set(move.cells):
        return False
    search = PlacementSearch(position)
    cells = search.layout.mask(move.cells)
    return (
        not cells & ~search.reach[move.die]
        and search.is_group(move.die, cells)
        and search.price(cells) <= search.budgets[move.die]
        and search.spends_most(move.die, cells, 0, search.stock)
        and _stock_covers(position, mover, move.cells, len(move.stacks))
    )


def is_legal_move(position: Position, move: Move) -> bool:
    mover = position.mover
    if mover is None or outcome(position):
        return False
    match move:
        case Roll(first, second):
            return can_roll(position) and first in FACES and second in FACES
        case OktoPiece():
            return _is_legal_okto(position, mover, move)
        case StandDie(cell, value):
            return value in position.in_hand and cell in free_cells(position)
        case Place():
            return _is_legal_placement(position, mover, move)


def okto_cells(position: Position) -> list[Cell]:
    """Where the free piece of a double 8 may go now."""
    mover = position.mover
    if mover is None or not position.okto_open:
        return []
    return [cell for cell in position.board.cells() if _is_legal_okto(position, mover, OktoPiece(cell))]


def _placements(position: Position, mover: Colour, die: int) -> Iterator[Place]:
    for placement in legal_placements(position, die):
        cells = placement.cells
        for count in range(len(cells) + 1):
            if _stock_covers(position, mover, cells, count):
                yield from (Place(die, cells, stacks) for stacks in combinations(cells, count))


def legal_moves(position: Position) -> Iterator[Move]:
    mover = position.mover
    if mover is None or outcome(position):
        return
    if can_roll(position):
        yield from (Roll(*faces) for faces in product(FACES, repeat=2))
    for cell in okto_cells(position):
        yield OktoPiece(cell)
        if _stock_covers(position, mover, (cell,), 1):
            yield OktoPiece(cell, stack=True)
    for value in dict.fromkeys(position.in_hand):
        yield from (StandDie(cell, value) for cell in free_cells(position))
    for die in unplayed_dice(position):
        yield from _placements(position, mover, die)


def with_pieces_laid(position: Position, cells: tuple[Cell, ...], stacks: tuple[Cell, ...] = ()) -> Position:
    """The mover's pieces on these cells, with both stocks to match."""
    mark = position.mover.mark if position.mover else "."
    marks = dict.fromkeys(cells, mark) | dict.fromkeys(stacks, mark.upper())
    return with_turn_laid(position, with_marks(position.pieces, marks))


def after_move(position: Position, move: Move) -> Position:
    """For a legal move. The turn is not handed on, even when both dice are played."""
    match move:
        case Roll(first, second):
            return replace(position, dice=(), in_hand=(first, second), mover=position.roller, played=())
        case OktoPiece(cell, stack):
            return replace(with_pieces_laid(position, (cell,), (cell,) if stack else ()), okto_played=True)
        case StandDie(cell, value):
            in_hand = list(position.in_hand)
            in_hand.remove(value)
            return replace(position, dice=(*position.dice, Die(cell, value)), in_hand=tuple(in_hand))
        case Place(die, cells, stacks):
            return replace(with_pieces_laid(position, cells, stacks), played=(*position.played, die))
