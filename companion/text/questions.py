"""The referee's one question in plain words, with only the answers that make sense."""

from companion.controller.view import Question
from companion.language import _, colour_name, sentence
from okto import Colour, cell_name


def _colour(mark: str) -> Colour:
    return Colour.RED if mark.lower() == Colour.RED.mark else Colour.YELLOW


def _piece_in_doubt(question: Question) -> str | None:
    """The mark of the one plain piece that is either there or not."""
    return next((colour.mark for colour in Colour if set(question.answers) == {".", colour.mark}), None)


def question_text(question: Question) -> str:
    cell, die = cell_name(question.cell), question.behind
    if all(isinstance(answer, int) for answer in question.answers):
        return _("What does the die on {cell} show?", cell=cell)
    if mark := _piece_in_doubt(question):
        facts = {"kind": colour_name(_colour(mark)), "cell": cell, "die": die}
        if die:
            return _("Is there a {kind} piece behind the {die}?", **facts)
        return _("Is there a {kind} piece on {cell}?", **facts)
    return _("What is behind the {die}?", die=die) if die else _("What is on {cell}?", cell=cell)


def question_detail(question: Question) -> str:
    if question.behind:
        return _("I cannot see {cell}: the die is in the way.", cell=cell_name(question.cell))
    return _("I cannot tell from here, and the ruling depends on it.")


def answer_text(question: Question, answer: str | int) -> str:
    if isinstance(answer, int):
        return str(answer)
    if _piece_in_doubt(question):
        return _("No") if answer == "." else _("Yes")
    if answer == ".":
        return _("Empty")
    colour = colour_name(_colour(answer))
    return sentence(_("{colour}, immortal", colour=colour) if answer.isupper() else colour)
