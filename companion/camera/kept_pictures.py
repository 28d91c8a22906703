"""The pictures that the watcher kept of a disputed turn, opened for the screen."""

from pathlib import Path

import cv2
import numpy as np

from companion.camera.feed import PREVIEW_SIDE, Preview
from vision.grid import Grid, corner_cells
from vision.pictures.photo import open_photo


def open_kept_picture(path: Path, shape: tuple[int, int]) -> tuple[Preview, Grid]:
    """It shows the board flat, with half a cell of margin. Raises `OktoError`.

    Another half is added in the table's colour, as room for the coordinates.
    """
    pixels = open_photo(path).pixels
    rim = round(pixels.shape[1] / (shape[1] + 1) / 2)
    table = np.median(np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]), axis=0)
    framed = cv2.copyMakeBorder(pixels, rim, rim, rim, rim, cv2.BORDER_CONSTANT, value=table.tolist())
    preview = Preview.of(framed, PREVIEW_SIDE)
    cell = np.array(preview.size) / (shape[1] + 2, shape[0] + 2)
    return preview, Grid.through((corner_cells(shape) + 1.5) * cell - 0.5, shape, preview.size)
