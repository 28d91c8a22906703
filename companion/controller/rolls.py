"""The app's own dice: the rolls that open a game on screen, and the roll of each round."""

from dataclasses import replace
from random import Random

from companion.game.moment import Moment
from companion.storage.saved_game import Details, Opening, SavedGame
from okto import Board, Position, Rules, set_up
from okto.rounds import first_roller, usable_rolls
from okto.state import GameState


def _throw(dice: Random) -> tuple[int, int]:
    return dice.randint(1, 8), dice.randint(1, 8)


def next_roll(game: SavedGame) -> tuple[int, int]:
    """It depends only on the game and the round, so it comes back after an undo or a restart."""
    state = game.state
    # At a table, the round whose dice this roll lifts may not be in the record yet.
    starts = [turn.before for turn in state.turns] + [state.turn_start] * bool(state.turn_start.dice)
    rounds = sum(start.mover is start.roller for start in starts)
    return _throw(Random(f"{game.dice_seed} {rounds}"))


def new_game(details: Details, rules: Rules, start: Position | None, dice: Random) -> SavedGame:
    """On screen and with no `start`, the set-up and who begins are rolled. A board with no room for one stays empty."""
    board, opening = details.game_set.board, None
    if start is None and not details.at_table:
        opening = rolled_opening(board, rules, dice)
        position = set_up(board, opening.columns, rules) if opening.columns else Position.of(board, rules=rules)
        roller = first_roller(opening.red, opening.yellow)
        start = replace(position, roller=roller, mover=roller)
    state = GameState.at(start or Position.of(board, rules=rules))
    return SavedGame(details, Moment(state), opening=opening, dice_seed=dice.getrandbits(48))


def rolled_opening(board: Board, rules: Rules, dice: Random) -> Opening:
    usable = usable_rolls(board, rules)
    columns = dice.choice(usable) if usable else None
    while True:
        red, yellow = _throw(dice), _throw(dice)
        if first_roller(red, yellow):
            return Opening(columns, red, yellow)
