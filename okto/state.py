"""A game as one immutable value: its finished turns, the turn being played, and how it ended."""

from dataclasses import dataclass, replace

from okto.board import Cell
from okto.endings import Result, result_on_board
from okto.errors import OktoError
from okto.moves import Move, OktoPiece, Place, Roll, StandDie, after_move, is_legal_move
from okto.paths import outcome
from okto.position import Colour, Pieces, Position
from okto.refusals import why_illegal
from okto.rounds import next_turn_even_without_dice
from okto.verdict import Violation


@dataclass(frozen=True)
class Turn:
    """One player's finished turn. `before` has the dice, and `after` is the pieces once it was over."""

    before: Position
    after: Pieces
    legal: bool | None  # None: it could not be judged
    violations: tuple[Violation, ...] = ()
    overruled: bool = False  # the players set `legal`
    settled: tuple[Cell, ...] = ()  # unclear cells and dice that were taken to be what makes the turn legal
    guessed_dice: tuple[Cell, ...] = ()  # the other unclear dice, whose recorded face is only the likeliest

    @property
    def player(self) -> Colour:
        if self.before.mover is None:
            raise OktoError("the roller is not known: say whether red or yellow rolled")
        return self.before.mover

    @property
    def changed(self) -> bool:
        """Whether any piece came or went."""
        return self.after != self.before.pieces


@dataclass(frozen=True)
class GameState:
    turn_start: Position  # before any piece of the open turn, with its dice
    position: Position  # now
    turns: tuple[Turn, ...] = ()
    agreed: Result | None = None  # a resignation or a draw

    @classmethod
    def at(cls, position: Position) -> "GameState":
        return cls(position, position)

    @property
    def opening(self) -> Position:
        return self.turns[0].before if self.turns else self.turn_start

    @property
    def result(self) -> Result | None:
        # Pieces that lie on a real table in mid-turn decide nothing until the turn is over.
        return self.agreed or result_on_board(self.turn_start)

    def allows(self, move: Move) -> bool:
        return self.agreed is None and is_legal_move(self.position, move)

    def with_move(self, move: Move) -> "GameState":
        """The turn ends by itself with its second die, or with the game."""
        if not self.allows(move):
            over = self.agreed or outcome(self.position)
            reason = OktoError("the game is over") if over else why_illegal(self.position, move)
            raise OktoError("{move} is not legal here: {reason}", move=move, reason=reason)
        position, start = after_move(self.position, move), self.turn_start
        match move:
            case Roll():
                start = position
            case StandDie():
                start = replace(start, dice=position.dice, in_hand=position.in_hand)
            case OktoPiece() | Place() if len(position.played) == 2 or outcome(position):
                return self.with_turn(Turn(start, position.pieces, legal=True))
        return replace(self, turn_start=start, position=position)

    def with_turn(self, turn: Turn) -> "GameState":
        following = next_turn_even_without_dice(turn.before, turn.after)
        return replace(self, turn_start=following, position=following, turns=(*self.turns, turn))

    def taken_back_to(self, index: int) -> "GameState":
        """As it was when `turns[index]` began."""
        start = self.turns[index].before
        return GameState(start, start, self.turns[:index])

    def with_ruling(self, index: int, legal: bool) -> "GameState":
        turns = list(self.turns)
        turns[index] = replace(turns[index], legal=legal, overruled=True)
        return replace(self, turns=tuple(turns))

    def has_played_these_dice(self, colour: Colour) -> bool:
        """Whether this colour's turn in the present round is over."""
        last, start = self.turns[-1] if self.turns else None, self.turn_start
        if last is None or not start.dice or last.before.mover is not last.before.roller:
            return False
        return last.before.mover is colour and set(last.before.dice) == set(start.dice)
