"""Seeded random turns and fouls, and short ways to write a position or sit down at a table."""

from dataclasses import replace

from calibration.sets import GameSet
from companion.controller import commands
from companion.controller.controller import Controller
from companion.storage.saved_game import Details
from okto import Board, Colour, Die, Position, Rules, is_legal_turn, next_turn, outcome, roll
from okto.position import changes, free_cells, with_marks
from okto.search import PlacementSearch

SMALL_BOARD = Board(tuple(value * 6 for value in "11123432111"))


def random_rules(rng):
    return Rules(
        pieces=rng.choice([100, 100, 50, 25]),
        sacrifice=rng.random() < 0.3,
        reach=rng.choice(["connected", "connected", "straight"]),
        capture=rng.choice(["optional", "optional", "forced"]),
        ties=rng.choice(["any", "any", "most_cells"]),
    )


def random_roll(rng, position, roller=None):
    cells = rng.sample(free_cells(position), 2)
    faces = [8, 8] if rng.random() < 0.04 else [rng.randint(1, 8), rng.randint(1, 8)]
    return roll(position, sorted(map(Die, cells, faces)), roller)


def random_turn(rng, position):
    """The pieces after a legal turn."""
    search, taken, stock = PlacementSearch(position), 0, position.stock.of(position.mover)
    for die in rng.sample([0, 1], 2):
        if taken and search.ends_game(taken, stock):
            break
        group = rng.choice(search.legal_groups(die, taken, stock))
        taken, stock = taken | group, stock - search.discs(group)
    return with_marks(position.pieces, dict.fromkeys(search.layout.cells(taken), position.mover.mark))


def random_foul(rng, position):
    """The pieces after an illegal turn in which the mover lays something, or None."""
    after, mine = random_turn(rng, position), position.mover.mark
    laid, free = list(changes(position.pieces, after)), free_cells(replace(position, pieces=after))
    theirs = [cell for cell in position.board.cells() if position.at(cell) == position.mover.other.mark]
    if not laid or not free or not theirs:
        return None
    dropped = rng.choice(laid)
    marks = rng.choice(
        [
            {dropped: position.at(dropped)},
            {rng.choice(free): mine},
            {dropped: position.at(dropped), rng.choice(free): mine},
            {rng.choice(theirs): mine},
            {rng.choice(theirs): "."},
        ]
    )
    foul = with_marks(after, marks)
    if is_legal_turn(position, foul) or not any(new == mine for _, new in changes(position.pieces, foul).values()):
        return None
    return None if outcome(next_turn(position, foul)) else foul


class Unsaved:
    """For games that need no file."""

    def save(self, game):
        return game

    def discard(self, game_id):
        pass


def table_controller(board, rules=None, games=None, **details):
    controller = Controller(games or Unsaved(), threaded=False, seed=0)
    controller.send(commands.NewGame(Details(GameSet(board), at_table=True, **details), rules or Rules()))
    return controller


def position_of(values, pieces=None, dice=(), roller="red", mover=None, **extra):
    """A short way to write a position: rows apart by spaces, and dice as (row, column, value)."""
    dice = [Die((row, column), value) for row, column, value in dice]
    rules = Rules(**{key: extra.pop(key) for key in list(extra) if key in Rules.__annotations__})
    return Position.of(
        Board(tuple(values.split())) if isinstance(values, str) else values,
        pieces.split() if isinstance(pieces, str) else pieces,
        dice=dice,
        roller=roller and Colour(roller),
        mover=mover and Colour(mover),
        rules=rules,
        **extra,
    )
