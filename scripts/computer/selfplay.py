"""The games that the computer learns from: their boards, their rules and their players."""

import random

from okto import BUILT_IN_BOARD, SHORT_BOARD, Board, Position, Rules, set_up
from okto.rounds import usable_rolls
from scripts.computer.fast import Model, Record, play_game

BREADTH = (8, 2, 1)  # stands, placements and replies, as in okto.computer.levels
# Some players have a weakness, so that the games also hold the positions that people reach. It blurs the player's
# scores, and the greatest makes it heedless of its opponent instead, as beginners are.
WEAKNESSES = (0.0,) * 7 + (0.6, 1.0, 1.5)
VARIED = 0.3  # the share of games on other boards or under other rules
OTHER_SHAPES = ((8, 6), (12, 7), (14, 8), (24, 8))


def other_board(rng: random.Random) -> Board:
    """Dearer toward the middle, as the rulebook describes, and sometimes speckled."""
    rows, columns = rng.choice(OTHER_SHAPES)
    slope, speckle = rng.uniform(0.3, 1), rng.choice((0, 0.7))

    def value(row: int) -> int:
        depth = min(row, rows - 1 - row)
        return max(1, min(4, round(1 + slope * (depth - 1) + rng.gauss(0, speckle)))) if depth else 1

    return Board(tuple("".join(str(value(row)) for _ in range(columns)) for row in range(rows)))


def opening(rng: random.Random) -> Position:
    board, rules = BUILT_IN_BOARD, Rules()
    if rng.random() < VARIED:
        board = rng.choice((other_board(rng), SHORT_BOARD, BUILT_IN_BOARD))
        rules = Rules(
            pieces=rng.choice((100, 80, 70, 60, 50, 30)),
            start=rng.choice(("lines", "lines", "centre")),
            sacrifice=rng.random() < 0.3,
        )
    rolls = usable_rolls(board, rules)
    if not rolls:
        return Position.of(board, rules=rules)
    return set_up(board, rng.choice(rolls), rules, swapped=rng.random() < 0.15)


def game_against_itself(model: Model, seed: int) -> Record:
    rng = random.Random(seed)
    return play_game(opening(rng), (model, model), (rng.choice(WEAKNESSES), rng.choice(WEAKNESSES)), seed, BREADTH)


def points_against(model: Model, other: Model, seeds: range) -> list[float]:
    """The model's points on the built-in board. Each run of dice is played from both sides."""
    points = []
    for seed in seeds:
        start = set_up(BUILT_IN_BOARD, 1 + seed % 8)
        points.append(play_game(start, (model, other), (0, 0), seed, BREADTH).first_rollers_points)
        points.append(1 - play_game(start, (other, model), (0, 0), seed, BREADTH).first_rollers_points)
    return points
