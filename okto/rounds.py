"""The course of a game: set-up, the roll, and handing the turn on."""

from collections.abc import Sequence
from dataclasses import replace

from okto.board import Board, Cell
from okto.errors import OktoError
from okto.position import (
    Colour,
    Die,
    Position,
    Stock,
    changes,
    count_pieces,
    discs_on_board,
    is_playable,
    playable,
    with_marks,
)
from okto.rules import Rules
from okto.verdict import Fault, Violation

LINE = 3
OPENING_PIECES = {"lines": 4 * LINE, "centre": 4}


def _line_marks(board: Board, count: int, swapped: bool) -> dict[Cell, str] | None:
    rows, columns = board.shape
    red, yellow = columns - count, count - 1
    if not 1 <= count <= min(8, columns) or red == yellow or rows <= 2 * LINE:
        return None
    marks = {}
    for row in (*range(LINE), *range(rows - LINE, rows)):
        marks[row, red], marks[row, yellow] = "yr" if swapped and row < LINE else "ry"
    return marks if all(board.value(cell) == 1 for cell in marks) else None


def _centre_pairs(board: Board, column: int) -> list[tuple[Cell, Cell]]:
    """From the middle outward."""
    rows = board.shape[0]
    pairs = [((r, column), (r + 1, column)) for r in sorted(range(rows - 1), key=lambda r: abs(2 * r + 2 - rows))]
    return [pair for pair in pairs if all(cell in board and board.value(cell) == 4 for cell in pair)]


def _centre_marks(board: Board, count: int) -> dict[Cell, str] | None:
    red, yellow = _centre_pairs(board, board.shape[1] - count), _centre_pairs(board, count - 1)
    if not red or not yellow or red == yellow:
        return None
    return dict.fromkeys(red[0], "r") | dict.fromkeys(yellow[0], "y")


def _start_marks(board: Board, rules: Rules, count: int, swapped: bool = False) -> dict[Cell, str] | None:
    return _line_marks(board, count, swapped) if rules.start == "lines" else _centre_marks(board, count)


def usable_rolls(board: Board, rules: Rules) -> list[int]:
    """The rolls that give a set-up. With none, the players set up as they agree."""
    return [count for count in range(1, 9) if _start_marks(board, rules, count)]


def set_up(board: Board, rolled: int, rules: Rules | None = None, *, swapped: bool = False) -> Position:
    """The opening position: red counts `rolled` columns from the right, and yellow from the left.

    `swapped` exchanges the colours at row 0's end. A centre start takes the middle pair of those columns.

    >>> from okto import BUILT_IN_BOARD
    >>> set_up(BUILT_IN_BOARD, 2).pieces[0]
    '.y....r.'
    """
    marks = _start_marks(board, rules or Rules(), rolled, swapped)
    if marks is None:
        raise OktoError("a {rolled} gives no set-up on this board: roll again", rolled=rolled)
    return Position.of(board, with_marks(Position.of(board).pieces, marks), rules=rules)


def set_up_faults(position: Position) -> tuple[Violation, ...]:
    board, rules = position.board, position.rules
    marks = {cell: position.at(cell) for cell in board.cells() if position.at(cell) != "."}
    if rules.start == "centre":
        pairs = [pair for column in range(board.shape[1]) for pair in _centre_pairs(board, column)]
        held = [tuple(cell for cell in marks if marks[cell] == colour.mark) for colour in Colour]
        right = len(pairs) < 2 or (len(marks) == 4 and all(cells in pairs for cells in held))
        return () if right else (Violation("A3", Fault.SET_UP, tuple(marks)),)
    # The picture may be either way round, so either colour may be the one that counted from the right.
    ways = [
        _line_marks(board, count, swapped) or {} for count in usable_rolls(board, rules) for swapped in (False, True)
    ]
    ways += [{cell: "y" if mark == "r" else "r" for cell, mark in way.items()} for way in ways]
    wrong = min(({cell for cell, _ in way.items() ^ marks.items()} for way in ways), key=len, default=set())
    return (Violation("1", Fault.SET_UP, tuple(sorted(wrong))),) if wrong else ()


def is_fresh_set_up(position: Position) -> bool:
    """Whether the board shows the opening pieces, all of them and nothing else."""
    whole = count_pieces(position.pieces) == OPENING_PIECES[position.rules.start]
    return whole and bool(usable_rolls(position.board, position.rules)) and not set_up_faults(position)


def first_roller(red: tuple[int, int], yellow: tuple[int, int]) -> Colour | None:
    """Who opens, from each player's two dice; None for a tie, which is rolled again."""
    if sum(red) == sum(yellow):
        return None
    return Colour.RED if sum(red) > sum(yellow) else Colour.YELLOW


def roll(position: Position, dice: Sequence[Die], roller: Colour | None = None) -> Position:
    """Stand both dice on the board. `roller` is needed in the first round only."""
    roller = roller or position.roller
    rolled = replace(position, dice=tuple(dice), roller=roller, mover=roller, in_hand=(), played=())
    playable(rolled)
    return rolled


def stock_after(before: Position, after: Sequence[str], capturer: Colour | None = None) -> Stock:
    """Discs move between board and stock, and each capture by `capturer` (default: anyone) costs its sacrifice."""
    stock = before.stock
    for colour in Colour:
        stock = stock.plus(colour, discs_on_board(before.pieces, colour) - discs_on_board(after, colour))
    if not before.rules.sacrifice:
        return stock
    for cell, (old, new) in changes(before.pieces, after).items():
        taker = Colour.RED if new in "rR" else Colour.YELLOW
        if {old.lower(), new.lower()} == {"r", "y"} and capturer in (None, taker):
            stock = stock.plus(taker, -before.board.value(cell))
    return stock


def with_turn_laid(before: Position, after: Sequence[str]) -> Position:
    """Still the same turn, with these pieces on the board and paid for from the stock."""
    return replace(before, pieces=tuple(after), stock=stock_after(before, after, before.mover))


def next_turn(before: Position, after: Sequence[str]) -> Position:
    """The position once the mover's turn stands, legal or not.

    After the roller, the follower has the same dice. After the follower, the dice are lifted and the follower rolls.
    """
    mover = playable(before)
    finished = replace(with_turn_laid(before, after), okto_played=False, played=())
    if mover is before.roller:
        return replace(finished, mover=mover.other)
    return replace(finished, dice=(), roller=mover)


def next_turn_even_without_dice(before: Position, after: Sequence[str]) -> Position:
    """Where the next turn starts. If this one had no dice to play, nobody knows who rolls next."""
    if is_playable(before):
        return next_turn(before, after)
    return replace(with_turn_laid(before, after), dice=(), in_hand=(), played=(), roller=None, mover=None)


def with_rules(position: Position, rules: Rules) -> Position:
    """A change in the number of pieces goes to, or comes from, both stocks."""
    more = rules.pieces - position.rules.pieces
    return replace(position, rules=rules, stock=Stock(*(held + more for held in position.stock)))
