"""The bar over the table: both players, and what the camera is doing."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from kivy.metrics import dp
from kivy.properties import ObjectProperty

from companion.checking.prospects import LOW_STOCK
from companion.language import _
from companion.ui.kit import paint, theme
from companion.ui.kit.buttons import Action, Tappable, icon_button
from companion.ui.kit.drawn import Drawn, place
from companion.ui.kit.text import FitText, text_size
from companion.ui.kit.theme import DiscInks, Ink
from okto import Colour

STATUS_ICONS: dict[Ink, str] = {theme.ACCENT: "camera", theme.UNSURE: "question", theme.FOUL: "cross"}


class Seat(NamedTuple):
    colour: Colour
    name: str
    stock: int
    immortals: int | None  # left to make; None where the game has none
    rolled: bool
    to_play: bool
    inks: DiscInks


class Status(NamedTuple):
    words: str = ""
    light: Ink = theme.QUIET  # the ink of the icon before them
    score: str = ""  # shown where the words have no room


class PlayerChip(Tappable, Drawn):
    """A disc, the name, a die for whoever rolled, a star with the immortals left, and the stock."""

    seat = ObjectProperty(None, allownone=True)
    redraw_on = ("seat", "state")

    def __init__(self, **more: Any) -> None:
        super().__init__(**more)
        self.label = FitText(shorten=True, shorten_from="right", max_lines=1)
        self.add_widget(self.label)

    @property
    def natural_width(self) -> float:
        """It does not depend on who rolled or on the stock, so that the chip holds still."""
        if self.seat is None:
            return 0
        name = text_size(self.seat.name, theme.REGULAR, round(theme.text_pixels(theme.BODY)))[0]
        return float(dp(142) + min(name, dp(170)) + (0 if self.seat.immortals is None else dp(44)))

    def draw(self) -> None:
        seat, middle = self.seat, self.center_y
        if seat is None:
            return
        ground = theme.mixed(theme.PANEL, seat.inks.of(seat.colour), 0.14 if seat.to_play else 0)
        paint.box(self.pos, self.size, self.lit(ground), self.height / 2)
        if seat.to_play:
            paint.box(self.pos, self.size, seat.inks.line(seat.colour), self.height / 2, dp(3))
        roomy = self.width > dp(150)
        left, radius = self.x + self.height / 2, self.height * 0.33
        paint.disc(seat.colour, seat.inks, (left, middle), radius)
        if seat.rolled:
            at = (left + radius + dp(18), middle) if roomy else (left + radius * 0.9, middle - radius * 0.6)
            paint.stamp("circle", at, dp(12 if roomy else 10), ground)
            paint.stamp("die", at, dp(10 if roomy else 8), theme.TEXT)
        right = self.right - dp(16 if roomy else 12)
        size = dp(24 if roomy else 20)
        if seat.stock > LOW_STOCK:
            paint.write(str(seat.stock), (right - size * 0.9, middle), size, theme.TEXT)
        else:
            paint.label(str(seat.stock), (right - size * 0.8, middle), size * 0.85, theme.FOUL)
        right -= size * 1.8 + dp(4)
        if seat.immortals is not None:
            star, count = ((-32, 0), (-14, 0)) if roomy else ((-8, 8), (-8, -8))
            paint.stamp("star", (right + dp(star[0]), middle + dp(star[1])), dp(8 if roomy else 6), theme.QUIET)
            paint.write(str(seat.immortals), (right + dp(count[0]), middle + dp(count[1])), size * 0.66, theme.QUIET)
            right -= dp(44)
        left += radius + dp(36 if seat.rolled else 14)
        self.label.text = seat.name if roomy else ""
        place(self.label, left, self.y, right - left, self.height)


class PlayersBar(Drawn):
    status = ObjectProperty(Status())
    redraw_on = ("status",)

    def __init__(self, back: Action, menu: Action, player_tapped: Callable[[Colour], object]) -> None:
        super().__init__(size_hint_y=None, height=theme.TARGET)
        self._back, self._menu = icon_button("back", _("Back"), back), icon_button("more", _("Menu"), menu)
        self.chips = {colour: PlayerChip(action=partial(player_tapped, colour)) for colour in Colour}
        self._words = FitText(ink=theme.QUIET)
        for part in (self._back, *self.chips.values(), self._words, self._menu):
            self.add_widget(part)

    def show(self, seats: list[Seat], status: Status) -> None:
        for seat in seats:
            chip = self.chips[seat.colour]
            if seat != chip.seat:
                chip.seat, chip.name = seat, seat.name
                self.redraw()
        self.status = status

    def draw(self) -> None:
        side = theme.TARGET if self.width > dp(400) else dp(42)
        place(self._back, self.x, self.y, side, self.height)
        place(self._menu, self.right - side, self.y, side, self.height)
        red, yellow = self.chips[Colour.RED], self.chips[Colour.YELLOW]
        narrow = self.width < dp(560)
        words, light, score = self.status
        inset, room = dp(3) if narrow else 0, self.width - 2 * side - dp(68 if score else 26)
        widths = [min(room / 2, dp(136) if narrow else chip.natural_width) for chip in (red, yellow)]
        place(red, self._back.right, self.y + inset, widths[0], self.height - 2 * inset)
        place(yellow, self._menu.x - widths[1], self.y + inset, widths[1], self.height - 2 * inset)

        has_icon = light != theme.CLEAR
        middle, room = (red.right + yellow.x) / 2, yellow.x - red.right - dp(44)
        self._words.text = text = words if room > dp(110) else score
        natural = text_size(text, theme.REGULAR, round(theme.text_pixels(theme.BODY)))[0] + dp(4) if text else 0
        width = min(natural, max(room, dp(38)))
        place(self._words, middle - width / 2 + dp(12) * has_icon, self.y, width, self.height)
        if has_icon:
            at = (middle - (width / 2 + dp(2) if width else 0), self.center_y)
            paint.stamp(STATUS_ICONS.get(light, "more"), at, dp(8), light)
