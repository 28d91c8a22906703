"""What the cells networks make of each cell."""

from dataclasses import dataclass

import cv2
import numpy as np

from models.arrays import Array
from models.formats import (
    CELL_PIXELS,
    CONTENT_SCORES,
    COUNTERS,
    OFFSET_UNIT,
    TOP_SCORES,
    VALUE_SCORES,
    Content,
    levelled,
    rotation,
)
from models.runner import run, softmax
from vision.grid import Grid, within_reach
from vision.pictures.resample import flattened
from vision.pictures.shake import find_shake

PLAIN_TO_SEE = 0.98
QUICK_CONTENTS = [Content.FREE, Content.RED, Content.YELLOW, Content.DIE]  # all that the quick network may settle
QUICK_SURE = 0.985
DISPUTED = 0.1  # of a cell's chances, that the two networks give to different contents
MOST_LEFT_OPEN = 0.1  # of the cells; with more, the picture is a hard one, and the quick network settles nothing
CLEAR_DOTS = 0.9
FEWEST_WITH_CLEAR_DOTS = 0.7  # of the free cells of an easy picture; a slipped grid shows only where dots are clear
FROM_ABOVE = 25  # degrees off vertical, within which the network takes the picture any way up
TRAINED_OTHERS = 0.45  # the share of counters in training that are neither red nor yellow
FEWEST_OTHERS = 0.02  # the share that is expected even on a red and yellow board: a coin, a button


@dataclass(frozen=True, eq=False)
class Cells:
    """Indexed by row and column."""

    content: Array  # the chance of each `Content`
    values: Array  # the chance of no dots, then of 1 to 4
    tops: Array  # (across, down) in cells, from the cell's centre to where its counter's top shows on the flat board

    @property
    def counter(self) -> Array:
        """The chance of a counter of any colour or kind."""
        return np.asarray(self.content[..., COUNTERS].sum(-1))

    @property
    def marked(self) -> Array:
        """The chance of dots, a piece or a die: of anything that a tablecloth's squares lack."""
        dots = self.content[..., Content.FREE] * (1 - self.values[..., 0])
        return np.asarray(dots + self.counter + self.content[..., Content.DIE])

    @property
    def edge_off_board(self) -> float:
        """The share of an outermost row or column that looks like bare table, for the one with most."""
        off_board = self.content[..., Content.OFF_BOARD]
        return float(max(*off_board[[0, -1]].mean(1), *off_board[:, [0, -1]].mean(0)))

    def turned(self, quarters: int) -> "Cells":
        tops = np.rot90(self.tops, quarters) @ rotation(quarters * np.pi / 2).round()
        return Cells(np.rot90(self.content, quarters), np.rot90(self.values, quarters), tops)


def _look(flat: Array, across: int = 1, down: int = 1, network: str = "cells_careful") -> Array:
    """Each cell's chances and top, from the picture mirrored along each axis whose step is -1."""
    scores = run(network, [np.ascontiguousarray(flat[:, ::down, ::across])])[0, :, ::down, ::across].transpose(1, 2, 0)
    tops = scores[..., TOP_SCORES] * OFFSET_UNIT * (across, down)
    return np.concatenate([softmax(scores[..., CONTENT_SCORES]), softmax(scores[..., VALUE_SCORES]), tops], -1)


def _in_context(content: Array) -> Array:
    """Among red and yellow discs a pale one is a disc under glare, and among white stones a yellowish one is a stone.

    So the network's share of other counters gives way to this board's. The chance of any counter stays as it is.
    """
    counters, share = content[..., COUNTERS], TRAINED_OTHERS
    present = counters.sum(-1, keepdims=True)
    for _ in range(4):
        usual = (1 - share) / (1 - TRAINED_OTHERS)
        weighed = counters * (usual, usual, share / TRAINED_OTHERS)
        weighed *= present / (weighed.sum(-1, keepdims=True) + 1e-12)
        # A set has two kinds: where both red and yellow are common, a third is unlikely.
        red, yellow, others = weighed.sum((0, 1)) / (present.sum() + 1)
        share = float(np.clip(others - 2 * min(red, yellow), FEWEST_OTHERS, 1 - FEWEST_OTHERS))
    content = content.copy()
    content[..., COUNTERS] = weighed
    return content


def _as_cells(chances: Array) -> Cells:
    return Cells(_in_context(chances[..., CONTENT_SCORES]), chances[..., VALUE_SCORES], chances[..., TOP_SCORES])


def _facing_turns(grid: Grid) -> int:
    """The quarter turns after which the last row is nearest the camera, so that tall things lean up."""
    tilts = grid.tilts
    rows, columns = grid.shape
    down, across = (tilts[0] - tilts[-1]).mean() / rows, (tilts[:, 0] - tilts[:, -1]).mean() / columns
    return -round(float(np.arctan2(across, down)) / (np.pi / 2)) % 4


