"""Where a board's cells lie in a picture, and where the camera stands."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from models.arrays import Array
from okto.board import Cell
from okto.errors import OktoError


def mapped(homography: Array, points: object) -> Array:
    flat = np.asarray(points, np.float64)
    return cv2.perspectiveTransform(flat.reshape(1, -1, 2), homography).reshape(flat.shape)


def shift(x: float, y: float) -> Array:
    return np.array([[1.0, 0, x], [0, 1, y], [0, 0, 1]])


def zoom(x: float, y: float) -> Array:
    """From a picture's pixels to those of a resized copy."""
    return np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2], [0, 0, 1]])


def corner_cells(shape: tuple[int, int]) -> Array:
    """As (column, row), clockwise from [0, 0]."""
    right, bottom = shape[1] - 1, shape[0] - 1
    return np.array([(0.0, 0), (right, 0), (right, bottom), (0, bottom)])


def cell_places(shape: tuple[int, int]) -> Array:
    """The (column, row) of each cell, indexed by row and column."""
    return np.indices(shape, float)[::-1].transpose(1, 2, 0)


def cells_where(mask: Array) -> list[Cell]:
    return [(row, column) for row, column in np.argwhere(mask).tolist()]


def within_reach(mask: Array, reach: int) -> Array:
    """The mask's cells, and those up to `reach` rows and columns from one."""
    return np.asarray(cv2.dilate(mask.astype(np.uint8), np.ones((2 * reach + 1,) * 2, np.uint8)) > 0)


def _interpolated(field: Array, places: Array) -> Array:
    """A field's values between its cells. Beyond its edges, they stay as they are at the edge."""
    last = np.array(field.shape[1::-1]) - 1
    places = np.clip(np.nan_to_num(places), 0, last)
    corner = np.minimum(places.astype(int), last - 1)
    column, row = corner[..., 0], corner[..., 1]
    shares = places - corner
    right, down = shares[..., :1], shares[..., 1:]
    upper = field[row, column] * (1 - right) + field[row, column + 1] * right
    lower = field[row + 1, column] * (1 - right) + field[row + 1, column + 1] * right
    return np.asarray(upper * (1 - down) + lower * down)


