"""A verdict composed as a card to share: the same picture from a phone as from a desktop, with none of the buttons."""

from functools import partial
from typing import TYPE_CHECKING, Any

from kivy.clock import Clock
from kivy.graphics import Color, Rectangle

from companion.language import _
from companion.photos.overlay import png_from_screen
from companion.ui.board.backdrop import Pixels
from companion.ui.board.view import BoardView
from companion.ui.context import Context
from companion.ui.displays import Display
from companion.ui.kit import paint, theme
from companion.ui.kit.drawn import Drawn, place
from companion.ui.kit.text import FitText
from companion.ui.kit.theme import Ink

if TYPE_CHECKING:
    from vision.grid import Grid

WIDTH, HEIGHT, MARGIN = 1200, 1000, 48  # pixels
WORDS_BOX = (MARGIN, MARGIN, WIDTH - 2 * MARGIN, 220)
SIGNS: dict[Ink, str] = {theme.GOOD: "check", theme.FOUL: "cross"}
FRAMES_TO_DRAW = 2


class VerdictCard(Drawn):
    def __init__(self, display: Display, caption: str, picture: "tuple[Pixels, Grid] | None") -> None:
        super().__init__(size_hint=(None, None), size=(WIDTH, HEIGHT))
        self._ink = display.outline or theme.GOOD
        board = BoardView(straightens=True)
        board.show(display.scene, animate=False)
        if picture:
            board.show_picture(picture[0])
            board.show_grid(picture[1])
        self._put(board, MARGIN, 292, WIDTH - 2 * MARGIN, 580)
        self._write("OKTO", 44, theme.TEXT, theme.BOLD, (MARGIN + 76, 896, 200, 64))
        self._write(caption, 26, theme.QUIET, theme.REGULAR, (340, 896, WIDTH - 340 - MARGIN, 64), halign="right")
        left, width = MARGIN + 150, WIDTH - 2 * MARGIN - 180
        rule = _("Rule {code}", code=display.rule) if display.rule else ""
        self._write(display.headline.removesuffix("."), 48, theme.TEXT, theme.BOLD, (left, 168, width, 80))
        self._write(f"{display.detail} {rule}", 29, theme.QUIET, theme.REGULAR, (left, 62, width, 104), valign="top")

    def _put(self, part: Any, *box: float) -> None:
        place(part, *box)
        self.add_widget(part)

    def _write(self, text: str, pixels: int, ink: Ink, font: str, box: tuple[int, ...], **alignment: str) -> None:
        self._put(FitText(text, pixels / theme.text_pixels(1), ink, font, **alignment), *box)

    def draw(self) -> None:
        Color(*theme.GROUND)
        Rectangle(pos=self.pos, size=self.size)
        paint.die("8", (MARGIN + 30, 928), 32, theme.ACCENT)
        paint.box(WORDS_BOX[:2], WORDS_BOX[2:], theme.PANEL, 28)
        paint.box(WORDS_BOX[:2], WORDS_BOX[2:], self._ink, 28, 3)
        paint.badge(SIGNS.get(self._ink, "question"), (MARGIN + 78, MARGIN + 110), 42, self._ink)


def share_verdict(
    context: Context, display: Display, caption: str, picture: "tuple[Pixels, Grid] | None", stem: str = "verdict"
) -> None:
    card = VerdictCard(display, caption, picture)

    def save_when_drawn(frames_left: int, _elapsed: float) -> None:
        if frames_left:
            Clock.schedule_once(partial(save_when_drawn, frames_left - 1))
            return
        texture = card.export_as_image().texture
        encode = partial(png_from_screen, texture.pixels, texture.size)
        context.in_background(encode, partial(context.export, stem, ".png"))

    save_when_drawn(FRAMES_TO_DRAW, 0)
