"""Where a board's cells lie in a picture, and where the camera stands."""

from dataclasses import dataclass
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


@dataclass(frozen=True, eq=False)
class Grid:
    homography: Array  # from (column, row) to pixels, whole numbers being the cells' centres
    shape: tuple[int, int]  # rows, columns
    frame: tuple[int, int]  # the picture's width and height

    @classmethod
    def through(cls, corners: object, shape: tuple[int, int], frame: tuple[int, int]) -> "Grid":
        """From the centres of the four corner cells, in order round the board, either way."""
        points = np.asarray(corners, np.float32)
        if not np.isfinite(points).all() or not cv2.isContourConvex(points) or cv2.contourArea(points) < 100:
            raise OktoError("the four corners must go round the board in order")
        if cv2.contourArea(points, oriented=True) < 0:  # a reading is never mirrored
            points = points[[1, 0, 3, 2]]
        return cls(cv2.getPerspectiveTransform(corner_cells(shape).astype(np.float32), points), shape, frame)

    @property
    def corner_centres(self) -> Array:
        return mapped(self.homography, corner_cells(self.shape))

    @property
    def centres(self) -> Array:
        """Pixels, indexed by row and column."""
        return mapped(self.homography, np.indices(self.shape)[::-1].transpose(1, 2, 0))

    @property
    def pitch(self) -> float:
        """The side of an average cell, in pixels."""
        cells = max(1, (self.shape[0] - 1) * (self.shape[1] - 1))
        return float(np.sqrt(cv2.contourArea(self.corner_centres.astype(np.float32)) / cells))

    def in_view(self, inset: float = 0) -> Array:
        """For each cell, whether its centre lies this many cells inside the picture."""
        centres, border = self.centres, inset * self.pitch
        return np.asarray(((centres >= border) & (centres <= np.array(self.frame) - border)).all(-1))

    def distance(self, other: "Grid") -> float:
        """How far apart two grids' corners lie, in this one's pixels."""
        return float(np.abs(self.corner_centres - other.resized(self.frame).corner_centres).max())

    def turned(self, quarters: int) -> "Grid":
        """The same cells, numbered as `numpy.rot90` would turn them."""
        homography, (rows, columns) = self.homography, self.shape
        for _ in range(quarters % 4):
            homography = homography @ np.array([[0, -1, columns - 1], [1, 0, 0], [0, 0, 1]])
            rows, columns = columns, rows
        return Grid(homography, (rows, columns), self.frame)

    def window(self, top: int, left: int, shape: tuple[int, int]) -> "Grid":
        return Grid(self.homography @ shift(left, top), shape, self.frame)

    def widened(self, cells: int) -> "Grid":
        return self.window(-cells, -cells, (self.shape[0] + 2 * cells, self.shape[1] + 2 * cells))

    def resized(self, frame: tuple[int, int]) -> "Grid":
        return Grid(zoom(frame[0] / self.frame[0], frame[1] / self.frame[1]) @ self.homography, self.shape, frame)

    @cached_property
    def _camera(self) -> tuple[Array, Array, float]:
        """The pose (board's axes, then origin), the lens matrix and the focal length that best keep cells square."""
        centred = shift(-self.frame[0] / 2, -self.frame[1] / 2) @ self.homography
        centred *= np.sign(centred[2, 2])
        lengths = np.geomspace(0.5, 3, 40)
        poses = centred / np.stack([lengths * max(self.frame)] * 2 + [np.ones(40)], 1)[:, :, None]
        across, down = np.linalg.norm(poses[:, :, :2], axis=1).T
        skew = (poses[:, :, 0] * poses[:, :, 1]).sum(1) / across / down
        # Seen from straight above, every lens fits; then an ordinary one wins.
        best = int(np.argmin(skew**2 + np.log(across / down) ** 2 + (0.01 * np.log(lengths / 0.85)) ** 2))
        pose, focal = poses[best] / np.sqrt(across[best] * down[best]), float(lengths[best] * max(self.frame))
        pose = np.insert(pose, 2, -np.cross(pose[:, 0], pose[:, 1]), axis=1)
        return pose, shift(self.frame[0] / 2, self.frame[1] / 2) @ np.diag([focal, focal, 1]), focal

    def above(self, cell: Cell, height: float) -> tuple[Array, float]:
        """The pixel of a point so many cells above this one, and the pixels to a cell there."""
        pose, lens, focal = self._camera
        point = pose @ (cell[1], cell[0], height, 1)
        return (lens @ point)[:2] / point[2], focal / abs(float(point[2]))

    def tilt(self, cell: Cell) -> float:
        """Degrees off vertical from which this cell is seen."""
        pose = self._camera[0]
        ray = pose @ (cell[1], cell[0], 0, 1)
        return float(np.degrees(np.arccos(np.clip(abs(ray @ pose[:, 2]) / np.linalg.norm(ray), 0, 1))))
