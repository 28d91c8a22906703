"""Was that legal?"""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from companion.desk.table import Snapshot, State
from companion.desk.turn import before_tapped, judge
from companion.doubts import Judgement
from companion.language import _
from companion.marks import Marks, verdict_marks
from companion.ui import theme
from companion.ui.board_view import Scene
from companion.ui.pages.page import Page, Sections
from companion.ui.widgets import Box, TapButton, Text, callout, heading, note, row
from companion.words import doubt_text, headline, verdict_lines
from okto import Cell, Colour, OktoError, Position, next_turn
from okto.position import changes

if TYPE_CHECKING:
    from companion.ui.app import CompanionApp


def ruling_callout(legal: bool | None, text: str) -> Box:
    icon, ink = {True: ("check", theme.GOOD), False: ("cross", theme.BAD), None: ("unsure", theme.UNSURE)}[legal]
    return callout(icon, text, ink, theme.HUGE if len(text) < 16 else theme.HEADING)


class CheckPage(Page):
    tab, takes_taps = "check", True

    def __init__(self, app: "CompanionApp") -> None:
        super().__init__(app)
        self.tapped: dict[Cell, str] = {}  # for each new piece, what its cell held before
        self.result: tuple[Position, Judgement] | None = None
        self.nearest = False

    @property
    def subject(self) -> object:
        return self.result is None

    def table_changed(self) -> None:
        self.tapped = {
            cell: old
            for cell, old in self.tapped.items()
            if cell in self.table.position.board and self.table.position.at(cell) != "."
        }
        super().table_changed()

    def scene(self) -> Scene:
        if self.result:
            before, judged = self.result
            if self.nearest and judged.verdict.nearest:
                marks = Marks(options=frozenset(changes(before.pieces, judged.verdict.nearest)))
                return Scene(replace(before, pieces=judged.verdict.nearest), marks)
            marks = Marks() if judged.legal is None else verdict_marks(before, judged.after, judged.verdict)
            scene = self.table_scene(marks, replace(before, pieces=judged.after))
            return replace(scene, marks=replace(marks, doubts=frozenset(judged.deciding)))
        kept, position = self.table.state.before, self.table.position
        new = changes(kept.position.pieces, position.pieces) if kept else self.tapped
        prices = {cell: 2 * position.board.value(cell) for cell, old in self.tapped.items() if old != "."}
        return self.table_scene(Marks(chosen=frozenset(new), prices=prices))

    def tap(self, cell: Cell) -> None:
        position, kept = self.table.position, self.table.state.before
        mark = position.at(cell)
        if self.result or cell in dict(position.dice):
            return
        if kept:  # lay or lift a piece by hand
            old = kept.position.at(cell)
            self.table.correct(cell, (position.mover or Colour.RED).mark if mark == old else old)
        elif mark != ".":  # new, then a capture, then not new after all
            self.tapped[cell] = (
                "." if cell not in self.tapped else "ry"[mark in "rR"] if self.tapped[cell] == "." else ""
            )
            self.tapped = {at: old for at, old in self.tapped.items() if old}
        self.app.refresh()

    def _keep(self, before: Snapshot | None) -> None:
        self.table.keep_before(before)
        self.tapped, self.nearest = {}, False
        self.put("result", None)

    def _judge(self) -> None:
        now = self.table.state.now
        try:
            self.put("result", judge(self.table.state.before or before_tapped(now, self.tapped), now))
        except OktoError as error:
            self.app.warn(error)

    def _play_on(self, before: Position, judged: Judgement) -> None:
        following = Snapshot.sure(next_turn(before, judged.after))
        self.table.change(State(following))
        self._keep(following)

    def sections(self) -> Sections:
        if self.result:
            return self._verdict_sections(*self.result)
        photo = TapButton(_("Open a photo"), self.app.choose_photo, icon="camera")
        rolled = [*self.turn_choices(), self.doubts_button()]
        if self.table.state.before:
            steps = note(_("Play the turn in front of the camera, open a photo of it, or tap the cells."))
            judging = TapButton(_("Judge the turn"), self._judge, main=True)
            return [
                [heading(_("The board before is kept.")), steps, judging],
                [photo, TapButton(_("Start again"), partial(self._keep, None))],
                rolled,
            ]
        keep = TapButton(_("Keep this as before"), partial(self._keep, self.table.state.now), main=not self.tapped)
        tapping = [
            heading(_("Already played?")),
            note(_("Tap the new pieces. Tap one twice if it captured.")),
            TapButton(_("Judge the turn"), self._judge if self.tapped else None, main=bool(self.tapped)),
        ]
        return [tapping, [heading(_("About to play?")), keep, photo], rolled]

    def _verdict_sections(self, before: Position, judged: Judgement) -> Sections:
        lines = [doubt_text(judged.deciding)] if judged.legal is None else verdict_lines(judged.verdict)
        faults = 1 if judged.legal is None else len(judged.verdict.violations)
        words = [self.finding(line) for line in lines[:faults]]
        nearest = TapButton(
            _("Show the nearest legal turn"), partial(self.put, "nearest", not self.nearest), chosen=self.nearest
        )
        actions = [
            self.doubts_button() if judged.legal is None else None if judged.legal else nearest,
            TapButton(_("Save as a picture"), lambda: self.app.export("verdict", ".png", self.app.picture())),
            row(
                TapButton(_("Start again"), partial(self._keep, None)),
                None
                if self.eye.session
                else TapButton(_("Next turn"), partial(self._play_on, before, judged), main=True),
            ),
        ]
        return [
            [ruling_callout(judged.legal, headline(judged.legal)), *words],
            [Text(line) for line in lines[faults:]],
            actions,
        ]
