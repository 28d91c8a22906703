"""The viewfinder's picture, with room for a second picture beside it."""

from kivy.properties import ObjectProperty

from companion.ui.board.view import BoardView
from companion.ui.kit import theme
from companion.ui.kit.drawn import Drawn, place
from companion.ui.kit.layout import show_only


class Pair(Drawn):
    """Side by side or one over the other, whichever leaves them larger. To a `Stage` it is one board."""

    proportions = ObjectProperty(None, allownone=True)

    def __init__(self, main: BoardView) -> None:
        super().__init__()
        self.main = main
        self._other: Drawn | None = None
        main.bind(proportions=self.setter("proportions"))
        show_only(self, main)

    def show_beside(self, other: Drawn | None) -> None:
        self._other = other
        show_only(self, other, self.main)
        self.redraw()

    def _share(self, size: tuple[float, float]) -> tuple[float, float]:
        """What each of them gets of this room."""
        width, height = size
        if self._other is None:
            return width, height
        halves = ((width - theme.GAP) / 2, height), (width, (height - theme.GAP) / 2)
        return max(halves, key=self.main.scale_in if self.proportions else min)  # with no board yet, the squarer

    def scale_in(self, size: tuple[float, float]) -> float:
        return self.main.scale_in(self._share(size))

    def draw(self) -> None:
        width, height = self._share(self.size)
        place(self.main, self.right - width, self.y, width, height)
        if self._other:
            place(self._other, self.x, self.top - height, width, height)
