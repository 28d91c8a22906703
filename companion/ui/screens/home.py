"""Home: the camera first, with the game in hand, and four other ways in."""

from datetime import date
from functools import partial
from typing import Any

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.controller import events
from companion.controller.view import View
from companion.game.marks import Marks
from companion.language import _
from companion.lessons.course import LESSONS
from companion.puzzles.collection import kind_of_the_day, puzzle_of_the_day
from companion.puzzles.words import kind_name
from companion.ui.board.scene import Scene
from companion.ui.board.view import Thumbnail
from companion.ui.context import Context
from companion.ui.kit import theme
from companion.ui.kit.buttons import Action, TapButton, TapCard
from companion.ui.kit.layout import Column, Row, Scroll, Tiles
from companion.ui.kit.pictures import DieFace, Disc
from companion.ui.kit.text import LinkedText, Text, heading, note
from companion.ui.players import player_name, player_to_move
from companion.ui.screen import Screen
from okto import BUILT_IN_BOARD, Colour, Die, Position, outcome

WIDEST = dp(1152)
SHORT = dp(720)  # on an upright screen no taller, the picture would push the lessons out of sight
WON_GAME = (
    "..y..r.. ..y..r.. ..y..r.. ..y.rr.. .yy.r... .y..r... .y.rr... .yyry... ...ry... ...ryy.. "
    "...rr... ..y.r... ..yyr... ...yrr.. ...y.r.. ..yy.r.. ..y..r.. ..y..r.. ..y..r.. ..y..r.."
)


def _a_won_game() -> Scene:
    """Shows a newcomer what the game is about."""
    position = Position.of(BUILT_IN_BOARD, WON_GAME.split(), dice=[Die((9, 2), 8), Die((13, 6), 5)])
    ended = outcome(position)
    return Scene(position, Marks(path=ended.path if ended else ()))


def _way_back(view: View) -> str:
    """The words of the button that returns to the game in hand."""
    if view.result:
        return _("See the last game")
    player = player_to_move(view)
    if player is None:
        return _("Continue")
    turn = len(view.game.state.turns) + 1
    return _("Continue: turn {number}, {name} to play", number=turn, name=player_name(view.game.details, player))


class Door(TapCard):
    """One of the four large ways in: its picture above its words, or on a phone beside them."""

    def __init__(self, title: str, detail: str, picture: Any, action: Action) -> None:
        super().__init__(title, action)
        self._picture = picture
        self.detail = note(detail)
        self._words = Column(heading(title), self.detail, spacing=dp(2))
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
        self._headline = Text(_("Referee my table"), theme.HUGE, font=theme.BOLD)
        self._words = Column(self._headline, note(_("Stand the tablet by the board, and play.")), spacing=dp(2))
        aim = partial(context.open, "aiming")
        self._camera = TapButton(_("Start the camera"), aim, "main", "camera", height=dp(60))
        self._resume = TapButton("", partial(context.open, "table"))
        self._invitation = Column(spacing=dp(10))
        self._game_row = Row(spacing=dp(32))
        self._game = TapCard(_("Referee my table"), aim)

        self._puzzle = Door(_("Today's puzzle"), "", Disc(Colour.RED, side=side), self._open_puzzle)
        lessons = partial(context.open, "lessons")
        self._learn = Door(_("Learn to play"), "", DieFace("1", theme.ACCENT, side), lessons)
        self._doors = [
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
            self._puzzle,
            self._learn,
        ]
        self._door_tiles = Tiles(*self._doors, narrowest=dp(230))
        self._footnote = LinkedText(theme.SMALL + 1, halign="center", size_hint_y=None, height=theme.TARGET)
        self._footnote.show(_("No set? Any two kinds of counter will do."), _("Print a board"), self._print)
        self._page = Column()
        self._scroll = Scroll(self._page)
        self.add_widget(self._scroll)
        arrange = Clock.create_trigger(self._arrange, -1)
        self.bind(size=arrange)
        self._page.bind(minimum_height=arrange)

    def enter(self) -> None:
        self._scroll.scroll_y = 1
        self._show_progress()
        self._show_game()

    def _show_progress(self) -> None:
        store, today = self.context.store, date.today()
        solved = today in store.puzzles.load().days
        self._puzzle.detail.text = _("Solved! There are more.") if solved else kind_name(kind_of_the_day(today))
        done = len(LESSONS.keys() & store.settings.lessons_done)
        counted = _("{done} of {count} lessons", done=done, count=len(LESSONS))
        self._learn.detail.text = counted if done else _("Short lessons, by doing.")

    def _show_game(self) -> None:
        view = self.context.view
        self._invitation.show(self._words, self._camera, self._resume if view else None)
        if view is None:
            self._picture.show(_a_won_game(), animate=False)
            return
        inks = theme.disc_inks(view.game.details.game_set)
        self._picture.show(Scene(view.position, Marks(path=view.marks.path), inks), animate=False)
        self._resume.text = _way_back(view)

    def hear(self, event: events.Event) -> None:
        if isinstance(event, events.ViewChanged):
            self._show_game()

    def _open_puzzle(self) -> None:
        """The list lies under it, so that Back leads to more."""
        today = date.today()
        self.context.open("puzzles")
        if today not in self.context.store.puzzles.load().days:
            self.context.open("puzzle", puzzles=(puzzle_of_the_day(today),), day=today)

    def _print(self) -> None:
        self.context.open("print")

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
        self._headline.largest = theme.HEADING + 1 if phone else theme.HUGE
        stacked = self.width < self.height
        across = width - 2 * pad if stacked else width * 0.56
        self._picture.size = (across, across * 0.4)
        self._game_row.show(*(() if stacked else (self._picture, self._invitation)))
        picture = self._picture if self.height > SHORT else None
        self._game.show(*((picture, self._invitation) if stacked else (self._game_row,)))

        for door in self._doors:
            door.arrange(compact=phone)
        self._page.show(self._header, self._game, self._door_tiles, self._shelves if narrow else None, self._footnote)
        content = self._page.minimum_height - self._page.padding[1] - self._page.padding[3]
        self._page.padding = (side, round(max(dp(12), (self.height - content) / 2)), side, dp(8))
