"""Play a decisive turn again, and hear how the new turn compares."""

from dataclasses import dataclass

from companion.coach.attempt import Attempt
from companion.coach.reasons import percent
from companion.coach.review import NOTICEABLE, KeyTurn
from companion.language import _
from companion.text.fouls import foul_words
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


def attempt_of(start: Position, hint: Hint) -> Attempt:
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
    return Attempt(start, tuple(stood), tuple(((row, column), hint.pieces[row][column]) for row, column in cells))


def guide_text(attempt: Attempt, better: Hint) -> str:
    """The next thing to do, for someone who follows the better move."""
    okto = [move.cell for move in better.moves if isinstance(move, OktoPiece)]
    if attempt.awaits_okto:
        return _("Put the OKTO piece on {cell}", cell=cell_name(okto[0])) if okto else _("Put the OKTO piece anywhere")
    if not attempt.is_whole:
        value, position = attempt.position.in_hand[0], attempt.position
        cells = [die.cell for die in better.dice if die.value == value and die.cell in free_cells(position)]
        if cells:
            return _("Stand the {die} on {cell}", die=value, cell=cell_name(cells[0]))
        return _("Stand the {die} on a free cell", die=value)
    return _("Lay the marked pieces, or your own")


def graded(key_turn: KeyTurn, attempt: Attempt) -> Grade:
    verdict = judge_turn(attempt.before, attempt.pieces)
    if not verdict.legal:
        headline, detail = foul_words(verdict.violations[0], attempt.mover)
        return Grade(headline, detail, violation=verdict.violations[0])
    chance = chance_after(attempt.before, attempt.pieces)
    chances = {"played": percent(key_turn.played), "best": percent(key_turn.best)}
    text = _("The turn in the game gave {played}%, and the computer's gives {best}%.", **chances)
    good = chance > key_turn.best - NOTICEABLE
    return Grade(_("This turn gives {percent}%", percent=percent(chance)), text, good)
