"""Let the computer play itself with a narrow search, and append the games to a file for `fit` to learn from."""

import argparse
import json
import random
import time
from collections import Counter
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from okto import BUILT_IN_BOARD, Board, Position, Rules, set_up
from okto.computer.effort import Effort
from okto.computer.evaluation import FOLLOWER, ROLLER, Prospect, ground_of
from okto.computer.groups import Stand
from okto.computer.levels import Breadth
from okto.computer.network import Weakness
from okto.computer.planner import Planner
from okto.computer.weights import NETWORK
from okto.rounds import usable_rolls

QUICK = Breadth(stands=5, placements=2, replies=1, leads=1, finalists=2, standing=4)
# Equal players jam most games, which teach little, so each player draws a weakness. It blurs the player's scores,
# and the greatest makes it heedless of its opponent instead, as beginners are.
WEAKNESSES = (0.0, 0.0, 0.0, 0.0, 0.6, 1.0, 1.5, 1.5)
MOST_ROUNDS, STALE_ROUNDS = 50, 6  # a game that outlasts the first, or stands still for the second, has jammed
OTHER_SHAPES = ((8, 6), (12, 7), (14, 10), (24, 9))


@dataclass
class Record:
    """`rounds` holds the pieces, the immortals and the stocks before each roll, the roller's first."""

    values: tuple[str, ...]
    rounds: list[tuple[tuple[int, int], int, tuple[int, int]]]
    result: float  # for the last roller
    weakness: Weakness  # the first roller's first


def other_board(rng: random.Random) -> Board:
    """Dearer toward the middle, as the rulebook describes, and sometimes speckled."""
    rows, columns = rng.choice(OTHER_SHAPES)
    slope, speckle = rng.uniform(0.3, 1), rng.choice((0, 0.7))

    def value(row: int) -> int:
        depth = min(row, rows - 1 - row)
        return max(1, min(4, round(1 + slope * (depth - 1) + rng.gauss(0, speckle)))) if depth else 1

    return Board(tuple("".join(str(value(row)) for _ in range(columns)) for row in range(rows)))


def opening(rng: random.Random, varied: bool) -> Position:
    board, rules = BUILT_IN_BOARD, Rules()
    if varied:
        board = other_board(rng) if rng.random() < 0.5 else board
        rules = Rules(
            pieces=rng.choice((100, 80, 70, 60, 50, 30)),
            immortals=rng.choice((0, 8)),
            start=rng.choice(("lines", "lines", "centre")),
            sacrifice=rng.random() < 0.3,
        )
    rolls = usable_rolls(board, rules)
    if not rolls:
        return Position.of(board, rules=rules)
    return set_up(board, rng.choice(rolls), rules, swapped=rng.random() < 0.15)


def weakened(weakness: float) -> Breadth:
    if weakness == max(WEAKNESSES):
        return replace(QUICK, heedless=True, replies=0, blur=0.02)
    return replace(QUICK, blur=0.4 * weakness**2)


def play_turn(planner: Planner, dice: list[Stand], okto_open: bool) -> tuple[Prospect, list[Stand]]:
    line, start = planner.plan(dice, okto_open), planner.start
    allowed = start.ground.rules.immortals - (start.immortals & start.pieces[planner.side]).bit_count()
    return line.after.after(planner.side, 0, planner.stacks(line, allowed)), [play.die for play in line.plays]


def is_hopeless(prospect: Prospect) -> bool:
    """Whether both players are walled off by cells that no die can reach, with discs to spare."""
    layout = prospect.ground.layout
    reachable = layout.around(prospect.free) & ~prospect.immortals & (prospect.free | ~layout.worth[1])
    hopeful = any(layout.connects(own | reachable & prospect.ground.cells) for own in prospect.pieces)
    return not hopeful and min(prospect.stock) > prospect.free.bit_count() / 2


def play_game(start: Position, weakness: Weakness, seed: int) -> Record:
    """Red rolls first. Each player knows how weak the other is."""
    dice_rng, rng = random.Random(seed), random.Random(-seed)
    ground = ground_of(start.board, start.rules, NETWORK)
    breadths = list(map(weakened, weakness))
    marked = ground.layout.marked
    state = (marked(start.pieces, "r"), marked(start.pieces, "y")), 0, (start.stock.red, start.stock.yellow)
    record = Record(start.board.values, [], 0.5, weakness)
    for number in range(MOST_ROUNDS):
        record.rounds.append(state)
        stale = number >= STALE_ROUNDS and record.rounds[-1 - STALE_ROUNDS] == state
        if stale or is_hopeless(Prospect(ground, *state, weakness)):
            break
        pieces, immortals, stock = state
        state = (pieces[1], pieces[0]), immortals, (stock[1], stock[0])
        dice = [Stand(dice_rng.randint(1, 8), 0) for _ in range(2)]
        roller, follower = number % 2, 1 - number % 2
        for side, player in ((ROLLER, roller), (FOLLOWER, follower)):
            standing = dice if side == FOLLOWER else []
            prospect = Prospect(ground, *state, (weakness[follower], weakness[roller]))
            planner = Planner(prospect, side, standing, breadths[player], rng, Effort())
            after, dice = play_turn(planner, dice, okto_open=dice == [Stand(8, 0)] * 2)
            if after.winner is not None:
                record.result = float(after.winner == ROLLER)
                return record
            state = after.pieces, after.immortals, after.stock
    return record


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="the file of games, one JSON object a line")
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1, help="of the first game; each next game adds 1")
    parser.add_argument("--varied", type=float, default=0.25, help="the share of games on other boards and rules")
    call = parser.parse_args()
    endings: Counter[str] = Counter()
    with call.games.open("a", encoding="utf-8") as file:
        for seed in range(call.seed, call.seed + call.count):
            rng = random.Random(f"opening {seed}")
            weakness = rng.choice(WEAKNESSES), rng.choice(WEAKNESSES)
            record = play_game(opening(rng, rng.random() < call.varied), weakness, seed)
            print(json.dumps(asdict(record)), file=file, flush=True)
            endings["jammed" if record.result == 0.5 else "decided"] += 1
            endings["rounds"] += len(record.rounds)
    print(dict(endings), f"{time.process_time():.0f} s")


if __name__ == "__main__":
    main()
