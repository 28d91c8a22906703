"""The same game, on a board that is numbered from its other end."""

from dataclasses import replace

from companion.game.moment import Moment
from companion.storage.saved_game import SavedGame
from okto import Board, Cell, Position, Turn, Violation
from okto.board import half_turned
from okto.state import GameState


def turned_game(game: SavedGame) -> SavedGame:
    """For a game at a table, on a board that looks the same from both ends."""
    return replace(
        game,
        now=_moment(game.now),
        undo=tuple(map(_moment, game.undo)),
        taken_back=tuple(map(turned_turn, game.taken_back)),
    )


def turned_turn(turn: Turn) -> Turn:
    board = turn.before.board
    return replace(
        turn,
        before=_position(turn.before),
        after=half_turned(turn.after),
        violations=tuple(_violation(board, violation) for violation in turn.violations),
        settled=_cells(board, turn.settled),
        guessed_dice=_cells(board, turn.guessed_dice),
    )


def _moment(moment: Moment) -> Moment:
    state, board = moment.state, moment.state.position.board
    turns = tuple(map(turned_turn, state.turns))
    return replace(
        moment,
        state=GameState(_position(state.turn_start), _position(state.position), turns, state.agreed),
        corrections=tuple(replace(each, cell=_cell(board, each.cell)) for each in moment.corrections),
    )


def _position(position: Position) -> Position:
    dice = tuple(die._replace(cell=_cell(position.board, die.cell)) for die in position.dice)
    return replace(position, pieces=half_turned(position.pieces), dice=dice)


def _violation(board: Board, violation: Violation) -> Violation:
    return replace(
        violation,
        cells=_cells(board, violation.cells),
        better=_cells(board, violation.better),
        choices=tuple(_cells(board, cells) for cells in violation.choices),
    )


def _cells(board: Board, cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """Backwards, so that cells that were in order still are."""
    return tuple(_cell(board, cell) for cell in reversed(cells))


def _cell(board: Board, cell: Cell) -> Cell:
    rows, columns = board.shape
    return rows - 1 - cell[0], columns - 1 - cell[1]
