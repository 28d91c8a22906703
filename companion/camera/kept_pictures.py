"""The pictures that the watcher kept of a disputed turn, opened for the screen."""

from pathlib import Path

import numpy as np

from companion.camera.feed import PREVIEW_SIDE, Preview
from vision.grid import Grid, corner_cells
from vision.photo import open_photo


def open_kept_picture(path: Path, shape: tuple[int, int]) -> tuple[Preview, Grid]:
    """It shows the board flat, with half a cell of margin. Raises `OktoError`."""
    preview = Preview.of(open_photo(path).pixels, PREVIEW_SIDE)
    cell = np.array(preview.size) / (shape[1] + 1, shape[0] + 1)
    return preview, Grid.through((corner_cells(shape) + 1) * cell - 0.5, shape, preview.size)
