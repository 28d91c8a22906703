"""Overrule the camera, or enter a position by touch."""

from functools import partial

from companion.language import _, colour_name, sentence
from companion.ui.board_view import Scene
from companion.ui.pages.page import Page, Sections, disc_icon
from companion.ui.widgets import TapButton, choice, heading, note, tiles
from okto import Cell, Colour, cell_name


class FixPage(Page):
    tab, takes_taps = "fix", True
    picked: Cell | None = None

    def _cell(self) -> Cell | None:
        """The one tapped, or else the first in doubt."""
        return (
            self.picked
            if self.picked and self.picked in self.table.position.board
            else next(iter(self.table.reading.uncertain), None)
        )

    def scene(self) -> Scene:
        return self.table_scene(active=self._cell())

    def tap(self, cell: Cell) -> None:
        position = self.table.position
        if cell == self.picked and cell not in dict(position.dice):
            self._set(cell, {".": "r", "r": "y"}.get(position.at(cell).lower(), "."))
        self.put("picked", cell)

    def _set(self, cell: Cell, content: str | int) -> None:
        if cell in self.table.reading.uncertain:
            self.picked = None  # on to the next doubt
        if self.eye.session:
            self.eye.report(self.eye.session.correct(cell, content))
        else:
            self.table.correct(cell, content)
        self.app.refresh()

    def sections(self) -> Sections:
        cell, position, doubts = self._cell(), self.table.position, self.table.reading.uncertain
        turn = [*self.turn_choices(), self.link(_("Stock"), "stock")]
        if cell is None:
            return [
                [heading(_("Tap a cell to correct it.")), note(_("Tap it again to go through red, yellow and free."))],
                turn,
            ]
        # In doubt, nothing is shown as chosen: the person is being asked.
        held = None if cell in doubts else dict(position.dice).get(cell, position.at(cell))

        def option(text: str, mark: str, colour: Colour | None = None) -> TapButton:
            return TapButton(
                text,
                partial(self._set, cell, mark),
                icon=colour and disc_icon(colour, mark.isupper()),
                chosen=held == mark,
                name=f"mark {mark}",
            )

        pieces = [option(sentence(colour_name(colour)), colour.mark, colour) for colour in Colour]
        if position.rules.immortals:
            pieces += [option(_("Red stack"), "R", Colour.RED), option(_("Yellow stack"), "Y", Colour.YELLOW)]
        title = (
            _("What is on {cell}? Unsure cells: {count}.", cell=cell_name(cell), count=len(doubts))
            if cell in doubts
            else _("On {cell}:", cell=cell_name(cell))
        )
        dice = choice([(str(value), value) for value in range(1, 9)], held, partial(self._set, cell), 4)
        return [
            [heading(title), tiles(pieces, 2), option(_("Free"), ".")],
            [note(_("Or a die that shows:")), dice],
            turn,
        ]
