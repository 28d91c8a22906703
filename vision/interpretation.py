"""Turn the networks' chances into marks, dice and doubts."""

import cv2
import numpy as np

from models.arrays import Array
from models.formats import Content
from models.runner import sigmoid
from okto.board import Board, Cell
from vision.cells import Cells
from vision.counters import CounterChoice
from vision.counters.camouflage import are_faint
from vision.counters.sorting import are_red_and_yellow
from vision.diagnosis import cause_of_cover, check_sharpness, likely_cause
from vision.die_geometry import hidden_shares
from vision.grid import Grid, cells_where, within_reach
from vision.odd_discs import far_darker, washed_out
from vision.orientation import clear_dots, slipped_cells
from vision.parallax import drawn_to_tops
from vision.reading import ANY_FACE, ANY_MARK, FACES, SURE_CELL, Holds, Reading, SeenDie
from vision.refusals import Cause, refusal
from vision.sides import pedestal_colour, stack_odds
from vision.standing_dice import StandingDice

# Mistakes come in company. From so many cells under SURE_CELL, the rest need this chance.
DISCS_IN_A_PHOTO = {5: 0.99, 15: 0.9995}
OWN_COUNTERS_IN_A_PHOTO, OWN_COUNTERS_IN_A_VIDEO = {1: 0.98} | DISCS_IN_A_PHOTO, {5: 0.99}
SURE_BESIDE_A_DIE = 0.99  # that a cell is free, where the sliver of a disc may be all that would show
MOST_HIDDEN = 0.7  # of a disc; with less hidden, the cells network can tell
DISTRUST = 0.8  # scales a chance to below SURE_CELL
SMALLEST_SURE_CELL = 11  # pixels
MOST_UNCLEAR = 0.3  # of the cells; with more, the grid itself may be wrong, and no cell is sure
LEAST_SUPPORT = 0.45  # of the cells around one, whose centres must show for the grid to be trusted there
MOST_OFF_BOARD = 0.04  # of the cells
DOUBTS_FOR_ADVICE = 4
SURE_HEIGHT = 3.0  # log odds for a stack or against one, which is 95%
OVERHEAD = 10  # degrees off vertical
STACK_DOUBTS = 20  # the likeliest; two players have 16 immortals between them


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
    """`cells` are numbered as `grid` and `board` are, and their counters are sorted.

    A photo has no later frames to check it, and so must be clearer than a frame of a video.
    """
    if is_photo:
        dice = dice.as_only_look()
    if cells.content[..., Content.OFF_BOARD].mean() > 0.4:
        raise refusal(Cause.NO_BOARD)
    covered = _covered(grid, cells)
    shares = hidden_shares(grid, dice.faces)
    behind = _behind_dice(shares, cells, dice) & ~covered
    hidden = covered | behind
    chances = _chances(cells, dice)
    marks = _marks(chances, covered, behind)
    sure_from = _sure_from(int(_unclear(chances, hidden).sum()), counters, is_photo)
    misplaced = _misplaced(grid, cells, board, hidden)
    unknown = np.maximum(1 - chances.sum(-1, keepdims=True), 0)
    chances[misplaced] *= DISTRUST
    trust = DISTRUST if misplaced.all() or _too_unclear(grid, chances, hidden) else 1.0
    chances[~misplaced] *= trust
    partly_hidden = (shares > 0) & (marks == ".")
    chances[partly_hidden & (cells.content[..., Content.FREE] < SURE_BESIDE_A_DIE)] *= DISTRUST
    if counters is None:
        _doubt_odd_discs(picture, grid, cells, marks, chances)
    confidence, unclear = chances.max(-1), _unclear(chances, hidden)
    doubted = {*cells_where((confidence < sure_from) & ~hidden), *dice.suspects}
    doubts = {cell: _options(chances[cell], sure_from) for cell in doubted}
    has_strangers = counters is None and not are_red_and_yellow(cells)
    advice = Cause.OTHER_COUNTERS if has_strangers else _advice(picture, grid, dice, unclear, covered, misplaced)
    if advice is None and counters is not None and are_faint(cells, ~hidden):
        advice = Cause.FAINT_COUNTERS
    if advice is Cause.BLURRED:
        check_sharpness(picture, grid)
    stacked = np.zeros(grid.shape)
    if stacks:
        _mark_stacks(picture, grid, marks, doubts, stacked)
        if advice is None and grid.tilt((grid.shape[0] // 2, grid.shape[1] // 2)) < OVERHEAD:
            advice = Cause.TOO_HIGH
    return Reading(
        tuple("".join(row) for row in marks),
        _seen_dice(picture, grid, dice, counters),
        doubts,
        frozenset(cells_where(hidden)),
        tuple(map(tuple, confidence.astype(float).round(3).tolist())),
        frozenset(cells_where(behind)),
        advice,
        _whole_chances(chances / trust, unknown, covered, dice),
        stacked,
        trust,
    )


def _whole_chances(chances: Array, unknown: Array, covered: Array, dice: StandingDice) -> Array:
    whole = np.concatenate([chances, unknown], -1)
    whole = whole + np.maximum(1 - whole.sum(-1, keepdims=True), 0) * ANY_MARK
    for cell in dice.suspects:
        whole[cell] = DISTRUST * whole[cell] + (1 - DISTRUST) * np.eye(len(Holds))[[Holds.FREE, Holds.DIE]].mean(0)
    whole[covered] = ANY_MARK
    return np.asarray(whole / whole.sum(-1, keepdims=True))


def _unclear(chances: Array, hidden: Array) -> Array:
    return np.asarray((chances.max(-1) < SURE_CELL) & ~hidden)


def _sure_from(unclear: int, counters: CounterChoice, is_photo: bool) -> float:
    if counters is None:
        steps = DISCS_IN_A_PHOTO if is_photo else {}
    else:
        steps = OWN_COUNTERS_IN_A_PHOTO if is_photo else OWN_COUNTERS_IN_A_VIDEO
    return max((chance for fewest, chance in steps.items() if unclear >= fewest), default=SURE_CELL)


def _covered(grid: Grid, cells: Cells) -> Array:
    return np.asarray((cells.content[..., [Content.COVERED, Content.OFF_BOARD]].max(-1) > 0.5) | ~grid.in_view())


def _behind_dice(shares: Array, cells: Cells, dice: StandingDice) -> Array:
    """By the camera's pose or by the network."""
    behind = (shares > MOST_HIDDEN) | (cells.content[..., Content.BEHIND_DIE] > 0.5)
    for cell in dice.faces:
        behind[cell] = False
    return behind


def _marks(chances: Array, covered: Array, behind: Array) -> Array:
    unseen = covered | (behind & (chances.max(-1) < 0.5))
    return np.where(unseen, ".", np.array(list(".ry."))[chances.argmax(-1)])


def _chances(cells: Cells, dice: StandingDice) -> Array:
    """Of nothing, red, yellow and a die. What is missing from their sum is the chance of anything else."""
    chances = cells.content[..., : Content.COVERED].copy()
    # The grid is settled by now, so a cell that looks like bare table is a cell with nothing on it.
    off_board = cells.content[..., Content.OFF_BOARD]
    chances[..., Content.FREE] += off_board * (off_board < 0.5)
    for cell in dice.mistaken:
        chances[cell][Content.DIE] = 0
    for cell in dice.overlooked:  # the two networks disagree, so it stays a doubt
        chances[cell] *= 1 - DISTRUST
        chances[cell][Content.DIE] += DISTRUST
    return chances


def _too_unclear(grid: Grid, chances: Array, hidden: Array) -> bool:
    """Whether no cell is to be believed, however clear it looks."""
    return grid.pitch < SMALLEST_SURE_CELL or bool(_unclear(chances, hidden).mean() > MOST_UNCLEAR)


def _misplaced(grid: Grid, cells: Cells, board: Board | None, hidden: Array) -> Array:
    """Where the grid may be off: its cells' centres did not show, or its dots or counters are out of place."""
    misplaced = drawn_to_tops(grid, cells)
    if board:
        misplaced |= slipped_cells(grid, cells, board)
    if grid.support is not None:
        confirmed = np.maximum(np.minimum(grid.support / 0.4, 1), hidden | (clear_dots(cells) > 0))
        misplaced |= cv2.blur(confirmed, (3, 3)) < LEAST_SUPPORT
        # With a whole edge unseen, the rows may have been miscounted on the way there. Only dots can vouch for them.
        if min(*grid.support[[0, -1]].max(1), *grid.support[:, [0, -1]].max(0)) == 0:
            misplaced |= ~within_reach(clear_dots(cells) > 0, 2)
    # Bare table inside a grid means that it has left the board, and then there is no telling where.
    if (cells.content[..., Content.OFF_BOARD] > 0.9).mean() > MOST_OFF_BOARD:
        misplaced[:] = True
    return misplaced


def _doubt_odd_discs(picture: Array, grid: Grid, cells: Cells, marks: Array, chances: Array) -> None:
    for mark, colour, other in (("r", Content.RED, Content.YELLOW), ("y", Content.YELLOW, Content.RED)):
        for cell in far_darker(picture, grid, cells_where(marks == mark)):
            chances[cell] *= DISTRUST
        for cell in washed_out(picture, grid, cells, colour):  # surely a disc, though
            chances[cell][other] += chances[cell][colour] * (1 - DISTRUST)
            chances[cell][colour] *= DISTRUST


def _advice(
    picture: Array, grid: Grid, dice: StandingDice, unclear: Array, covered: Array, misplaced: Array
) -> Cause | None:
    no_die_is_sure = bool(dice.faces) and not any(face.sure for face in dice.faces.values())
    if (unclear.sum() >= DOUBTS_FOR_ADVICE or no_die_is_sure) and (cause := likely_cause(picture, grid, unclear)):
        return cause
    if covered.sum() >= DOUBTS_FOR_ADVICE:
        return cause_of_cover(picture, grid, covered)
    return Cause.NOT_FLAT if misplaced.sum() >= DOUBTS_FOR_ADVICE and grid.bend is not None else None


def _options(chances: Array, sure_from: float) -> str:
    """The marks that a cell may hold, likeliest first."""
    by_mark = {
        ".": chances[Content.FREE] + chances[Content.DIE],
        "r": chances[Content.RED],
        "y": chances[Content.YELLOW],
    }
    least = 0 if chances.sum() < sure_from else (1 - sure_from) / 5
    return "".join(mark for mark in sorted(by_mark, key=lambda mark: -by_mark[mark]) if by_mark[mark] >= least)


def _mark_stacks(picture: Array, grid: Grid, marks: Array, doubts: dict[Cell, str], stacked: Array) -> None:
    discs = cells_where(marks != ".")
    ranked = sorted(zip(stack_odds(picture, grid, discs), discs, strict=True), reverse=True) if discs else []
    for odds, cell in ranked:
        stacked[cell] = sigmoid(np.array(odds))
        if odds > 0:
            marks[cell] = marks[cell].upper()
    for cell in [cell for odds, cell in ranked if abs(odds) < SURE_HEIGHT][:STACK_DOUBTS]:
        doubts[cell] = "".join(dict.fromkeys(marks[cell] + marks[cell].swapcase() + doubts.get(cell, "")))


def _seen_dice(picture: Array, grid: Grid, dice: StandingDice, counters: CounterChoice) -> tuple[SeenDie, ...]:
    seen = []
    for cell, face in sorted(dice.faces.items()):
        pedestal = pedestal_colour(picture, grid, cell) if counters is None else None
        faces = tuple((face.chances + (1 - face.chances.sum()) / FACES).tolist()) if face.value else ANY_FACE
        seen.append(SeenDie(cell, face.value, face.options, round(face.confidence, 3), pedestal, faces))
    return tuple(seen)
