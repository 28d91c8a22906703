"""Marking the board out by hand, where the reader cannot find it."""

from collections.abc import Callable

from companion.camera.aiming import Advice, Aimer, Found
from companion.language import _
from companion.photos.reading import as_photo, marked_grid
from companion.ui.board.scene import Scene
from companion.ui.board.view import BoardView
from companion.ui.context import Context
from companion.ui.kit import theme
from companion.ui.kit.buttons import Action, TapButton
from companion.ui.kit.choices import Stepper
from companion.ui.kit.icons import Point
from companion.ui.kit.prompt import Prompt, Step
from companion.ui.viewfinder.advice import advice_words
from companion.ui.viewfinder.stills import Still
from okto import OktoError
from okto.board import MAX_SIDE, MIN_SIDE
from vision.grid import Grid

FIRST_PLACES = ((0.2, 0.25), (0.8, 0.25), (0.8, 0.75), (0.2, 0.75))


def _first_places(grid: Grid | None) -> list[Point]:
    if grid is None or not grid.in_view().all():
        return list(FIRST_PLACES)
    return [(x, y) for x, y in (grid.corner_centres / grid.frame).tolist()]


class Corners:
    """Four handles on a still picture. The cells between them are counted, unless a person gives the size."""

    def __init__(
        self,
        context: Context,
        board: BoardView,
        prompt: Prompt,
        aimer: Aimer,
        still: Still,
        near: Grid | None,
        found: Callable[[Found, Still], object],
        cancel: Action,
    ) -> None:
        self._context, self._board, self._prompt, self._aimer, self._still = context, board, prompt, aimer, still
        self._found, self._cancel = found, cancel
        self._handles = _first_places(near)
        self._shape: tuple[int, int] | None = None
        self._closed = False
        board.tapped, board.dragged = None, self._drag
        board.show_picture(still.preview)
        board.show_grid(None)
        board.show(Scene(handles=tuple(self._handles)))
        self._ask()

    def close(self) -> None:
        self._closed, self._board.dragged = True, None

    def _drag(self, handle: int, point: Point) -> None:
        self._handles[handle] = point
        self._board.show(Scene(handles=tuple(self._handles)))

    def _ask(self, problem: OktoError | None = None) -> None:
        size = f"{self._shape[1]}×{self._shape[0]}" if self._shape else _("Size")
        steps = [
            Step(_("Cancel"), self._cancel, icon="cross", brief=True),
            Step(size, self._ask_for_size),
            Step(_("Read the board"), self._read, "main"),
        ]
        if problem is None:
            self._prompt.show(_("Place the corners"), _("Drag each handle to the middle of a corner cell."), steps)
        elif not self._closed:
            self._prompt.show(_("That did not work"), advice_words(problem).detail, steps, theme.UNSURE)

    def _ask_for_size(self) -> None:
        shape = self._shape or self._context.game_set.board.shape
        rows, columns = (
            Stepper(title, count, (MIN_SIDE, MAX_SIDE), lambda _count: None)
            for title, count in zip((_("Rows"), _("Columns")), shape, strict=True)
        )

        def confirm() -> None:
            self._shape = rows.value, columns.value
            self._ask()

        done = TapButton(_("Done"), self._context.closing_sheet(confirm), "main")
        self._context.sheet(_("How many cells?"), rows, columns, done)

    def _read(self) -> None:
        photo, shape = as_photo(self._still.frame), self._shape
        corners = [(x * photo.size[0], y * photo.size[1]) for x, y in self._handles]

        def read() -> Found:
            aim = self._aimer.look(photo.pixels, marked_grid(photo, corners, shape))
            if not isinstance(aim, Advice):
                return aim
            if aim.anyway is None:
                raise aim.problem
            return aim.anyway

        self._prompt.show(_("Reading the board…"))
        self._context.in_background(read, self._deliver, self._ask)

    def _deliver(self, found: Found) -> None:
        if not self._closed:
            self._found(found, self._still)
