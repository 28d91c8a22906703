"""The question of what each cell holds: the networks' answer, the other opinions, and the signs."""

import numpy as np

from models.arrays import Array
from models.runner import sigmoid
from okto.board import Board
from vision.chances.colour_signs import colour_signs, lean_by_darkest_parts, lean_if_whitened, light_signs
from vision.chances.likeness import FreeLooks, Likeness
from vision.chances.odds import TINY, Question, Signs, log_odds
from vision.counters.colours import measure_colours
from vision.counters.sorting import ByColour
from vision.grid import Grid
from vision.pieces.cells import Cells
from vision.reading import SURE_CELL, Holds

MOST_LEAN = 12.0  # log odds

# What an opinion favours, by `Holds`.
A_COUNTER, A_DIE, ANOTHER_THING = np.array([0, 1, 1, 0, 0]), np.array([0, 0, 0, 1, 0]), np.array([0, 0, 0, 0, 1])
RED_OVER_YELLOW = np.array([0, 0.5, -0.5, 0, 0])


def _is_worth_comparing(chances: Array, hidden: Array, remembered: FreeLooks | None) -> bool:
    """Comparing tells one mark from another. Only memory can tell that an unknown thing is part of the board."""
    marks = chances[..., : Holds.DIE]
    doubt = (marks.sum(-1) - marks.max(-1)) * (marks.sum(-1) > 0.5)
    if remembered:
        doubt += chances[..., Holds.OTHER] * remembered.known
    return bool((doubt[~hidden] > 1 - SURE_CELL).any())


def contents_question(
    picture: Array,
    grid: Grid,
    cells: Cells,
    by_colour: ByColour | None,
    board: Board | None,
    *,
    chances: Array,
    hidden: Array,
    signs: Signs,
    remembered: FreeLooks | None,
) -> Question:
    """`chances` are the networks' own, and `signs` those that need no colours."""
    red, yellow = chances[..., Holds.RED], chances[..., Holds.YELLOW]
    lean = np.log((red + TINY**2) / (yellow + TINY**2)).clip(-MOST_LEAN, MOST_LEAN)
    of_either_kind = np.log(np.where(A_COUNTER, (red + yellow)[..., None], chances) + TINY)
    logs = of_either_kind + A_COUNTER * np.log(sigmoid(2 * RED_OVER_YELLOW * lean[..., None]))
    paler = by_colour.paler_kind if by_colour else Holds.YELLOW - Holds.RED
    leans = {"its colour": lean, "the paler kind": np.full(lean.shape, 1 - 2 * paler)}
    signs = signs | {
        "a counter": log_odds((red + yellow) / (red + yellow + chances[..., Holds.FREE] + TINY**2)) / 8,
        "another thing": log_odds(chances[..., Holds.OTHER]) / 8,
        "leans to the paler kind": np.tanh(lean * leans["the paler kind"] / 4),
        "leans far": np.abs(lean) / 8,
    }
    if by_colour or _is_worth_comparing(chances, hidden, remembered):
        colours = by_colour.seen.colours if by_colour else measure_colours(picture, grid, cells, board)
        likeness = Likeness(cells, colours, board)
        signs |= likeness.signs(remembered) | light_signs(colours)
        leans["its lookalikes' kind"] = likeness.among_lookalikes(lean)
        leans["its darkest part"] = lean_by_darkest_parts(colours, red, yellow)
    if by_colour:
        signs |= colour_signs(by_colour)
        leans["its colour, if whitened"] = lean_if_whitened(by_colour)
    opinions = {"the network": of_either_kind, "a counter": A_COUNTER, "a die": A_DIE, "another thing": ANOTHER_THING}
    if by_colour is None or by_colour.are_told_apart:
        opinions |= {name: each[..., None] * RED_OVER_YELLOW for name, each in leans.items()}
    return Question("own counters" if by_colour else "discs", logs, opinions, signs)
