"""A set as several screens name it, picture it and change it."""

from collections.abc import Callable

from calibration.sets import BUILT_IN_SET, LONGEST_COLOUR_NAME, SHORT_SET, GameSet
from companion.language import _, explain, sentence
from companion.storage.sets import LONGEST_NAME
from companion.ui.board.scene import Scene
from companion.ui.context import Context
from companion.ui.kit import theme
from companion.ui.kit.buttons import TapButton
from companion.ui.kit.layout import Row
from companion.ui.kit.pictures import Disc
from companion.ui.kit.text import Field, Text, note
from okto import Board, Cell, Colour, OktoError, Position, Rules, set_up
from okto.position import with_marks
from okto.rounds import usable_rolls


def set_name(game_set: GameSet) -> str:
    return {BUILT_IN_SET: _("Built-in board"), SHORT_SET: _("Short board")}.get(game_set, game_set.name)


def counters_text(game_set: GameSet) -> str:
    return _("{first} and {second}", first=_(game_set.red.name), second=_(game_set.yellow.name))


def set_picture(game_set: GameSet) -> Scene:
    """With an opening on it where the board has room for one, so that the counters show."""
    board, rules = game_set.board, Rules()
    rolls = usable_rolls(board, rules)
    position = set_up(board, rolls[len(rolls) // 4], rules) if rolls else Position.of(board)
    return Scene(position, inks=theme.disc_inks(game_set))


def with_next_value(board: Board, cell: Cell) -> Board:
    """From 1 up to 4, and round again."""
    return Board(with_marks(board.values, {cell: str(board.value(cell) % 4 + 1)}))


def ask_for_names(context: Context, game_set: GameSet, named: Callable[[GameSet], object]) -> None:
    name = Field(_("The set's name"), game_set.name, longest=LONGEST_NAME)
    hints = {Colour.RED: _("The first colour"), Colour.YELLOW: _("The second colour")}
    fields = {
        colour: Field(hint, _(game_set.look(colour).name), longest=LONGEST_COLOUR_NAME)
        for colour, hint in hints.items()
    }
    problem = Text(ink=theme.FOUL)

    def typed(colour: Colour) -> str:
        """A name that was left as it is stays one that can be translated."""
        old = game_set.look(colour).name
        return old if fields[colour].text == _(old) else str(fields[colour].text)

    def confirm() -> None:
        try:
            renamed = game_set.renamed(name.text.strip() or game_set.name).with_colour_names(*map(typed, Colour))
        except OktoError as error:
            problem.text = sentence(explain(error))
        else:
            context.close_sheet()
            named(renamed)

    inks = theme.disc_inks(game_set)
    context.sheet(
        _("Names"),
        name,
        note(_("What the referee calls the counters:")),
        *(Row(Disc(colour, inks), field) for colour, field in fields.items()),
        problem,
        TapButton(_("Done"), confirm, "main"),
    )
