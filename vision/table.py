"""The whole path from a picture to a reading."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from models.arrays import Array
from models.formats import Content
from okto.board import Board, Cell
from vision.cells import Cells, read_cells
from vision.dice import Face, read_die
from vision.finding import check_light, find_grid
from vision.grid import Grid
from vision.oddities import odd_ones
from vision.reading import Reading, SeenDie
from vision.refusals import Cause, other_board, refusal
from vision.sides import pedestal_colour, stack_odds

SURE_CELL = 0.95
SMALLEST_SURE_CELL = 11  # pixels
MOST_UNCLEAR = 0.3  # of the cells; with more, the grid itself may be wrong, and no cell is sure
MOST_DICE_READ = 6
FAINT_DIE = 0.001  # the chance from which a cell is worth a closer look, when a die is missing
TOP_HEIGHTS = (0.55, 0.75, 0.95, 1.15, 1.35)  # cells, from a small die alone to a large one on a tall pedestal
SURE_STACK = 5  # log odds
STACK_DOUBTS = 20  # the likeliest; two players have 16 immortals between them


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
        misses[quarters] = (
            float((weight * -np.log(agree + 0.02)).sum()),
            int((clear & (agree < 0.1)).sum()),
            clear.sum(),
        )
    least, wrong, clear_cells = min(misses.values())
    if wrong > 3 + 0.12 * clear_cells:
        raise other_board(board.shape)
    fitting = [quarters for quarters in misses if misses[quarters][0] < least + 2.5]
    return sorted(fitting, key=lambda quarters: misses[quarters][0] > least + 0.01)  # a tie keeps the upright order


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
        raise refusal(Cause.NO_BOARD)
    # The grid is settled by now, so a cell that looks like bare table is a cell with nothing on it.
    content[..., Content.FREE] += content[..., Content.OFF_BOARD] * (content[..., Content.OFF_BOARD] < 0.5)
    hidden = (content[..., Content.COVERED :].max(-1) > 0.5) | ~grid.in_view()
    die_chance = np.where(hidden, 0, content[..., Content.DIE])
    candidates = sorted(_cells((content.argmax(-1) == Content.DIE) & ~hidden), key=lambda cell: -die_chance[cell])
    faces = {cell: read_die(picture, grid, cell) for cell in candidates[:MOST_DICE_READ]}
    for cell in _leaned_over(grid, faces):
        del faces[cell]
        content[cell][Content.DIE] = die_chance[cell] = 0
    overlooked = _overlooked_dice(picture, grid, die_chance, faces)
    for cell in overlooked:  # the two networks disagree, so it stays a doubt
        content[cell] *= 0.2
        content[cell][Content.DIE] += 0.8
    faces |= overlooked
    die_cells = list(faces)
    likeliest = content[..., : Content.COVERED].argmax(-1)
    confidence = content[..., : Content.COVERED].max(-1)
    if grid.pitch < SMALLEST_SURE_CELL or ((confidence < SURE_CELL) & ~hidden).mean() > MOST_UNCLEAR:
        confidence *= 0.8
    marks = np.where(hidden, ".", np.array(list(".ry."))[likeliest])
    unclear = set(_cells((confidence < SURE_CELL) & ~hidden)) | set(candidates[MOST_DICE_READ:])
    odd = {cell for mark in "ry" for cell in odd_ones(picture, grid, _cells(marks == mark))}
    for cell in odd:
        content[cell] *= 0.8
        confidence[cell] *= 0.8
    unclear |= odd
    # A set has two dice. A third is suspect, and with only one, so is the cell that looks most like the other.
    unclear |= set(die_cells[2:])
    if len(die_cells) == 1:
        die_chance[die_cells[0]] = 0
        unclear |= set(_cells((die_chance == die_chance.max()) & (die_chance > FAINT_DIE)))
    doubts = {cell: _options(content[cell]) for cell in unclear}
    if stacks:
        _mark_stacks(picture, grid, marks, doubts)
    dice = tuple(_seen_die(picture, grid, cell, faces[cell]) for cell in sorted(faces))
    pieces, sureness = (
        tuple("".join(row) for row in marks),
        tuple(map(tuple, confidence.astype(float).round(3).tolist())),
    )
    return Reading(pieces, dice, doubts, frozenset(_cells(hidden)), sureness)


def _same_face(grid: Grid, one: Face, other: Face) -> bool:
    return bool(np.linalg.norm(one.centre - other.centre) < 0.35 * grid.pitch)


def _overlooked_dice(picture: Array, grid: Grid, die_chance: Array, faces: dict[Cell, Face]) -> dict[Cell, Face]:
    """From above, a red or yellow die can pass for a disc. A clear numeral gives it away."""
    suspects = [cell for cell in _cells(die_chance > FAINT_DIE) if cell not in faces]
    found: dict[Cell, Face] = {}
    for cell in sorted(suspects, key=lambda cell: -die_chance[cell])[:3]:
        if len(faces) + len(found) < 2:
            face = read_die(picture, grid, cell)
            if face.sure and not any(_same_face(grid, face, known) for known in (faces | found).values()):
                found[cell] = face
    return found


def _leaned_over(grid: Grid, faces: dict[Cell, Face]) -> set[Cell]:
    """Where two cells show the same top face, the die stands on the one that puts that face at a die's height."""

    def miss(cell: Cell) -> float:
        return min(float(np.linalg.norm(grid.above(cell, height)[0] - faces[cell].centre)) for height in TOP_HEIGHTS)

    twins = [(one, other) for one, other in combinations(faces, 2) if _same_face(grid, faces[one], faces[other])]
    return {max(pair, key=miss) for pair in twins}


def _options(content: Array) -> str:
    chances = {
        ".": content[Content.FREE] + content[Content.DIE],
        "r": content[Content.RED],
        "y": content[Content.YELLOW],
    }
    least = 0 if sum(chances.values()) < 0.95 else 0.01
    return "".join(mark for mark in sorted(chances, key=lambda mark: -chances[mark]) if chances[mark] >= least)


def _mark_stacks(picture: Array, grid: Grid, marks: Array, doubts: dict[Cell, str]) -> None:
    discs = _cells(marks != ".")
    ranked = sorted(zip(stack_odds(picture, grid, discs), discs, strict=True), reverse=True) if discs else []
    for odds, cell in ranked:
        marks[cell] = marks[cell].upper() if odds > 0 else marks[cell]
    for cell in [cell for odds, cell in ranked if abs(odds) < SURE_STACK][:STACK_DOUBTS]:
        doubts[cell] = "".join(dict.fromkeys(marks[cell] + marks[cell].swapcase() + doubts.get(cell, "")))


def _seen_die(picture: Array, grid: Grid, cell: Cell, face: Face) -> SeenDie:
    return SeenDie(cell, face.value, face.options, round(face.confidence, 3), pedestal_colour(picture, grid, cell))
