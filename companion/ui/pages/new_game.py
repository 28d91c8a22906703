"""Start a game: the set-up, who rolls first, and the rules."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from companion.language import _
from companion.ui.board_view import Scene
from companion.ui.pages.page import Page, Sections, colour_choice
from companion.ui.widgets import Box, TapButton, Text, choice, column, heading, note, row, tiles
from okto import Colour, Position, set_up
from okto.rounds import usable_rolls

if TYPE_CHECKING:
    from companion.ui.app import CompanionApp


def _options() -> list[tuple[str, str, str, list[tuple[str, Any]]]]:
    """Each rule's key, title, explanation and choices."""
    off_on = (_("Off"), _("On"))
    return [
        (
            "pieces",
            _("A1 Pieces"),
            _("With fewer pieces, running out becomes a threat."),
            [(str(n), n) for n in (100, 80, 70, 60, 50)],
        ),
        (
            "immortals",
            _("A2 Immortals"),
            _("Up to eight pieces may be stacked, and nothing removes them."),
            list(zip(off_on, (0, 8), strict=True)),
        ),
        (
            "start",
            _("A3 Start"),
            _("Lines at both ends, or two pieces each on cells worth 4."),
            [(_("Lines"), "lines"), (_("Centre"), "centre")],
        ),
        (
            "sacrifice",
            _("A4 Sacrifice"),
            _("A capture also discards as many pieces as the cell is worth."),
            list(zip(off_on, (False, True), strict=True)),
        ),
        (
            "reach",
            _("House rule: reach"),
            _("Straight keeps pieces in the die's row or column."),
            [(_("Connected"), "connected"), (_("Straight"), "straight")],
        ),
        (
            "capture",
            _("House rule: capture"),
            _("Forced means capturing whenever that spends more."),
            [(_("Optional"), "optional"), (_("Forced"), "forced")],
        ),
        (
            "ties",
            _("House rule: ties"),
            _("Between equal spends, choose freely or fill the most cells."),
            [(_("Any"), "any"), (_("Most cells"), "most_cells")],
        ),
    ]


class NewGamePage(Page):
    back, follows_table = "more", False

    def __init__(self, app: "CompanionApp") -> None:
        super().__init__(app)
        self.rules, self.rolled, self.swapped, self.roller = self.table.position.rules, 1, False, Colour.RED

    def _opening(self) -> Position:
        board = self.table.position.board
        rolls = usable_rolls(board, self.rules)
        if rolls and self.rolled not in rolls:
            self.rolled = rolls[0]
        opening = (
            set_up(board, self.rolled, self.rules, swapped=self.swapped)
            if rolls
            else Position.of(board, rules=self.rules)
        )
        return replace(opening, roller=self.roller, mover=self.roller)

    def scene(self) -> Scene:
        return Scene(self._opening())

    def _start(self) -> None:
        refereeing = self.eye.session is not None
        self.eye.stop_referee()
        self.table.start(self._opening())
        if not self.eye.is_live:
            self.eye.look_at(None)
        self.eye.start_referee() if refereeing else self.eye.reread()
        self.app.open("live" if refereeing else "play")

    def _apply(self) -> None:
        self.table.use_rules(self.rules)
        if self.eye.session:
            self.eye.report(self.eye.session.referee.set_rules(self.rules))
        self.app.open("play")
        self.eye.reread()

    def _option(self, key: str, title: str, explanation: str, choices: list[tuple[str, Any]]) -> Box:
        buttons = choice(
            choices, getattr(self.rules, key), lambda value: self.put("rules", replace(self.rules, **{key: value}))
        )
        for button in buttons.children:
            button.padding, button.text = 0, f"{key} {button.text}"
        return column(Text(title, bold=True), note(explanation), buttons)

    def sections(self) -> Sections:
        rolls = usable_rolls(self.table.position.board, self.rules)
        dice = [
            TapButton(
                str(n), partial(self.put, "rolled", n) if n in rolls else None, chosen=n == self.rolled and n in rolls
            )
            for n in range(1, 9)
        ]
        how = (
            _("Red rolls one die for the column. Grey rolls are rolled again.")
            if rolls
            else _("This board has no room for that set-up: agree on one.")
        )
        swap = TapButton(
            _("Swap the colours at the far end"), partial(self.put, "swapped", not self.swapped), chosen=self.swapped
        )
        return [
            [heading(_("New game")), note(how), tiles(dice, 4)],
            [
                note(_("Each rolls both dice. The higher sum rolls first; a tie is rolled again.")),
                colour_choice(_("First"), self.roller, partial(self.put, "roller")),
                swap if self.rules.start == "lines" else None,
                row(self.link(_("How to play"), "guide"), TapButton(_("Start"), self._start, main=True)),
            ],
            [
                *(self._option(*option) for option in _options()),
                TapButton(_("Use these rules in the current game"), self._apply),
            ],
        ]
