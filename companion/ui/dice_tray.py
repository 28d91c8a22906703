"""The two dice beside the prompt, each with the points that it has spent."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from kivy.metrics import dp

from companion.language import _
from companion.ui.kit import theme
from companion.ui.kit.drawn import Drawn, place
from companion.ui.kit.layout import show_only
from companion.ui.kit.pickers import TappableDie
from companion.ui.kit.text import FitText
from companion.ui.kit.theme import Ink


class TrayDie(NamedTuple):
    face: str
    ink: Ink = theme.TEXT
    caption: str = ""
    sign: str = ""  # a shape or an icon on its shoulder: the mark of its cells, a tick once spent, a cross for a foul
    active: bool = False  # the next tap is for it


class DiceTray(Drawn):
    aspect = 1.62

    def __init__(self, tapped: Callable[[int], object], **more: Any) -> None:
        super().__init__(**more)
        self._faces = [
            TappableDie(face="", name=name, action=partial(tapped, index))
            for index, name in enumerate((_("First die"), _("Second die")))
        ]
        self._captions = [FitText("", theme.SMALL, theme.QUIET, halign="center") for _face in self._faces]
        self._dice: Sequence[TrayDie] = ()
        show_only(self, *self._faces, *self._captions)

    def show(self, dice: Sequence[TrayDie]) -> None:
        if dice != self._dice:
            self._dice = dice
            for face, caption, die in zip(self._faces, self._captions, dice, strict=True):
                face.face, face.ink, caption.text, face.sign, face.active = die
            self.redraw()

    def roll(self) -> None:
        for face in self._faces:
            face.roll()

    def draw(self) -> None:
        below = max(dp(15), self.height * 0.25) if any(die.caption for die in self._dice) else 0
        width = self.width / 2
        side = min(width, self.height - below)
        for index, (face, caption) in enumerate(zip(self._faces, self._captions, strict=True)):
            left = self.x + index * width
            place(face, left, self.y + (self.height + below - side) / 2, width, side)
            place(caption, left + dp(2), face.y - below - dp(1), width - dp(4), below)
