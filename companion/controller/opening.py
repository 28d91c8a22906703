"""How a game on screen begins: the roll for the columns, and the roll for who starts."""

from dataclasses import replace
from random import Random

from okto import Board, Colour, Position, Rules, set_up
from okto.rounds import first_roller, usable_rolls


def throw(dice: Random) -> tuple[int, int]:
    return dice.randint(1, 8), dice.randint(1, 8)


def rolled_opening(board: Board, rules: Rules, dice: Random) -> Position:
    """A board with no room for a set-up starts empty."""
    rolls = usable_rolls(board, rules)
    position = set_up(board, dice.choice(rolls), rules) if rolls else Position.of(board, rules=rules)
    roller: Colour | None = None
    while roller is None:
        roller = first_roller(throw(dice), throw(dice))
    return replace(position, roller=roller, mover=roller)
