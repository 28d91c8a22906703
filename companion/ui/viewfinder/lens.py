"""The viewfinder's picture."""

from kivy.metrics import dp

from companion.ui.board.view import BoardView
from companion.ui.kit import paint, theme


class LensView(BoardView):
    """With no picture it shows an empty frame, so that the screen never looks broken."""

    def __init__(self) -> None:
        super().__init__(labels=False)

    def draw(self) -> None:
        super().draw()
        if self.shows_picture:
            return
        reach = min(dp(130), min(self.size) * 0.3)
        x, y = self.center
        paint.stamp("camera", (x, y), reach * 0.42, theme.RAISED)
        for across, up in paint.SQUARE.tolist():
            corner = (x + across * reach * 1.3, y + up * reach)
            ends = (corner[0] - across * reach * 0.35, corner[1]), (corner[0], corner[1] - up * reach * 0.35)
            paint.line([ends[0], corner, ends[1]], theme.RAISED, dp(5))
