"""The sheets on which players tell the app what is really there."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from kivy.metrics import dp

from companion.language import _, colour_name, sentence, side_name
from companion.referee.rulings import Question
from companion.text.questions import answer_text, in_steady_order
from companion.ui.board.backdrop import Pixels, part_around
from companion.ui.board.projection import diagram_pitch
from companion.ui.board.scene import Scene
from companion.ui.board.view import Thumbnail
from companion.ui.context import Context
from companion.ui.kit import theme
from companion.ui.kit.buttons import Action, TapButton
from companion.ui.kit.choices import Choice, Stepper
from companion.ui.kit.layout import Later, Tiles
from companion.ui.kit.pickers import DiePicker, PictureButton
from companion.ui.kit.pictures import Disc, Icon
from companion.ui.kit.text import Text, note
from companion.ui.kit.theme import DiscInks
from okto import Board, Cell, Colour, Position, Stock, cell_name

if TYPE_CHECKING:
    from vision.grid import Grid

CLOSE_UP = Scene(Position.of(Board(("111",) * 3)), active=(1, 1), rim=None)
CLOSE_UP_CELLS = 2.5  # from top to bottom
CLOSE_UP_FRAME = 2  # after its sheet opens; the other costly parts follow, one in each frame
CLOSE_UP_REACH = 4  # cells beyond the nine, which a wide close-up may show


def ask_about_cell(
    context: Context,
    position: Position,
    cell: Cell,
    inks: DiscInks,
    answered: Callable[[str | int], object],
    picture: "tuple[Pixels | None, Grid | None]",
    *,
    takes_dice: bool = True,
    title: str = "",
) -> None:
    """With the camera's own close-up. The answer is a piece's mark, or a die's value."""

    def answer(content: str | int) -> None:
        context.close_sheet()
        answered(content)

    def button(mark: str, text: str, colour: Colour | None) -> PictureButton:
        side, dots = PictureButton.SIDE, f"dots{position.board.value(cell)}"
        picture = Disc(colour, inks, side, stacked=mark.isupper()) if colour else Icon(dots, theme.DOT, side)
        return PictureButton(text, picture, partial(answer, mark), not die and mark == position.at(cell))

    options: list[tuple[str, str, Colour | None]] = [(".", _("Empty"), None)]
    options += [(colour.mark, sentence(colour_name(colour)), colour) for colour in Colour]
    for colour in Colour if position.rules.immortals else ():
        options.append((colour.mark.upper(), _("{colour}, immortal", colour=sentence(colour_name(colour))), colour))
    pieces = [
        Later(partial(button, *option), PictureButton.HEIGHT, frames)
        for frames, option in enumerate(options, CLOSE_UP_FRAME + 1)
    ]
    die = dict(position.dice).get(cell)
    dice = Later(partial(DiePicker, answer, die), DiePicker.HEIGHT, CLOSE_UP_FRAME + len(pieces) + 1)
    context.sheet(
        title or _("What is on {cell}?", cell=cell_name(cell)),
        _close_up(context, cell, *picture),
        Tiles(*pieces, narrowest=dp(84)),
        *((note(_("Or a die, showing:")), dice) if takes_dice else ()),
    )


def ask_referees_question(
    context: Context,
    title: str,
    question: Question,
    answered: Callable[[str | int], object],
    picture: "tuple[Pixels | None, Grid | None]",
    ask_anything: Action,
) -> None:
    answers = [
        TapButton(answer_text(question, answer), context.closing_sheet(partial(answered, answer)))
        for answer in in_steady_order(question)
    ]
    context.sheet(
        title,
        _close_up(context, question.cell, *picture),
        Tiles(*answers, narrowest=dp(64)),
        TapButton(_("Something else"), ask_anything, "quiet"),
    )


def _close_up(context: Context, cell: Cell, pixels: Pixels | None, grid: "Grid | None") -> Later | None:
    if pixels is None or grid is None:
        return None

    def build() -> Thumbnail:
        picture = Thumbnail(CLOSE_UP, size_hint=(1, 1))
        part, window = part_around(pixels, grid.window(cell[0] - 1, cell[1] - 1, (3, 3)), CLOSE_UP_REACH)
        picture.show_picture(part)
        picture.show_grid(window, margin=(CLOSE_UP_CELLS - 3) / 2)
        return picture

    # A cell is twice as large as on any board that the screen behind can show, as far as the window allows.
    pitch = diagram_pitch(grid.shape, context.stack.size)[0]
    return Later(build, min(2 * pitch * CLOSE_UP_CELLS, context.stack.height * 0.42), CLOSE_UP_FRAME)


def ask_whose_turn(context: Context, position: Position, answered: Callable[[Colour, Colour], object]) -> None:
    """The answer is the roller, and then the mover."""
    colours = [(sentence(side_name(colour)), colour) for colour in Colour]
    roller = Choice(colours, position.roller or Colour.RED, lambda _colour: None)
    mover = Choice(colours, position.mover or Colour.RED, lambda _colour: None)

    def confirm() -> None:
        answered(roller.value, mover.value)

    mid_round = (Text(_("Who plays now")), mover) if len(position.dice) == 2 else ()
    context.sheet(
        _("Whose turn is it?"),
        Text(_("Who rolled") if mid_round else _("Who rolls")),
        roller,
        *mid_round,
        TapButton(_("Done"), context.closing_sheet(confirm), "main"),
    )


def ask_for_stock(context: Context, position: Position, answered: Callable[[Stock], object]) -> None:
    limits = (0, max(position.rules.pieces, *position.stock))
    red, yellow = (
        Stepper(sentence(side_name(colour)), position.stock.of(colour), limits, lambda _count: None)
        for colour in Colour
    )

    def confirm() -> None:
        answered(Stock(red.value, yellow.value))

    context.sheet(_("Pieces in stock"), red, yellow, TapButton(_("Done"), context.closing_sheet(confirm), "main"))
