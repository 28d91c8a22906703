"""The whole path from a picture to a reading."""

from dataclasses import replace

import numpy as np

from models.arrays import Array
from models.formats import Content
from okto.board import Board, Cell
from okto.position import Colour
from vision.cells import Cells, read_cells
from vision.dice import read_die
from vision.finding import BoardNotFoundError, check_light, find_grid, other_board
from vision.grid import Grid
from vision.reading import Reading, SeenDie

SURE_CELL = 0.9
SURE_PEDESTAL = 0.9
SMALLEST_SURE_CELL = 11  # pixels
MOST_DICE_READ = 6
STACK_TILT = 12  # degrees; from nearer the vertical, a stack looks like one disc
STACK_DOUBTS = 18


def read_table(
    picture: Array, board: Board | tuple[int, int], *, stacks: bool = False, grid: Grid | None = None
) -> tuple[Grid, Reading]:
    """Read a known board, or a grid of which only the shape is known. `grid` skips the search for it."""
    shape = board.shape if isinstance(board, Board) else board
    if grid is None:
        grid = find_grid(picture, shape)
    else:
        check_light(picture)
    cells = read_cells(picture, grid)
    quarters, unsettled = way_round(grid, cells, board)
    grid, cells = grid.turned(quarters), cells.turned(quarters)
    reading = interpret(picture, grid, cells, stacks)
    return grid, replace(reading, hidden=reading.hidden | unsettled)


def upright_turns(grid: Grid, shape: tuple[int, int]) -> list[int]:
    """The quarter turns that give this shape; first the one that puts row 0 at the top or the left."""

    def lowness(quarters: int) -> float:
        corners = grid.turned(quarters).corner_centres
        return float((corners[:2].mean(0) - corners[2:].mean(0)) @ (0.6, 1))

    return sorted((quarters for quarters in range(4) if grid.turned(quarters).shape == shape), key=lowness)


def fitting_turns(grid: Grid, cells: Cells, board: Board) -> list[int]:
    """The turns under which the dots that show are this board's values, best first."""
    values = np.array([[int(value) for value in row] for row in board.values])
    misses = {}
    for quarters in upright_turns(grid, board.shape):
        seen = cells.turned(quarters)
        weight = seen.content[..., Content.FREE] * (1 - seen.values[..., 0])
        agree = np.take_along_axis(seen.values, values[..., None], -1)[..., 0] / (1 - seen.values[..., 0] + 1e-6)
        clear = (weight > 0.9) & (seen.values.max(-1) > 0.9)
        misses[quarters] = float((weight * -np.log(agree + 0.02)).sum()), int((clear & (agree < 0.1)).sum()), clear.sum()
    least, wrong, clear_cells = min(misses.values())
    if wrong > 3 + 0.12 * clear_cells:
        raise other_board(board.shape)
    return [quarters for quarters in sorted(misses, key=lambda q: misses[q][0]) if misses[quarters][0] < least + 2.5]


def way_round(grid: Grid, cells: Cells, board: Board | tuple[int, int]) -> tuple[int, frozenset[Cell]]:
    """How to turn the grid, and the cells whose value depends on a turn that the picture does not settle."""
    if not isinstance(board, Board):
        return upright_turns(grid, board)[0], frozenset()
    best, *others = fitting_turns(grid, cells, board)
    values = np.array([list(row) for row in board.values])
    differ = [cell for other in others for cell in _cells(np.rot90(values, best - other) != values)]
    return best, frozenset(differ)


def _cells(mask: Array) -> list[Cell]:
    return [(int(r), int(c)) for r, c in np.argwhere(mask)]


def interpret(picture: Array, grid: Grid, cells: Cells, stacks: bool) -> Reading:
    """Turn chances into marks and doubts, and read each die."""
    content = cells.content.copy()
    if content[..., Content.OFF_BOARD].mean() > 0.4:
        raise BoardNotFoundError("no board in view: show the whole board from above")
    # The grid is settled by now, so a cell that looks like bare table is a cell with nothing on it.
    content[..., Content.FREE] += content[..., Content.OFF_BOARD] * (content[..., Content.OFF_BOARD] < 0.5)
    likeliest = content[..., : Content.COVERED].argmax(-1)
    confidence = content[..., : Content.COVERED].max(-1) * (1 if grid.pitch >= SMALLEST_SURE_CELL else 0.8)
    hidden = (content[..., Content.COVERED :].max(-1) > 0.5) | ~grid.in_view()
    marks = np.array(list(".ry."))[likeliest]
    marks[hidden] = "."

    die_chance = np.where(hidden, 0, content[..., Content.DIE])
    die_cells = sorted(_cells((likeliest == Content.DIE) & ~hidden), key=lambda cell: -die_chance[cell])
    unclear = set(_cells((confidence < SURE_CELL) & ~hidden)) | set(die_cells[MOST_DICE_READ:])
    # A set has two dice. A third is suspect, and with only one, so is the cell that looks most like the other.
    unclear |= set(die_cells[2:])
    if len(die_cells) == 1:
        die_chance[die_cells[0]] = 0
        unclear |= set(_cells((die_chance == die_chance.max()) & (die_chance > 0.01)))
    doubts = {cell: _options(content[cell]) for cell in unclear}
    if stacks:
        _mark_stacks(grid, cells.stack, marks, doubts)
    dice = tuple(_seen_die(picture, grid, cells, cell) for cell in sorted(die_cells[:MOST_DICE_READ]))
    pieces, sureness = tuple("".join(row) for row in marks), tuple(map(tuple, confidence.astype(float).round(3).tolist()))
    return Reading(pieces, dice, doubts, frozenset(_cells(hidden)), sureness)


def _options(content: Array) -> str:
    chances = {".": content[Content.FREE] + content[Content.DIE], "r": content[Content.RED], "y": content[Content.YELLOW]}
    least = 0 if content[Content.COVERED :].sum() > 0.05 else 0.01
    return "".join(mark for mark in sorted(chances, key=lambda mark: -chances[mark]) if chances[mark] >= least)


def _mark_stacks(grid: Grid, odds: Array, marks: Array, doubts: dict[Cell, str]) -> None:
    discs = _cells(marks != ".")
    if not discs:
        return
    # Thick discs all look a little like stacks, and most discs are single, so the typical one sets the level.
    level = max(0.0, float(np.median([odds[cell] for cell in discs])) + 4) if len(discs) >= 10 else 0.0
    unsure = []
    for cell in sorted(discs, key=lambda cell: -odds[cell]):
        score, steep = odds[cell] - level, grid.tilt(cell) < STACK_TILT
        if score > (2 if steep else 0):
            marks[cell] = marks[cell].upper()
        if score < 3.5 and (steep or score > -4.5):
            unsure.append(cell)
    for cell in unsure[:STACK_DOUBTS]:
        doubts[cell] = "".join(dict.fromkeys(marks[cell] + marks[cell].swapcase() + doubts.get(cell, "")))


def _seen_die(picture: Array, grid: Grid, cells: Cells, cell: Cell) -> SeenDie:
    face, pedestal = read_die(picture, grid, cell), cells.pedestal[cell]
    colour = (None, Colour.RED, Colour.YELLOW)[pedestal.argmax()] if pedestal.max() > SURE_PEDESTAL else None
    return SeenDie(cell, face.value, face.options, round(face.confidence, 3), colour)
