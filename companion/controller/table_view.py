"""What is shown of a game at a real table: the referee's word, and no advice that rests on what is unseen."""

from dataclasses import dataclass, replace

from companion.controller import touch
from companion.controller.view import View
from companion.game.marks import capture_prices, foul_marks
from companion.game.phase import Phase
from companion.referee.corrections import with_corrections
from companion.referee.rulings import Status
from companion.storage.saved_game import SavedGame
from okto import Cell, Colour, Position, is_legal_turn
from okto.position import changes, is_playable
from okto.progress import Progress, turn_progress
from okto.rounds import next_turn_even_without_dice
from okto.state import GameState
from okto.unseen import cells_in_reach
from vision.reading import Reading


@dataclass(frozen=True)
class Sight:
    """What the camera and the referee make of the table now."""

    status: Status
    camera: Reading | None = None  # the last reading, before corrections
    behind_dice: frozenset[Cell] = frozenset()  # as the camera last saw the dice, which a hand may be hiding now
    thrown: tuple[int, ...] = ()  # the roll as it fell, until both dice stand

    def with_reading(self, reading: Reading) -> "Sight":
        return replace(self, camera=reading, behind_dice=reading.behind_dice | (self.behind_dice & reading.hidden))

    def position_to_play(self, state: GameState) -> Position:
        """Once the roller's turn is complete, the follower's is next, though the referee has not closed it yet."""
        start = state.turn_start
        if self.status.phase is Phase.COMPLETE and start.mover is start.roller:
            return next_turn_even_without_dice(start, state.position.pieces)
        return start

    def view(self, game: SavedGame) -> View:
        state, status = game.state, self._shown_status(game)
        start, position = state.turn_start, state.position
        doubts = [status.question.cell] if status.question else self._lasting_doubts(game)
        laid = changes(start.pieces, position.pieces)
        marks = replace(foul_marks(status.violations), chosen=frozenset(laid), doubts=frozenset(doubts))
        view = View(game, position, status.phase, status.player, marks, violations=status.violations)
        view = replace(view, question=status.question, out_of_sight=self._out_of_sight(status), thrown=self.thrown)
        if self.camera:
            view = replace(view, behind_dice=self.behind_dice, poor_view=self.camera.advice)
        else:
            view = replace(view, is_seen=False)
        if status.phase is Phase.STAND_DICE:
            return replace(view, active_die=touch.active_die(game.now))
        if status.phase is Phase.COMPLETE:
            return self._view_of_complete_turn(view, is_clear=status.is_clear)
        if not status.is_clear:
            return view
        if status.phase is Phase.TO_PLAY and start.mover is None:  # either may have rolled, so offer no capture
            free_only = replace(start, roller=Colour.RED, mover=Colour.YELLOW)
            return _with_progress(
                view, free_only, turn_progress(free_only, start.pieces) if is_playable(free_only) else None
            )
        return _with_progress(view, start, status.progress)

    def _out_of_sight(self, status: Status) -> tuple[Cell, ...]:
        asked = [status.question.cell] if status.question else []
        return status.out_of_sight or tuple(cell for cell in asked if self.camera and cell in self.camera.behind_dice)

    def _lasting_doubts(self, game: SavedGame) -> list[Cell]:
        """A hand over the board is no doubt: it will go."""
        if self.camera is None:
            return []
        reading = with_corrections(self.camera, game.now.corrections)
        return [cell for cell in reading.uncertain if cell not in reading.hidden - reading.behind_dice]

    def _shown_status(self, game: SavedGame) -> Status:
        start, details, status = game.state.turn_start, game.details, self.status
        if game.state.agreed:
            return Status(Phase.OVER)
        if start.in_hand and not game.state.result:
            return Status(Phase.STAND_DICE, start.roller)
        if status.phase is Phase.ROLL and start.roller is None and (details.app_rolls or details.computer):
            return Status(Phase.CHOOSE_ROLLER)
        if status.phase is Phase.IN_PROGRESS and (unseen := self._still_behind_dice(game)):
            return replace(status, is_clear=False, out_of_sight=tuple(sorted({*unseen, *status.out_of_sight})))
        return status

    def _still_behind_dice(self, game: SavedGame) -> set[Cell]:
        """While a hand hides a die, the free cells behind it are no better known than before the hand came."""
        position, told = game.state.position, {each.cell for each in game.now.corrections}
        cells = self.behind_dice - told - (self.camera.behind_dice if self.camera else set())
        in_reach = (cells & cells_in_reach(position.board, die) for die in game.state.turn_start.dice)
        return {cell for near in in_reach for cell in near if position.at(cell) == "."}

    def _view_of_complete_turn(self, view: View, *, is_clear: bool) -> View:
        """The player who has finished is offered nothing more."""
        following = self.position_to_play(view.game.state)
        if following is view.game.state.turn_start or not is_playable(following):
            return replace(view, round_done=True)
        if not is_clear:
            return view
        view = replace(view, round_done=is_legal_turn(following, following.pieces))
        return _with_progress(view, following, turn_progress(following, following.pieces))


def _with_progress(view: View, start: Position, progress: Progress | None) -> View:
    if progress is None or progress.points_left is None or progress.points_spent is None:
        return view
    spent, left = progress.points_spent, progress.points_left
    if view.position.dice == start.dice[::-1]:
        spent, left = spent[::-1], left[::-1]
    unfinished = [die for die in (0, 1) if left[die]]
    options = frozenset(progress.options)
    return replace(
        view,
        marks=replace(view.marks, options=options, prices=capture_prices(start, options)),
        active_die=max(unfinished, key=spent.__getitem__, default=None),
        spent=spent,
        left=left,
    )
