"""Average the frames of a still table. Noise, flicker and shake cancel out, and a numeral that was vague clears."""

import cv2
import numpy as np

from models.arrays import Array
from vision.grid import Grid, shift
from vision.pictures.resample import box_around, size_of

MARGIN = 2  # cells kept round the board, for a die that leans over its edge
LEAST_SHARPNESS = 0.6  # of the sharpest frame's; a frame below this is shaken, and would blur the rest


def _sharpness(picture: Array) -> float:
    green = picture[::2, ::2, 1].copy()
    return float(cv2.meanStdDev(cv2.Laplacian(green, cv2.CV_16S, ksize=3))[1][0, 0]) / (float(cv2.mean(green)[0]) + 8)


class FrameAverage:
    """Frames laid over the first, on which the board lies at `grid`. Only the board and its margin are averaged."""

    def __init__(self, frame: Array, grid: Grid) -> None:
        self.grid, self.count, self._first = grid, 1, frame
        self._box = rows, columns = box_around(frame, grid.widened(MARGIN).corner_centres)
        self._left, self._top = columns.start, rows.start
        self._sum, self._summed = frame[self._box].astype(np.float32), 1
        self._sharpest = _sharpness(frame[self._box])

    def add(self, frame: Array, grid: Grid) -> None:
        """`grid` is the first one, as it has moved since."""
        self.count += 1
        sharpness = _sharpness(frame[self._box])
        if sharpness < LEAST_SHARPNESS * self._sharpest:
            return
        if self._sharpest < LEAST_SHARPNESS * sharpness:
            self._sum[:], self._summed = 0, 0
        to_frame = grid.homography @ np.linalg.inv(self.grid.homography) @ shift(self._left, self._top)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        laid = cv2.warpPerspective(frame, to_frame, size_of(self._sum), flags=flags, borderMode=cv2.BORDER_REPLICATE)
        cv2.accumulate(laid, self._sum)
        self._summed, self._sharpest = self._summed + 1, max(self._sharpest, sharpness)

    def picture(self) -> Array:
        picture = self._first.copy()
        picture[self._box] = cv2.convertScaleAbs(self._sum, alpha=1 / self._summed)
        return picture
