"""A short illustrated guide. The engine marks the cells, so a picture cannot disagree with the rules."""

from dataclasses import replace
from functools import partial

from companion.language import _
from companion.marks import Marks, placement_marks
from companion.ui.board_view import Scene
from companion.ui.pages.page import Page, Sections
from companion.ui.widgets import TapButton, Text, heading, note, row
from okto import Board, Colour, Die, Position, legal_placements, outcome, set_up

BOARD = Board(tuple(value * 5 for value in "111234321111"))


def _scene(pieces: dict[int, str], *dice: Die, mover: Colour = Colour.RED) -> Scene:
    position = Position.of(
        BOARD, [pieces.get(r, ".....") for r in range(12)], dice=dice, roller=Colour.RED, mover=mover
    )
    if dice:
        return Scene(position, placement_marks(position, legal_placements(position, 0)), active=dice[0].cell)
    ended = outcome(position)
    return Scene(position, Marks(path=ended.path if ended else ()))


def _steps() -> list[tuple[str, str, Scene]]:
    path = dict.fromkeys(range(5), ".r..y") | {5: ".rr.y"} | dict.fromkeys(range(6, 12), "..ry.")
    five, other = Die((4, 2), 5), Die((10, 0), 2)
    return [
        (
            _("2. Join the two ends"),
            _(
                "Make an unbroken path of your own pieces from one end of the board to the other. Pieces join "
                "side to side. A diagonal is a gap, as yellow's is here."
            ),
            _scene(path),
        ),
        (
            _("1. Set up"),
            _(
                "Red rolls a die and counts that many columns from the right, and yellow from the left. Each lays"
                " three pieces at both ends."
            ),
            Scene(set_up(BOARD, 1)),
        ),
        (
            _("3A, 3B. Roll and spend"),
            _(
                "The roller stands both dice on free cells, and plays one, then the other. A cell costs its dots."
                " The new pieces must form one group with the die, and spend as many of its points as possible."
            ),
            _scene({}, five, other),
        ),
        (
            _("3C. Follow"),
            _(
                "The dice stay, and the other player uses them on what is left. Old pieces never carry the "
                "connection. Then that player lifts the dice, and rolls."
            ),
            _scene({3: "..r..", 4: ".r..."}, five, other, mover=Colour.YELLOW),
        ),
        (
            _("3D. Capture"),
            _(
                "The roller, and only the roller, may replace a rival piece for twice its cell's value. Pieces on"
                " cells worth 1 are safe."
            ),
            _scene({3: "..y..", 4: ".y.y."}, Die((4, 2), 6), other),
        ),
        (
            _("3E. OKTO, and the stock"),
            _(
                "On a double 8, the roller may first put one piece anywhere for free, even in place of a rival's."
                " Mind your stock: whoever runs out of pieces loses."
            ),
            replace(
                _scene({1: "y.r.y", 2: "y.r.y"}, Die((6, 1), 8), Die((8, 3), 8)),
                marks=Marks(chosen=frozenset({(1, 2)})),
                active=None,
            ),
        ),
    ]


class GuidePage(Page):
    back, follows_table = "more", False
    step = 0

    def scene(self) -> Scene:
        return _steps()[self.step][2]

    def sections(self) -> Sections:
        steps = _steps()
        title, text, _picture = steps[self.step]
        earlier = TapButton(_("Previous"), partial(self.put, "step", self.step - 1) if self.step else None)
        later = TapButton(_("Next"), partial(self.put, "step", self.step + 1), main=True)
        last = self.step == len(steps) - 1
        count = note(
            _("Page {number} of {count}. The codes are the booklet's.", number=self.step + 1, count=len(steps))
        )
        return [
            [heading(title), Text(text)],
            [row(earlier, self.link(_("New game"), "new_game", main=True) if last else later), count],
        ]
