"""The layout of every screen that is about a board: a bar, the board as large as it can be, and a panel."""

from typing import Any

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty
from kivy.uix.widget import Widget

from companion.ui.kit import theme
from companion.ui.kit.drawn import place
from companion.ui.kit.prompt import RAIL_PITCH, RAIL_SIDE, Prompt

BOARD_SHARE = 0.7  # of an upright phone's height, for a board that is played on and has small cells
SMALL_CELL = dp(32)
PHONE_PANEL, LEAST_PANEL = dp(160), dp(112)


class Stage(Widget):
    """The panel goes under the board, or beside it where that leaves the board larger.

    The panel's size depends on the window alone, so the board never moves when the words change. Give it a `Prompt`,
    or a `Scroll` with a `panel_height` to suit. On an upright phone the strip, and the prompt's brief steps,
    stand beside the board.
    """

    beside = BooleanProperty(False)
    is_played_on = BooleanProperty(False)  # fingers must hit its cells, so on a small phone the panel gives way
    panel_height = NumericProperty(0)  # when under the board; 0 suits a `Prompt`

    def __init__(self, top: Any, board: Any, panel: Any, strip: Any = None, **more: Any) -> None:
        super().__init__(**more)
        self.bar, self.board, self.panel, self.strip = top, board, panel, strip
        for part in (top, strip, panel, board):  # the board comes last, so that its loupe lies over the rest
            if part is not None:
                self.add_widget(part)
        arrange = Clock.create_trigger(self._arrange, -1)
        self.bind(pos=arrange, size=arrange, panel_height=arrange, is_played_on=arrange)
        top.bind(height=arrange)
        board.bind(proportions=arrange)

    def _arrange(self, _elapsed: float) -> None:
        phone, upright = theme.is_phone(self.size), self.height > self.width
        margin = theme.GAP if phone else dp(20)
        air = 0 if phone else dp(10)
        place(self.bar, self.x + air, self.top - self.bar.height - air, self.width - 2 * air, self.bar.height)
        left, width = self.x + margin, self.width - 2 * margin
        bottom, top = self.y + (margin if phone else dp(14)), self.bar.y - air
        if self.strip is not None and not (phone and upright):
            thickness = dp(40) if phone else dp(50)
            place(self.strip, left, bottom, width, thickness)
            bottom += thickness + theme.GAP

        under = self._height_under(phone, upright)
        side = min(dp(400), width * 0.36)
        room = top - bottom
        scale_above = self.board.scale_in((width, room - under))
        self.beside = not upright and self.board.scale_in((width - side - margin, room)) > scale_above * 1.1
        if self.beside:
            place(self.panel, left + width - side, bottom, side, room - theme.GAP / 2)
            width -= side + margin
        else:
            place(self.panel, left, bottom, width, under)
            bottom += under + theme.GAP / 2
        has_gutter = self.strip is not None and phone and upright
        if isinstance(self.panel, Prompt):
            self.panel.rail = (left + width - RAIL_SIDE, bottom + theme.GAP / 2) if has_gutter else None
        if has_gutter:
            width -= RAIL_SIDE
            above_rail = bottom + 2 * RAIL_PITCH + theme.GAP
            place(self.strip, left + width + dp(3), above_rail, RAIL_SIDE - dp(6), top - above_rail)
            balance = RAIL_SIDE - dp(16)  # the row numbers take the rest
            if self.board.scale_in((width - balance, top - bottom)) == self.board.scale_in((width, top - bottom)):
                left, width = left + balance, width - balance
        place(self.board, left, bottom, width, top - bottom)

    def _height_under(self, phone: bool, upright: bool) -> float:
        if self.panel_height:
            return float(min(self.panel_height, self.height * 0.45))
        if phone and upright:
            taken = self.bar.height + theme.GAP * 1.5
            cell = self.board.scale_in((self.width, self.height - taken - PHONE_PANEL))
            spare = max(LEAST_PANEL, self.height * (1 - BOARD_SHARE) - taken - dp(22))
            height = min(PHONE_PANEL, spare) if self.is_played_on and cell < SMALL_CELL else PHONE_PANEL
        else:
            height = dp(96) if phone else dp(190) if self.width < dp(1000) else dp(136)
        return float(height * theme.text_scale)  # larger words take their room from the board
