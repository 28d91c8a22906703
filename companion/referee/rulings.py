"""What the referee tells the controller."""

from dataclasses import dataclass

from companion.game.phase import Phase
from okto import Cell, Colour, Position, Turn, Violation
from okto.progress import Progress


@dataclass(frozen=True)
class Question:
    """The one cell or die whose answer would settle a ruling."""

    cell: Cell
    answers: tuple[str | int, ...]  # the marks or faces that make sense, likeliest first


@dataclass(frozen=True)
class Status:
    phase: Phase
    player: Colour | None = None
    progress: Progress | None = None
    violations: tuple[Violation, ...] = ()
    question: Question | None = None
    is_clear: bool = True  # the dice and the cells near them are sure enough to say what may be laid
    out_of_sight: tuple[Cell, ...] = ()  # hidden cells in reach, which may have been played already


@dataclass(frozen=True)
class Ruling:
    """Keep the game's first `kept` turns, add these, and go on from `turn_start`."""

    kept: int
    added: tuple[Turn, ...]
    turn_start: Position
    position: Position  # the table now
    status: Status
    after_gap: bool = False  # play has outrun the camera
    game_left: bool = False  # the table has moved on to another game, and this is the last word on the old one
