"""The panel that says what to do now: one sentence to read from a metre away, a detail, and the next steps."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from kivy.metrics import dp
from kivy.properties import ObjectProperty

from companion.ui.kit import paint, theme
from companion.ui.kit.buttons import Action, Kind, TapButton
from companion.ui.kit.drawn import Drawn, place
from companion.ui.kit.layout import show_only
from companion.ui.kit.text import FitText, LinkedText, size_for_words, text_size
from companion.ui.kit.theme import Ink

MOST_STEPS = 5
RAIL_SIDE, RAIL_PITCH = dp(46), dp(54)
LOW_PANEL = dp(140)


class Step(NamedTuple):
    """A button. With no action it shows, at rest. A `brief` one is only its icon where room is short."""

    text: str
    action: Action | None
    kind: Kind = "plain"
    icon: str = ""
    brief: bool = False


class Prompt(Drawn):
    """Call `show` as often as you like: the widgets stay, and the panel keeps its size.

    `leading` is a widget before the words, such as dice. It is given a height, and keeps its `aspect` (or is square).
    """

    outline = ObjectProperty(None, allownone=True)
    rail = ObjectProperty(None, allownone=True)  # a corner outside the panel, over which the brief steps are stacked
    redraw_on = ("outline", "rail")

    def __init__(self, leading: Any = None, **more: Any) -> None:
        super().__init__(**more)
        self.leading = leading
        self.headline = FitText(font=theme.BOLD)
        self.detail = LinkedText(valign="top")
        self._buttons = [TapButton() for _slot in range(MOST_STEPS)]
        self._steps: Sequence[Step] = ()
        self._banner: Ink | None = None

    def show(
        self,
        headline: str,
        detail: str = "",
        steps: Sequence[Step] = (),
        outline: Ink | None = None,
        link: Step | None = None,
        filled: bool = False,
    ) -> None:
        """The last step is at the far end, under the thumb: make it the main one.

        `filled` makes a banner in the outline's ink, to be seen from across a table.
        """
        self._banner = outline if filled else None
        self.headline.color, self.detail.color = (theme.GROUND,) * 2 if self._banner else (theme.TEXT, theme.QUIET)
        # A die's value does not go on a line by itself.
        self.headline.text = re.sub(r" (\d)$", "\N{NO-BREAK SPACE}\\1", headline.removesuffix("."))
        self.outline, self._steps = outline, steps[-MOST_STEPS:]
        self.detail.show(detail, link.text if link else "", link.action if link else None)
        self.redraw()

    def draw(self) -> None:
        paint.card(self.pos, self.size, self._banner or theme.PANEL)
        if self.outline:
            paint.box(self.pos, self.size, self.outline, theme.CARD_CORNER, dp(2))
        buttons = shown = self._buttons[MOST_STEPS - len(self._steps) :]
        small = self.width < dp(560) or self.height < dp(110)
        for button, step in zip(buttons, self._steps, strict=True):
            button.text = "" if small and step.brief else step.text
            button.name, button.action, button.icon = step.text, step.action, step.icon
            button.kind = "plain" if self._banner else step.kind
            button.label.largest = theme.BODY - 2 if small else theme.BODY
        if self.rail:
            for level, button in enumerate(reversed([button for button in buttons if not button.text])):
                place(button, self.rail[0], self.rail[1] + level * RAIL_PITCH, RAIL_SIDE, RAIL_SIDE)
            buttons = [button for button in buttons if button.text]
        # A low panel has no room for all three of dice, words and buttons.
        leading = None if buttons and self._is_low else self.leading
        show_only(self, leading, self.headline, self.detail, *shown)
        pad = dp(10) if small else dp(20)
        box = self.x + pad, self.y + pad, self.width - 2 * pad, self.height - 2 * pad
        if self.height > self.width * 0.7:
            self._arrange_upright(leading, buttons, box, small)
        else:
            self._arrange_across(leading, buttons, box, small)

    @property
    def _is_low(self) -> bool:
        return bool(self.width < dp(560) and self.height < LOW_PANEL)

    def _arrange_across(self, leading: Any, buttons: list[TapButton], box: tuple[float, ...], small: bool) -> None:
        """The buttons stand beside the words where that leaves those more room, and otherwise under them."""
        x, y, width, height = box
        pad, button_height = x - self.x, _button_height(small)
        if len(buttons) == 1 and self._is_low:
            tall = min(height, button_height * 1.4)
            width -= self._line_up(buttons, x + width, self.center_y - tall / 2, width * 0.32, tall, fill=True)
        elif self.width > self.height * 6.2:
            used = self._line_up(buttons, x + width, self.center_y - button_height / 2, width * 0.5, button_height)
            width -= used + pad
        elif buttons:
            self._line_up(buttons, x + width, y, width, button_height, fill=small)
            taken = button_height + (dp(4) if self.height < LOW_PANEL else dp(9))
            y, height = y + taken, height - taken
        if leading is not None:
            tall = min(height, dp(62) if small else dp(92))
            wide = tall * getattr(leading, "aspect", 1)
            place(leading, x, y + (height - tall) / 2, wide, tall)
            x, width = x + wide + pad, width - wide - pad
        self._arrange_words((x + dp(2), y - dp(3), width - dp(2), height + dp(6)), small)

    def _arrange_upright(self, leading: Any, buttons: list[TapButton], box: tuple[float, ...], small: bool) -> None:
        x, y, width, height = box
        top, button_height = y + height, _button_height(small)
        rows = [[button] for button in buttons] if height > dp(400) else [buttons[:-1], buttons[-1:]]
        for row in reversed([row for row in rows if row]):
            self._line_up(row, x + width, y, width, button_height, fill=True)
            y += button_height + theme.GAP
        if leading is not None:
            tall = min(dp(88), height * 0.22)
            place(leading, x, top - tall, tall * getattr(leading, "aspect", 1), tall)
            top -= tall + theme.GAP
        self._arrange_words((x + dp(4), y, width - dp(8), top - y), small and height < dp(400))

    @staticmethod
    def _line_up(
        buttons: list[TapButton], right: float, y: float, room: float, height: float, fill: bool = False
    ) -> float:
        """Place buttons leftward from `right`, and return the width that they take."""
        for button in buttons:
            button.height = height
        gaps = theme.GAP * (len(buttons) - 1)
        fixed = sum(button.natural_width for button in buttons if not button.text)
        wanted = sum(button.natural_width for button in buttons if button.text)
        stretch = (room - gaps - fixed) / max(1, wanted)
        x = right
        for button in reversed(buttons):
            width = button.natural_width * (1 if not button.text else stretch if fill else min(1, stretch))
            place(button, x - width, y, width, height)
            x -= width + theme.GAP
        return right - x

    def _arrange_words(self, box: tuple[float, ...], small: bool) -> None:
        """Both shrink together until they fit, and are centred as one block."""
        x, y, width, height = box
        width = max(round(width), dp(40))
        headline, detail = self.headline.text, self.detail.words
        large, lesser = (theme.HEADING + 2, theme.SMALL + 1) if small else (theme.HUGE + 6, theme.BODY + 3)
        if self._banner:
            large = round(large * 1.15)
        for share in (1, 0.9, 0.8, 0.72, 0.64, 0.56, 0.48, 0.4, 0.33):
            self.headline.largest, self.detail.largest = large * share, lesser * share**0.7
            upper = _height(headline, theme.BOLD, self.headline.largest, width)
            lower = _height(detail, theme.REGULAR, self.detail.largest, width)
            if upper + lower <= height:
                break
        gap = min(dp(4), max(0, height - upper - lower))
        bottom = y + (height - upper - lower - gap) / 2
        place(self.detail, x, bottom, width, lower)
        place(self.headline, x, bottom + lower + gap, width, upper)


def _button_height(small: bool) -> float:
    return float(dp(44) if small else dp(56))


def _height(text: str, font: str, size: float, width: float) -> int:
    if not text:
        return 0
    return text_size(text, font, size_for_words(text, font, theme.text_pixels(size), width), width)[1] + 1
