"""The table's questions to the players, whose answers go to the controller."""

from collections.abc import Sequence
from functools import partial

from companion.controller import commands
from companion.controller.view import View
from companion.language import _
from companion.text.questions import question_about, question_text
from companion.ui import questions
from companion.ui.context import Context
from companion.ui.kit import theme
from companion.ui.kit.pickers import DiePicker
from companion.ui.screens.table.watching import Watching
from okto import Cell


def ask_about_cells(context: Context, view: View, cells: Sequence[Cell], watching: Watching) -> None:
    """One after another, each with the camera's own close-up."""
    cell, position, details = cells[0], view.position, view.game.details

    def answer(content: str | int) -> None:
        context.controller.send(commands.CorrectCell(cell, content))
        if cells[1:]:
            ask_about_cells(context, view, cells[1:], watching)

    inks, picture = theme.disc_inks(details.game_set), (watching.preview, watching.grid)
    takes_dice = not (details.at_table and details.app_rolls)
    ask_anything = partial(
        questions.ask_about_cell, context, position, cell, inks, answer, picture, takes_dice=takes_dice
    )
    if question := question_about(view, cell):
        questions.ask_referees_question(context, question_text(view, question), question, answer, picture, ask_anything)
    else:
        ask_anything()


def ask_for_roll(context: Context, first: int | None = None) -> None:
    """The values of real dice, with one tap for each."""

    def picked(value: int) -> None:
        if first is None:
            ask_for_roll(context, value)
        else:
            context.close_sheet()
            context.controller.send(commands.RollDice((first, value)))

    title = _("What does one die show?") if first is None else _("One shows {die}. And the other?", die=first)
    context.sheet(title, DiePicker(picked))


def ask_whose_turn(context: Context, view: View) -> None:
    send = context.controller.send
    questions.ask_whose_turn(context, view.position, lambda roller, mover: send(commands.SetTurn(roller, mover)))


def ask_for_stock(context: Context, view: View) -> None:
    questions.ask_for_stock(context, view.position, lambda stock: context.controller.send(commands.SetStock(stock)))
