"""Printing a set: the board, discs to cut out, and the rules."""

from functools import partial

from calibration.sets import GameSet
from calibration.tiling import best_tiling
from companion.language import _, ngettext
from companion.text.printed_set import print_set
from companion.text.problems import problem_text
from companion.ui.board.view import Thumbnail
from companion.ui.context import Context
from companion.ui.kit.buttons import TapButton
from companion.ui.kit.choices import Choice, Stepper
from companion.ui.kit.layout import Card
from companion.ui.kit.text import Text, heading, note
from companion.ui.saved_sets import set_picture
from companion.ui.screen import Page
from okto import OktoError

USUAL_DIAMETER, DIAMETERS = 20, (10, 45)  # millimetres


class PrintScreen(Page):
    def __init__(self, context: Context, game_set: GameSet | None = None) -> None:
        super().__init__(context, _("Print a board"))
        self._set = game_set or context.game_set
        self._picture, self._result = Thumbnail(set_picture(self._set), size_hint_x=1), Text()
        self._paper = Choice([("A4", "a4"), (_("Letter"), "letter")], "a4", self._update)
        kinds = [(_("Discs to cut out"), False), (_("My own counters"), True)]
        self._own = Choice(kinds, self._set.counters is not None, self._update)
        self._diameter = Stepper(_("How wide, in mm"), USUAL_DIAMETER, DIAMETERS, self._update)
        self._hint = note(_("Any two kinds that look clearly different will do: coins, beans, Go stones."))
        self._headings = heading(_("Paper")), heading(_("Pieces"))
        self._card = Card(self._picture, self._result)
        self._save = TapButton(_("Save the PDF"), None, "main", "print")
        self.footer.show(self._save)
        self.bind(size=self._fit_picture)
        self._update()

    def _fit_picture(self, *_size: object) -> None:
        self._picture.height = min(self.height * 0.2, self.width * 0.36)

    @property
    def _counter(self) -> float | None:
        return self._diameter.value if self._own.value else None

    def _update(self, *_choice: object) -> None:
        kinds = () if self._set.counters else (self._own,)
        own = (self._diameter, self._hint) if self._own.value else ()
        self.body.show(self._card, self._headings[0], self._paper, self._headings[1], *kinds, *own)
        try:
            tiling = best_tiling(self._set.board.shape, self._paper.value, None, self._counter)
        except OktoError as error:
            self._result.text, self._save.action = problem_text(error), None
            return
        self._save.action = self._print
        self._result.text = ngettext(
            "The board takes {count} sheet, with cells of {cell:.0f} mm. The rules come with it.",
            "The board takes {count} sheets, with cells of {cell:.0f} mm. The rules come with it.",
            len(tiling.tiles),
            cell=tiling.cell,
        )

    def _print(self) -> None:
        work = partial(print_set, self._set, self._paper.value, None, self._counter)
        self.context.in_background(work, lambda printed: self.context.export("board", ".pdf", printed.pdf))
