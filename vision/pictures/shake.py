"""Measure the smear of a shaken picture, and undo it.

A straight smear wipes out evenly spaced frequencies, whatever the scene. Their spacing gives its length and direction.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from models.arrays import Array
from models.smear import response, unsmeared
from vision.grid import Grid
from vision.pictures.resample import box_around, fitted

LARGEST_PITCH = 64  # pixels to a cell; a finer picture is shrunk first
TILE, MOST_TILES = 96, 48
SHORTEST_PIXELS, LONGEST_CELLS = 3.5, 0.36
LEAK = 0.01  # the share of the power that a tile's edges let into the frequencies that were wiped out
MOST_MISFIT = 0.95  # of the misfit without a smear
STEPS = 8
LOOSE_FIT = 0.15  # of the log power; a larger error counts for less, as the board's lines stand out of any spectrum
CAUTION, LEAST_DAMPING = 9.0, 0.007  # more damping than the noise asks for, since no smear is quite straight or even

_DOWN, _ACROSS = np.meshgrid(np.fft.fftfreq(TILE), np.fft.rfftfreq(TILE), indexing="ij")
_TELLING = (np.hypot(_ACROSS, _DOWN) > 0.03) & (np.hypot(_ACROSS, _DOWN) < 0.36)
_X, _Y = _ACROSS[_TELLING], _DOWN[_TELLING]
# A sharp scene's log power falls with the log of the frequency. A lens or a slanted view takes more in one direction.
_SLOPE = 2 * np.pi * np.hypot(_X, _Y)
_SCENE_TERMS = np.column_stack([np.ones_like(_X), np.log(_SLOPE), 20 * _X**2, 20 * _Y**2, 20 * _X * _Y])


@dataclass(frozen=True, eq=False)
class Shake:
    smear: Array  # pixels (across, down)
    damping: float

    def undone(self, picture: Array, pixels: Array) -> Array:
        """A copy that is sharp again in the box around these pixels."""
        box, steadied = box_around(picture, pixels), picture.copy()
        steadied[box] = unsmeared(picture[box], self.smear, self.damping)
        return steadied


@dataclass(frozen=True, eq=False)
class _Fit:
    smear: Array
    noise: float  # its power, over that of the scene's slopes
    misfit: float


def _log_power(grey: Array) -> Array:
    tiles = sliding_window_view(grey, (TILE, TILE))[:: TILE // 2, :: TILE // 2].reshape(-1, TILE, TILE)
    tiles = tiles[:: 1 + len(tiles) // MOST_TILES].astype(np.float32)
    window = cv2.createHanningWindow((TILE, TILE), cv2.CV_32F) ** 2  # OpenCV gives its root
    spectra = np.fft.rfft2((tiles - tiles.mean((1, 2), keepdims=True)) * window)
    return np.asarray(np.log((np.abs(spectra) ** 2).mean(0) + 1))


def _rough_smear(log_power: Array, longest: float) -> Array:
    """The spectrum of the log power has a pit at the smear's two ends."""
    shifts = np.fft.fftfreq(TILE) * TILE
    lengths = np.hypot(shifts[:, None], shifts)
    depths = np.where((lengths >= SHORTEST_PIXELS) & (lengths <= longest), -np.fft.irfft2(log_power), -np.inf)
    row, column = np.unravel_index(depths.argmax(), depths.shape)
    return np.array([shifts[column], shifts[row]])


def _kept(smear: Array) -> Array:
    return np.asarray(response(smear, _X, _Y) ** 2 + LEAK)


def _fit(log_power: Array, smear: Array) -> _Fit:
    """The scene, noise and smear that best explain the power, by Gauss-Newton steps. No smear stays none."""
    wanted, trust = log_power[_TELLING], np.sqrt(_kept(smear))
    scene = np.linalg.lstsq(_SCENE_TERMS * trust[:, None], (wanted - np.log(_kept(smear))) * trust)[0]
    log_noise = np.percentile(wanted, 5)
    for _ in range(STEPS):
        sharp, noise = np.exp((_SCENE_TERMS @ scene).clip(-30, 30)), np.full_like(_X, np.exp(log_noise))
        signal = sharp * _kept(smear)
        by_smear = [sharp * (_kept(smear + nudge) - _kept(smear - nudge)) / 0.1 for nudge in np.eye(2) * 0.05]
        slopes = np.column_stack([*by_smear, noise, _SCENE_TERMS * signal[:, None]]) / (signal + noise)[:, None]
        errors = wanted - np.log(signal + noise)
        weighted = slopes.T / np.hypot(errors, LOOSE_FIT)
        step = np.linalg.solve(weighted @ slopes + 3 * np.eye(len(weighted)), weighted @ errors).clip(-1.5, 1.5)
        smear, log_noise, scene = smear + step[:2], log_noise + step[2], scene + step[3:]
    numeral_slope = 0.63  # of detail ten pixels across
    slopes_power = np.exp(scene[0]) * numeral_slope ** (scene[1] + 2)
    return _Fit(smear, float(np.exp(log_noise) / slopes_power), float(np.abs(errors).mean()))


def find_shake(picture: Array, grid: Grid) -> Shake | None:
    """None where the board shows no straight smear, or noise has drowned its traces."""
    board, scale = picture[box_around(picture, grid.corner_centres)], min(1, LARGEST_PITCH / grid.pitch)
    longest = LONGEST_CELLS * grid.pitch * scale
    if min(board.shape[:2]) * scale <= TILE or longest < SHORTEST_PIXELS + 1:
        return None
    log_power = _log_power(cv2.cvtColor(fitted(board, round(max(board.shape) * scale)), cv2.COLOR_BGR2GRAY))
    shaken, steady = _fit(log_power, _rough_smear(log_power, longest)), _fit(log_power, np.zeros(2))
    if shaken.misfit >= MOST_MISFIT * steady.misfit:
        return None
    return Shake(shaken.smear / scale, max(CAUTION * shaken.noise, LEAST_DAMPING) / scale**2)
