"""Every colour, font and size that the screens use."""

from dataclasses import dataclass
from pathlib import Path

from kivy.metrics import dp
from kivy.utils import get_color_from_hex

from calibration.sets import GameSet
from okto import Colour

Ink = tuple[float, ...]
"""Red, green, blue and opacity, from 0 to 1."""

ASSETS = Path(__file__).parents[1] / "assets"
REGULAR, MEDIUM, BOLD = (str(ASSETS / f"Inter-{weight}.otf") for weight in ("Regular", "SemiBold", "Bold"))


def _ink(code: str) -> Ink:
    return tuple(get_color_from_hex(code))


def faded(ink: Ink, opacity: float) -> Ink:
    return (*ink[:3], opacity)


def mixed(ink: Ink, other: Ink, share: float) -> Ink:
    return tuple(own + (theirs - own) * share for own, theirs in zip(ink, other, strict=True))


def brightness(ink: Ink) -> float:
    return 0.299 * ink[0] + 0.587 * ink[1] + 0.114 * ink[2]


NIGHT, PANEL, RAISED = _ink("#10161f"), _ink("#1a2330"), _ink("#2b394c")
TEXT, QUIET, FAINT = _ink("#f3f0e8"), _ink("#a9b6c8"), _ink("#8593a8")
ACCENT, GOOD, FOUL, UNSURE = _ink("#35d6bd"), _ink("#62dd8c"), _ink("#ff7ab8"), _ink("#8cc4ff")
WHITE, BLACK, CLEAR = _ink("#ffffff"), _ink("#000000"), (0.0, 0.0, 0.0, 0.0)
CELLS = (_ink("#243143"), _ink("#2c3d54"), _ink("#354a66"), _ink("#40597b"))  # worth 1 to 4
DOT = _ink("#b7c5d9")

# Lengths, in pixels.
TARGET, GAP, MARGIN = dp(48), dp(8), dp(16)
BUTTON_CORNER, CARD_CORNER = dp(14), dp(18)
PAGE_WIDTH = dp(760)

# Sizes of text, before the screen's density and the system's font scale.
TINY, SMALL, BODY, HEADING, TITLE, HUGE = 12, 14, 17, 21, 26, 34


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
        """For outlines and underlines, which must show on the dark ground even for black counters."""
        ink = self.of(colour)
        return mixed(ink, QUIET, 0.6) if brightness(ink) < 0.3 else ink


STANDARD_DISCS = DiscInks(_ink("#e5413a"), _ink("#f8cb2e"))


def disc_inks(game_set: GameSet) -> DiscInks:
    if game_set.counters is None:
        return STANDARD_DISCS
    return DiscInks(*((*(part / 255 for part in game_set.look(colour).rgb), 1.0) for colour in Colour))
