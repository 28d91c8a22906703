"""Pick a die's value, or what lies on a cell, by its picture."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kivy.metrics import dp
from kivy.uix.gridlayout import GridLayout

from companion.ui.kit import theme
from companion.ui.kit.buttons import Action, TapCard, Tappable
from companion.ui.kit.pictures import DieFace
from companion.ui.kit.text import FitText


class TappableDie(Tappable, DieFace):
    pass


class DiePicker(GridLayout):
    """The eight faces, named "1" to "8"."""

    HEIGHT = 2 * dp(58) + theme.GAP

    def __init__(self, picked: Callable[[int], object], value: int | None = None) -> None:
        super().__init__(cols=4, size_hint_y=None, height=self.HEIGHT, spacing=theme.GAP)
        for face in range(1, 9):
            ink = theme.ACCENT if face == value else theme.TEXT
            action = partial(picked, face)
            self.add_widget(TappableDie(face=str(face), ink=ink, name=str(face), action=action, size_hint=(1, 1)))


class PictureButton(TapCard):
    """A picture over a word or two."""

    SIDE = dp(40)  # the picture's
    HEIGHT = SIDE + dp(52)

    def __init__(self, text: str, picture: Any, action: Action, chosen: bool = False) -> None:
        picture.pos_hint = {"center_x": 0.5}
        words = FitText(text, theme.SMALL + 1, font=theme.MEDIUM, halign="center", size_hint_y=None, height=dp(38))
        look = {"ground": theme.RAISED, "outline": theme.ACCENT if chosen else None}
        super().__init__(text, action, picture, words, padding=(dp(4), dp(12), dp(4), dp(2)), spacing=0, **look)
