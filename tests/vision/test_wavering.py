import cv2
import numpy as np
import pytest

from okto import BUILT_IN_BOARD
from okto.position import changes
from tests.pictures import after, before
from vision.grid import cells_where
from vision.reading import Reading
from vision.stillness import THUMB_CELL, shrunk, thumbnail, unchanged_cells, without_bands
from vision.table import read_table
from vision.wavering import Wavering

BARE = np.ones((2 * THUMB_CELL, 3 * THUMB_CELL, 3), np.float32)  # of one row of two cells
WITH_DISC = cv2.circle(BARE.copy(), (THUMB_CELL, THUMB_CELL), 3, (0.3, 0.3, 1.2), -1)
FREE, RED, YELLOW = Reading(("..",)), Reading(("r.",)), Reading(("y.",))
SEEMS_FREE, SEEMS_RED = Reading(("..",), doubts={(0, 0): ".r"}), Reading(("r.",), doubts={(0, 0): "r."})
HIDDEN = Reading(("..",), hidden=frozenset({(0, 0)}))


def last_doubts(*looks):
    wavering = Wavering()
    return [wavering.doubted(*look) for look in looks][-1].doubts


@pytest.mark.parametrize(
    ("readings", "marks"),
    [((SEEMS_FREE, RED, RED), "r."), ((RED, FREE), ".r"), ((RED, YELLOW, RED), "ry"), ((FREE, HIDDEN, RED), "r.")],
)
def test_two_readings_of_the_same_pixels_leave_a_doubt(readings, marks):
    assert last_doubts(*((reading, BARE) for reading in readings)) == {(0, 0): marks}


@pytest.mark.parametrize("readings", [(SEEMS_RED, RED), (SEEMS_RED, FREE), (SEEMS_FREE, FREE), (HIDDEN, RED)])
def test_a_clearer_look_still_settles_a_doubt(readings):
    assert last_doubts(*((reading, BARE) for reading in readings)) == {}


def test_a_piece_that_is_laid_on_a_wavering_cell_is_sure():
    assert last_doubts((FREE, BARE), (RED, BARE), (YELLOW, WITH_DISC)) == {}


def test_the_pixels_change_where_pieces_were_laid_and_on_few_other_cells():
    pictures = before(), after()
    (_, earlier), (_, later) = tables = [read_table(picture, BUILT_IN_BOARD) for picture in pictures]
    thumbnails = [
        thumbnail(without_bands(shrunk(each)), grid) for each, (grid, _) in zip(pictures, tables, strict=True)
    ]
    changed = set(cells_where(~unchanged_cells(*thumbnails)))
    assert changes(earlier.pieces, later.pieces).keys() <= changed
    assert 0 < len(changed) < 40
