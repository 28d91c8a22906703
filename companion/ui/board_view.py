"""The board: a reading over the picture, or a clean diagram. Both take the same marks and the same taps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from kivy.clock import Clock
from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture
from kivy.metrics import dp
from kivy.uix.stencilview import StencilView

from companion.desk.feed import Preview
from companion.marks import Marks
from companion.ui import drawing, theme
from companion.ui.drawing import Point
from models.arrays import Array
from okto import Cell, Colour, Position
from okto.board import DOTS, column_name
from vision.grid import Grid, mapped, shift

SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
LABEL_ROOM = dp(20)
SLOP = dp(10)  # a finger that moves further is dragging
GRIP = dp(36)


@dataclass(frozen=True)
class Scene:
    position: Position | None = None
    marks: Marks = field(default_factory=Marks)
    photo: bool = False
    grid: Grid | None = None  # where the board lies in the photo
    active: Cell | None = None  # the die, or the cell, that the page is about
    faint: frozenset[Cell] = frozenset()  # the other die's options
    values: bool = False  # show each cell's value over the photo
    handles: Sequence[Point] = ()  # as shares of the photo's width and height


class BoardView(StencilView):
    def __init__(self, **more: Any) -> None:
        super().__init__(**more)
        self.scene = Scene()
        self.on_cell: Callable[[Cell], None] | None = None
        self.on_handle: Callable[[int, Point], None] = lambda index, point: None
        self.on_zoom: Callable[[], None] = lambda: None
        self.texture: Any = None
        self._focus: Array | None = None  # where the zoomed view is centred, as (column, row)
        self._middle: Point = (0, 0)  # the point of the screen that shows it
        self._crop: Array | None = None
        self._to_screen = self._content_to_screen = np.eye(3)
        self._redraw = Clock.create_trigger(lambda _: self._draw(), -1)
        self.bind(pos=self._redraw, size=self._redraw)

    def show(self, scene: Scene) -> None:
        if scene.photo != self.scene.photo:
            self._focus = None
        self.scene = scene
        self._redraw()

    def show_frame(self, preview: Preview | None) -> None:
        if preview is None or self.texture is None or tuple(self.texture.size) != preview.size:
            self.texture, self._crop = preview and Texture.create(size=preview.size, colorfmt="rgb"), None
            self._redraw()
            if preview:
                self.texture.flip_vertical()
        if preview:
            self.texture.blit_buffer(preview.rgb, colorfmt="rgb", bufferfmt="ubyte")
            self.canvas.ask_update()

    @property
    def zoomed(self) -> bool:
        return self._focus is not None

    def zoom(self, at: Point | None) -> None:
        """Around a point of the screen; None shows the whole board."""
        self._focus = None if at is None else mapped(np.linalg.inv(self._to_screen), at)
        self._redraw()
        self.on_zoom()

    def _shows_photo(self) -> bool:
        return self.scene.photo and self.texture is not None

    def _content(self, size: Sequence[float]) -> tuple[Array | None, Array, float]:
        """From (column, row) to the content's units, with y down; the part to show; and the room left for labels."""
        scene = self.scene
        if not self._shows_photo():
            rows, columns = scene.position.board.shape if scene.position else (1, 1)
            across = (size[0] > 1.25 * size[1]) == (
                rows > columns
            ) and rows != columns  # lay the long way along the screen
            to_content = np.array([[0, 1, 0], [-1, 0, 0], [0, 0, 1.0]]) if across else np.eye(3)
            corners = mapped(to_content, [(-0.5, -0.5), (columns - 0.5, rows - 0.5)])
            return to_content, np.sort(corners, axis=0), LABEL_ROOM
        whole = np.array([(0, 0), self.texture.size], float)
        if scene.grid is None or scene.handles:
            return scene.grid.resized(self.texture.size).homography if scene.grid else None, whole, 0
        grid = scene.grid.resized(self.texture.size)
        around = grid.widened(1).corner_centres
        crop = np.array([around.min(0), around.max(0)]) + np.array([[-0.25], [0.25]]) * grid.pitch
        # A crop that followed every sway of the camera would never hold still.
        if self._crop is None or np.abs(self._crop - crop).max() > grid.pitch / 2:
            self._crop = crop
        return grid.homography, self._crop, 0

    def scale_in(self, size: Sequence[float]) -> float:
        """How large the whole board would be drawn in a view of this size."""
        _, box, room = self._content(size)
        return float(((np.array(size) - room * 1.3) / (box[1] - box[0])).min())

    def _place(self) -> bool:
        """Fit the content to the screen. False if there are no cells to draw."""
        to_content, box, room = self._content(self.size)
        scale, middle = max(self.scale_in(self.size), 1e-3), box.mean(0)
        if self._focus is not None and to_content is not None:
            smallest = min(self._pitch(to_content, corner) for corner in self._corner_cells())
            scale = max(scale * 1.5, theme.TARGET * 1.05 / smallest)
            slack = np.maximum((box[1] - box[0] - (np.array(self.size) - 2 * room) / scale) / 2, 0)
            middle = np.clip(mapped(to_content, self._focus), middle - slack, middle + slack)
        labels_below = to_content is not None and to_content[0, 0] == 0
        self._middle = (self.center_x + room / 2, self.center_y + (room if labels_below else -room) / 2)
        self._content_to_screen = shift(*self._middle) @ np.diag([scale, -scale, 1]) @ shift(*-middle)
        self._to_screen = self._content_to_screen @ (np.eye(3) if to_content is None else to_content)
        return to_content is not None and self.scene.position is not None

    def _corner_cells(self) -> list[Cell]:
        rows, columns = self.scene.position.board.shape if self.scene.position else (1, 1)
        return [(r, c) for r in (0, rows - 1) for c in (0, columns - 1)]

    @staticmethod
    def _pitch(matrix: Array, cell: Cell) -> float:
        corners = mapped(matrix, SQUARE / 2 + cell[::-1])
        return float(np.linalg.norm(corners - np.roll(corners, 1, 0), axis=1).min())

    def cell_size(self, cell: Cell) -> float:
        return self._pitch(self._to_screen, cell)

    def at(self, row: float, column: float) -> Point:
        x, y = mapped(self._to_screen, (column, row)).tolist()
        return x, y

    def _box(self, cell: Cell, reach: float) -> list[Point]:
        return [(x, y) for x, y in mapped(self._to_screen, SQUARE * reach + cell[::-1]).tolist()]

    def handle_points(self) -> list[Point]:
        pixels = np.array(self.scene.handles).reshape(-1, 2) * self.texture.size if self.texture else np.zeros((0, 2))
        return [(x, y) for x, y in mapped(self._content_to_screen, pixels).tolist()] if len(pixels) else []

    def _draw(self) -> None:
        self.canvas.clear()
        has_cells, position = self._place(), self.scene.position
        with self.canvas:
            if self._shows_photo():
                corner, opposite = mapped(self._content_to_screen, [(0, self.texture.height), (self.texture.width, 0)])
                Color(0.86, 0.86, 0.86, 1)
                Rectangle(texture=self.texture, pos=corner.tolist(), size=(opposite - corner).tolist())
            if has_cells and position:
                self._draw_cells(position)
                self._draw_marks_under(self.scene.marks)
                self._draw_pieces(position)
                self._draw_marks_over(self.scene.marks)
            if handles := self.handle_points():
                drawing.stroke(handles, theme.ACCENT, dp(1.5), closed=True)
                for x, y in handles:
                    drawing.spot((x, y), theme.TARGET / 2, theme.faded(theme.ACCENT, 0.45))
                    drawing.spot((x, y), dp(4), theme.WHITE)

    def _draw_cells(self, position: Position) -> None:
        (rows, columns), photo, size = position.board.shape, self._shows_photo(), self.cell_size((0, 0))
        if photo:
            rim = (SQUARE + 1) / 2 * (columns, rows) - 0.5
            drawing.stroke(mapped(self._to_screen, rim).tolist(), theme.ACCENT, dp(1.3), closed=True)
        for cell in position.board.cells():
            value = position.board.value(cell)
            if photo and self.scene.values:
                (x, y), side = self.at(*cell), self.cell_size(cell)  # off centre, so that the dots still show
                drawing.badge(str(value), (x + side * 0.26, y - side * 0.26), side * 0.22, theme.TEXT)
            elif not photo:
                drawing.fill(self._box(cell, 0.47), theme.CELLS[value - 1])
                for dx, dy in DOTS[value - 1] if position.at(cell) == "." else ():
                    drawing.spot(self.at(cell[0] + dy * 0.17, cell[1] + dx * 0.17), size * 0.06, theme.QUIET)
        out = 0.85 if photo else 0.5 + LABEL_ROOM / 2 / size
        every = 1 if size > dp(24 if photo else 17) else 2
        labels = [(str(r + 1), self.at(r, -out)) for r in range(0, rows, every)]
        labels += [(column_name(c), self.at(-out, c)) for c in range(0, columns, every)]
        for text, point in labels:
            if photo:
                drawing.spot(point, min(dp(11), size * 0.5), theme.faded(theme.DARK, 0.75))
            drawing.write(text, point, min(theme.SMALL, size * 0.7), theme.TEXT if photo else theme.QUIET)

    def _draw_marks_under(self, marks: Marks) -> None:
        pen = max(dp(1.2), self.cell_size((0, 0)) / 28)
        for cell in self.scene.faint - marks.options:
            drawing.fill(self._box(cell, 0.42), theme.faded(theme.UNSURE, 0.3))
            drawing.stroke(self._box(cell, 0.42), theme.UNSURE, pen / 2, closed=True)
        for cell in marks.options:
            drawing.fill(self._box(cell, 0.44), theme.faded(theme.ACCENT, 0.4))
            drawing.stroke(self._box(cell, 0.44), theme.ACCENT, pen, closed=True)

    def _draw_pieces(self, position: Position) -> None:
        small = self._shows_photo()  # over a photo, the real piece must still show
        for cell in position.board.cells():
            if (mark := position.at(cell)) != ".":
                colour = Colour.RED if mark in "rR" else Colour.YELLOW
                drawing.disc(colour, self.at(*cell), self.cell_size(cell) * (0.23 if small else 0.36), mark.isupper())
        for cell, value in position.dice:
            drawing.die(
                str(value), self.at(*cell), self.cell_size(cell) * (0.4 if small else 0.44), cell == self.scene.active
            )

    def _draw_marks_over(self, marks: Marks) -> None:
        size = self.cell_size((0, 0))

        def corner(cell: Cell, side: int) -> Point:
            x, y = self.at(*cell)
            return x + side * size * 0.28, y + size * 0.28

        if marks.path:
            for ink, width in ((theme.DARK, size / 9), (theme.WHITE, size / 15)):
                drawing.stroke([self.at(*cell) for cell in marks.path], ink, width)
        for cells, ink, sign in ((marks.chosen, theme.WHITE, "check"), (marks.faults, theme.BAD, "cross")):
            for cell in cells:
                drawing.stroke(self._box(cell, 0.46), ink, size / 22, closed=True)
                drawing.spot(corner(cell, 1), size * 0.21, ink)
                drawing.icon(sign, corner(cell, 1), size * 0.13, theme.DARK)
        for cell, price in marks.prices.items():
            drawing.badge(str(price), corner(cell, -1), size * 0.21, theme.ACCENT)
        for cell in marks.doubts:
            drawing.badge("?", corner(cell, -1), size * 0.23, theme.UNSURE)
        if self.scene.active and self.scene.position and self.scene.active not in dict(self.scene.position.dice):
            drawing.stroke(self._box(self.scene.active, 0.52), theme.WHITE, size / 18, closed=True)

    def on_touch_down(self, touch: Any) -> bool:
        if (
            not self.collide_point(*touch.pos)
            or touch.is_mouse_scrolling
            or not (self.on_cell or self.scene.handles or self.zoomed)
        ):
            return False
        near = [index for index, (x, y) in enumerate(self.handle_points()) if np.hypot(x - touch.x, y - touch.y) < GRIP]
        touch.ud["handle"], touch.ud["start"] = near[0] if near else None, touch.pos
        touch.grab(self)
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        if touch.ud["handle"] is not None:
            x, y = np.clip(mapped(np.linalg.inv(self._content_to_screen), touch.pos) / self.texture.size, 0, 1).tolist()
            self.on_handle(touch.ud["handle"], (x, y))
        elif self._focus is not None:
            self._focus = mapped(np.linalg.inv(self._to_screen), np.subtract(self._middle, touch.dpos))
            self._place()
            self._redraw()
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        tapped = touch.ud["handle"] is None and np.hypot(*np.subtract(touch.pos, touch.ud["start"])) < SLOP
        if tapped and self.on_cell and self._place() and self.scene.position:
            column, row = np.rint(mapped(np.linalg.inv(self._to_screen), touch.pos)).astype(int).tolist()
            if (row, column) in self.scene.position.board:
                # A cell too small for a finger is first brought closer.
                too_small = self.cell_size((row, column)) < theme.TARGET * 0.98 and not self.zoomed
                self.zoom(touch.pos) if too_small else self.on_cell((row, column))
        return True
