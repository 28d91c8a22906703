"""How long the rules take, and how soon a command starts. Times are the best of several runs."""

import json
import random
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import okto
from okto import BUILT_IN_BOARD, Board, Colour, Die, Position, Rules, Stock
from okto.position import Pieces, with_marks

FIELD = Board(("1" * 21,) * 21)


def milliseconds(job: Callable[[], object], runs: int = 7) -> float:
    return 1000 * min(timeit.repeat(job, number=1, repeat=runs))


def hard_turns() -> list[tuple[Position, Pieces]]:
    """Two high dice close together on cells worth 1, under each house rule, with a blob of pieces around them."""
    rng, turns = random.Random(0), []
    for _ in range(150):
        rules = rng.choice([Rules(), Rules(ties="most_cells"), Rules(capture="forced", sacrifice=True)])
        dice = [Die((10, 10), 8), Die((10 + rng.randint(0, 2), 10 + rng.randint(1, 2)), rng.choice([7, 8, 8]))]
        cells = {die.cell for die in dice}
        while len(cells) < rng.randint(14, 20):
            cells.add(rng.choice(FIELD.neighbours(rng.choice(sorted(cells)))))
        stock = Stock(rng.choice([100, 100, 15, 7]), 100)
        before = Position.of(FIELD, dice=dice, roller=Colour.RED, rules=rules, stock=stock)
        turns.append((before, with_marks(before.pieces, dict.fromkeys(cells - {die.cell for die in dice}, "r"))))
    return turns


def main() -> None:
    for board, cell, target in ((BUILT_IN_BOARD, (1, 3), 15), (FIELD, (10, 10), 200)):
        position = Position.of(board, dice=[Die(cell, 8), Die((19, 0), 1)], roller=Colour.RED)
        listing = partial(okto.legal_placements, position, 0)
        print(f"list {len(listing())} placements: {milliseconds(listing):.1f} ms (target {target})")
    ordinary = okto.roll(okto.set_up(BUILT_IN_BOARD, 2), [Die((7, 3), 5), Die((4, 4), 6)], Colour.RED)
    after = with_marks(ordinary.pieces, dict.fromkeys([(5, 3), (6, 3), (3, 4), (4, 5), (5, 4)], "r"))
    print(f"legality, ordinary: {milliseconds(partial(okto.is_legal_turn, ordinary, after)):.2f} ms (target 10)")
    for name, job, target in (("legality", okto.is_legal_turn, 100), ("verdict", okto.judge_turn, 500)):
        worst = max(milliseconds(partial(job, *turn), 2) for turn in hard_turns())
        print(f"{name}, worst of 150 hard turns: {worst:.0f} ms (target {target})")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "position.json")
        path.write_text(json.dumps(okto.position_to_dict(ordinary)))
        command = partial(subprocess.check_output, [sys.executable, "-m", "companion", "moves", str(path)])
        print(f"okto moves, start to finish: {milliseconds(command):.0f} ms (target 300)")


if __name__ == "__main__":
    main()