@dataclass(frozen=True, eq=False)
class Grid:
    """The one mapping between the board and a picture.

    A place is (column, row), whole numbers being the cells' centres. Use `to_pixels` and `to_places`:
    the homography alone is wrong wherever the board is folded or the lens is wide.
    """

    homography: Array  # from places to pixels, for the flat board and perfect lens that fit best
    shape: tuple[int, int]  # rows, columns
    frame: tuple[int, int]  # the picture's width and height
    bend: Array | None = None  # for each cell, how far it lies from its place on that flat board, in cells
    support: Array | None = None  # for each cell, how plainly the picture showed a cell's centre there, from 0 to 1

    @classmethod
    def through(cls, corners: object, shape: tuple[int, int], frame: tuple[int, int]) -> "Grid":
        """From the centres of the four corner cells, in order round the board, either way. It is not mirrored."""
        points = np.asarray(corners, np.float32)
        if not np.isfinite(points).all() or not cv2.isContourConvex(points) or cv2.contourArea(points) < 100:
            raise OktoError("the four corners must go round the board in order")
        if cv2.contourArea(points, oriented=True) < 0:
            points = points[[1, 0, 3, 2]]
        return cls(cv2.getPerspectiveTransform(corner_cells(shape).astype(np.float32), points), shape, frame)

    def _bent(self, places: Array) -> Array:
        return places if self.bend is None else places + _interpolated(self.bend, places)

    def to_pixels(self, places: object) -> Array:
        """The pixels of any array of places."""
        return mapped(self.homography, self._bent(np.asarray(places, float)))

    def to_places(self, pixels: object) -> Array:
        """The places of any array of pixels."""
        target = places = mapped(np.linalg.inv(self.homography), pixels)
        for _ in range(0 if self.bend is None else 8):
            places = places + target - self._bent(places)
        return places

    @cached_property
    def corner_centres(self) -> Array:
        return self.to_pixels(corner_cells(self.shape))

    @cached_property
    def centres(self) -> Array:
        """Pixels, indexed by row and column."""
        return self.to_pixels(cell_places(self.shape))

    @property
    def outline(self) -> Array:
        """Places round the board's edge, close enough together that lines between their pixels follow its bends."""
        corners = cell_places((self.shape[0] + 1, self.shape[1] + 1)) - 0.5
        return np.vstack([corners[0, :-1], corners[:-1, -1], corners[-1, :0:-1], corners[:0:-1, 0]])

    @cached_property
    def pitch(self) -> float:
        """The side of an average cell, in pixels."""
        cells = max(1, (self.shape[0] - 1) * (self.shape[1] - 1))
        return float(np.sqrt(cv2.contourArea(self.corner_centres.astype(np.float32)) / cells))

    @property
    def mirrored(self) -> bool:
        """Whether the picture shows the board as a mirror does. The corners then run anticlockwise."""
        return bool(np.linalg.det(self.homography) * self.homography[2, 2] < 0)

    def in_view(self, inset: float = 0) -> Array:
        """For each cell, whether its centre lies this many cells inside the picture."""
        centres, border = self.centres, inset * self.pitch
        return np.asarray(((centres >= border) & (centres <= np.array(self.frame) - border)).all(-1))

    def distance(self, other: "Grid") -> float:
        """How far apart two grids' corners lie, in this one's pixels."""
        return float(np.abs(self.corner_centres - other.resized(self.frame).corner_centres).max())

    def _renumbered(self, to_old: Array, shape: tuple[int, int]) -> "Grid":
        old = mapped(to_old, cell_places(shape))
        columns, rows = np.clip(old, 0, np.array(self.shape[::-1]) - 1).round().astype(int).transpose(2, 0, 1)
        bend = None if self.bend is None else self.bend[rows, columns] @ to_old[:2, :2]
        support = None if self.support is None else self.support[rows, columns]
        return Grid(self.homography @ to_old, shape, self.frame, bend, support)

    def turned(self, quarters: int) -> "Grid":
        """The same cells, numbered as `numpy.rot90` would turn them."""
        to_old, (rows, columns) = np.eye(3), self.shape
        for _ in range(quarters % 4):
            to_old = to_old @ np.array([[0, -1, columns - 1], [1, 0, 0], [0, 0, 1]])
            rows, columns = columns, rows
        return self._renumbered(to_old, (rows, columns)) if quarters % 4 else self

    def flipped(self) -> "Grid":
        """The same cells, numbered as `numpy.fliplr` would turn them over."""
        return self._renumbered(np.array([[-1.0, 0, self.shape[1] - 1], [0, 1, 0], [0, 0, 1]]), self.shape)

    def window(self, top: int, left: int, shape: tuple[int, int]) -> "Grid":
        return self._renumbered(shift(left, top), shape)

    def widened(self, cells: int) -> "Grid":
        return self.window(-cells, -cells, (self.shape[0] + 2 * cells, self.shape[1] + 2 * cells))

    def moved(self, motion: Array) -> "Grid":
        """After the picture has moved by this homography."""
        return replace(self, homography=motion @ self.homography)

    def resized(self, frame: tuple[int, int]) -> "Grid":
        scaling = zoom(frame[0] / self.frame[0], frame[1] / self.frame[1])
        return replace(self, homography=scaling @ self.homography, frame=frame)

    @cached_property
    def _camera(self) -> tuple[Array, Array, float]:
        """The pose (board's axes, then origin), the lens matrix and the focal length that best keep cells square."""
        centred = shift(-self.frame[0] / 2, -self.frame[1] / 2) @ self.homography
        centred *= np.sign(centred[2, 2])
        lengths = np.geomspace(0.4, 3, 48)
        poses = centred / np.stack([lengths * max(self.frame)] * 2 + [np.ones_like(lengths)], 1)[:, :, None]
        across, down = np.linalg.norm(poses[:, :, :2], axis=1).T
        skew = (poses[:, :, 0] * poses[:, :, 1]).sum(1) / across / down
        # Seen from straight above, every lens fits; then an ordinary one wins.
        best = int(np.argmin(skew**2 + np.log(across / down) ** 2 + (0.01 * np.log(lengths / 0.85)) ** 2))
        pose, focal = poses[best] / np.sqrt(across[best] * down[best]), float(lengths[best] * max(self.frame))
        normal = np.cross(pose[:, 0], pose[:, 1])
        pose = np.insert(pose, 2, normal if self.mirrored else -normal, axis=1)
        return pose, shift(self.frame[0] / 2, self.frame[1] / 2) @ np.diag([focal, focal, 1]), focal

    def project(self, points: object) -> Array:
        """The pixels of any array of (column, row, height), the height being in cells above the board."""
        pose, lens, _ = self._camera
        solid = np.asarray(points, float)
        feet = self._bent(solid[..., :2])
        seen = (feet @ pose[:, :2].T + solid[..., 2:] * pose[:, 2] + pose[:, 3]) @ lens.T
        return np.asarray(seen[..., :2] / seen[..., 2:])

    def above(self, cell: tuple[float, float], height: float) -> tuple[Array, float]:
        """The pixel of a point so many cells above this one, and the pixels to a cell there."""
        pose, lens, focal = self._camera
        point = pose @ (*self._bent(np.array(cell[::-1], float)), height, 1)
        return (lens @ point)[:2] / point[2], focal / abs(float(point[2]))

    def _tilts_at(self, places: Array) -> Array:
        pose = self._camera[0]
        rays = places @ pose[:, :2].T + pose[:, 3]
        return np.asarray(np.degrees(np.arccos(np.clip(abs(rays @ pose[:, 2]) / np.linalg.norm(rays, axis=-1), 0, 1))))

    @cached_property
    def tilts(self) -> Array:
        """Degrees off vertical from which each cell is seen, indexed by row and column."""
        return self._tilts_at(cell_places(self.shape))

    def tilt(self, cell: tuple[float, float]) -> float:
        """The same for one row and column, which may lie between the cells or beyond them."""
        return float(self._tilts_at(np.array(cell[::-1])))
