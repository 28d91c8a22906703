"""Home: the game in hand, and the four things that the app does."""

from functools import partial
from typing import Any

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.language import _
from companion.ui.board.scene import Scene
from companion.ui.board.view import Thumbnail
from companion.ui.context import Context
from companion.ui.kit import theme
from companion.ui.kit.buttons import Action, TapButton, TapCard
from companion.ui.kit.layout import Column, Row, Scroll, Tiles
from companion.ui.kit.pictures import DieFace, Disc
from companion.ui.kit.text import LinkedText, Text, heading, note
from companion.ui.screen import Screen
from okto import BUILT_IN_BOARD, Colour, set_up

WIDEST = dp(1152)


class Door(TapCard):
    """One of the four large ways in: its picture above its words, or on a phone beside them."""

    def __init__(self, title: str, detail: str, picture: Any, action: Action) -> None:
        super().__init__(title, action)
        self._picture = picture
        self._words = Column(heading(title), note(detail), spacing=dp(2))
        self._row, self._filler = Row(spacing=dp(14)), Widget()
        self.bind(minimum_height=self.setter("size_hint_min_y"))

    def arrange(self, compact: bool) -> None:
        self.padding = (dp(16), dp(12)) if compact else (dp(22), dp(20), dp(16), dp(10))
        self.size_hint_y = None if compact else 1  # side by side, all are as tall as the tallest
        self._row.show(self._picture, self._words if compact else None)
        self.show(self._row, *(() if compact else (self._words, self._filler)))


class HomeScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        side = dp(46)
        self._logo = Row(DieFace("8", theme.ACCENT, dp(54)), Text("OKTO", 38, font=theme.BOLD), spacing=dp(12))
        shelves = ((_("My games"), "games"), (_("My sets"), "sets"), (_("Settings"), "settings"))
        self._shelves = Tiles(*(TapButton(text, partial(context.open, name)) for text, name in shelves))
        self._header = Row()

        self._picture = Thumbnail()
        self._where, self._headline = Text(ink=theme.QUIET), Text(size=theme.HUGE, font=theme.BOLD)
        self._go = TapButton(kind="main")
        self._invitation = Column(Column(self._where, self._headline, spacing=0), self._go, spacing=dp(16))
        self._game_row = Row(spacing=dp(32))
        self._game = TapCard("", None)

        self._doors = [
            Door(
                _("Referee my table"),
                _("Stand the tablet by the board, and play."),
                Disc(Colour.RED, side=side),
                partial(context.open, "aiming"),
            ),
            Door(
                _("Check the board"),
                _("What can I play? Was that legal? Who has won?"),
                DieFace("?", theme.UNSURE, side),
                partial(context.open, "check"),
            ),
            Door(
                _("Play on screen"),
                _("With a friend, or against the computer."),
                Disc(Colour.YELLOW, side=side),
                partial(context.open, "new_game"),
            ),
            Door(
                _("Learn to play"),
                _("Short lessons, by doing."),
                DieFace("1", theme.ACCENT, side),
                partial(context.open, "lessons"),
            ),
        ]
        self._door_tiles = Tiles(*self._doors, narrowest=dp(230))
        self._footnote = LinkedText(theme.SMALL + 1, halign="center", size_hint_y=None, height=theme.TARGET)
        self._footnote.show(_("No set? Any two kinds of counter will do."), _("Print a board"), self._print)
        self._page = Column()
        self.add_widget(Scroll(self._page))
        arrange = Clock.create_trigger(self._arrange, -1)
        self.bind(size=arrange)
        self._page.bind(minimum_height=arrange)

    def enter(self) -> None:
        self._picture.show(Scene(set_up(BUILT_IN_BOARD, 2)), animate=False)
        self._where.text, self._headline.text = _("Two dice, two colours"), _("Join the two ends first")
        self._go.text, self._go.action = _("Learn to play"), partial(self.context.open, "lessons")

    def _print(self) -> None:
        self.context.open("sets", printing=True)

    def _arrange(self, _elapsed: float) -> None:
        narrow, phone = self.width < dp(560), theme.is_phone(self.size)
        margin = dp(12) if phone else dp(32)
        side = round(max(margin, (self.width - WIDEST) / 2))
        width = self.width - 2 * side
        gap = dp(10) if phone else dp(22)
        self._page.spacing, self._door_tiles.spacing = gap, (gap, gap)

        self._shelves.narrowest = dp(100)
        self._shelves.size_hint_x = 1 if narrow else None
        if not narrow:
            self._shelves.width = min(width * 0.66, 3 * max(part.natural_width for part in self._shelves.children))
        self._header.show(self._logo, None if narrow else self._shelves)

        self._game.padding = pad = dp(14) if phone else dp(28)
        self._headline.font_size = f"{theme.HEADING + 1 if phone else theme.HUGE}sp"
        stacked = self.width < self.height
        across = width - 2 * pad if stacked else width * 0.56
        self._picture.size = (across, across * 0.4)
        self._game_row.show(*(() if stacked else (self._picture, self._invitation)))
        self._game.show(*((self._picture, self._invitation) if stacked else (self._game_row,)))

        for door in self._doors:
            door.arrange(compact=phone)
        self._page.show(self._header, self._game, self._door_tiles, self._shelves if narrow else None, self._footnote)
        content = self._page.minimum_height - self._page.padding[1] - self._page.padding[3]
        self._page.padding = (side, round(max(dp(12), (self.height - content) / 2)), side, dp(8))
