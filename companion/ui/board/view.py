"""The board widget. A diagram and a picture take the same marks and the same taps."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from kivy.graphics import Canvas, RoundedRectangle
from kivy.metrics import dp
from kivy.properties import ObjectProperty

from companion.ui.board import loupe
from companion.ui.board.backdrop import Backdrop, Framing, Pixels
from companion.ui.board.motion import Motion
from companion.ui.board.painter import Painter
from companion.ui.board.preview import previewed
from companion.ui.board.projection import Projection, diagram, diagram_pitch
from companion.ui.board.scene import Scene
from companion.ui.kit import paint, theme
from companion.ui.kit.drawn import Drawn
from companion.ui.kit.icons import Point
from companion.ui.kit.keys import ARROWS, Focusable, Key
from okto import Cell, cell_name

if TYPE_CHECKING:
    from vision.grid import Grid

LARGEST_CELL = dp(104)
GRIP = dp(40)
ROOMY = dp(400)  # across a view that can spare a broad frame
_ROUNDED = partial(RoundedRectangle, radius=[theme.BUTTON_CORNER])


class BoardView(Focusable, Drawn):
    """`tapped` gets the cell under the finger when it lifts, so a finger can slide to the cell that it means.

    The arrows and the mouse move a `cursor`, and Enter taps its cell. With `straightens`, a picture whose board
    has been found is shown as if from above, in the diagram's place.
    """

    proportions = ObjectProperty(None, allownone=True)  # changes when the best place for the board may have
    cursor = ObjectProperty(None, allownone=True)
    redraw_on: tuple[str, ...] = ("cursor",)

    def __init__(
        self,
        tapped: Callable[[Cell], object] | None = None,
        labels: bool = True,
        straightens: bool = False,
        **more: Any,
    ) -> None:
        super().__init__(**more)
        self._straightens = straightens
        self.tapped = tapped
        self.dragged: Callable[[int, Point], object] | None = None  # a handle's index, and where it now is
        self.scene = Scene()
        self._has_labels = labels
        self._motion = Motion()
        self._backdrop: Backdrop | None = None
        self._grid: Grid | None = None
        self._crops, self._margin = False, 1.0
        self._finger: Point | None = None
        self._ground_shows: object = None
        self._ground = Canvas()  # kept from frame to frame while pieces move
        self.canvas.before.insert(0, self._ground)

    def show(self, scene: Scene, animate: bool = True) -> None:
        if scene == self.scene:
            return
        if animate:
            self._motion.follow(self.scene, scene)
        else:
            self._motion = Motion()
        self.scene = scene
        if self.cursor and (scene.position is None or self.cursor not in scene.position.board):
            self.cursor = None
        self.proportions = scene.position.board.shape if scene.position else None
        self.redraw()

    def show_picture(self, pixels: Pixels | None) -> None:
        """None goes back to the diagram."""
        if pixels is not None and self._backdrop and self._backdrop.size == pixels.size:
            self._backdrop.show(pixels)
            self.canvas.ask_update()
        elif pixels is not None or self._backdrop:
            self._backdrop = None if pixels is None else Backdrop(pixels)
            self.redraw()

    def show_grid(self, grid: "Grid | None", crop: bool = True, margin: float = 1) -> None:
        """Where the board lies in the picture, at any resolution. With `crop`, it and `margin` cells fill the view."""
        self._margin = margin
        if grid is not self._grid or crop != self._crops:
            self._grid, self._crops = grid, crop
            if self.shows_picture:
                self.redraw()

    @property
    def shows_picture(self) -> bool:
        return self._backdrop is not None

    @property
    def _as_seen(self) -> Backdrop | None:
        """The picture, unless the cells lie as the diagram's do. Loose discs lie beside the board, so they need it."""
        found = self._grid is not None and self._grid.shape == self.proportions
        return None if self._straightens and found and not self.scene.spots else self._backdrop

    def scale_in(self, size: tuple[float, float]) -> float:
        """How large a cell of the diagram would be in a view of this size."""
        return self._diagram_pitch(size)[0]

    def _frame_widths(self, size: tuple[float, float]) -> tuple[float, float]:
        """At the top and the right, and then at the left and the bottom, where the labels are."""
        if self._has_labels:
            return (dp(18), dp(32)) if min(size) > ROOMY else (dp(3), dp(16))
        return (max(dp(3), min(size) * 0.05),) * 2

    def _diagram_pitch(self, size: tuple[float, float]) -> tuple[float, bool]:
        frame = sum(self._frame_widths(size))
        room = (size[0] - frame, size[1] - frame)
        pitch, turned = diagram_pitch(self.proportions or (3, 4), room)
        # Whole pixels are sharper, but a small board needs every fraction.
        return min(LARGEST_CELL, int(pitch) if pitch > 40 else pitch), turned

    def _framing(self, backdrop: Backdrop) -> Framing:
        cropped = self._crops and not self.scene.handles
        if cropped and self._grid is not None:
            backdrop.follow(self._grid, self._margin, hold_still=self._finger is not None)
        return backdrop.framing(self.center, self.size, self._grid, cropped)

    def projection(self) -> Projection | None:
        """None where there are no cells to draw."""
        if backdrop := self._as_seen:
            if self._grid is None:
                return None
            grid, framing = self._grid.resized(backdrop.size), self._framing(backdrop)
            return Projection(
                grid.shape,
                lambda places: framing.to_screen(grid.to_pixels(places)),
                lambda points: grid.to_places(framing.to_pixels(points)),
            )
        if self.scene.position is None:
            return None
        rim, label_room = self._frame_widths(self.size)
        centre = (self.center_x + (label_room - rim) / 2, self.center_y + (label_room - rim) / 2)
        return diagram(self.scene.position.board.shape, centre, *self._diagram_pitch(self.size))

    def point_of_share(self, share: Point) -> Point:
        """Where on the screen a point of the picture is."""
        if self._backdrop is None:
            return self.center_x, self.center_y
        x, y = self._framing(self._backdrop).to_screen(np.array(share) * self._backdrop.size).tolist()
        return x, y

    def _painter(self, projection: Projection | None) -> Painter | None:
        position = self.scene.position
        if projection is None or position is None or position.board.shape != projection.shape:
            return None
        return Painter(self.shown_scene, position, projection, self._motion, self.shows_picture)

    @property
    def shown_scene(self) -> Scene:
        """With a preview of what a tap would do."""
        cell = self._cell_at(self._finger) if self._finger else self.cursor
        return previewed(self.scene, cell) if cell else self.scene

    def _cell_at(self, point: Point) -> Cell | None:
        projection = self.projection()
        return projection.cell_at(point, slack=0.4) if projection else None

    def draw(self) -> None:
        if self._motion.moving:
            self.redraw_next_frame()
        projection = self.projection()
        painter = self._painter(projection)
        self._keep_ground(None if self._as_seen else painter)
        if backdrop := self._as_seen:
            self._draw_as_seen(backdrop, projection, painter)
        elif painter:
            self._draw_straightened(painter.projection)
            painter.draw()
        if projection and self._finger and self.tapped:
            self._draw_press(projection, self._finger)
        elif painter and self.cursor:
            painter.draw_cursor(self.cursor)

    def _draw_as_seen(self, backdrop: Backdrop, projection: Projection | None, painter: Painter | None) -> None:
        with paint.clipped(_ROUNDED, self.pos, self.size):
            backdrop.draw(self._framing(backdrop))
            self._draw_on_picture(projection)
            if painter:
                painter.draw()
                if self._has_labels and not self.scene.spots:  # they would hide the discs that are counted
                    painter.draw_labels_on_picture((*self.pos, self.right, self.top))

    def _draw_straightened(self, projection: Projection) -> None:
        if self._backdrop and self._grid is not None:
            self._backdrop.draw_straightened(self._grid, projection)

    def _keep_ground(self, painter: Painter | None) -> None:
        shows = painter and (painter.position.board, self.scene.shows_values, self.shows_picture, *self.pos, *self.size)
        if shows == self._ground_shows:
            return
        self._ground_shows = shows
        self._ground.clear()
        if painter:
            rim, label_room = self._frame_widths(self.size)
            with self._ground:
                painter.draw_frame(rim, label_room)
                if not self.shows_picture:
                    painter.draw_ground()
                if self._has_labels:
                    painter.draw_labels(label_room)

    def _draw_on_picture(self, projection: Projection | None) -> None:
        if projection and self._grid and self.scene.rim:
            rim = projection.to_screen(self._grid.outline).tolist()
            paint.line([*rim, rim[0]], self.scene.rim, dp(2))
            rows, columns = projection.shape
            for row in (-0.5, rows - 0.5) if self.scene.position else ():  # the two ends
                end = [projection.at(row, column - 0.5) for column in range(columns + 1)]
                paint.line(end, self.scene.rim, max(dp(5), projection.pitch * 0.16))
        for share, colour in self.scene.spots:
            paint.disc(colour, self.scene.inks, self.point_of_share(share), dp(6))
        handles = [self.point_of_share(share) for share in self.scene.handles]
        if handles:
            paint.line([*handles, handles[0]], theme.ACCENT, dp(2))
        for handle in handles:
            paint.stamp("circle", handle, theme.TARGET / 2, theme.faded(theme.ACCENT, 0.45))
            paint.stamp("circle", handle, dp(4), theme.WHITE)

    def _draw_press(self, projection: Projection, finger: Point) -> None:
        cell = projection.cell_at(finger, slack=0.4)
        if cell is None:
            return
        paint.quads("frame", projection.corners([cell], 0.52), theme.TEXT, projection.pitch)
        if projection.side(cell) >= loupe.SMALL_CELL:
            return
        centre, times = self.loupe_centre(finger), loupe.CELL / projection.side(cell)
        source = projection.at(*cell)
        near = projection.magnified(source, centre, times)
        with loupe.framed(centre, cell_name(cell)):
            if backdrop := self._as_seen:
                backdrop.draw(self._framing(backdrop).magnified(source, centre, times))
            if painter := self._painter(near):
                if not self.shows_picture:
                    painter.draw_ground()
                elif not self._as_seen:
                    self._draw_straightened(near)
                painter.draw()
            paint.quads("frame", near.corners([cell], 0.52), theme.TEXT, loupe.CELL)

    def loupe_centre(self, finger: Point) -> Point:
        return loupe.centre_for(finger, self.x, self.right, self.top)

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos) or touch.is_mouse_scrolling:
            return False
        handles = self.scene.handles if self.shows_picture and self.dragged else ()
        distances = [np.hypot(*np.subtract(self.point_of_share(share), touch.pos)) for share in handles]
        if distances and min(distances) < GRIP:
            touch.ud["handle"] = int(np.argmin(distances))
        elif self.tapped:
            self._press(touch.pos)
        else:
            return False
        touch.grab(self)
        return True

    def _press(self, finger: Point | None) -> None:
        self._finger = finger
        self.redraw()

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        if "handle" not in touch.ud:
            self._press(touch.pos)
        elif self.dragged and (backdrop := self._backdrop):
            x, y = np.clip(self._framing(backdrop).to_pixels(np.array(touch.pos)) / backdrop.size, 0, 1).tolist()
            self.dragged(touch.ud["handle"], (x, y))
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        cell = self._cell_at(touch.pos)
        self._press(None)
        if cell is not None and self.tapped and "handle" not in touch.ud:
            self.tapped(cell)
        return True

    @property
    def takes_focus(self) -> bool:
        return self.tapped is not None

    def hover(self, point: Point) -> None:
        self.cursor = self._cell_at(point) if self.collide_point(*point) else None

    def press_key(self, key: Key) -> bool:
        projection = self.projection()
        if self.tapped is None or projection is None:
            return False
        if key in ARROWS:
            rows, columns = projection.shape
            start = self.scene.active or (rows // 2, columns // 2)
            self.cursor = projection.next_cell(self.cursor, ARROWS[key]) if self.cursor else start
            return True
        if key is Key.ENTER and self.cursor:
            self.tapped(self.cursor)
            return True
        return False


class Thumbnail(BoardView):
    """A small board with no labels, which takes no taps. A dozen meshes, so a list can hold many."""

    def __init__(self, scene: Scene | None = None, **more: Any) -> None:
        more = {"size_hint": (None, None), "size": (dp(160), dp(64))} | more
        super().__init__(None, False, **more)
        self.show(scene or Scene(), animate=False)
