"""The questions that the reader meets on a painted table, with their right answers."""

from dataclasses import dataclass

import numpy as np

from benchmarks.odds_scenes import Shot, true_grid
from models.arrays import Array
from models.formats import Content
from models.training.cell_samples import right_answers
from models.training.scene import Scene
from okto import OktoError
from vision.chances.interpretation import Evidence
from vision.chances.likeness import FreeLooks
from vision.chances.odds import Question
from vision.counters import CounterChoice, Unlearned
from vision.counters.colours import measure_colours
from vision.counters.mixture import contrast
from vision.counters.sorting import LEAST_CONTRAST, SeenCounters
from vision.dice.geometry import top_misses
from vision.dice.standing import standing_question
from vision.grid import Grid
from vision.pieces.cells import read_cells
from vision.reading import FACES, Holds
from vision.table import Table, see_table

MOST_WRONG = 0.2  # of the cells; a picture with more is not to be believed
LEARNED_LIGHT_ERROR, LEARNED_TINT_ERROR = 0.15, 0.05  # as log ratios
OTHER_WAY_ROUND = [Holds.FREE, Holds.YELLOW, Holds.RED, Holds.DIE, Holds.OTHER]


@dataclass(frozen=True, eq=False)
class Answered:
    question: Question
    right: Array  # shaped like its logs: which answers are right
    counts: Array  # shaped like one answer's logs: which cases count


def seen(taken: Shot) -> Table | None:
    """None if it is refused, or has no one right answer: either way round may fit, or a lone kind may be either."""
    if taken.counters and not np.isin([Content.RED, Content.YELLOW], taken.scene.content).all():
        return None
    try:
        table = see_table(taken.picture, taken.board or taken.scene.content.shape, taken.grid, False)
    except OktoError:
        return None
    return None if taken.board and len(table.ways) > 1 else table


def counters_for(taken: Shot, table: Table) -> CounterChoice:
    """Half of the OKTO sets with own counters are learned: as they look here, but for the error of another light."""
    rng = np.random.default_rng(len(taken.jpeg))
    if not (taken.counters and taken.board) or rng.random() < 0.5:
        return taken.counters
    here = SeenCounters.measured(taken.picture, table.grid, table.cells, taken.board)
    kinds = (here.samples(taken.scene.content == kind) for kind in (Content.RED, Content.YELLOW))
    colours = np.array([np.median(kind.colours, axis=0) for kind in kinds])
    errors = rng.normal(0, LEARNED_LIGHT_ERROR, (2, 1)) + rng.normal(0, LEARNED_TINT_ERROR, (2, 3))
    return here.as_counters(colours * np.exp(errors)) if contrast(*colours) >= LEAST_CONTRAST else taken.counters


def remembered(taken: Shot, grid: Grid) -> FreeLooks | None:
    if taken.earlier is None:
        return None
    picture = taken.earlier.picture
    colours = measure_colours(picture, grid, read_cells(picture, grid), taken.board)
    return FreeLooks.of(colours, taken.earlier.scene.content == Content.FREE)


def _right_holds(scene: Scene) -> Array:
    """By row, column and `Holds`. A cell behind a die still holds what it holds."""
    answers = right_answers(scene)
    right = scene.content[..., None] == np.arange(len(Holds))
    right[scene.content == Content.STRAY, Holds.OTHER] = True
    for cell in scene.answers:
        right[cell] = *answers[cell][: Holds.OTHER], answers[cell][Holds.OTHER :].any()
        right[cell][scene.content[cell] if scene.content[cell] < Holds.DIE else Holds.OTHER] = True
    right[scene.content == Content.COVERED] = True
    right[~right.any(-1)] = True
    return np.asarray(right)


def _quarter_turns(taken: Shot, grid: Grid) -> int:
    """From the scene's numbering to the grid's. The dots settle that where there are any."""
    true = true_grid(taken.scene)
    turns = [quarters for quarters in range(4) if true.turned(quarters).shape == grid.shape]
    return 0 if taken.board else min(turns, key=lambda quarters: true.turned(quarters).distance(grid))


def right_contents(taken: Shot, grid: Grid, evidence: Evidence) -> Array:
    """By row, column and `Holds`. With counters that are not learned, either kind may play red."""
    right = np.rot90(_right_holds(taken.scene), _quarter_turns(taken, grid))
    if taken.counters is not Unlearned.COUNTERS:
        return right
    chances = np.exp(evidence.contents.logs)
    return max(right, right[..., OTHER_WAY_ROUND], key=lambda way: float((way * chances).sum()))


def _questions_on_dice(scene: Scene, table: Table) -> list[Answered]:
    found = []
    for cell, face in table.dice.considered.items():
        question = standing_question(table.grid, cell, face, table.cells.content[cell][Content.DIE])
        misses = top_misses(table.grid, cell, face)
        stands = np.tile(np.arange(2) == bool(scene.faces[cell]), (len(misses), 1))
        found.append(Answered(question, stands, np.arange(len(misses)) == misses.argmin()))
    return found + [
        Answered(face.question, np.arange(1, FACES + 1) == scene.faces[cell], np.array(True))
        for cell, face in table.dice.faces.items()
        if scene.faces[cell] and face.value
    ]


def questions_on(taken: Shot, table: Table, evidence: Evidence) -> list[Answered]:
    right, by_colour = right_contents(taken, table.grid, evidence), evidence.by_colour
    if by_colour and not by_colour.are_told_apart:
        right = right | right[..., OTHER_WAY_ROUND]
    in_sight = ~(evidence.covered | evidence.behind_dice)
    wrong = ~np.take_along_axis(right, evidence.contents.logs.argmax(-1)[..., None], -1)[..., 0] & in_sight
    is_sound = not taken.grid and wrong.mean() <= MOST_WRONG
    found = [Answered(evidence.soundness, np.array([not is_sound, is_sound]), np.array(True))]
    if is_sound:
        found.append(Answered(evidence.contents, right, in_sight & ~right.all(-1)))
        found += _questions_on_dice(taken.scene, table) if taken.board else []
    return found