def _unclear(cells: Cells, quick: Cells) -> Array:
    """Cells that another look may settle. It will not see through a hand or a die."""
    disputed = np.maximum(cells.content - quick.content, 0).sum(-1) > DISPUTED
    hidden = cells.content[..., [Content.COVERED, Content.BEHIND_DIE]].sum(-1) > 0.5
    return np.asarray(((cells.content.max(-1) < PLAIN_TO_SEE) | disputed) & ~hidden)


def _windows(wanted: Array) -> list[tuple[slice, slice]]:
    """Boxes around the wanted cells, with the neighbours that the network needs for context."""
    count, _, boxes, _ = cv2.connectedComponentsWithStats(within_reach(wanted, 1).astype(np.uint8))
    return [(slice(y, y + height), slice(x, x + width)) for x, y, width, height, _ in boxes[1:count].tolist()]


def _part_of(flat: Array, rows: slice, columns: slice) -> Array:
    top, bottom = rows.start * CELL_PIXELS, (rows.stop + 1) * CELL_PIXELS
    left, right = columns.start * CELL_PIXELS, (columns.stop + 1) * CELL_PIXELS
    return flat[:, top:bottom, left:right]


def _careful_look(flat: Array, wanted: Array, across: int = 1) -> Array:
    """The chances of the wanted cells alone, in the order in which `wanted` picks them."""
    chances, left = np.zeros((*wanted.shape, TOP_SCORES.stop), np.float32), wanted.copy()
    for rows, columns in _windows(wanted):
        look = _look(_part_of(flat, rows, columns), across)
        np.copyto(chances[rows, columns], look, where=left[rows, columns, None])
        left[rows, columns] = False
    return np.asarray(chances[wanted])


def _left_open(quick: Cells) -> Array:
    """The quick network reads an easy picture, but for the few cells that it leaves to the careful one."""
    wanted = quick.content[..., QUICK_CONTENTS].max(-1) < QUICK_SURE
    has_clear_dots = quick.values[quick.content[..., Content.FREE] > 0.5].max(-1) > CLEAR_DOTS
    is_hard = wanted.mean() > MOST_LEFT_OPEN or has_clear_dots.sum() < FEWEST_WITH_CLEAR_DOTS * has_clear_dots.size
    return np.asarray(wanted | is_hard)


def _usual_looks(flat: Array) -> Array:
    """A cell that is not plain to see, or on which the two networks differ, gets a second careful look, mirrored."""
    chances = _look(flat, network="cells")
    quick = _as_cells(chances.copy())
    left_open = _left_open(quick)
    chances[left_open] = _careful_look(flat, left_open)
    unclear = _unclear(_as_cells(chances), quick)
    chances[unclear] = (chances[unclear] + _careful_look(flat, unclear, across=-1)) / 2
    return chances


def _facing_flat(picture: Array, grid: Grid) -> tuple[Array, int]:
    quarters = _facing_turns(grid)
    return levelled(flattened(picture, grid.turned(quarters), CELL_PIXELS)), quarters


def _sharpened(picture: Array, grid: Grid, flat: Array) -> Array:
    """So that dots which nearly touch come apart. Only for counting them: it does counters more harm than good."""
    if shake := find_shake(picture, grid):
        return _facing_flat(shake.undone(picture, grid.widened(2).corner_centres), grid)[0]
    return np.stack([cv2.addWeighted(plane, 2.2, cv2.GaussianBlur(plane, (0, 0), 1), -1.2, 0) for plane in flat])


def _all_looks(picture: Array, grid: Grid, flat: Array) -> Array:
    downs = (1, -1) if grid.tilts.mean() < FROM_ABOVE else (1,)
    chances = np.mean([_look(flat, across, down) for across in (1, -1) for down in downs], axis=0)
    sharp = _sharpened(picture, grid, flat)
    chances[..., VALUE_SCORES] = np.mean([chances, _look(sharp), _look(sharp, -1)], axis=0)[..., VALUE_SCORES]
    return np.asarray(chances)


def read_cells(picture: Array, grid: Grid, thorough: bool = False) -> Cells:
    """With `thorough`, every cell gets every look."""
    flat, quarters = _facing_flat(picture, grid)
    chances = _all_looks(picture, grid, flat) if thorough else _usual_looks(flat)
    return _as_cells(chances).turned(-quarters % 4)


def glance(picture: Array, grid: Grid) -> Cells:
    """From one view only."""
    flat, quarters = _facing_flat(picture, grid)
    return _as_cells(_look(flat)).turned(-quarters % 4)
