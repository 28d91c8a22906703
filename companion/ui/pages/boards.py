"""Choose a board, or type one in."""

from functools import partial
from typing import TYPE_CHECKING

from calibration.files import parse_table
from companion.language import _, explain, sentence
from companion.ui.board_view import Scene
from companion.ui.pages.page import Page, Sections
from companion.ui.widgets import TapButton, field, heading, note, row, square
from okto import BUILT_IN_BOARD, Board, OktoError, Position
from vision.grid import Grid

if TYPE_CHECKING:
    from companion.ui.app import CompanionApp


def use_board(app: "CompanionApp", board: Board, marked: Grid | None = None) -> None:
    app.eye.stop_referee()
    app.table.use_board(board)
    app.eye.mark_grid(marked)
    app.open("play")
    app.eye.reread()


def save_board(app: "CompanionApp", name: str, board: Board, marked: Grid | None = None) -> None:
    app.saved.add_board(name.strip() or _("My board"), board)
    use_board(app, board, marked)


class BoardsPage(Page):
    back, has_board = "more", False

    def _entry(self, name: str, board: Board) -> TapButton:
        text = f"{name} ({board.shape[1]}×{board.shape[0]})"
        return TapButton(
            text, partial(use_board, self.app, board), chosen=board == self.table.position.board, name=name
        )

    def _remove(self, name: str) -> None:
        self.app.saved.remove_board(name)
        self.app.refresh()

    def sections(self) -> Sections:
        own = [
            row(self._entry(name, board), square("", partial(self._remove, name), icon="cross", name=f"remove {name}"))
            for name, board in self.app.saved.boards.items()
        ]
        return [
            [
                heading(_("Add your board")),
                self.link(_("Learn my board"), "learn", icon="camera", main=True),
                self.link(_("Type a board"), "type"),
            ],
            [
                heading(_("Boards")),
                self._entry(_("Built-in reconstruction"), BUILT_IN_BOARD),
                note(_("The retail board's size and values are unknown, so yours may differ.")),
                *own,
            ],
        ]


class TypedBoardPage(Page):
    back, typing, follows_table, reopens = "boards", True, False, False

    def __init__(self, app: "CompanionApp") -> None:
        super().__init__(app)
        self.board, self.name = self.table.position.board, ""
        self.text = "\n".join(self.board.values)
        self._status = note("")

    def scene(self) -> Scene:
        return Scene(Position.of(self.board))

    def _typed(self, text: str) -> bool:
        self.text = text
        try:
            self.board = parse_table(text)
        except OktoError as error:
            self._status.text = sentence(explain(error))
            return False
        self._status.text = _("One row a line, with a digit from 1 to 4 for each cell.")
        self.app.shell.board.show(self.scene())
        return True

    def _save(self) -> None:
        if self._typed(self.text):
            save_board(self.app, self.name, self.board)

    def sections(self) -> Sections:
        self._status = note("")
        self._typed(self.text)
        name = field(self.name, _("The board's name"), partial(setattr, self, "name"))
        return [
            [field(self.text, "111\n222\n111", self._typed, lines=7), self._status],
            [name, row(self.link(_("Cancel"), "boards"), TapButton(_("Save the board"), self._save, main=True))],
        ]
