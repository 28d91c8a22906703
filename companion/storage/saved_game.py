"""All that is kept of a game, as immutable values."""

from dataclasses import dataclass, field
from datetime import datetime

from calibration.sets import GameSet
from companion.game.moment import Moment
from companion.language import Sides
from okto import Colour, Level, Result, Turn
from okto.endings import result_on_board
from okto.position import Pieces, count_pieces
from okto.rounds import is_fresh_set_up
from okto.state import GameState


@dataclass(frozen=True)
class Details:
    """Who plays, with what, and how."""

    game_set: GameSet = field(default_factory=GameSet)
    names: tuple[str, str] = ("", "")  # red's and yellow's, as they typed them
    at_table: bool = False  # a camera follows real pieces
    app_rolls: bool = False  # the dice exist only on the screen
    computer: Colour | None = None
    level: Level = Level.EASY
    hints: bool = False
    started: datetime | None = None

    @property
    def sides(self) -> Sides:
        return Sides(self.game_set.colour_names, self.names, self.computer)

    def name(self, colour: Colour) -> str:
        return self.names[0] if colour is Colour.RED else self.names[1]


@dataclass(frozen=True)
class Opening:
    """What the app rolled to begin a game on screen."""

    columns: int | None  # None: the board has no room for a set-up
    red: tuple[int, int]  # the higher sum rolls first
    yellow: tuple[int, int]


@dataclass(frozen=True)
class SavedGame:
    details: Details
    now: Moment
    undo: tuple[Moment, ...] = ()
    taken_back: tuple[Turn, ...] = ()  # finished turns that no longer stand, oldest first
    id: str = ""  # its file's name, once it has one
    opening: Opening | None = None
    dice_seed: int = 0  # with a round's number it gives that round's roll, so that an undo cannot fish for better dice

    @property
    def state(self) -> GameState:
        return self.now.state

    @property
    def has_begun(self) -> bool:
        """Whether there is anything to come back to, beyond a set-up."""
        position = self.state.position
        untouched = not count_pieces(position.pieces) or is_fresh_set_up(position)
        return bool(self.state.turns or self.taken_back or self.state.agreed or not untouched)


@dataclass(frozen=True)
class GameSummary:
    """What a list of games shows of one."""

    id: str
    details: Details
    pieces: Pieces  # as they lie now
    result: Result | None
    turns: int
    fouls: int
    has_begun: bool

    @classmethod
    def of(cls, game: SavedGame) -> "GameSummary":
        state = game.state
        result = state.result or result_on_board(state.position)
        fouls = sum(turn.legal is False for turn in state.turns)
        return cls(game.id, game.details, state.position.pieces, result, len(state.turns), fouls, game.has_begun)
