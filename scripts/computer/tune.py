"""Improve the evaluation by self-play and TD(λ), starting from okto/computer/weights.py, and write it there."""

import argparse
import random
import statistics
import time
from collections import deque
from pathlib import Path

import numpy as np

from okto.computer.terms import CROSSES
from scripts.computer.fast import Model, Numbers, Record
from scripts.computer.selfplay import game_against_itself, points_against
from scripts.computer.weights_file import WEIGHTS, read_weights, write_weights

GAMES_A_SPELL, STEPS_A_SPELL, GAMES_A_STEP = 100, 6, 96  # each spell of play is followed by one of learning
FEWEST_GAMES, MOST_GAMES = 1000, 50_000  # of the latest, to learn from
TRUST = 0.6  # λ
SHAPE_DECAY = 5e-6  # a shape that few games speak of adds little to a toll
SPEEDS = {"tolls": 2, "hidden": 0.4, "outcomes": 0.15}
FLOORS = {"tolls": 1e-5, "hidden": 1e-7, "outcomes": 1e-7}  # a slope below its floor moves a number less
OTHER_SIGNS = (1, -1, 1, -1, -1, 1, -1, 1, 0, 0)  # what `other_inputs` do for the next roller; 0 may do either


class Learner:
    """Takes Adam's steps."""

    def __init__(self, numbers: Numbers) -> None:
        self.numbers, self._steps = numbers, 0
        self._means = {name: np.zeros_like(each) for name, each in numbers.items()}
        self._squares = {name: np.zeros_like(each) for name, each in numbers.items()}
        channels, units = numbers["tolls"].shape[1], len(numbers["hidden"])
        self._signs = np.outer((1, -1), [*[-1] * channels, *[1] * channels, *OTHER_SIGNS, *[0] * units])

    def step(self, games: list[Record], rate: float) -> None:
        slopes = Model(self.numbers).slopes(games, TRUST)
        slopes["tolls"][CROSSES:] += SHAPE_DECAY * self.numbers["tolls"][CROSSES:]
        self._steps += 1
        for name, slope in slopes.items():
            self._means[name] += 0.1 * (slope - self._means[name])
            self._squares[name] += 0.002 * (slope**2 - self._squares[name])
            mean = self._means[name] / (1 - 0.9**self._steps)
            size = np.sqrt(self._squares[name] / (1 - 0.998**self._steps))
            self.numbers[name] -= rate * SPEEDS[name] * mean / (size + FLOORS[name])
        # Far from the games that it has seen, the hidden units level off and these weights decide.
        outcomes = self.numbers["outcomes"]
        outcomes[outcomes * self._signs < 0] = 0


def tune(numbers: Numbers, spells: int, rate: float, seed: int) -> None:
    """The rate falls evenly to a tenth."""
    learner, games, rng = Learner(numbers), deque[Record](maxlen=MOST_GAMES), random.Random(seed)
    for spell in range(spells):
        model, first = Model(numbers), seed + spell * GAMES_A_SPELL
        games.extend(game_against_itself(model, each) for each in range(first, first + GAMES_A_SPELL))
        if len(games) >= FEWEST_GAMES:
            for _ in range(STEPS_A_SPELL):
                learner.step(rng.sample(games, GAMES_A_STEP), rate * (1 - 0.9 * spell / spells))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50_000)
    parser.add_argument("--rate", type=float, default=0.005)
    parser.add_argument("--seed", type=int, default=1, help="of the first game; each next game adds 1")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    call = parser.parse_args()
    numbers = read_weights()
    before = Model(numbers)
    tune(numbers, call.games // GAMES_A_SPELL, call.rate, call.seed)
    write_weights(numbers, call.output)
    points = points_against(Model(numbers), before, range(call.seed + call.games, call.seed + call.games + 1000))
    error = statistics.stdev(points) / len(points) ** 0.5
    print(f"{statistics.mean(points):.1%} ± {error:.1%} against the old weights; {time.process_time():.0f} s")


if __name__ == "__main__":
    main()
