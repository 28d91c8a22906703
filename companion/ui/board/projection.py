"""Where the cells lie on the screen."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.ui.kit.icons import Point
from companion.ui.kit.paint import SQUARE
from models.arrays import Array
from okto import Cell


@dataclass(frozen=True)
class Projection:
    """A place is (column, row), whole numbers being the cells' centres."""

    shape: tuple[int, int]  # rows, columns
    to_screen: Callable[[Array], Array]
    to_places: Callable[[Array], Array]

    @cached_property
    def _sides(self) -> Array:
        """Of each cell, seen at a slant as the mean of its two sides."""
        corners = self.to_screen(np.indices((self.shape[0] + 1, self.shape[1] + 1))[::-1].transpose(1, 2, 0) - 0.5)
        across = np.linalg.norm(np.diff(corners, axis=1), axis=2)[:-1]
        down = np.linalg.norm(np.diff(corners, axis=0), axis=2)[:, :-1]
        return np.asarray(np.sqrt(across * down))

    @cached_property
    def pitch(self) -> float:
        return float(np.median(self._sides))

    def side(self, cell: Cell) -> float:
        return float(self._sides[cell])

    def sides(self, cells: Iterable[Cell]) -> Array:
        return np.array([self._sides[cell] for cell in cells])

    def at(self, row: float, column: float) -> Point:
        x, y = self.to_screen(np.array([(column, row)], float))[0].tolist()
        return x, y

    def centres(self, cells: Iterable[Cell]) -> Array:
        places = _places(cells)
        return self.to_screen(places) if len(places) else places

    def corners(self, cells: Iterable[Cell], reach: float) -> Array:
        places = _places(cells)[:, None] + SQUARE * reach
        return self.to_screen(places) if len(places) else places

    def cell_at(self, point: Point, slack: float = 0) -> Cell | None:
        """A point up to `slack` cells off the board counts as the nearest cell."""
        place = self.to_places(np.array([point], float))[0]
        nearest = np.clip(np.rint(place), 0, (self.shape[1] - 1, self.shape[0] - 1))
        if not np.abs(place - nearest).max() <= 0.5 + slack:
            return None
        return int(nearest[1]), int(nearest[0])

    def next_cell(self, cell: Cell, way: Point) -> Cell:
        """The neighbour that lies most nearly that way on the screen. At the edge, the cell itself."""
        row, column = cell
        around = [(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)]
        steps = self.centres(around) - self.at(*cell)
        row, column = around[int(np.argmax(steps @ way / np.linalg.norm(steps, axis=1)))]
        return (row, column) if 0 <= row < self.shape[0] and 0 <= column < self.shape[1] else cell

    def magnified(self, source: Point, target: Point, times: float) -> "Projection":
        return Projection(
            self.shape,
            lambda places: (self.to_screen(places) - source) * times + target,
            lambda points: self.to_places((points - target) / times + source),
        )


def _places(cells: Iterable[Cell]) -> Array:
    return np.array([(column, row) for row, column in cells], float).reshape(-1, 2)


def diagram_pitch(shape: tuple[int, int], size: tuple[float, float]) -> tuple[float, bool]:
    """The side of a cell in a box of this size, and whether the board must lie on its side to be that large."""
    rows, columns = shape
    upright, sideways = min(size[0] / columns, size[1] / rows), min(size[0] / rows, size[1] / columns)
    turned = sideways > upright * 1.05
    return max(1.0, sideways if turned else upright), turned


def diagram(shape: tuple[int, int], centre: Point, pitch: float, turned: bool) -> Projection:
    """Upright, row 1 is at the top. Turned, it is at the left and column a at the bottom: never a mirror image."""
    axes = np.array([(0, 1.0), (1, 0)] if turned else [(1.0, 0), (0, -1)]) * pitch
    middle = np.array([shape[1] - 1, shape[0] - 1]) / 2
    origin = np.rint(centre - (middle + 0.5) @ axes) + np.array([0.5, 0.5]) @ axes
    back = np.linalg.inv(axes)
    return Projection(shape, lambda places: places @ axes + origin, lambda points: (points - origin) @ back)
