"""The frame around every page: the stock, the tabs, the board, the panel and messages."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.widget import Widget

from companion.language import _, explain, sentence
from companion.ui import theme
from companion.ui.board_view import BoardView
from companion.ui.pages.page import disc_icon
from companion.ui.widgets import Box, TapButton, Text, paint_behind, scroller, square
from okto import Colour
from vision.finding import OtherBoardError

if TYPE_CHECKING:
    from companion.ui.app import CompanionApp

WIDE = dp(1000)  # from here the tabs fit in the top bar
COLUMN = dp(340)  # the least that a column of the panel needs


class Shell(FloatLayout):
    def __init__(self, app: "CompanionApp") -> None:
        super().__init__()
        self.app, self.board = app, BoardView()
        self._frame, self._body = BoxLayout(orientation="vertical"), BoxLayout()
        self._scrollers: list[Any] = []
        self._shown: object = None
        self._finger: Any = None
        self.refresh = Clock.create_trigger(lambda _: self._build())
        self.board.on_zoom = self.refresh
        self._extent = (0.0, 0.0)
        paint_behind(self, theme.NIGHT)
        self.add_widget(self._frame)
        self.bind(size=self._resized)

    def _resized(self, *_: object) -> None:
        # An on-screen keyboard changes the height alone, and rebuilding would take its field away.
        if self.width != self._extent[0] or not self.app.page.typing:
            self._extent = tuple(self.size)
            self.refresh()

    def _tabs(self) -> list[TapButton]:
        names = {
            "play": _("Play"),
            "check": _("Check"),
            "win": _("Path"),
            "fix": _("Fix"),
            "live": _("Live"),
            "more": _("More"),
        }
        return [
            TapButton(
                text,
                partial(self.app.open, tab),
                icon=tab,
                upright=True,
                chosen=self.app.page.tab == tab,
                pos_hint={"center_y": 0.5},
            )
            for tab, text in names.items()
        ]

    def _stock(self, colour: Colour) -> TapButton:
        table = self.app.table
        low = table.is_low(colour)
        text = f"{table.position.stock.of(colour)}" + " !" * low
        button = TapButton(
            text,
            partial(self.app.open, "stock"),
            icon=disc_icon(colour),
            name=f"stock {colour}",
            size_hint_x=None,
            width=dp(88),
        )
        button.padding = (dp(10), dp(6))
        button.children[0].bold, button.children[0].color = True, theme.BAD if low else theme.TEXT
        return button

    def _top_bar(self, tabs: list[TapButton]) -> Box:
        app, board = self.app, self.board
        has_board = app.page.has_board
        parts: list[Any] = [Text("OKTO", theme.HEADING, theme.ACCENT, bold=True, size_hint_x=None, width=dp(64))] * (
            self.width > dp(600)
        )
        parts += [self._stock(colour) for colour in Colour] + [Widget(size_hint=(0.5, None), height=1), *tabs]
        parts += [Widget(size_hint=(0.5, None), height=1)] * bool(tabs)
        switch = partial(app.change_settings, diagram=not app.saved.settings.diagram)
        parts += [
            square(
                "",
                switch if has_board and app.eye.source is not None else None,
                icon="diagram" if board.scene.photo else "camera",
                name="picture",
            ),
            square(
                "",
                partial(board.zoom, None if board.zoomed else board.center) if has_board else None,
                icon="zoom_out" if board.zoomed else "zoom_in",
                name="zoom",
            ),
            square("", app.undo if app.table.can_undo else None, icon="undo", name="undo"),
        ]
        return Box(parts, padding=(theme.GAP, dp(5)), spacing=dp(6))

    def _messages(self) -> list[Box]:
        app, problem = self.app, self.app.eye.problem
        if app.messages:
            return [self._bar(app.messages[0], TapButton(_("OK"), app.dismiss, size_hint_x=None, width=dp(64)))]
        if not (problem and app.page.has_board and app.page.follows_table):
            return []
        text, way_on, page = sentence(explain(problem)), _("Boards"), "boards"
        if isinstance(problem, OtherBoardError):
            text, way_on, page = _("This is not the board in use."), _("Learn my board"), "learn"
        return [self._bar(text, TapButton(way_on, partial(app.open, page), size_hint_x=None, width=dp(150)))]

    @staticmethod
    def _bar(text: str, button: TapButton) -> Box:
        bar = Box([Text(text, ink=theme.DARK), button], padding=(dp(14), dp(6)))
        paint_behind(bar, theme.UNSURE)
        return bar

    def _panel(self, width: float) -> BoxLayout:
        sections = [Box(parts, vertical=True) for parts in self.app.page.sections() if any(parts)]
        across = max(1, min(len(sections), int(width // COLUMN)))
        groups = (
            [sections[:1], sections[1:]]
            if across == 2
            else [[each] for each in sections]
            if across == len(sections)
            else [sections]
        )
        margin = max(dp(14), (width - dp(700) * len(groups)) / 2 / len(groups))
        kept = self._scrollers if self._shown == (self.app.page, self.app.page.subject) else []
        scrolls = [view.scroll_y if view.viewport_size[1] > view.height else 1 for view in kept]
        self._scrollers = [
            scroller(Box(group, vertical=True, padding=(margin, dp(12)), spacing=dp(14))) for group in groups
        ]
        panel = BoxLayout()
        paint_behind(panel, theme.PANEL)
        for view, scroll in zip(self._scrollers, scrolls + [1] * 3, strict=False):
            view.scroll_y = min(1, max(0, scroll))
            panel.add_widget(view)
        return panel

    def _arrange(self, height: float) -> None:
        """Put the panel beside the board or under it, whichever leaves the cells larger."""
        self._body.clear_widgets()
        if not self.app.page.has_board:
            self._body.add_widget(self._panel(self.width))
            return
        low = theme.LOW_PANEL if self.width >= 2 * COLUMN else max(theme.LOW_PANEL, height * 0.44)
        beside, under = (self.width - theme.SIDE_PANEL, height), (self.width, height - low)
        side = self.width >= dp(640) and self.board.scale_in(beside) > self.board.scale_in(under)
        panel = self._panel(theme.SIDE_PANEL if side else self.width)
        panel.size_hint, panel.size = (None, 1) if side else (1, None), (theme.SIDE_PANEL, low)
        self._body.orientation = "horizontal" if side else "vertical"
        self._body.add_widget(self.board)
        self._body.add_widget(panel)

    def on_touch_down(self, touch: Any) -> bool:
        self._finger = touch
        return bool(super().on_touch_down(touch))

    def _build(self) -> None:
        if self._finger and self._finger.time_end < 0 and not self.board.collide_point(*self._finger.opos):
            self.refresh()  # a new reading must not take a button from under a finger
            return
        page, wide = self.app.page, self.width >= WIDE
        self.board.on_cell, self.board.on_handle = page.tap if page.takes_taps else None, page.drag
        self.board.show(page.scene())
        bottom = [] if wide else [Box(self._tabs(), padding=dp(4), spacing=dp(2))]
        self._arrange(self.height - theme.BAR * (1 + len(bottom)))
        self._frame.clear_widgets()
        for part in (self._top_bar(self._tabs() if wide else []), *self._messages(), self._body, *bottom):
            self._frame.add_widget(part)
        self._shown = page, page.subject

    def follow_grid(self) -> None:
        """Keep the overlay on a swaying picture, without rebuilding the panel."""
        scene, grid = self.board.scene, self.app.eye.grid
        if (
            scene.photo
            and self.app.page.follows_table
            and (not grid or not scene.grid or grid.distance(scene.grid) > 1.5)
        ):
            self.board.show(replace(scene, grid=grid))
