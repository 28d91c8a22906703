"""The computer against itself: points between two levels, the calibration of `chance`, and the time a turn takes.

python -m benchmarks.computer hard medium --games 60
python -m benchmarks.computer --games 100    # each step of the ladder
"""

import argparse
import random
import statistics
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from okto import BUILT_IN_BOARD, SHORT_BOARD, Board, Colour, Game, Level, OktoError, Position, Roll, hint, set_up

MOST_TURNS, STALE_TURNS = 100, 12  # a game that outlasts the first, or stands still for the second, has jammed


@dataclass
class Tally:
    """One player's games."""

    points: list[float] = field(default_factory=list)
    forecasts: list[tuple[float, float]] = field(default_factory=list)  # each turn's chance, and the game's points
    milliseconds: list[float] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)
    turns_to_win: list[int] = field(default_factory=list)  # its own, which is one a round


def opening(board: Board, dice: random.Random) -> Position:
    while True:
        with suppress(OktoError):  # a roll that the board has no columns for is repeated
            return set_up(board, dice.randint(1, 8))


def play(board: Board, levels: dict[Colour, Level], tallies: dict[Colour, Tally], seed: int) -> None:
    dice = random.Random(seed)
    game = Game(opening(board, dice))
    chances = defaultdict(list)
    while not game.result and len(game.turns) < MOST_TURNS:
        if len(game.turns) >= STALE_TURNS and not any(turn.changed for turn in game.turns[-STALE_TURNS:]):
            break
        if not game.position.dice:
            game.push(Roll(dice.randint(1, 8), dice.randint(1, 8)))
        mover, start = game.position.mover or Colour.RED, time.process_time()
        found = hint(game.position, level=levels[mover], seed=seed)
        tallies[mover].milliseconds.append(1000 * (time.process_time() - start))
        tallies[mover].positions.append(found.positions)
        chances[mover].append(found.chance)
        for move in found.moves:
            game.push(move)
    for colour, tally in tallies.items():
        points = float(game.result.winner is colour) if game.result else 0.5
        tally.points.append(points)
        tally.forecasts += [(chance, points) for chance in chances[colour]]
        if points == 1:
            tally.turns_to_win.append(len(chances[colour]))


def report(level: Level, tally: Tally) -> None:
    points, times = tally.points, tally.milliseconds
    error = statistics.stdev(points) / len(points) ** 0.5
    print(f"{level}: won {points.count(1)}, jammed {points.count(0.5)}, lost {points.count(0)}", end="; ")
    print(f"{statistics.mean(points):.1%} ± {error:.1%} of the points")
    mean, slow = statistics.mean(times), statistics.quantiles(times, n=10)[-1]
    print(f"  processor ms a turn: mean {mean:.0f}, 9 in 10 under {slow:.0f}, worst {max(times):.0f}")
    print(f"  positions a turn: median {statistics.median(tally.positions):.0f}, most {max(tally.positions)}")


def report_calibration(forecasts: list[tuple[float, float]]) -> None:
    print("chance  turns  given  earned")
    for tenth in range(11):
        if near := [forecast for forecast in forecasts if round(10 * forecast[0]) == tenth]:
            given, earned = map(statistics.mean, zip(*near, strict=True))
            print(f"{tenth / 10:6.1f} {len(near):6} {given:6.2f} {earned:7.2f}")


def match(board: Board, levels: tuple[Level, Level], games: int, first_seed: int) -> None:
    tallies, alike = (Tally(), Tally()), levels[0] is levels[1]
    for number in range(games):
        # Unlike players get the same dice twice, once from each side.
        colours = (Colour.YELLOW, Colour.RED) if number % 2 else (Colour.RED, Colour.YELLOW)
        seed = first_seed + (number if alike else number // 2)
        play(board, dict(zip(colours, levels, strict=True)), dict(zip(colours, tallies, strict=True)), seed)
    for level, tally in zip(levels, tallies, strict=True):
        report(level, tally)
    if rounds := tallies[0].turns_to_win + tallies[1].turns_to_win:
        print(f"rounds in a game that was won: median {statistics.median(rounds):g}, of {len(rounds)} games")
    if alike:
        report_calibration(tallies[0].forecasts + tallies[1].forecasts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", type=Level, help="each plays the next (default: all, from the top)")
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--short", action="store_true", help="play on the short board")
    call = parser.parse_args()
    for levels in pairwise(call.levels or reversed(Level)):
        match(SHORT_BOARD if call.short else BUILT_IN_BOARD, levels, call.games, call.seed)


if __name__ == "__main__":
    main()
