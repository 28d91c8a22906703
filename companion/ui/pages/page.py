"""What every page has: a scene for the board, sections for the panel, and a use for taps."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from kivy.metrics import dp

from companion.language import _, colour_name, sentence
from companion.marks import Marks
from companion.ui import drawing, theme
from companion.ui.board_view import Scene
from companion.ui.widgets import Box, Painter, TapButton, Text, row
from okto import Cell, Colour, Position

if TYPE_CHECKING:
    from companion.ui.app import CompanionApp

Sections = list[list[Any]]  # side by side on a wide panel, and one under another on a narrow one


def disc_icon(colour: Colour, stacked: bool = False) -> Painter:
    return lambda at, radius, _ink: drawing.disc(colour, at, radius, stacked)


def colour_choice(label: str, current: Colour | None, pick: Callable[[Colour], object]) -> Box:
    buttons = [
        TapButton(
            sentence(colour_name(colour)),
            partial(pick, colour),
            icon=disc_icon(colour),
            chosen=colour is current,
            name=f"{label} {colour}",
        )
        for colour in Colour
    ]
    for button in buttons:
        button.padding, button.spacing = (dp(7), dp(6)), dp(2)
    return row(Text(label, size_hint_x=None, width=dp(66)), *buttons)


class Page:
    tab = "more"
    back: str | None = "play"
    has_board = True
    follows_table = True  # whether the board shows the table that the camera reads
    takes_taps = False
    typing = False  # rebuilding the panel would take the keyboard away
    reopens = True

    def __init__(self, app: "CompanionApp", **_options: Any) -> None:
        self.app, self.table, self.eye = app, app.table, app.eye

    @property
    def subject(self) -> object:
        """When this changes, the panel scrolls back to its top, where the news is."""
        return None

    def scene(self) -> Scene:
        return self.table_scene()

    def sections(self) -> Sections:
        raise NotImplementedError

    def tap(self, cell: Cell) -> None:
        """Called if `takes_taps`."""

    def drag(self, handle: int, point: drawing.Point) -> None:
        """Called if the scene has handles."""

    def leave(self) -> None:
        """Called before another page opens."""

    def table_changed(self) -> None:
        if not self.typing:
            self.app.refresh()

    def put(self, name: str, value: object) -> None:
        """Change something that the page shows."""
        setattr(self, name, value)
        self.app.refresh()

    def link(self, text: str, page: str, **style: Any) -> TapButton:
        return TapButton(text, partial(self.app.open, page), **style)

    def finding(self, text: str) -> Text:
        """A fault in words. On a tablet, both players can read it from where they sit."""
        return Text(text, theme.HEADING * (1.2 if min(self.app.shell.size) >= dp(600) else 0.92))

    def table_scene(self, marks: Marks | None = None, position: Position | None = None, **more: Any) -> Scene:
        marks = replace(marks or Marks(), doubts=frozenset(self.table.reading.uncertain))
        photo = self.eye.source is not None and not self.app.saved.settings.diagram
        return Scene(position or self.table.position, marks, photo, self.eye.grid, **more)

    def doubts_button(self) -> TapButton | None:
        count = len(self.table.reading.uncertain)
        return self.link(_("Unsure cells: {count}. Check them", count=count), "fix", icon="unsure") if count else None

    def turn_choices(self) -> list[Box]:
        position = self.table.position

        def change(roller: Colour, mover: Colour) -> None:
            if self.eye.session:
                self.eye.report(self.eye.session.referee.set_turn(roller, mover))
            else:
                self.table.amend(roller=roller, mover=mover)
            self.table_changed()

        return [
            colour_choice(_("Rolled"), position.roller, lambda colour: change(colour, colour)),
            colour_choice(_("To play"), position.mover, lambda colour: change(position.roller or colour, colour)),
        ]
