"""Every colour, font and size that the screens use, in a light theme and a dark one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kivy.metrics import dp, sp
from kivy.utils import get_color_from_hex

from calibration.sets import GameSet
from okto import Colour

Ink = Sequence[float]
"""Red, green, blue and opacity, from 0 to 1."""

ASSETS = Path(__file__).parents[1] / "assets"
REGULAR, MEDIUM, BOLD = (str(ASSETS / f"Inter-{weight}.otf") for weight in ("Regular", "SemiBold", "Bold"))

is_dark, text_scale = False, 1.0


def choose(dark: bool, text_size: float) -> None:
    """Screens that are built after this follow it."""
    global is_dark, text_scale
    is_dark, text_scale = dark, text_size


def _ink(code: str) -> Ink:
    return tuple(get_color_from_hex(code))


class NamedInk(Sequence[float]):
    """One role's colour, in whichever theme is chosen at the moment when it is read."""

    def __init__(self, light: str, dark: str) -> None:
        self._inks = _ink(light), _ink(dark)

    def __getitem__(self, index: Any) -> Any:
        return self._inks[is_dark][index]

    def __iter__(self) -> Iterator[float]:
        return iter(self._inks[is_dark])

    def __len__(self) -> int:
        return 4


# Grounds.
GROUND = NamedInk("#f7f0e4", "#1b1612")  # the page, and lettering on any of the inks below
PANEL = NamedInk("#fffdf8", "#28211b")  # a card
RAISED = NamedInk("#ebe0cc", "#3c3229")  # a button
# Inks, each of which can be read on every ground.
TEXT = NamedInk("#2b201b", "#f6efe3")
QUIET = NamedInk("#5f4f3d", "#c9bba8")
FAINT = NamedInk("#6e5e4c", "#b0a28f")
ACCENT = NamedInk("#086b63", "#45d6c0")  # also the higher die
OTHER_DIE = NamedInk("#6240c4", "#bba5ff")
GOOD = NamedInk("#23682c", "#7fdd8f")
FOUL = NamedInk("#a3123f", "#ff94b6")
UNSURE = NamedInk("#1b57a3", "#8cc4ff")
# The board.
WOOD = NamedInk("#8a5c36", "#6e4b2d")
ON_WOOD = NamedInk("#fff3da", "#f3e2c0")
CELLS = (  # worth 1 to 4
    NamedInk("#fcf3e0", "#211b16"),
    NamedInk("#f4e7c9", "#2c241d"),
    NamedInk("#ebd9af", "#382d23"),
    NamedInk("#e1c999", "#42352a"),
)
DOT = NamedInk("#664c30", "#cdb999")
WHITE, BLACK, CLEAR = _ink("#ffffff"), _ink("#000000"), (0.0, 0.0, 0.0, 0.0)

# Lengths, in pixels.
TARGET, GAP, MARGIN = dp(48), dp(8), dp(16)
BUTTON_CORNER, CARD_CORNER = dp(14), dp(18)
PAGE_WIDTH = dp(760)

# Sizes of text, for `text_pixels`.
TINY, SMALL, BODY, HEADING, TITLE, HUGE = 12, 14, 17, 21, 26, 34

CLEAR_SHAPE = 3  # the contrast at which a shape stands out from its ground


def text_pixels(size: float) -> float:
    """With the screen's density, the system's font scale and the players' own choice."""
    return float(sp(size) * text_scale)


def faded(ink: Ink, opacity: float) -> Ink:
    return (*ink[:3], opacity)


def mixed(ink: Ink, other: Ink, share: float) -> Ink:
    return tuple(own + (theirs - own) * share for own, theirs in zip(ink, other, strict=True))


def luminance(ink: Ink) -> float:
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in ink[:3])
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(ink: Ink, other: Ink) -> float:
    """WCAG's ratio, from 1 to 21."""
    darker, lighter = sorted(map(luminance, (ink, other)))
    return (lighter + 0.05) / (darker + 0.05)


def standing_out(ink: Ink, ground: Ink, least: float = CLEAR_SHAPE) -> Ink:
    """This ink, moved toward that of text until a line of it is clear on the ground."""
    shades = (mixed(ink, TEXT, step / 10) for step in range(10))
    return next((shade for shade in shades if contrast(shade, ground) >= least), TEXT)


def is_phone(size: tuple[float, float]) -> bool:
    return bool(min(size) < dp(560))


@dataclass(frozen=True)
class DiscInks:
    """The colours in which a set's two kinds of counter are drawn."""

    red: Ink
    yellow: Ink

    def of(self, colour: Colour) -> Ink:
        return self.red if colour is Colour.RED else self.yellow

    def line(self, colour: Colour) -> Ink:
        """For outlines and underlines, which must show in either theme, even for black or white counters."""
        return standing_out(self.of(colour), PANEL)


STANDARD_DISCS = DiscInks(_ink("#dc3a30"), _ink("#f7c224"))


def disc_inks(game_set: GameSet) -> DiscInks:
    if game_set.counters is None:
        return STANDARD_DISCS
    return DiscInks(*((*(part / 255 for part in game_set.look(colour).rgb), 1.0) for colour in Colour))
