"""One moment of a game, down to a half-tapped placement."""

from dataclasses import dataclass

from companion.referee.corrections import Corrections
from okto import Cell
from okto.state import GameState


@dataclass(frozen=True)
class Draft:
    """What a player on screen has tapped toward a die's placement."""

    die: int | None = None
    cells: tuple[Cell, ...] = ()
    stacks: tuple[Cell, ...] = ()
    stack_next: bool = False
    okto_declined: bool = False
    spent: tuple[int, int] = (0, 0)  # by the dice already played in this turn


@dataclass(frozen=True)
class Moment:
    """What one undo returns to."""

    state: GameState
    draft: Draft = Draft()
    corrections: Corrections = ()
