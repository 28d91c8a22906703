"""What the referee cannot see, and its one question, in plain words and with only the answers that make sense."""

from companion.controller.view import View
from companion.language import _, colour_name, sentence
from companion.referee.rulings import Question
from okto import Cell, Colour, cell_name
from okto.board import steps_between

DIES_SHADOW = 2  # steps; what is out of sight farther from a die lies under something else


def question_about(view: View, cell: Cell) -> Question | None:
    """The referee's own, or for a cell out of sight, whether the mover has laid a piece there."""
    if view.question and view.question.cell == cell:
        return view.question
    if cell not in view.out_of_sight and cell not in view.behind_dice:
        return None
    laid = [colour.mark for colour in Colour if view.player in (None, colour)]
    earlier = view.game.state.turn_start.at(cell)
    return Question(cell, (*laid, "." if earlier in laid else earlier))


def _die_in_front(view: View, cell: Cell) -> int | None:
    if cell not in (*view.out_of_sight, *view.behind_dice) or not view.position.dice:
        return None
    steps, die = min((steps_between(at, cell), value) for at, value in view.position.dice)
    return die if steps <= DIES_SHADOW else None


def unseen_text(view: View, cell: Cell) -> str:
    if die := _die_in_front(view, cell):
        return _("I cannot see behind the {die}.", die=die)
    return _("I cannot make out {cell}.", cell=cell_name(cell))


def _piece_in_doubt(question: Question) -> Colour | None:
    """The colour of the one plain piece that is either there or not."""
    return next((colour for colour in Colour if set(question.answers) == {".", colour.mark}), None)


def question_text(view: View, question: Question) -> str:
    cell, die = cell_name(question.cell), _die_in_front(view, question.cell)
    if all(isinstance(answer, int) for answer in question.answers):
        return _("What does the die on {cell} show?", cell=cell)
    if colour := _piece_in_doubt(question):
        if die:
            return _("Is there a {kind} piece behind the {die}?", kind=colour_name(colour), die=die)
        return _("Is there a {kind} piece on {cell}?", kind=colour_name(colour), cell=cell)
    return _("What is behind the {die}?", die=die) if die else _("What is on {cell}?", cell=cell)


def in_steady_order(question: Question) -> list[str | int]:
    """Not by likelihood, which could move an answer under a finger: pieces before an empty cell, and faces upward."""
    return sorted(question.answers, key=lambda answer: (answer == ".", str(answer).swapcase()))


def answer_text(question: Question, answer: str | int) -> str:
    if isinstance(answer, int):
        return str(answer)
    if _piece_in_doubt(question):
        return _("No") if answer == "." else _("Yes")
    if answer == ".":
        return _("Empty")
    colour = colour_name(Colour.RED if answer.lower() == Colour.RED.mark else Colour.YELLOW)
    return sentence(_("{colour}, immortal", colour=colour) if answer.isupper() else colour)
