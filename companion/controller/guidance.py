"""What the board points out at a real table: which die each option is for, and how to put a foul right."""

from dataclasses import replace
from functools import lru_cache

from companion.controller.overrides import nearest_die
from companion.controller.view import View
from companion.game.marks import by_die
from okto import Cell, Colour, Fault, Position, Violation, judge_turn, legal_placements
from okto.position import Pieces, changes, is_playable, with_marks

LAID_TOO_SOON_OR_LATE = (Fault.OUT_OF_TURN, Fault.GAME_OVER)
NO_PIECE_MENDS = (Fault.SET_UP, Fault.DIE_MOVED)


@lru_cache(maxsize=4)
def _payable(start: Position) -> dict[Cell, set[Cell]]:
    """For each die's cell, the cells that it could pay for as the turn began."""
    return {die.cell: set(legal_placements(start, index).cells()) for index, die in enumerate(start.dice)}


def with_options_by_die(view: View, start: Position) -> View:
    """An option that arises only once the other die is played goes to the nearest die with points left."""
    dice = [die.cell for die in view.position.dice]
    if start.mover is None:  # either may have rolled, and no capture is offered
        start = replace(start, roller=Colour.RED, mover=Colour.YELLOW)
    if view.left is None or not any(view.left) or not is_playable(start) or set(dice) != dict(start.dice).keys():
        return view
    unspent = [die for die, left in zip(dice, view.left, strict=True) if left]
    payable, offered = _payable(start), {die: set[Cell]() for die in dice}
    for cell in view.marks.options:
        for die in [die for die in unspent if cell in payable[die]] or [nearest_die(unspent, cell)]:
            offered[die].add(cell)
    return replace(view, marks=replace(view.marks, by_die=by_die(view.position, *offered.values())))


@lru_cache(maxsize=4)
def _mended(before: Position, after: Pieces, violations: tuple[Violation, ...]) -> Pieces:
    untimely = [cell for each in violations if each.fault in LAID_TOO_SOON_OR_LATE for cell in each.cells]
    if untimely:
        return with_marks(after, {cell: before.at(cell) for cell in untimely})
    if not is_playable(before) or any(each.fault in NO_PIECE_MENDS for each in violations):
        return after
    return judge_turn(before, after).nearest or after


def with_mend(view: View) -> View:
    """For the foul on the table, or else one that ended the last turn. It gives none that rests on an unclear cell."""
    state = view.game.state
    if view.violations and view.position.pieces != state.turn_start.pieces:
        before, after, violations = state.turn_start, view.position.pieces, view.violations
    elif foul := view.standing_foul:
        before, after, violations = foul.before, foul.after, foul.violations
    else:
        return view
    mend = {cell: mark for cell, (_now, mark) in changes(after, _mended(before, after, violations)).items()}
    overtaken = changes(after, view.position.pieces).keys() | dict(view.position.dice).keys() - dict(before.dice).keys()
    return view if mend.keys() & (overtaken | view.marks.doubts | set(view.out_of_sight)) else replace(view, mend=mend)
