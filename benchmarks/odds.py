"""Fit the reader's odds, or check them: `python -m benchmarks.odds fit|check [--scenes N]`.

`fit` needs the training extra, and rewrites models/odds.json. Run it after any change to a network or to the signs.
`check` reads other tables, and prints the chance stated against the share right, and how whole photos fare.
The tables are kept in build/benchmarks.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np

from benchmarks.odds_answers import Answered, counters_for, questions_on, remembered, right_contents, seen
from benchmarks.odds_close_ups import close_up_questions
from benchmarks.odds_scenes import Shot, shots
from models.arrays import Array
from okto import OktoError
from vision.chances.interpretation import Evidence, interpret
from vision.chances.likeness import FreeLooks
from vision.reading import MARKS, Holds
from vision.table import Table

SEEDS, SCENES = {"fit": 200, "check": 201}, {"fit": 3000, "check": 600}
BANDS = (0, 0.5, 0.8, 0.95, 0.99, 0.999, 1)

Read = tuple[Shot, Table, Evidence, FreeLooks | None]


def read(job: str, scenes: int) -> Iterator[Read]:
    """Those that are not refused."""
    for drawn in shots(SEEDS[job], scenes):
        if table := seen(drawn):
            taken, memory = replace(drawn, counters=counters_for(drawn, table)), remembered(drawn, table.grid)
            try:
                evidence = Evidence.of(
                    taken.picture, table.grid, table.cells, table.dice, taken.board, taken.counters, memory
                )
            except OktoError:
                continue
            yield taken, table, evidence, memory


def by_topic(tables: list[Read]) -> dict[str, list[Answered]]:
    topics = defaultdict(list)
    for taken, table, evidence, _ in tables:
        for case in questions_on(taken, table, evidence):
            topics[case.question.topic].append(case)
    return dict(sorted(topics.items()))


def _row(*entries: object) -> str:
    return "| " + " | ".join(map(str, entries)) + " |"


def odds_row(topic: str, cases: list[Answered]) -> str:
    """For each band of chances: the mean stated for the likeliest answer, the share right, and how many there were."""
    chances = np.concatenate([case.question.calibrated()[case.counts] for case in cases])
    right = np.concatenate([case.right[case.counts] for case in cases])
    stated, is_right = chances.max(-1), right[np.arange(len(right)), chances.argmax(-1)]
    bands = [(low < stated) & (stated <= high) for low, high in pairwise(BANDS)]
    entries = [
        f"{stated[band].mean():.2%}; {is_right[band].mean():.2%} of {band.sum():,}" if band.any() else ""
        for band in bands
    ]
    return _row(topic, *entries)


def outcome(taken: Shot, table: Table, evidence: Evidence, memory: FreeLooks | None) -> tuple[bool, bool, int]:
    """As a photo: whether its pieces are exact, whether one is misread in silence, and its doubts about them."""
    reading = interpret(
        taken.picture, table.grid, table.cells, table.dice, taken.board,
        counters=taken.counters, remembered=memory, is_photo=True,
    )  # fmt: skip
    right = right_contents(taken, table.grid, evidence)
    shown: Array = np.vectorize(MARKS.get)([list(row) for row in reading.pieces])
    for die in reading.dice:
        shown[die.cell] = Holds.DIE
    wrong = {cell for cell in np.ndindex(shown.shape) if not right[cell][shown[cell]]} - reading.hidden
    no_mark_is_right = {cell for cell in wrong if not right[cell][: Holds.OTHER].any()}
    return wrong == no_mark_is_right, bool(wrong - set(reading.uncertain)), len(reading.doubts)


def photo_rows(tables: list[Read]) -> Iterator[str]:
    outcomes = defaultdict(list)
    for taken, table, evidence, memory in tables:
        if taken.grid:
            continue
        name = ("own counters" if taken.counters else "discs") if taken.board else "other games"
        try:
            outcomes[name].append(outcome(taken, table, evidence, None))
            if memory:
                outcomes["seen earlier, with no memory"].append(outcomes[name][-1])
                outcomes["seen earlier, remembered"].append(outcome(taken, table, evidence, memory))
        except OktoError:
            continue
    for name, found in sorted(outcomes.items()):
        exact, silent, doubts = np.transpose(found)
        yield _row(name, len(found), exact.sum(), silent.sum(), f"{np.median(doubts):g}; {doubts.mean():.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=SEEDS)
    parser.add_argument("--scenes", type=int)
    call = parser.parse_args()
    cv2.setNumThreads(1)
    scenes = call.scenes or SCENES[call.job]
    tables = list(read(call.job, scenes))
    topics = by_topic(tables) | {"close-up": list(close_up_questions(SEEDS[call.job], scenes // 4))}
    if call.job == "fit":
        from benchmarks.odds_fitting import fitted, write

        write({topic: fitted(cases) for topic, cases in topics.items()})
        return
    print(_row("Stated", *(f"to {high:.1%}" for high in BANDS[1:])))
    print(*(odds_row(topic, cases) for topic, cases in topics.items()), sep="\n")
    print("\n" + _row("Tables", "Read", "Exact", "With a silent misread", "Doubts: median; mean"))
    print(*photo_rows(tables), sep="\n")


if __name__ == "__main__":
    main()
