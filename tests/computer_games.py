"""Games that the computer plays against itself, for the coach's tests."""

import random
from functools import cache

from okto import Board, Game, Position, Roll, hint

SMALL_BOARD = Board(tuple(value * 5 for value in "12233221"))


def play_on(game, seed, red="medium", yellow="easy", turns=30):
    dice = random.Random(seed)
    while not game.result and len(game.turns) < turns:
        if not game.position.dice:
            game.push(Roll(dice.randint(1, 8), dice.randint(1, 8)))
        for move in hint(game.position, level={"red": red, "yellow": yellow}[game.position.mover], seed=seed).moves:
            game.push(move)
    return game


@cache
def small_game_turns(seed):
    return play_on(Game(Position.of(SMALL_BOARD)), seed, turns=12).turns
