"""Judge one turn from a picture before it and a picture after, with the live referee's scorer."""

from dataclasses import dataclass

import numpy as np

from companion.referee import priors
from companion.referee.courses import cells_that_matter, with_stacks
from companion.referee.decision import deciding_doubts, ruled_turn
from companion.referee.evidence import MARKS, UNKNOWN, face_chances, mark_chances
from companion.referee.explanations import FAINTEST, Case, Course, Kind, Option, Order, weigh
from models.arrays import Array
from okto import Cell, Position, Turn, Verdict, judge_turn
from okto.position import Pieces, playable, with_marks
from vision.reading import FACES, Reading


@dataclass(frozen=True)
class Judgement:
    legal: bool | None  # None where an unclear cell decides
    verdict: Verdict  # on the likeliest reading
    after: Pieces
    deciding: tuple[Cell, ...] = ()
    provisional: Turn | None = None  # where `legal` is None: the legal turn that the live referee would record


def judge_readings(before: Position, earlier: Reading, later: Reading) -> Judgement:
    """`earlier` holds the chances behind `before`. A turn that is legal only if a doubt goes one way is not judged."""
    mover = playable(before)
    order = Order(mover, _options(before, earlier, later))
    case = Case(before, [order], is_over=True, has_one_turn=True)
    weighing = weigh(case)
    literal, best = weighing.explanations[0], weighing.best
    play = literal.plays[0]
    # A piece on a die's cell is no option of the scorer's, and a foul whatever else is so.
    on_dice = {(r, c): later.pieces[r][c] for (r, c), _ in before.dice if (r, c) not in later.uncertain}
    after = with_marks(play.after, on_dice)
    verdict = judge_turn(play.before, after)
    if not verdict.legal and (after != play.after or weighing.foul_chance(mover) >= priors.CALL_FROM):
        return Judgement(False, verdict, after)
    deciding = set(deciding_doubts(case, literal, mover))
    if verdict.legal and not deciding:
        return Judgement(True, verdict, after)
    if not deciding:  # it takes several doubts together, or a faint one
        legal = next((each for each in weighing.explanations if each.plays[0].kind is Kind.LEGAL), None)
        deciding = {cell for cell, pick in legal.picks.items() if pick != literal.picks[cell]} if legal else set()
    turn = ruled_turn(case, weighing, best.plays[0])
    is_provisional = turn.legal and turn.settled and not set(turn.settled) & (earlier.hidden | later.hidden)
    cells = tuple(sorted(deciding or {*earlier.uncertain, *later.uncertain}))
    return Judgement(None, verdict, after, cells, turn if is_provisional else None)


def _believed(reading: Reading) -> Array:
    chances = reading.trust * mark_chances(reading) + (1 - reading.trust) * UNKNOWN
    for cell in reading.hidden:
        chances[cell] = UNKNOWN
    return np.asarray(chances / chances.max(-1, keepdims=True))


def _options(before: Position, earlier: Reading, later: Reading) -> dict[Cell, dict[Option, float]]:
    seen = {die.cell: face_chances(die.faces) for die in earlier.dice}
    faces = {cell: seen.get(cell, np.eye(FACES)[value - 1]) for cell, value in before.dice}
    options: dict[Cell, dict[Option, float]] = {cell: dict(enumerate(each.tolist(), 1)) for cell, each in faces.items()}
    olds, news, near = _believed(earlier), _believed(later), cells_that_matter(before.board, faces.items())
    hidden, unclear = earlier.hidden | later.hidden, {*earlier.uncertain, *later.uncertain}
    for cell in before.board.cells():
        old, new = before.at(cell), later.pieces[cell[0]][cell[1]]
        is_steady = cell not in hidden and old.lower() == new.lower()
        if cell in faces:
            continue
        if is_steady and old != new and cell not in unclear:  # a disc has plainly been stacked, or unstacked
            options[cell] = {Course(old, new, new): 1}
        elif near[cell] or not is_steady:  # any other cell has stayed as it was
            weights = np.outer(olds[cell], news[cell])
            if cell in hidden:
                weights *= np.where(np.eye(len(MARKS)), 1, priors.UNSEEN_CHANGE)
            options[cell] = _courses(weights, earlier.stacked[cell], later.stacked[cell])
    return options


def _courses(weights: Array, was_stacked: float, is_stacked: float) -> dict[Option, float]:
    return {
        Course(before, after, after): float(weights[old, new]) * height
        for old, new in np.argwhere(weights >= FAINTEST * weights.max()).tolist()
        for before, after, height in with_stacks(
            MARKS[old], MARKS[new], (was_stacked, was_stacked if old == new else is_stacked)
        )
    }
