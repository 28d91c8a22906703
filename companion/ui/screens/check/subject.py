"""What the four questions share: the board that is being checked, its pictures, and the ways to correct it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from calibration.sets import GameSet
from companion.camera.aiming import Found
from companion.checking.inspection import Inspection
from companion.game.marks import Marks
from companion.language import _, colour_names, ngettext
from companion.photos.doubts import needs_half_turn
from companion.ui import questions
from companion.ui.board.scene import Scene
from companion.ui.context import Context
from companion.ui.kit import theme
from companion.ui.kit.buttons import Action
from companion.ui.kit.prompt import Step
from companion.ui.viewfinder.stills import Still
from okto import Cell, OktoError, cell_name
from vision.grid import Grid

Result = TypeVar("Result")


class Shot(NamedTuple):
    still: Still
    grid: Grid


class Doubt(NamedTuple):
    cell: Cell
    earlier: bool = False  # in the picture before the turn


class Subject:
    """Every change is stored at once, and calls `refresh`. A board that was restored or entered has no picture."""

    def __init__(self, context: Context, game_set: GameSet, inspection: Inspection, refresh: Action) -> None:
        self.context, self.game_set, self.inspection, self.refresh = context, game_set, inspection, refresh
        self.shot: Shot | None = None
        self.earlier_shot: Shot | None = None
        self._history: list[Inspection] = []
        self._answers: dict[str, tuple[object, Any]] = {}

    @property
    def inks(self) -> theme.DiscInks:
        return theme.disc_inks(self.game_set)

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def scene(self, marks: Marks | None = None, **more: Any) -> Scene:
        doubts = frozenset(self.inspection.now.reading.uncertain)
        return Scene(self.inspection.position, replace(marks or Marks(), doubts=doubts), self.inks, **more)

    def change(self, inspection: Inspection) -> None:
        self._history.append(self.inspection)
        self._keep(inspection)

    def undo(self) -> None:
        self._keep(self._history.pop())

    def _keep(self, inspection: Inspection) -> None:
        old, self.inspection = self.inspection, inspection
        if inspection.stored != old.stored:
            self.context.store.keep_checked(inspection.stored)
        self.refresh()

    def take_later_picture(self, found: Found, still: Still) -> None:
        reading, grid = found.reading, found.grid
        if needs_half_turn(self.inspection.position, reading):
            reading, grid = reading.half_turned(), grid.turned(2)
        self.game_set, self.earlier_shot, self.shot = found.game_set, self.shot, Shot(still, grid)
        self._history.clear()
        self._keep(self.inspection.with_picture(reading))

    def worked_out(self, name: str, about: object, work: Callable[[], Result]) -> Result | OktoError | None:
        """None until the work, begun off the screen's thread, has answered. It is done again when `about` changes."""
        if name in self._answers and self._answers[name][0] == about:
            answer: Result | OktoError | None = self._answers[name][1]
            return answer

        def note(answer: object) -> None:
            if self._answers[name][0] is about:
                self._answers[name] = about, answer
                self.refresh()

        self._answers[name] = about, None
        self.context.in_background(work, note, note)
        return None

    def ask_about(self, doubts: Sequence[Doubt]) -> None:
        """One after another, but for those that an answer has settled meanwhile."""
        (cell, earlier), inspection = doubts[0], self.inspection

        def answered(content: str | int) -> None:
            self.change(self.inspection.with_content(cell, content, earlier=earlier))
            if others := [doubt for doubt in doubts[1:] if self.is_unclear(doubt)]:
                self.ask_about(others)

        seen = inspection.before if earlier and inspection.before else inspection.now
        shot = self.earlier_shot if earlier and not inspection.awaits_after else self.shot
        picture = (shot.still.preview, shot.grid) if shot else (None, None)
        title = _("What was on {cell} before the turn?", cell=cell_name(cell)) if earlier else ""
        with colour_names(*self.game_set.colour_names):
            questions.ask_about_cell(self.context, seen.position, cell, self.inks, answered, picture, title=title)

    def is_unclear(self, doubt: Doubt) -> bool:
        seen = self.inspection.before if doubt.earlier else self.inspection.now
        return seen is not None and doubt.cell in seen.reading.uncertain

    def doubts_step(self, doubts: Sequence[Doubt]) -> Step:
        text = ngettext("Check {count} cell", "Check {count} cells", len({doubt.cell for doubt in doubts}))
        return Step(text, partial(self.ask_about, doubts), "main")

    def ask_whose_turn(self) -> None:
        with colour_names(*self.game_set.colour_names):
            questions.ask_whose_turn(
                self.context,
                self.inspection.position,
                lambda roller, mover: self.change(self.inspection.with_turn(roller, mover)),
            )
