"""Small pictures that stand among text: an icon, a disc and a die."""

from typing import Any

from kivy.animation import Animation
from kivy.metrics import dp
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty

from companion.ui.kit import paint, theme
from companion.ui.kit.drawn import Drawn
from companion.ui.kit.theme import DiscInks, Ink
from okto import Colour

ROLL_SECONDS = 0.5


class Picture(Drawn):
    def __init__(self, side: float, **more: Any) -> None:
        super().__init__(**{"size_hint": (None, None), "size": (side, side), "pos_hint": {"center_y": 0.5}} | more)

    @property
    def radius(self) -> float:
        return float(min(self.size) / 2)


class Icon(Picture):
    icon = StringProperty()
    ink = ObjectProperty()
    redraw_on = ("icon", "ink")

    def __init__(self, icon: str, ink: Ink = theme.TEXT, side: float = dp(22), **more: Any) -> None:
        super().__init__(side, icon=icon, ink=ink, **more)

    def draw(self) -> None:
        paint.stamp(self.icon, self.center, self.radius, self.ink)


class Disc(Picture):
    colour = ObjectProperty()
    inks = ObjectProperty()
    stacked = BooleanProperty(False)
    redraw_on = ("colour", "inks", "stacked")

    def __init__(
        self, colour: Colour, inks: DiscInks = theme.STANDARD_DISCS, side: float = dp(36), **more: Any
    ) -> None:
        super().__init__(side, colour=colour, inks=inks, **more)

    def draw(self) -> None:
        paint.disc(self.colour, self.inks, self.center, self.radius * 0.92, self.stacked)


class DieFace(Picture):
    face = StringProperty()
    ink = ObjectProperty()
    rolled = NumericProperty(1.0)  # how far a roll has come
    sign = StringProperty()  # a shape or an icon on its shoulder
    active = BooleanProperty(False)
    redraw_on = ("face", "ink", "rolled", "sign", "active")

    def __init__(self, face: str, ink: Ink = theme.TEXT, side: float = dp(48), **more: Any) -> None:
        super().__init__(side, face=face, ink=ink, **more)

    def roll(self) -> None:
        Animation.cancel_all(self, "rolled")
        self.rolled = 0
        Animation(rolled=1, duration=ROLL_SECONDS, transition="out_quad").start(self)

    def draw(self) -> None:
        face = self.face if self.rolled > 0.85 else str(int(self.rolled * 9 + self.x) * 3 % 8 + 1)
        hop = self.radius * self.rolled * (1 - self.rolled)
        radius = self.radius * (0.86 if self.sign or self.active else 1)
        if self.active and self.rolled == 1:
            paint.halo(self.center, radius)
        paint.die(face, (self.center_x, self.center_y + hop), radius, self.ink, 360 * (1 - self.rolled))
        if self.sign:
            shoulder = (self.center_x + radius * 0.78, self.center_y + radius * 0.78)
            paint.stamp("tile" if self.sign == "square" else "circle", shoulder, radius * 0.42, theme.PANEL)
            paint.stamp(self.sign, shoulder, radius * 0.32, self.ink)
