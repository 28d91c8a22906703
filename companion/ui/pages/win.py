"""Has someone won?"""

from functools import partial

from companion.language import _
from companion.marks import Marks
from companion.ui import theme
from companion.ui.board_view import Scene
from companion.ui.pages.page import Page, Sections, colour_choice
from companion.ui.widgets import Text, callout, heading, note
from companion.words import cell_list, outcome_text
from okto import Colour, outcome
from okto.paths import Route, best_route, diagonal_gaps


class WinPage(Page):
    tab = "win"
    colour: Colour | None = None  # None: whoever is nearer

    def _route(self) -> tuple[Colour, Route]:
        routes = {colour: best_route(self.table.position, colour) for colour in Colour}
        colour = self.colour or min(routes, key=lambda each: (routes[each].blocked, len(routes[each].gaps)))
        return colour, routes[colour]

    def scene(self) -> Scene:
        if ended := outcome(self.table.position):
            return self.table_scene(Marks(path=ended.path))
        route = self._route()[1]
        return self.table_scene(Marks(path=route.path, faults=frozenset(route.gaps)))

    def sections(self) -> Sections:
        if ended := outcome(self.table.position):
            return [
                [callout("win", outcome_text(ended), theme.GOOD, theme.HEADING)],
                [self.doubts_button(), self.link(_("New game"), "new_game", main=True)],
            ]
        colour, route = self._route()
        lines = [
            Text(
                _(
                    "The nearest path for {colour} lacks {count}: {cells}.",
                    colour=colour,
                    count=len(route.gaps),
                    cells=cell_list(route.gaps),
                )
            )
        ]
        for pair in diagonal_gaps(route)[:2]:
            lines.append(note(_("{cells} touch only at a corner, and a diagonal is a gap.", cells=cell_list(pair))))
        if route.blocked:
            lines.append(note(_("Every way is walled off by pieces that cannot be captured.")))
        return [
            [heading(_("Nobody has won.")), *lines],
            [colour_choice(_("Path"), colour, partial(self.put, "colour")), self.doubts_button()],
        ]
