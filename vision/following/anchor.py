"""Follow a known grid from frame to frame, by optical flow."""

import cv2
import numpy as np

from models.arrays import Array
from vision.grid import Grid, mapped
from vision.pictures.resample import size_of

POINTS = 48
FEWEST_POINTS, LEAST_SHARE = 8, 0.4  # that must be found again, and agree


class Anchor:
    """A small grey frame in which the grid is known. Later frames are matched to it, so error cannot build up."""

    def __init__(self, grey: Array, grid: Grid) -> None:
        self._grey, self._grid = grey, grid.resized(size_of(grey))
        board = np.zeros_like(grey)
        cv2.fillConvexPoly(board, self._grid.widened(1).corner_centres.astype(np.int32), (255,))
        corners = cv2.goodFeaturesToTrack(grey, POINTS, 0.03, self._grid.pitch * 1.4, mask=board)
        self._points = np.zeros((0, 1, 2), np.float32) if corners is None else corners
        self._motion = np.eye(3)
        self.share_followed = 1.0  # of the points, in the last frame; it falls as pieces come to cover them

    def follow(self, grey: Array) -> Grid | None:
        """The grid in this frame, at its size; None if it cannot be told."""
        if len(self._points) < FEWEST_POINTS or grey.shape != self._grey.shape:
            return None
        guess = mapped(self._motion, self._points).astype(np.float32)
        moved, found, errors = cv2.calcOpticalFlowPyrLK(
            self._grey, grey, self._points, guess, winSize=(13, 13), maxLevel=1, flags=cv2.OPTFLOW_USE_INITIAL_FLOW
        )
        good, needed = (found.ravel() == 1) & (errors.ravel() < 18), max(FEWEST_POINTS, len(guess) * LEAST_SHARE)
        if good.sum() < needed:
            return None
        motion, fits = cv2.findHomography(self._points[good], moved[good], cv2.RANSAC, 0.8)
        if motion is None or fits.sum() < needed:
            return None
        self._motion, self.share_followed = motion, fits.sum() / len(guess)
        return self._grid.moved(motion)
