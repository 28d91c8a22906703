"""What the controller tells the screen, the voice and the terminal."""

from dataclasses import dataclass
from enum import Enum, auto

from companion.controller.view import Advice, View
from companion.storage.saved_game import SavedGame
from okto import Cell, Colour, OktoError, Result, Turn, Violation
from okto.obstacles import Obstacle


@dataclass(frozen=True)
class GameBegan:
    previous: SavedGame | None  # the game that the table has left, where the referee saw that happen


@dataclass(frozen=True)
class Rolled:
    player: Colour | None
    values: tuple[int, ...]


@dataclass(frozen=True)
class Thrown:
    """The camera has read the dice where they fell."""

    values: tuple[int, int]


@dataclass(frozen=True)
class TurnFinished:
    turn: Turn
    number: int  # from 1, passes included


@dataclass(frozen=True)
class TurnRevised:
    """The last turn was mended, or a clearer view has changed what is known of it."""

    old: Turn
    turn: Turn
    number: int


@dataclass(frozen=True)
class TurnTakenBack:
    turn: Turn


@dataclass(frozen=True)
class TurnOverruled:
    turn: Turn
    number: int


@dataclass(frozen=True)
class FoulCalled:
    player: Colour | None
    violations: tuple[Violation, ...]


@dataclass(frozen=True)
class FoulMended:
    player: Colour | None


@dataclass(frozen=True)
class GameEnded:
    result: Result


@dataclass(frozen=True)
class SightLost:
    """Play may have gone on unseen."""


@dataclass(frozen=True)
class ViewBlocked:
    problem: OktoError


@dataclass(frozen=True)
class Advised:
    advice: Advice


@dataclass(frozen=True)
class LaidOtherwise:
    """The computer's turn was not laid on the table as it asked."""


class NotNow(Enum):
    GAME_OVER = auto()
    CHOOSE_ROLLER = auto()
    ROLL_FIRST = auto()
    ALREADY_ROLLED = auto()
    NO_ROOM = auto()
    COMPUTERS_TURN = auto()
    CELL_TAKEN = auto()
    DIE_PLAYED = auto()
    DIE_UNFINISHED = auto()
    TURN_PLAYED = auto()
    NO_STACK = auto()
    NO_HINT = auto()
    OTHER_BOARD = auto()
    ON_THE_TABLE = auto()


@dataclass(frozen=True)
class Refused:
    """A command changed nothing, and this is why."""

    reason: Obstacle | NotNow
    cell: Cell | None = None
    price: int = 0  # of that cell
    die: int = 0  # the value of the die in play
    points: int = 0  # that it must still spend


@dataclass(frozen=True)
class Failed:
    error: OktoError


@dataclass(frozen=True)
class ViewChanged:
    """Comes last after each command that changed anything."""

    view: View | None  # None: no game is in hand


TurnEvent = TurnFinished | TurnRevised | TurnTakenBack | TurnOverruled
GameEvent = GameBegan | Rolled | TurnEvent | FoulCalled | FoulMended | GameEnded | Advised | LaidOtherwise
Event = GameEvent | Thrown | SightLost | ViewBlocked | Refused | Failed | ViewChanged


class CommandRefusedError(Exception):
    def __init__(self, refused: Refused | NotNow) -> None:
        self.event = refused if isinstance(refused, Refused) else Refused(refused)
