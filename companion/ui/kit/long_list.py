"""A list of any length that never holds up a frame."""

from collections.abc import Callable, Sequence
from typing import Any

from kivy.clock import Clock

from companion.language import _
from companion.ui.kit.buttons import TapButton
from companion.ui.kit.layout import Column

ROWS_A_FRAME = 3


class LongList(Column):
    """Rows are made a few to a frame, and a page at a time. The row of an item that is shown again is kept."""

    def __init__(self, make_row: Callable[[Any], Any], page: int = 30, **more: Any) -> None:
        super().__init__(height=0, **more)
        self.rows: dict[Any, Any] = {}
        self._make_row, self._page, self._wanted = make_row, page, page
        self._items: Sequence[Any] = ()
        self._more = TapButton(_("Show more"), self._turn_page)
        self._fill_soon = Clock.create_trigger(self._fill)

    @property
    def is_filled(self) -> bool:
        return len(self.rows) == len(self._items[: self._wanted])

    def show_items(self, items: Sequence[Any]) -> None:
        """They must be hashable."""
        self._items = items
        self.rows = {item: self.rows[item] for item in items[: self._wanted] if item in self.rows}
        if not self.rows:
            self._wanted = self._page
        self._fill()

    def _turn_page(self) -> None:
        self._wanted += self._page
        self._fill()

    def _fill(self, *_elapsed: float) -> None:
        wanted = self._items[: self._wanted]
        for item in [item for item in wanted if item not in self.rows][:ROWS_A_FRAME]:
            self.rows[item] = self._make_row(item)
        parts = [self.rows[item] for item in wanted if item in self.rows]
        if not self.is_filled:
            self._fill_soon()
        elif len(wanted) < len(self._items):
            parts.append(self._more)
        shown = self.children[::-1]
        if parts[: len(shown)] == shown:  # rows that are only added to stay under the finger
            for part in parts[len(shown) :]:
                self.add_widget(part)
        else:
            self.show(*parts)
