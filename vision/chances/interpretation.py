"""From what the networks say of a picture to a reading, whose chances are honest."""

from dataclasses import dataclass

import numpy as np

from models.arrays import Array
from models.formats import Content
from models.runner import sigmoid
from okto.board import Board
from vision.board.diagnosis import cause_of_cover, check_sharpness, likely_cause
from vision.chances.contents import contents_question
from vision.chances.likeness import FreeLooks
from vision.chances.odds import Question
from vision.chances.signs import cell_signs, misplaced_cells, picture_signs, raw_chances, soundness_signs
from vision.counters import CounterChoice
from vision.counters.sorting import ByColour, sort_counters
from vision.dice.geometry import hidden_shares
from vision.dice.standing import StandingDice
from vision.grid import Grid, cells_where
from vision.pieces.cells import Cells
from vision.pieces.sides import pedestal_colour, stack_odds
from vision.reading import ANY_MARK, SURE_CELL, Holds, Reading, SeenDie
from vision.refusals import Cause, refusal

MOST_HIDDEN = 0.7  # of a disc; with less hidden, the cells network can tell
SLIP_CHANCE = 0.2  # where the grid shows a sign of it. Generated scenes slip too seldom for this to be fitted
LASTING_DOUBT = 0.4  # times the square of the network's doubt, so an even guess is never surer than 90%
MOST_OFF_BOARD = 0.4  # of the cells
SMALLEST_CELL = 11  # pixels
DOUBTS_FOR_ADVICE = 4
OVERHEAD = 10  # degrees off vertical


@dataclass(frozen=True, eq=False)
class Evidence:
    """All that one picture says of its cells, before it is calibrated. The masks are by row and column."""

    contents: Question  # what each cell holds, if the grid lies right
    soundness: Question  # whether the picture as a whole is to be believed
    by_colour: ByColour | None  # None where the network knows the kinds
    misplaced: Array
    covered: Array
    behind_dice: Array

    @classmethod
    def of(
        cls,
        picture: Array,
        grid: Grid,
        cells: Cells,
        dice: StandingDice,
        board: Board | None,
        counters: CounterChoice,
        remembered: FreeLooks | None = None,
    ) -> "Evidence":
        sorting = sort_counters(picture, grid, cells, counters, board)
        covered = (cells.content[..., [Content.COVERED, Content.OFF_BOARD]].max(-1) > 0.5) | ~grid.in_view()
        shares = hidden_shares(grid, dice.faces)
        behind = ((shares > MOST_HIDDEN) | (cells.content[..., Content.BEHIND_DIE] > 0.5)) & ~covered
        for cell in dice.faces:
            behind[cell] = False
        chances, hidden = raw_chances(sorting.cells, dice), covered | behind
        misplaced = misplaced_cells(grid, cells, board, hidden)
        overall = picture_signs(chances, hidden)
        signs = overall | cell_signs(grid, cells, dice, board, chances, hidden)
        signs["partly behind a die"] = np.sqrt(shares)
        overall |= soundness_signs(cells, board, chances, hidden)
        by_colour = sorting.by_colour
        contents = contents_question(
            picture, grid, cells, by_colour, board, chances=chances, hidden=hidden, signs=signs, remembered=remembered
        )
        soundness = Question("picture", np.zeros(2), {"sound": np.array([0, 1])}, overall)
        return cls(contents, soundness, by_colour, misplaced, covered, behind)


def interpret(
    picture: Array,
    grid: Grid,
    cells: Cells,
    dice: StandingDice,
    board: Board | None,
    *,
    stacks: bool = False,
    counters: CounterChoice = None,
    remembered: FreeLooks | None = None,
    is_photo: bool = False,
) -> Reading:
    """`cells` are numbered as `grid` and `board` are. Raises `RefusalError`."""
    if cells.content[..., Content.OFF_BOARD].mean() > MOST_OFF_BOARD:
        raise refusal(Cause.NO_BOARD)
    evidence = Evidence.of(picture, grid, cells, dice, board, counters, remembered)
    chances = _never_sure_of_a_guess(evidence.contents, remembered)
    chances[evidence.misplaced] += SLIP_CHANCE * (ANY_MARK - chances[evidence.misplaced])
    chances[evidence.covered] = ANY_MARK
    pedestals = {cell: pedestal_colour(picture, grid, cell) for cell in dice.faces if counters is None}
    seen_dice = [
        SeenDie.from_faces(cell, face.calibrated, pedestals.get(cell), is_only_look=is_photo)
        for cell, face in sorted(dice.faces.items())
    ]
    advice = _advice(picture, grid, evidence, chances, seen_dice, counters)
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


def _never_sure_of_a_guess(contents: Question, remembered: FreeLooks | None) -> Array:
    """The signs were weighed on painted tables. They may settle a slight doubt of the network's, but not a deep one."""
    chances = contents.calibrated()
    rivals = np.exp(contents.logs) * (chances < chances.max(-1, keepdims=True))
    if remembered:
        rivals[remembered.known] = 0
    doubt = rivals.sum(-1, keepdims=True)
    return np.asarray(chances + LASTING_DOUBT * doubt * (rivals - doubt * chances))


def _trust(grid: Grid, evidence: Evidence) -> float:
    """Cells that are smaller than any that the networks have learned from make an even bet."""
    return min(float(evidence.soundness.calibrated()[1]), 0.5 if grid.pitch < SMALLEST_CELL else 1)


def _stacked(picture: Array, grid: Grid, chances: Array) -> Array:
    stacked, has_disc = np.zeros(grid.shape), np.isin(chances[..., : Holds.OTHER].argmax(-1), (Holds.RED, Holds.YELLOW))
    if has_disc.any():
        stacked[has_disc] = sigmoid(stack_odds(picture, grid, cells_where(has_disc)))
    return stacked


def _advice(
    picture: Array, grid: Grid, evidence: Evidence, chances: Array, dice: list[SeenDie], counters: CounterChoice
) -> Cause | None:
    """What would clear up the doubts, if there are several."""
    by_colour = evidence.by_colour
    if counters is None and by_colour and not by_colour.are_told_apart:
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
    if counters is None or by_colour is None:
        return None
    suspected = unclear & (chances.argmax(-1) == Holds.FREE) & (by_colour.shares[..., :2].sum(-1) > 0.5)
    return Cause.FAINT_COUNTERS if suspected.sum() >= DOUBTS_FOR_ADVICE else None
