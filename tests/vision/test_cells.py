import numpy as np
import pytest

from models.formats import Content
from tests.pictures import random_table, true_grid
from vision.cells import read_cells

KINDS = (Content.RED, Content.YELLOW)


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_the_numbering_of_the_grid_changes_nothing(quarters):
    scene = random_table(quarters, tilt=55)
    grid = true_grid(scene)
    expected, turned = (
        read_cells(scene.picture, grid).turned(quarters),
        read_cells(scene.picture, grid.turned(quarters)),
    )
    np.testing.assert_allclose(turned.content, expected.content, atol=0.02)
    np.testing.assert_allclose(turned.tops, expected.tops, atol=0.02)
