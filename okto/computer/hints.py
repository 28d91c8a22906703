"""The computer's turn, as moves that a game takes."""

from collections.abc import Iterator
from dataclasses import dataclass

from okto.bits import each_bit
from okto.board import Cell
from okto.computer.effort import Stop
from okto.computer.groups import Stand
from okto.computer.levels import BREADTHS, OPPONENT_WEAKNESS, Level
from okto.computer.opinions import chance_at_turn_end, planner_for
from okto.computer.planner import Line, Planner
from okto.errors import OktoError
from okto.moves import Move, OktoPiece, Place, StandDie, after_move, must_roll
from okto.paths import outcome
from okto.position import Colour, Die, Pieces, Position, free_cells, playable, stacks_left
from okto.rounds import roll
from okto.rules import not_one_of


@dataclass(frozen=True)
class Hint:
    """The rest of the mover's turn, as `moves` for `Game.push`, and the `dice` and `pieces` once it is played.

    `chance` is the mover's expected result from there, from 0 to 1, with a jammed game as a half.
    """

    moves: tuple[Move, ...]
    dice: tuple[Die, ...]
    pieces: Pieces
    chance: float
    positions: int  # the work that it took


def hint(position: Position, *, level: Level | str = Level.HARD, seed: int = 0, stop: Stop | None = None) -> Hint:
    """The computer's turn for the mover, from dice that stand or are in hand, or from the middle of a turn.

    The same arguments give the same turn. `stop` is called often, and once it returns True, `Interrupted` is raised.
    Raises `OktoError` if there is no turn to play.

    >>> import okto
    >>> game = okto.Game(okto.Position.of(okto.Board(("111", "222", "111")), ["r..", "...", "r.."]))
    >>> game.push(okto.Roll(2, 1))
    >>> for move in hint(game.position).moves:
    ...     game.push(move)
    >>> game.result.winner
    <Colour.RED: 'red'>
    """
    if level not in BREADTHS:
        raise not_one_of("level", level, tuple(Level))
    mover = _mover_with_a_turn(position)
    planner = planner_for(position, Level(level), seed, stop, OPPONENT_WEAKNESS)
    dice = [die for index, die in enumerate(planner.standing) if index not in position.played]
    line = planner.plan(dice + [Stand(value, 0) for value in position.in_hand], position.okto_open)
    stacks = planner.stacks(line, stacks_left(position, mover))
    moves = tuple(_moves(position, planner, line, stacks))
    after = position
    for move in moves:
        after = after_move(after, move)
    return Hint(moves, after.dice, after.pieces, chance_at_turn_end(after, stop), round(planner.effort.positions))


def _mover_with_a_turn(position: Position) -> Colour:
    if outcome(position):
        raise OktoError("the game is over")
    if not position.dice and must_roll(position):
        raise OktoError("there are no dice to play: give the roll, such as 5,3")
    if not position.in_hand:
        mover = playable(position)
        if len(position.played) == 2:
            raise OktoError("both dice have been played")
        return mover
    if position.mover is not position.roller:
        raise OktoError("only the roller stands the dice")
    cells = free_cells(position)
    if len(cells) < len(position.in_hand):
        raise OktoError("the board has no room for two dice")
    return playable(roll(position, [*position.dice, *map(Die, cells, position.in_hand)]))


def _moves(position: Position, planner: Planner, line: Line, stacks: int) -> Iterator[Move]:
    cells_of = planner.layout.cells

    def cell_of(bit: int) -> Cell:
        return cells_of(bit)[0]

    okto = [OktoPiece(cell_of(line.okto), bool(line.okto & stacks))] if line.okto else []
    if line.plays:
        stood = [play.die for play in line.plays if play.die not in planner.standing]
        stood.sort(key=lambda die: position.in_hand.index(die.value))
        yield from okto
    else:  # the OKTO piece ends the game, so the dice stand first, anywhere, for the turn to have them
        stood = list(map(Stand, position.in_hand, each_bit(line.after.free & ~planner.blocked)))
    yield from (StandDie(cell_of(die.origin), die.value) for die in stood)
    if not line.plays:
        yield from okto
    dice, now = [*planner.standing, *stood], planner.start.after(planner.side, line.okto)
    for play in line.plays:
        if now.winner is None:
            yield Place(dice.index(play.die), cells_of(play.cells), cells_of(play.cells & stacks))
            now = now.after(planner.side, play.cells)
