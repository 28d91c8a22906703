"""Every colour and size that the screens use."""

from pathlib import Path

from kivy.metrics import dp, sp
from kivy.utils import get_color_from_hex

from okto import Colour

Ink = tuple[float, ...]
ASSETS = Path(__file__).with_name("assets")


def _ink(code: str) -> Ink:
    return tuple(get_color_from_hex(code))


def faded(ink: Ink, alpha: float) -> Ink:
    return (*ink[:3], alpha)


NIGHT, PANEL, RAISED = _ink("#10161f"), _ink("#1a2330"), _ink("#2b394c")
TEXT, QUIET, DARK = _ink("#f3f0e8"), _ink("#a9b6c8"), _ink("#10161f")
ACCENT, GOOD, BAD, UNSURE = _ink("#35d6bd"), _ink("#62dd8c"), _ink("#ff7ab8"), _ink("#8cc4ff")
WHITE, CLEAR = _ink("#ffffff"), (0.0, 0.0, 0.0, 0.0)
DISC = {Colour.RED: _ink("#e5413a"), Colour.YELLOW: _ink("#f8cb2e")}
CELLS = (_ink("#263345"), _ink("#2f4058"), _ink("#394e6c"), _ink("#445d81"))  # worth 1 to 4

TARGET, GAP, ROUND = dp(48), dp(8), dp(10)
SMALL, BODY, HEADING, HUGE = sp(13), sp(16), sp(20), sp(32)
BAR, SIDE_PANEL, LOW_PANEL = dp(60), dp(350), dp(262)
