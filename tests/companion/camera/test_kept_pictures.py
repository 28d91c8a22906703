import cv2
import numpy as np
import pytest

from companion.camera.kept_pictures import open_kept_picture


def test_a_kept_picture_has_a_cell_of_room_for_the_coordinates_and_its_grid_still_fits(tmp_path):
    flat = np.zeros((6 * 48, 5 * 48, 3), np.uint8)
    cv2.circle(flat, (2 * 48, 4 * 48), 10, (255, 255, 255), -1)  # on the cell [3, 1]
    cv2.imwrite(str(tmp_path / "flat.png"), flat)
    preview, grid = open_kept_picture(tmp_path / "flat.png", (5, 4))
    rows, columns, _channels = np.frombuffer(preview.rgb, np.uint8).reshape(*preview.size[::-1], 3).nonzero()
    assert grid.centres[3, 1] == pytest.approx((columns.mean(), rows.mean()), abs=1)
    assert grid.to_pixels(grid.outline).min(0) == pytest.approx((48, 48), abs=1)
