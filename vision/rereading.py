"""What one reading of a video says about the next: whether to read again, and which cells."""

import cv2
import numpy as np

from models.arrays import Array
from models.formats import Content
from okto.board import Cell
from okto.position import changes
from vision.cells import Cells, read_cells
from vision.grid import Grid, within_reach
from vision.reading import Reading

CONTEXT = 1  # cells round the wanted ones, which the network needs to see


def shows_hand(reading: Reading) -> bool:
    return len(reading.hidden - reading.behind_dice) > 1


def _is_open(marks: str) -> bool:
    """Whether more frames may settle a doubt between these marks. They do not show a stack from above."""
    return len(set(marks.lower())) > 1 or marks == "."


def is_vague(reading: Reading, old_doubts: frozenset[Cell]) -> bool:
    """Whether it has a die or a new doubt that more frames may settle."""
    vague = {cell for cell, marks in reading.doubts.items() if _is_open(marks)}
    return bool(vague - old_doubts) or not all(die.sure for die in reading.dice)


def _differences(earlier: Reading, later: Reading) -> set[Cell]:
    moved_dice = {die.cell for die in earlier.dice} ^ {die.cell for die in later.dice}
    return changes(earlier.gist[0], later.gist[0]).keys() | moved_dice


def plainly_changed(earlier: Reading, later: Reading) -> bool:
    """Whether a cell that is clear in both readings holds something else."""
    return bool(_differences(earlier, later) - {*earlier.doubts, *earlier.hidden, *later.doubts, *later.hidden})


def hangs_off_the_board(cells: Cells) -> bool:
    """Cells look alike, so the flow can slip by a whole one. A row of the grid then lies on the table."""
    off_board = cells.content[..., Content.OFF_BOARD]
    return bool(max(*off_board[[0, -1]].mean(1), *off_board[:, [0, -1]].mean(0)) > 0.6)


def news(earlier: Reading | None, later: Reading) -> Array:
    """The cells that have changed or are unclear."""
    wanted = np.full((len(later.pieces), len(later.pieces[0])), earlier is None)
    if earlier:
        unclear = {cell for cell in later.doubts if _is_open(later.doubts[cell])} | (later.hidden - later.behind_dice)
        for cell in _differences(earlier, later) | unclear:
            wanted[cell] = True
    return wanted


def read_again(picture: Array, grid: Grid, cells: Cells, wanted: Array) -> Cells:
    """The same cells, with the wanted ones read afresh. That is several times quicker than reading all."""
    if not wanted.any():
        return cells
    left, top, columns, rows = cv2.boundingRect(within_reach(wanted, CONTEXT).astype(np.uint8))
    box, fresh = (
        np.s_[top : top + rows, left : left + columns],
        read_cells(picture, grid.window(top, left, (rows, columns))),
    )
    merged = Cells(cells.content.copy(), cells.values.copy(), cells.tops.copy())
    for whole, part in ((merged.content, fresh.content), (merged.values, fresh.values), (merged.tops, fresh.tops)):
        np.copyto(whole[box], part, where=wanted[box][..., None])
    return merged
