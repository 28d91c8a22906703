"""A board's values, typed as digits or tapped on its diagram."""

from dataclasses import replace

from kivy.clock import Clock
from kivy.metrics import dp

from calibration.sets import BUILT_IN_SET, BUNDLED_SETS, set_from_dict
from calibration.typed import ends_first, parse_table
from companion.language import _
from companion.storage.documents import is_json, parse_document
from companion.storage.sets import LONGEST_NAME
from companion.text.problems import problem_text
from companion.ui.board.scene import Scene
from companion.ui.board.view import BoardView
from companion.ui.context import Context
from companion.ui.kit import theme
from companion.ui.kit.buttons import TapButton
from companion.ui.kit.text import Field, note
from companion.ui.saved_sets import set_name, with_next_value
from companion.ui.screen import Page
from okto import Cell, OktoError, Position

EVEN_DIGITS = "RobotoMono-Regular"  # it comes with Kivy, and keeps the columns in line
FRAME = dp(24)  # about what the labels and the rim take
LONGEST_TEXT = 6000  # room for the largest board, with commas and spaces


class TypeBoardScreen(Page):
    """A saved set's id corrects that set. Otherwise the board is saved as a new one."""

    def __init__(self, context: Context, set_id: str | None = None) -> None:
        super().__init__(context, _("Type a board") if set_id is None else _("Correct the values"))
        self._id = None if set_id in BUNDLED_SETS else set_id
        self._set = (BUNDLED_SETS | context.store.sets.all()).get(set_id or "", BUILT_IN_SET)
        self._board = BoardView(self._change_value, size_hint=(None, None), pos_hint={"center_x": 0.5})
        self._typed = self._set.board  # as the text has it, which may be on its side
        self._status = note()
        self._save = TapButton(_("Save the board"), None, "main")
        self._name = Field(_("The set's name"), self._set.name, longest=LONGEST_NAME)
        values = "\n".join(self._set.board.values)
        self._values = Field(_("The values"), values, self._read, 6, LONGEST_TEXT, font_name=EVEN_DIGITS)
        self.body.show(self._board, self._status, self._values, self._name)
        self.footer.show(self._save)
        self.bind(size=self._fit_board)
        self._read(self._values.text)

    def enter(self) -> None:
        # Laying the text out, in the next frame, leaves the cursor and the view at its end.
        Clock.schedule_once(lambda _elapsed: setattr(self._values, "cursor", (0, 0)), 0.05)

    def _fit_board(self, *_size: object) -> None:
        """A view of the board's own proportions draws it as it is typed, and never on its side."""
        rows, columns = self._typed.shape
        cell = max(1, min(self.height * 0.42 / rows, self.width * 0.8 / columns))
        self._board.size = columns * cell + FRAME, rows * cell + FRAME

    def _read(self, text: str) -> None:
        try:
            self._typed = set_from_dict(parse_document(text)).board if is_json(text) else parse_table(text)
        except OktoError as error:
            self._status.text, self._status.color, self._save.action = problem_text(error), theme.FOUL, None
            return
        self._set = replace(self._set, board=ends_first(self._typed))
        self._status.text = (
            _("Type one row a line, with a digit from 1 to 4 for each cell. Or tap a cell to change it.")
            if self._set.board == self._typed
            else _(
                "The ends are at the left and the right. The board will be turned, so that the path runs between them."
            )
        )
        self._fit_board()
        self._status.color, self._save.action = theme.QUIET, self._keep
        self._board.show(Scene(Position.of(self._typed), shows_values=True), animate=False)

    def _change_value(self, cell: Cell) -> None:
        self._values.text = "\n".join(with_next_value(self._typed, cell).values)

    def _keep(self) -> None:
        context, game_set = self.context, self._set.renamed(self._name.text.strip() or self._set.name or _("My set"))
        if self._id:
            context.store.sets.replace(self._id, game_set)
        else:
            game_set = context.use_set(game_set)
        context.back()
        context.say_saved(set_name(game_set))
