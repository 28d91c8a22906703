"""Seeded games acted out for the referee with no pixels: `python -m benchmarks.referee [COUNT] [FIRST] [ROW]...`."""

import random
import statistics
import sys
from typing import Any

from tests.simulated_camera import Camera
from tests.simulation import EVERY_HABIT, EVERY_ILL, Simulation

# For each row, the camera's ills and the players' habits.
ROWS: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
    "perfect": ({}, {"take_backs": 0.1}),
    "fouls": ({}, {"fouls": 0.12, "take_backs": 0.1}),
    "hands": ({}, EVERY_HABIT),
    "every-ill": (EVERY_ILL, EVERY_HABIT),
    "unanswered": (EVERY_ILL, EVERY_HABIT | {"answers": False}),
    "gaps": ({}, EVERY_HABIT | {"gaps": 0.08}),
    "cuts": ({}, EVERY_HABIT | {"gaps": 0.08, "cuts": True}),
}


def measure(row: str, seeds: range) -> None:
    ills, habits = ROWS[row]
    games = [Simulation(random.Random(seed), Camera(seed, **ills), **habits).play() for seed in seeds]
    right = [turn[:3] in game.heard for game in games for turn in game.played]
    called = [is_called for game in games for is_called in game.fouls_called]
    alarmed = [seed for seed, game in zip(seeds, games, strict=True) if game.false_alarms]
    times = statistics.quantiles([1000 * each for game in games for each in game.seconds], n=100)
    print(
        f"{row}: {sum(game.is_exact for game in games)} of {len(games)} games exact; {sum(right)} of {len(right)} "
        f"turns right; {sum(called)} of {len(called)} fouls called; false alarms in games {alarmed}; median "
        f"{statistics.median(game.questions for game in games)} questions; a decision takes a median "
        f"{times[49]:.0f} ms, and {times[98]:.0f} ms at the 99th percentile",
        flush=True,
    )


def main() -> None:
    count, first = int(sys.argv[1]) if sys.argv[1:] else 100, int(sys.argv[2]) if sys.argv[2:] else 0
    for row in sys.argv[3:] or ROWS:
        measure(row, range(first, first + count))


if __name__ == "__main__":
    main()
