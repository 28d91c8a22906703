"""The camera's picture under a board's marks: its texture, and how it lies on the screen."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np
from kivy.graphics import Color, Quad
from kivy.graphics.texture import Texture

from companion.ui.board.projection import Projection
from companion.ui.kit import paint, theme
from companion.ui.kit.icons import Point
from models.arrays import Array

if TYPE_CHECKING:
    from vision.grid import Grid

WORTH_TURNING = 1.4  # times larger: a picture on its side is harder to match with the table


class Pixels(Protocol):
    @property
    def rgb(self) -> bytes: ...  # top row first

    @property
    def size(self) -> tuple[int, int]: ...


class _Part(NamedTuple):
    rgb: bytes
    size: tuple[int, int]


def part_around(pixels: Pixels, grid: "Grid", reach: float) -> "tuple[Pixels, Grid]":
    """The picture within `reach` cells of the grid, and the grid in that. A small texture is far quicker to make."""
    grid, (width, height) = grid.resized(pixels.size), pixels.size
    around = grid.to_pixels(grid.outline)
    left, top = np.clip(around.min(0) - reach * grid.pitch, 0, (width - 1, height - 1)).astype(int)
    right, bottom = np.maximum(around.max(0) + reach * grid.pitch, (left + 1, top + 1)).astype(int)
    part = np.frombuffer(pixels.rgb, np.uint8).reshape(height, width, 3)[top:bottom, left:right]
    size = part.shape[1], part.shape[0]
    moved = grid.moved(np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]))
    return _Part(part.tobytes(), size), replace(moved, frame=size)


@dataclass(frozen=True)
class Framing:
    """How a picture lies on the screen. Its points are in the texture's pixels, from the top left."""

    axes: Array
    offset: Array

    def to_screen(self, pixels: Array) -> Array:
        return np.asarray(pixels @ self.axes + self.offset)

    def to_pixels(self, points: Array) -> Array:
        return np.asarray((points - self.offset) @ np.linalg.inv(self.axes))

    def magnified(self, source: Point, target: Point, times: float) -> "Framing":
        return Framing(self.axes * times, (self.offset - source) * times + target)


class Backdrop:
    """For pictures of one size."""

    def __init__(self, pixels: Pixels) -> None:
        self.size = pixels.size
        self._crop: Array | None = None
        self._texture = Texture.create(size=pixels.size, colorfmt="rgb")
        self._texture.flip_vertical()
        self._texture.add_reload_observer(self._upload)
        self.show(pixels)

    def show(self, pixels: Pixels) -> None:
        self._pixels = pixels
        self._upload(self._texture)

    def _upload(self, texture: Any) -> None:
        texture.blit_buffer(self._pixels.rgb, colorfmt="rgb", bufferfmt="ubyte")

    def follow(self, grid: "Grid", margin: float, hold_still: bool) -> None:
        """Crop to the board and `margin` cells. A crop that followed every sway of the camera would never rest."""
        grid = grid.resized(self.size)
        around = grid.to_pixels(grid.outline)
        wanted = np.array([around.min(0) - grid.pitch * margin, around.max(0) + grid.pitch * margin])
        if self._crop is None or (np.abs(self._crop - wanted).max() > grid.pitch / 2 and not hold_still):
            self._crop = wanted

    def framing(self, centre: Point, size: Point, grid: "Grid | None", cropped: bool) -> Framing:
        crop = self._crop if cropped else None
        box = np.array([(0, 0), self.size], float) if crop is None else crop
        extent, room = np.maximum(box[1] - box[0], 1), np.maximum(size, 1)
        upright, sideways = (room / extent).min(), (room / extent[::-1]).min()
        if crop is not None and sideways > upright * WORTH_TURNING:
            axes = _quarter_turn(grid) * sideways
        else:
            axes = np.array([(1, 0), (0, -1)]) * upright
        return Framing(axes, centre - box.mean(0) @ axes)

    def draw(self, framing: Framing) -> None:
        corners = framing.to_screen((paint.SQUARE * (1, -1) + 1) / 2 * self.size)
        Color(*theme.WHITE)
        Quad(texture=self._texture, points=corners.ravel().tolist())

    def draw_straightened(self, grid: "Grid", diagram: Projection) -> None:
        """Each cell of the picture, stretched over that cell of the diagram."""
        rows, columns = diagram.shape
        places = np.indices((rows + 1, columns + 1))[::-1].transpose(1, 2, 0) - 0.5
        paint.stretched(self._texture, diagram.to_screen(places), grid.to_pixels(places) / grid.frame)


def _quarter_turn(grid: "Grid | None") -> Array:
    """The one that puts row 1 at the top or at the left, as the diagram does."""
    axes = np.array([(0, -1), (-1, 0)])
    if grid is None:
        return axes
    right, up = (grid.centres[-1, 0] - grid.centres[0, 0]) @ axes
    return axes if right > up else -axes
