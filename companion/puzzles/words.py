"""The names of the puzzles, and what each asks."""

from companion.language import _
from companion.puzzles.puzzle import Kind, Puzzle
from companion.text.phrases import cell_list
from okto import Colour
from okto.position import changes


def kind_name(kind: Kind) -> str:
    return {Kind.WIN: _("Win this turn"), Kind.STOP: _("Stop the win"), Kind.REFEREE: _("You be the referee")}[kind]


def grade_name(grade: int) -> str:
    return {1: _("Easy"), 2: _("Medium"), 3: _("Hard")}[grade]


def task_text(puzzle: Puzzle) -> str:
    rolled = puzzle.start.roller is Colour.RED
    if puzzle.kind is Kind.STOP:
        return _("Yellow can win with these dice. Play them first, and stop that.")
    if puzzle.kind is Kind.WIN:
        return _("You are red, and you rolled. Win this turn.") if rolled else _("You are red. Win with yellow's dice.")
    if rolled:
        return _("Red rolled, and laid the marked pieces. Is that legal?")
    return _("Yellow rolled. Red then laid the marked pieces. Is that legal?")


def help_text(puzzle: Puzzle) -> str:
    """The facts that the board does not show."""
    if puzzle.kind is Kind.REFEREE:
        captured = [cell for cell, (old, _new) in changes(puzzle.start.pieces, puzzle.pieces).items() if old != "."]
        prices = _("The number on each new piece is what it cost.")
        return f"{prices} {_('Red captured on {cells}.', cells=cell_list(captured))}" if captured else prices
    if puzzle.start.roller is Colour.RED:
        return _("You rolled, so you may capture, at double the price.")
    return _("You did not roll, so you may not capture.")
