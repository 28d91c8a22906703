"""A straight smear, as a shaken camera leaves it, and its undoing. Training and reading share both."""

import cv2
import numpy as np

from models.arrays import Array


def response(smear: Array, across: Array, down: Array) -> Array:
    """What a smear of so many pixels (across, down) leaves of each frequency, in cycles a pixel."""
    return np.asarray(np.sinc(across * smear[0] + down * smear[1]))


def unsmeared(picture: Array, smear: Array, damping: float) -> Array:
    """By Wiener's filter. `damping` is the noise's power over that of the scene's slopes.

    The result rings within about two smears of its edges, so give it that much more than is needed.
    """
    height, width = picture.shape[:2]
    margin = int(np.abs(smear).max() * 2) + 2
    rows, columns = (cv2.getOptimalDFTSize(length + 2 * margin) for length in (height, width))
    padded = cv2.copyMakeBorder(
        picture, margin, rows - height - margin, margin, columns - width - margin, cv2.BORDER_REPLICATE
    )
    down, across = np.fft.fftfreq(rows)[:, None], np.fft.rfftfreq(columns)
    kept, slopes = response(smear, across, down), 4 * (np.sin(np.pi * across) ** 2 + np.sin(np.pi * down) ** 2)
    gain = (kept / (kept**2 + damping * slopes)).astype(np.float32)
    spectrum = np.fft.rfft2(padded.astype(np.float32), axes=(0, 1)) * gain[..., None]
    sharp = np.fft.irfft2(spectrum, (rows, columns), axes=(0, 1))[margin : margin + height, margin : margin + width]
    return np.asarray(sharp.clip(0, 255).round(), np.uint8)
