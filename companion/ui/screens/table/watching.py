"""The camera's part in the table: its picture on the board view, and its readings to the controller."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.controller.commands import StopWatching, TurnLabels
from companion.language import _
from companion.ui.board.view import BoardView
from companion.ui.context import Context
from companion.ui.kit import theme
from companion.ui.kit.theme import Ink
from okto import OktoError

if TYPE_CHECKING:
    from companion.camera.feed import Preview, SourceState
    from companion.camera.watcher import Watcher
    from vision.grid import Grid
    from vision.tracking import Sighting


class Watching:
    """After a pause or a visit to another screen it starts from where it last saw the board."""

    def __init__(
        self, context: Context, board: BoardView, changed: Callable[[], object], marked: "Grid | None"
    ) -> None:
        self._context, self._board, self._changed, self._marked = context, board, changed, marked
        self._watcher: Watcher | None = None
        self._preview: Preview | None = None
        self._shows_picture = False
        self.is_on = self.has_read = False
        self.status: tuple[str, Ink] = ("", theme.CLEAR)
        self.problem: OktoError | None = None  # with the camera itself

    @property
    def preview(self) -> "Preview | None":
        return self._preview

    @property
    def grid(self) -> "Grid | None":
        return self._watcher.sighting.grid if self._watcher else None

    def switch(self, on: bool) -> None:
        if on and not self.is_on:
            self._start()
        elif self.is_on and not on:
            self._stop()

    def turn_round(self) -> None:
        """Number the board from its other end, once the reader has sent its last reading by the old numbers."""
        from companion.camera.feed import Job

        feed = self._context.camera.feed
        if feed and feed.frame is not None:
            feed.assign(Job(lambda *_frame: None, lambda *_nothing: self._turn_game(), self._fail, once=True))
        else:
            self._turn_game()

    def _turn_game(self) -> None:
        from companion.photos.turned_pictures import keep_turned_pictures

        context, grid = self._context, self.grid or self._marked
        if context.camera.feed:
            context.camera.feed.assign(None)
        if self._watcher:
            self._watcher.close()
        self._watcher, self._marked = None, grid.turned(2) if grid else None
        if context.view:
            keeping = partial(keep_turned_pictures, context.store.games, context.view.game)
            context.in_background(keeping, lambda _nothing: None)
        context.send(TurnLabels(), then=self._read_on)

    def _read_on(self) -> None:
        from companion.camera.feed import Job
        from companion.camera.watcher import Watcher

        context = self._context
        if not (self.is_on and context.camera.feed) or self._watcher:  # the table was left meanwhile
            return
        self._watcher = Watcher(context.controller, context.store.games, marked=self._marked, mirrored=context.mirrored)
        self._board.show_grid(self._marked)
        context.camera.feed.assign(Job(self._watcher.see, self._note_sighting, self._fail))

    def _start(self) -> None:
        self._watcher, self._marked = None, self.grid or self._marked
        self.is_on, self.problem, self.status = True, None, (_("Starting the camera…"), theme.QUIET)
        self._context.device.keep_awake(True)
        self._context.camera.take(self._show, self._note_state)
        self._read_on()

    def _stop(self) -> None:
        self._context.camera.give_back()
        self._context.device.keep_awake(False)
        self._context.device.hold_focus(False)
        if self._watcher:
            self._watcher.interrupt()
            self._watcher.close()
        self.is_on, self.problem, self._preview = False, None, None
        self._board.show_picture(None)

    def show_picture(self, wanted: bool) -> None:
        if wanted != self._shows_picture:
            self._shows_picture = wanted
            self._board.show_picture(self._preview if wanted else None)

    def _show(self, preview: "Preview") -> None:
        self._preview = preview
        if self._shows_picture and not self._is_covered:
            self._board.show_picture(preview)

    @property
    def _is_covered(self) -> bool:
        """Behind a sheet the picture stands still, which leaves each frame's time to the sheet."""
        return self._context.stack.sheet is not None and self.has_read

    def _note_sighting(self, sighting: "Sighting", _seconds: float) -> None:
        if not self._is_covered:
            self._board.show_grid(sighting.grid)
        self.has_read = self._watcher is not None and self._watcher.has_read
        self._context.device.hold_focus(sighting.grid is not None and sighting.problem is None and self.has_read)
        if self._context.camera.problem:  # this frame was its last
            return
        if sighting.grid is None:
            self._report(_("Looking for the board"), theme.UNSURE)
        else:
            self._report(_("Watching the table"), theme.ACCENT)

    def _note_state(self, state: "SourceState") -> None:
        from companion.camera.feed import SourcePhase

        if state.phase is SourcePhase.RUNNING:
            self._report(_("Looking for the board"), theme.UNSURE)
        elif state.phase is SourcePhase.ENDED:
            self._context.controller.send(StopWatching())
            self._report(_("The video has ended"), theme.QUIET)
        elif state.problem:
            self._fail(state.problem)

    def _fail(self, problem: OktoError) -> None:
        self._context.device.hold_focus(False)
        if self._watcher:
            self._watcher.interrupt()
        self._report(_("No picture"), theme.FOUL, problem)

    def _report(self, words: str, light: Ink, problem: OktoError | None = None) -> None:
        if (words, light) != self.status or problem is not self.problem:
            self.status, self.problem = (words, light), problem
            self._changed()
