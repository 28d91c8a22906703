"""First use: learn a board from the camera, check its values, and save it."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from calibration.learning import LearnedBoard
from companion.desk.feed import Job
from companion.language import _, explain, sentence
from companion.marks import Marks
from companion.sight import as_photo, learn_from
from companion.ui import theme
from companion.ui.board_view import Scene
from companion.ui.drawing import Point
from companion.ui.pages.boards import save_board
from companion.ui.pages.page import Page, Sections
from companion.ui.widgets import TapButton, Text, callout, field, heading, note, row, stepper
from models.arrays import Array
from okto import Board, Cell, OktoError, Position
from okto.board import MAX_SIDE, MIN_SIDE
from okto.position import with_marks

if TYPE_CHECKING:
    from companion.ui.app import CompanionApp


class LearnPage(Page):
    back, follows_table, takes_taps = "boards", False, True

    def __init__(self, app: "CompanionApp") -> None:
        super().__init__(app)
        self.learned: LearnedBoard | None = None
        self.problem: OktoError | None = None
        self.handles: list[Point] = []
        self.rows, self.columns = self.table.position.board.shape
        self.name = ""
        self._by_hand = False
        self._look()

    def leave(self) -> None:
        self.eye.run_errand(None)

    def _look(self) -> None:
        self.learned, self.handles, self.typing, self._by_hand = None, [], False, False
        self.eye.run_errand(Job(lambda frame, _seconds: learn_from(as_photo(frame)), self._found))
        self.app.refresh()

    def _read_between_handles(self) -> None:
        handles, shape = list(self.handles), (self.rows, self.columns)

        def learn(frame: Array, _seconds: float) -> LearnedBoard:
            return learn_from(as_photo(frame), [(x * frame.shape[1], y * frame.shape[0]) for x, y in handles], shape)

        self.eye.run_errand(Job(learn, self._found, once=True))

    def _found(self, found: LearnedBoard | OktoError, _seconds: float) -> None:
        if isinstance(found, OktoError):
            if str(found) != str(self.problem):
                self.put("problem", found)
            return
        self.eye.rest()
        self._by_hand, self.handles, self.problem, self.typing = bool(self.handles), [], None, True
        self.put("learned", found)

    def _start_dragging(self) -> None:
        self.eye.rest()
        self.learned, self.problem, self.typing = None, None, False
        self.put("handles", [(0.2, 0.25), (0.8, 0.25), (0.8, 0.75), (0.2, 0.75)])

    def drag(self, handle: int, point: Point) -> None:
        self.handles[handle] = point
        self.app.shell.board.show(self.scene())

    def tap(self, cell: Cell) -> None:
        if learned := self.learned:
            values = with_marks(learned.board.values, {cell: str(learned.board.value(cell) % 4 + 1)})
            inferred, guessed = (
                tuple(each for each in cells if each != cell) for cells in (learned.inferred, learned.guessed)
            )
            self.put("learned", replace(learned, board=Board(values), inferred=inferred, guessed=guessed))

    def scene(self) -> Scene:
        if self.learned is None:
            return Scene(photo=True, handles=tuple(self.handles))
        marks = Marks(doubts=frozenset(self.learned.inferred + self.learned.guessed))
        return Scene(
            Position.of(self.learned.board), marks, not self.app.saved.settings.diagram, self.learned.grid, values=True
        )

    def sections(self) -> Sections:
        problem = Text(sentence(explain(self.problem)), ink=theme.UNSURE) if self.problem else None
        drag = TapButton(_("Drag the corners"), self._start_dragging if self.eye.source is not None else None)
        if self.learned:
            return self._checking_sections(self.learned, drag)
        if self.handles:
            sides = (MIN_SIDE, MAX_SIDE)
            return [
                [
                    heading(_("Drag each handle to the middle of a corner cell.")),
                    problem,
                    row(
                        TapButton(_("Back"), self._look),
                        TapButton(_("Read the values"), self._read_between_handles, main=True),
                    ),
                ],
                [
                    stepper(_("Rows"), self.rows, sides, partial(self.put, "rows")),
                    stepper(_("Columns"), self.columns, sides, partial(self.put, "columns")),
                ],
            ]
        hint = (
            _("Show the whole board. An empty one is best.")
            if self.eye.source is not None
            else _("There is no camera. Open a photo, or type the board.")
        )
        return [
            [heading(_("Point at the board")), Text(hint), problem],
            [
                drag,
                TapButton(_("Open a photo"), self.app.choose_photo, icon="camera"),
                self.link(_("Type a board"), "type"),
            ],
        ]

    def _checking_sections(self, learned: LearnedBoard, drag: TapButton) -> Sections:
        (rows, columns), unsure = learned.board.shape, len(learned.inferred + learned.guessed)
        save = TapButton(
            _("Save the board"),
            lambda: save_board(self.app, self.name, learned.board, learned.grid if self._by_hand else None),
            main=True,
        )
        return [
            [
                callout(
                    "check", _("Found {columns}×{rows} cells", rows=rows, columns=columns), theme.GOOD, theme.HEADING
                ),
                Text(_("Check the values. Tap one to change it.")),
                note(_("Values marked ? were hidden or unclear, and are inferred: {count}.", count=unsure))
                if unsure
                else None,
            ],
            [field(self.name, _("The board's name"), partial(setattr, self, "name")), save],
            [TapButton(_("Look again"), self._look), drag],
        ]
