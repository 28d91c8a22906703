"""The sheets on which players tell the app what is really there."""

from collections.abc import Sequence
from functools import partial

from kivy.metrics import dp

from companion.controller import commands
from companion.controller.view import View
from companion.language import _, colour_name, sentence
from companion.ui.board.scene import Scene
from companion.ui.board.view import Thumbnail
from companion.ui.context import Context
from companion.ui.kit import theme
from companion.ui.kit.buttons import TapButton
from companion.ui.kit.choices import Choice, Stepper
from companion.ui.kit.layout import Tiles
from companion.ui.kit.pickers import DiePicker, PictureButton
from companion.ui.kit.pictures import Disc, Icon
from companion.ui.kit.text import Text, note
from companion.ui.screens.table.watching import Watching
from okto import Board, Cell, Colour, Position, cell_name

CLOSE_UP = Scene(Position.of(Board(("111",) * 3)), active=(1, 1), rim=None)


def ask_about_cells(context: Context, view: View, cells: Sequence[Cell], watching: Watching) -> None:
    """One after another, each with the camera's own close-up."""
    cell, position, details = cells[0], view.position, view.game.details

    def answer(content: str | int) -> None:
        context.controller.send(commands.CorrectCell(cell, content))
        context.close_sheet()
        if cells[1:]:
            ask_about_cells(context, view, cells[1:], watching)

    inks, side = theme.disc_inks(details.game_set), dp(40)
    options = [(".", _("Empty"), Icon(f"dots{position.board.value(cell)}", theme.DOT, side))]
    options += [(colour.mark, sentence(colour_name(colour)), Disc(colour, inks, side)) for colour in Colour]
    for colour in Colour if position.rules.immortals else ():
        name = sentence(_("{colour}, immortal", colour=colour))
        options.append((colour.mark.upper(), name, Disc(colour, inks, side, stacked=True)))
    die = dict(position.dice).get(cell)
    now = None if die else position.at(cell)
    pieces = [PictureButton(text, picture, partial(answer, mark), mark == now) for mark, text, picture in options]
    takes_dice = not (details.at_table and details.app_rolls)
    context.sheet(
        _("What is on {cell}?", cell=cell_name(cell)),
        _close_up(cell, watching),
        Tiles(*pieces, narrowest=dp(84)),
        *((note(_("Or a die, showing:")), DiePicker(answer, die)) if takes_dice else ()),
    )


def _close_up(cell: Cell, watching: Watching) -> Thumbnail | None:
    if watching.preview is None or watching.grid is None:
        return None
    picture = Thumbnail(CLOSE_UP, size_hint_x=1, height=dp(170))
    picture.show_picture(watching.preview)
    picture.show_grid(watching.grid.window(cell[0] - 1, cell[1] - 1, (3, 3)))
    return picture


def ask_for_roll(context: Context, first: int | None = None) -> None:
    """The values of real dice, with one tap for each."""

    def picked(value: int) -> None:
        if first is None:
            ask_for_roll(context, value)
        else:
            context.close_sheet()
            context.controller.send(commands.RollDice((first, value)))

    title = _("What does one die show?") if first is None else _("A {die}. And the other?", die=first)
    context.sheet(title, DiePicker(picked))


def ask_whose_turn(context: Context, view: View) -> None:
    position = view.position
    colours = [(sentence(colour_name(colour)), colour) for colour in Colour]
    roller = Choice(colours, position.roller or Colour.RED, lambda _colour: None)
    mover = Choice(colours, position.mover or Colour.RED, lambda _colour: None)

    def confirm() -> None:
        context.controller.send(commands.SetTurn(roller.value, mover.value))

    mid_round = (Text(_("Who plays now")), mover) if len(position.dice) == 2 else ()
    context.sheet(
        _("Whose turn is it?"),
        Text(_("Who rolled") if mid_round else _("Who rolls")),
        roller,
        *mid_round,
        TapButton(_("Done"), context.closing_sheet(confirm), "main"),
    )


def ask_for_stock(context: Context, view: View) -> None:
    position = view.position
    limits = (0, max(position.rules.pieces, *position.stock))
    red, yellow = (
        Stepper(sentence(colour_name(colour)), position.stock.of(colour), limits, lambda _count: None)
        for colour in Colour
    )

    def confirm() -> None:
        context.controller.send(commands.SetStock(position.stock._replace(red=red.value, yellow=yellow.value)))

    context.sheet(_("Pieces in stock"), red, yellow, TapButton(_("Done"), context.closing_sheet(confirm), "main"))
