"""A game to push moves onto and pop them from."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from okto.endings import Ending, Result, is_jammed
from okto.errors import OktoError
from okto.judge import turn_faults
from okto.moves import Move, legal_moves
from okto.position import Colour, Position, check_pieces, playable
from okto.stalls import Stall, stall
from okto.state import GameState, Turn

Step = Move | Turn | Result


class Game:
    """A game from any position. `first` rolls first, where the position does not say who does.

    >>> import okto
    >>> game = Game(okto.set_up(okto.BUILT_IN_BOARD, 2))
    >>> game.push(okto.Roll(5, 1))
    >>> game.position.in_hand
    (5, 1)
    >>> game.pop()
    Roll(first=5, second=1)
    """

    def __init__(self, start: Position, first: Colour = Colour.RED) -> None:
        roller = start.roller or first
        self._state = GameState.at(replace(start, roller=roller, mover=start.mover or roller))
        self._stack: list[tuple[Step, GameState]] = []

    def __str__(self) -> str:
        return str(self.position)

    @property
    def state(self) -> GameState:
        """The game as one immutable value, for this project's other packages."""
        return self._state

    @property
    def start(self) -> Position:
        return self._stack[0][1].position if self._stack else self.position

    @property
    def steps(self) -> tuple[Step, ...]:
        """All that `pop` could undo, the earliest first."""
        return tuple(step for step, _ in self._stack)

    @property
    def position(self) -> Position:
        return self._state.position

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The finished ones, passes and fouls included."""
        return self._state.turns

    @property
    def result(self) -> Result | None:
        """None while the game goes on."""
        return self._state.result

    def legal_moves(self) -> Iterator[Move]:
        """Where the dice are to be rolled, these are the 64 rolls, all equally likely."""
        return iter(()) if self.result else legal_moves(self.position)

    def is_legal(self, move: Move) -> bool:
        return self._state.allows(move)

    def is_jammed(self) -> bool:
        """Whether no die can place or capture another piece. The game goes on until the players end it."""
        return self.result is None and is_jammed(self.position)

    @property
    def stall(self) -> Stall | None:
        """Why the game is going nowhere, if it is."""
        return stall(self._state)

    def is_stalled(self) -> bool:
        """Whether it is time to offer a draw. Playing on stays legal."""
        return self.stall is not None

    def push(self, move: Move) -> None:
        """Raises `OktoError` for an illegal move, saying why, and changes nothing."""
        self._go(move, self._state.with_move(move))

    def push_turn(self, pieces: Sequence[str], *, judged: bool = True) -> Turn:
        """End the mover's turn with these pieces on the board, foul or not. Both dice must stand."""
        self._check_open()
        before = self._state.turn_start
        playable(before)
        check_pieces(pieces, before.board)
        violations = turn_faults(before, pieces) if judged else ()
        turn = Turn(before, tuple(pieces), not violations if judged else None, violations)
        self._go(turn, self._state.with_turn(turn))
        return turn

    def resign(self, loser: Colour) -> None:
        self._agree(Result(Ending.RESIGNED, loser.other))

    def agree_draw(self) -> None:
        self._agree(Result(Ending.DRAWN))

    def pop(self) -> Step:
        """Undo the last push, resignation or draw, and return it. Raises `IndexError` at the start."""
        step, self._state = self._stack.pop()
        return step

    def _agree(self, result: Result) -> None:
        self._check_open()
        self._go(result, replace(self._state, agreed=result))

    def _check_open(self) -> None:
        if self.result:
            raise OktoError("the game is over")

    def _go(self, step: Step, state: GameState) -> None:
        self._stack.append((step, self._state))
        self._state = state
