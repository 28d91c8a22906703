"""The maps of the grid and loose networks, and their peaks."""

import cv2
import numpy as np

from models.arrays import Array
from models.formats import GRID_MULTIPLE, GRID_STRIDE, levelled
from models.runner import run, sigmoid
from vision.grid import mapped, zoom
from vision.pictures.resample import fitted


class Maps:
    def __init__(self, network: str, picture: Array, long_side: int, both_ways: bool = False) -> None:
        """`both_ways` adds a look at the picture upside down, whose chance errors fall elsewhere."""
        small = fitted(picture, long_side)
        height, width = small.shape[:2]
        below, beside = (-side % GRID_MULTIPLE for side in (height, width))
        planes = levelled(cv2.copyMakeBorder(small, 0, below, 0, beside, cv2.BORDER_REPLICATE))
        self.scores = run(network, [planes])[0]
        if both_ways:
            self.scores = (self.scores + run(network, [planes[:, ::-1, ::-1].copy()])[0, :, ::-1, ::-1]) / 2
        self.layers = sigmoid(self.scores)
        self.to_picture = zoom(GRID_STRIDE * picture.shape[1] / width, GRID_STRIDE * picture.shape[0] / height)

    def peaks(self, layer: Array, least: float) -> tuple[Array, Array]:
        """The picture's pixels where a layer peaks, strongest first, and the height of each peak."""
        rows, columns = np.nonzero((layer >= cv2.dilate(layer, np.ones((3, 3), np.uint8))) & (layer > least))
        order = np.argsort(-layer[rows, columns], kind="stable")[:1500]
        rows, columns = rows[order], columns[order]
        if not len(rows):
            return np.zeros((0, 2)), np.zeros(0)
        log = np.log(np.pad(layer, 1, mode="edge") + 1e-4)
        middle, points = log[rows + 1, columns + 1], np.column_stack([columns, rows]).astype(float)
        for axis, (before, after) in enumerate(
            [(log[rows + 1, columns], log[rows + 1, columns + 2]), (log[rows, columns + 1], log[rows + 2, columns + 1])]
        ):
            points[:, axis] += (after - before) / (2 * (2 * middle - before - after) + 1e-6)
        return mapped(self.to_picture, points), layer[rows, columns]

    def resampled(self, onto: "Maps") -> Array:
        """These layers, laid over another's."""
        flags, size = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP, onto.layers.shape[:0:-1]
        to_own = (np.linalg.inv(self.to_picture) @ onto.to_picture)[:2]
        return np.stack([cv2.warpAffine(layer, to_own, size, flags=flags) for layer in self.layers]).clip(0, 1)

    def at(self, layer: Array, pixels: Array) -> Array:
        x, y = np.rint(mapped(np.linalg.inv(self.to_picture), pixels)).astype(int).T
        return np.asarray(layer[y.clip(0, layer.shape[0] - 1), x.clip(0, layer.shape[1] - 1)])
