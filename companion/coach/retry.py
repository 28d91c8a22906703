"""Play a decisive turn again, and hear how the new turn compares."""

from dataclasses import dataclass

from companion.coach.draft import Draft
from companion.coach.reasons import percent
from companion.coach.review import NOTICEABLE, Moment
from companion.language import _
from companion.words import violation_text
from okto import Hint, OktoPiece, Place, Position, StandDie, Violation, cell_name, judge_turn
from okto.computer.opinions import chance_after
from okto.position import Die, free_cells


@dataclass(frozen=True)
class Grade:
    """A foul has its `violation`. `good` is a turn about as good as the best."""

    headline: str
    text: str
    good: bool = False
    violation: Violation | None = None


def draft_of(start: Position, hint: Hint) -> Draft:
    """The hint, as if it had been laid by taps."""
    stood, cells = [], []
    for move in hint.moves:
        match move:
            case StandDie(cell, value):
                stood.append(Die(cell, value))
            case OktoPiece(cell):
                cells.append(cell)
            case Place():
                cells += move.cells
    return Draft(start, tuple(stood), tuple(((row, column), hint.pieces[row][column]) for row, column in cells))


def guide_text(draft: Draft, better: Hint) -> str:
    """The next thing to do, for someone who follows the better move."""
    okto = [move.cell for move in better.moves if isinstance(move, OktoPiece)]
    if draft.awaits_okto:
        return _("Put the OKTO piece on {cell}", cell=cell_name(okto[0])) if okto else _("Put the OKTO piece anywhere")
    if not draft.is_whole:
        value, position = draft.position.in_hand[0], draft.position
        cells = [die.cell for die in better.dice if die.value == value and die.cell in free_cells(position)]
        if cells:
            return _("Stand the {die} on {cell}", die=value, cell=cell_name(cells[0]))
        return _("Stand the {die} on a free cell", die=value)
    return _("Lay the marked pieces, or your own")


def graded(moment: Moment, draft: Draft) -> Grade:
    verdict = judge_turn(draft.before, draft.pieces)
    if not verdict.legal:
        return Grade(_("The referee says no"), violation_text(verdict.violations[0]), violation=verdict.violations[0])
    chance = chance_after(draft.before, draft.pieces)
    chances = {"played": percent(moment.played), "best": percent(moment.best)}
    text = _("The turn in the game gave {played}%, and the computer's gives {best}%.", **chances)
    good = chance > moment.best - NOTICEABLE
    return Grade(_("This turn gives {percent}%", percent=percent(chance)), text, good)
