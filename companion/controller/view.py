"""One immutable picture of the game in hand, with all that a screen draws."""

from dataclasses import dataclass, field

from companion.game.marks import Marks
from companion.game.phase import Phase
from companion.referee.rulings import Question
from companion.storage.saved_game import SavedGame
from okto import Cell, Colour, Hint, OktoError, Position, Result, Stall, Turn, Violation
from okto.position import Pieces, changes
from vision.refusals import Cause


@dataclass(frozen=True)
class Advice:
    """A hint, or the computer's turn for people to lay on a real table."""

    position: Position  # the one that was asked about
    turn_pieces: Pieces  # when that turn began
    hint: Hint
    is_computers_turn: bool

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(changes(self.position.pieces, self.hint.pieces))


@dataclass(frozen=True)
class View:
    game: SavedGame
    position: Position  # as it is drawn, with the pieces of a half-played die
    phase: Phase
    player: Colour | None = None  # whose turn it is, or whose foul
    marks: Marks = field(default_factory=Marks)  # `chosen`: this turn's pieces, or before any, the latest ones
    active_die: int | None = None
    spent: tuple[int, int] = (0, 0)  # the points on each of `position.dice`
    left: tuple[int, int] | None = None  # what each must still spend, where that is known
    violations: tuple[Violation, ...] = ()
    mend: dict[Cell, str] = field(default_factory=dict)  # what these cells should hold, to put a foul right
    question: Question | None = None
    out_of_sight: tuple[Cell, ...] = ()  # cells that the camera cannot see, and that could already finish the turn
    behind_dice: frozenset[Cell] = frozenset()  # all the cells that the dice hide from the camera
    thrown: tuple[int, ...] = ()  # the roll as the camera read it where it fell, until both dice stand
    is_seen: bool = True  # False at a table that the camera has not read yet
    can_finish_die: bool = False
    can_stack: bool = False
    round_done: bool = False  # at a table: both have played, and the dice can be lifted
    stall: Stall | None = None  # why the game is going nowhere
    draw_declined: bool = False  # by the computer, as the game stands now
    thinking: bool = False
    advice: Advice | None = None
    problem: OktoError | None = None  # why the camera cannot read the board
    poor_view: Cause | None = None  # what most spoils the picture that it can read

    @property
    def result(self) -> Result | None:
        return self.game.state.result

    @property
    def is_computers_turn(self) -> bool:
        return self.player is not None and self.player is self.game.details.computer

    @property
    def next_to_act(self) -> Colour | None:
        """At a table, a turn that lies complete already hands the move on."""
        if self.phase is Phase.COMPLETE and self.player:
            return (self.position.roller or self.player).other if self.round_done else self.player.other
        return self.player

    @property
    def astray(self) -> tuple[Cell, ...]:
        """Pieces that were laid for the computer at a table, though it did not ask for them."""
        if not (self.advice and self.advice.is_computers_turn and self.is_computers_turn):
            return ()
        return tuple(sorted(self.marks.chosen - set(self.advice.cells)))

    @property
    def standing_foul(self) -> Turn | None:
        """At a table, too few pieces are a foul only once play moves on, so it shows through the next turn."""
        last = self.game.state.turns[-1] if self.game.state.turns and self.game.details.at_table else None
        return last if last and last.legal is False and last.violations and not last.overruled else None

    @property
    def can_undo(self) -> bool:
        return bool(self.game.undo or (self.game.state.turns and not self.game.details.at_table))

    @property
    def can_hint(self) -> bool:
        allowed = self.game.details.hints or self.game.details.computer is not None
        playing = self.phase in (Phase.OKTO, Phase.STAND_DICE, Phase.TO_PLAY, Phase.IN_PROGRESS, Phase.COMPLETE)
        dice = len(self.position.dice) + len(self.position.in_hand) == 2
        is_person = self.next_to_act not in (None, self.game.details.computer)
        return allowed and playing and dice and is_person and not self.round_done
