"""From what the networks say of a picture to a reading, whose chances are honest."""

from dataclasses import dataclass

import numpy as np

from models.arrays import Array
from models.formats import Content
from models.runner import sigmoid
from okto.board import Board
from vision.board.diagnosis import cause_of_cover, check_sharpness, likely_cause
from vision.chances.odds import Question
from vision.chances.signs import cell_signs, misplaced_cells, picture_signs, raw_chances
from vision.counters import CounterChoice
from vision.counters.camouflage import are_faint
from vision.counters.sorting import are_red_and_yellow
from vision.dice.geometry import hidden_shares
from vision.dice.standing import StandingDice
from vision.grid import Grid, cells_where
from vision.pieces.cells import Cells
from vision.pieces.sides import pedestal_colour, stack_odds
from vision.reading import ANY_MARK, SURE_CELL, Holds, Reading, SeenDie
from vision.refusals import Cause, refusal

MOST_HIDDEN = 0.7  # of a disc; with less hidden, the cells network can tell
SLIP_CHANCE = 0.2  # where the grid shows a sign of it. Generated scenes slip too seldom for this to be fitted
MOST_OFF_BOARD = 0.4  # of the cells
SMALLEST_CELL = 11  # pixels
MOST_UNCLEAR = 0.3  # of the cells
DOUBTS_FOR_ADVICE = 4
OVERHEAD = 10  # degrees off vertical


@dataclass(frozen=True, eq=False)
class Evidence:
    """All that one picture says of its cells, before it is calibrated. The masks are by row and column."""

    contents: Question  # what each cell holds, if the grid lies right
    soundness: Question  # whether the picture as a whole is to be believed
    misplaced: Array
    covered: Array
    behind_dice: Array

    @classmethod
    def of(
        cls, grid: Grid, cells: Cells, dice: StandingDice, board: Board | None, counters: CounterChoice
    ) -> "Evidence":
        covered = (cells.content[..., [Content.COVERED, Content.OFF_BOARD]].max(-1) > 0.5) | ~grid.in_view()
        shares = hidden_shares(grid, dice.faces)
        behind = ((shares > MOST_HIDDEN) | (cells.content[..., Content.BEHIND_DIE] > 0.5)) & ~covered
        for cell in dice.faces:
            behind[cell] = False
        chances, hidden = raw_chances(cells, dice), covered | behind
        misplaced = misplaced_cells(grid, cells, board, hidden)
        overall = picture_signs(cells, chances, hidden)
        signs = overall | cell_signs(grid, cells, dice, board, chances, hidden)
        signs["partly behind a die"] = np.sqrt(shares)
        overall["unclear share"] = ((chances.max(-1) < SURE_CELL) & ~hidden).mean()
        return cls(
            Question("discs" if counters is None else "own counters", chances, signs),
            Question("picture", np.full(2, 0.5), overall),
            misplaced,
            covered,
            behind,
        )


def interpret(
    picture: Array,
    grid: Grid,
    cells: Cells,
    dice: StandingDice,
    board: Board | None,
    *,
    stacks: bool = False,
    counters: CounterChoice = None,
    is_photo: bool = False,
) -> Reading:
    """`cells` are numbered as `grid` and `board` are, and their counters are sorted."""
    if cells.content[..., Content.OFF_BOARD].mean() > MOST_OFF_BOARD:
        raise refusal(Cause.NO_BOARD)
    evidence = Evidence.of(grid, cells, dice, board, counters)
    chances = evidence.contents.calibrated()
    chances[evidence.misplaced] += SLIP_CHANCE * (ANY_MARK - chances[evidence.misplaced])
    chances[evidence.covered] = ANY_MARK
    pedestals = {cell: pedestal_colour(picture, grid, cell) for cell in dice.faces if counters is None}
    seen_dice = [
        SeenDie.from_faces(cell, face.calibrated, pedestals.get(cell), is_only_look=is_photo)
        for cell, face in sorted(dice.faces.items())
    ]
    advice = _advice(picture, grid, cells, evidence, chances, seen_dice, counters)
    if advice is Cause.BLURRED:
        check_sharpness(picture, grid)
    if stacks and advice is None and grid.tilt((grid.shape[0] // 2, grid.shape[1] // 2)) < OVERHEAD:
        advice = Cause.TOO_HIGH
    return Reading.from_chances(
        chances,
        seen_dice,
        stacked=_stacked(picture, grid, chances) if stacks else None,
        hidden=frozenset(cells_where(evidence.covered)),
        behind_dice=frozenset(cells_where(evidence.behind_dice)),
        trust=_trust(grid, evidence),
        advice=advice,
        is_only_look=is_photo,
    )


def _trust(grid: Grid, evidence: Evidence) -> float:
    """Generated scenes cannot vouch for a picture that is unlike all that the networks know. That is an even bet."""
    is_foreign = grid.pitch < SMALLEST_CELL or evidence.soundness.signs["unclear share"] > MOST_UNCLEAR
    return min(float(evidence.soundness.calibrated()[1]), 0.5 if is_foreign else 1)


def _stacked(picture: Array, grid: Grid, chances: Array) -> Array:
    stacked, has_disc = np.zeros(grid.shape), np.isin(chances[..., : Holds.OTHER].argmax(-1), (Holds.RED, Holds.YELLOW))
    if has_disc.any():
        stacked[has_disc] = sigmoid(stack_odds(picture, grid, cells_where(has_disc)))
    return stacked


def _advice(
    picture: Array,
    grid: Grid,
    cells: Cells,
    evidence: Evidence,
    chances: Array,
    dice: list[SeenDie],
    counters: CounterChoice,
) -> Cause | None:
    """What would clear up the doubts, if there are several."""
    if counters is None and not are_red_and_yellow(cells):
        return Cause.OTHER_COUNTERS
    in_sight = ~(evidence.covered | evidence.behind_dice)
    unclear = (chances[..., : Holds.OTHER].max(-1) < SURE_CELL) & in_sight
    no_die_is_sure = bool(dice) and not any(die.sure for die in dice)
    if (unclear.sum() >= DOUBTS_FOR_ADVICE or no_die_is_sure) and (cause := likely_cause(picture, grid, unclear)):
        return cause
    if evidence.covered.sum() >= DOUBTS_FOR_ADVICE:
        return cause_of_cover(picture, grid, evidence.covered)
    if evidence.misplaced.sum() >= DOUBTS_FOR_ADVICE and grid.bend is not None:
        return Cause.NOT_FLAT
    return Cause.FAINT_COUNTERS if counters is not None and are_faint(cells, in_sight) else None
