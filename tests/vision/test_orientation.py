"""Whether wrong dots show a grid that has slipped, another board, or only a miscount."""

from dataclasses import replace

import numpy as np
import pytest

from models.formats import Content
from okto import Board
from tests.studio import random_board
from vision.board.orientation import are_miscounted, board_values, slipped_cells
from vision.grid import Grid
from vision.pieces.cells import Cells


def showing(dots):
    free = np.eye(len(Content))[np.full(dots.shape, Content.FREE)]
    return Cells(free, np.eye(5)[dots], np.zeros((*dots.shape, 2)))


def flat_grid(board):
    return Grid(np.diag([40.0, 40, 1]), board.shape, (800, 800), support=np.ones(board.shape))


@pytest.mark.parametrize("seed", range(10))
def test_dots_miscounted_in_one_patch_are_a_slip_only_where_the_grid_could_have_one(seed):
    board = Board(tuple("".join(row) for row in np.random.default_rng(seed).choice(list("1234"), (16, 14))))
    values, flat = board_values(board), flat_grid(board)
    dots = values.copy()
    dots[5:10, 5:10] = values[5:10, 4:9]
    assert not slipped_cells(flat, showing(dots), board).any()
    for grid in (replace(flat, support=None), replace(flat, bend=np.zeros((*board.shape, 2)))):
        assert slipped_cells(grid, showing(dots), board)[6:9, 6:9].all()


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("quarters", range(4))
def test_a_flat_grid_that_skips_a_line_has_slipped_from_there_to_the_edge(seed, quarters):
    board = random_board(np.random.default_rng(seed))
    values = board_values(board)
    dots = values.copy()
    turned = np.rot90(dots, quarters)
    turned[len(turned) // 2 - 1 : -1] = turned[len(turned) // 2 :].copy()
    assert slipped_cells(flat_grid(board), showing(dots), board)[dots != values].all()


@pytest.mark.parametrize("seed", range(10))
def test_another_board_is_told_even_by_dots_that_run_together(seed):
    rng = np.random.default_rng(seed)
    board = random_board(rng)
    cells = showing(np.minimum(board_values(board), 3) * (rng.random(board.shape) < 0.65))
    other = Board(tuple("".join(rng.permutation(list(row))) for row in board.values))
    assert are_miscounted(flat_grid(board), cells, board)
    assert not are_miscounted(flat_grid(other), cells, other)
