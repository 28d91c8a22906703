"""What the controller can be asked to do."""

from collections.abc import Callable
from dataclasses import dataclass, field

from companion.storage.saved_game import Details
from okto import Board, Cell, Colour, Hint, Move, OktoError, Position, Rules, Stock
from vision.reading import Reading

# Which game is in hand.


@dataclass(frozen=True)
class NewGame:
    """On screen, the set-up and who starts are rolled, unless `start` gives the position. At a table they are seen."""

    details: Details = field(default_factory=Details)
    rules: Rules = field(default_factory=Rules)
    start: Position | None = None


@dataclass(frozen=True)
class Rematch:
    pass


@dataclass(frozen=True)
class OpenGame:
    id: str


@dataclass(frozen=True)
class CloseGame:
    """Put the game in hand away, as before deleting it."""


@dataclass(frozen=True)
class ChangeDetails:
    """Names, hints, the computer, or between camera and touch. A set with another board is refused."""

    details: Details


@dataclass(frozen=True)
class TurnLabels:
    """Number a real board from its other end, in the whole record. Later readings must be numbered that way too."""


# Playing.


@dataclass(frozen=True)
class RollDice:
    values: tuple[int, int] | None = None  # those of real dice; None lets the app roll


@dataclass(frozen=True)
class TapCell:
    """Lays the OKTO piece, stands a die, chooses a die, lays a piece or lifts it again: whichever is due."""

    cell: Cell


@dataclass(frozen=True)
class ChooseDie:
    """An index into the position's `dice`, or into `in_hand` while the dice are being stood."""

    die: int


@dataclass(frozen=True)
class FinishDie:
    """Needed only where the die could also go on, with a capture."""


@dataclass(frozen=True)
class SkipOkto:
    pass


@dataclass(frozen=True)
class StackNextPiece:
    on: bool = True


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class AskHint:
    pass


@dataclass(frozen=True)
class PlayHint:
    """The rest of the turn, as the hint has it. It is one step of undo."""


@dataclass(frozen=True)
class OfferDraw:
    """To the computer, which accepts or declines by its chances."""


@dataclass(frozen=True)
class AgreeDraw:
    pass


@dataclass(frozen=True)
class Resign:
    loser: Colour


# The players' overrides.


@dataclass(frozen=True)
class CorrectCell:
    cell: Cell
    content: str | int  # a piece's mark, or a die's value


@dataclass(frozen=True)
class SetTurn:
    roller: Colour
    mover: Colour


@dataclass(frozen=True)
class SetStock:
    stock: Stock


@dataclass(frozen=True)
class SetRules:
    rules: Rules


@dataclass(frozen=True)
class AllowTurn:
    """What lies on the table stands as a legal turn."""


@dataclass(frozen=True)
class Overrule:
    index: int  # into the game's turns
    legal: bool
    game: str = ""  # the id of a stored game; by default, the one in hand


# From the camera.


@dataclass(frozen=True)
class See:
    board: Board  # the one that the reader was looking for
    reading: Reading


@dataclass(frozen=True)
class SeeThrow:
    """Two dice have fallen, and are not stood yet."""

    values: tuple[int, int]


@dataclass(frozen=True)
class LoseSight:
    """Anything may happen before the next reading."""


@dataclass(frozen=True)
class ReportView:
    problem: OktoError | None  # why the board cannot be read; None once it can again


@dataclass(frozen=True)
class StopWatching:
    """No more readings will come: record whatever was played."""


# From the computer. Each holds only while the game is still at `position`.


@dataclass(frozen=True)
class ComputerMoves:
    position: Position
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class ComputerAdvises:
    position: Position
    hint: Hint


@dataclass(frozen=True)
class Call:
    """Runs on the controller's thread, once all that was sent before it is done."""

    action: Callable[[], None]


Choosing = NewGame | Rematch | OpenGame | CloseGame | ChangeDetails | TurnLabels
Playing = RollDice | TapCell | ChooseDie | FinishDie | SkipOkto | StackNextPiece
Overriding = CorrectCell | SetTurn | SetStock | SetRules | AllowTurn | Overrule | AgreeDraw | Resign
Watching = See | SeeThrow | LoseSight | ReportView | StopWatching
Advising = AskHint | PlayHint | OfferDraw | ComputerMoves | ComputerAdvises
Command = Choosing | Playing | Overriding | Watching | Advising | Call | Undo
