"""The keys that the app answers to, and what a widget needs in order to take them."""

from collections.abc import Collection
from enum import Enum, auto


class Key(Enum):
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    HOME = auto()
    END = auto()
    ENTER = auto()
    SPACE = auto()
    ESCAPE = auto()
    UNDO = auto()  # Ctrl+Z, or Command+Z
    NEXT = auto()  # Tab
    PREVIOUS = auto()  # Shift+Tab


ARROWS = {Key.LEFT: (-1, 0), Key.RIGHT: (1, 0), Key.UP: (0, 1), Key.DOWN: (0, -1)}  # each way across the screen

_PLAIN_KEYS = {  # by Kivy's codes
    9: Key.NEXT,
    13: Key.ENTER,
    27: Key.ESCAPE,
    32: Key.SPACE,
    271: Key.ENTER,  # on the number pad
    273: Key.UP,
    274: Key.DOWN,
    275: Key.RIGHT,
    276: Key.LEFT,
    278: Key.HOME,
    279: Key.END,
}


def key_for(code: int, modifiers: Collection[str]) -> Key | None:
    held = set(modifiers) - {"capslock", "numlock"}
    if held in ({"ctrl"}, {"meta"}):
        return Key.UNDO if code == ord("z") else None
    key = _PLAIN_KEYS.get(code)
    if held:
        return Key.PREVIOUS if key is Key.NEXT and held == {"shift"} else None
    return key


class Focusable:
    """A widget that Tab stops at."""

    @property
    def takes_focus(self) -> bool:
        return True

    def press_key(self, key: Key) -> bool:
        """Returns whether the key meant anything to it."""
        return False
