"""A game on a real table: readings and corrections go to the referee, and its rulings onto the game."""

from dataclasses import replace

from companion.controller import commands, overrides, touch
from companion.controller.events import CommandRefusedError, NotNow
from companion.controller.view import View
from companion.game.marks import capture_prices, foul_marks
from companion.game.moment import Draft, Moment
from companion.game.phase import Phase
from companion.referee.corrections import still_holding, with_correction, with_corrections
from companion.referee.referee import Referee
from companion.referee.rulings import Ruling, Status
from companion.storage.saved_game import SavedGame
from okto import Cell, Colour, Position, is_legal_turn
from okto.position import changes, is_playable
from okto.progress import Progress, turn_progress
from okto.rounds import next_turn_even_without_dice
from okto.state import GameState
from vision.reading import Reading


class AtTable:
    """Each method that takes the game returns its next moment."""

    def __init__(self, state: GameState) -> None:
        self._referee = Referee(state)
        self.status = self._referee.reassess(state).status
        self.camera: Reading | None = None  # the last reading, before corrections
        self.thrown: tuple[int, ...] = ()  # as the dice fell, until both stand
        self.saw_gap = False  # play has outrun the camera
        self.game_left = False  # the last reading shows another game

    def see(self, game: SavedGame, reading: Reading) -> Moment:
        self.camera = reading
        moment = replace(game.now, corrections=still_holding(game.now.corrections, reading))
        return self._judge(replace(game, now=moment))

    def see_throw(self, values: tuple[int, int]) -> bool:
        """Returns whether it is news. Dice that are put down in the middle of a turn are no throw."""
        if self.status.phase is Phase.IN_PROGRESS:
            return False
        self.thrown = values
        return self._referee.see_throw(values)

    def lose_sight(self) -> bool:
        return self._referee.lose_sight()

    def finish(self, game: SavedGame) -> Moment:
        return self._apply(game.now, self._referee.finish(game.state))

    def finish_if_complete(self, game: SavedGame) -> Moment:
        return self.finish(game) if self.status.phase is Phase.COMPLETE else game.now

    def reassess(self, moment: Moment) -> Moment:
        """After the players have changed the game."""
        return self._apply(moment, self._referee.reassess(moment.state))

    def allow_turn(self, game: SavedGame) -> Moment:
        return self._apply(game.now, self._referee.allow_open_turn(game.state))

    def override(self, game: SavedGame, command: commands.CorrectCell | commands.SetTurn | commands.SetRules) -> Moment:
        match command:
            case commands.CorrectCell(cell, content):
                return self._correct(game, cell, content)
            case commands.SetTurn(roller, mover):
                state = overrides.with_turn(game.state, roller, mover)
                self._referee.vouch(state)
                self.thrown = ()  # it may have been thrown to see who begins
            case commands.SetRules(rules):
                state = overrides.with_other_rules(game.state, rules)
        return self.reassess(replace(game.now, state=state))

    def play(self, game: SavedGame, command: commands.Playing) -> Moment:
        """Only the dice are ever played on the screen."""
        if game.state.result:
            raise CommandRefusedError(NotNow.GAME_OVER)
        standing = game.details.app_rolls and bool(game.state.turn_start.in_hand)
        match command:
            case commands.RollDice(values) if values:
                return self._roll(game, values)
            case commands.TapCell(cell) if standing:
                return self.stand_die(game, cell)
            case commands.ChooseDie(die) if standing:
                return replace(game.now, draft=Draft(die=min(max(die, 0), 1)))
        raise CommandRefusedError(NotNow.ON_THE_TABLE)

    def stand_die(self, game: SavedGame, cell: Cell) -> Moment:
        moment = replace(touch.stand_die(game.now, cell), draft=Draft())
        if moment.state.turn_start.in_hand:
            return moment
        return self._judge(replace(game, now=self.reassess(moment)))

    def _roll(self, game: SavedGame, values: tuple[int, int]) -> Moment:
        """With the app's dice, a new roll is what lifts the old ones."""
        moment, start = game.now, game.state.turn_start
        if start.in_hand or (start.dice and not game.details.app_rolls):
            raise CommandRefusedError(NotNow.ALREADY_ROLLED)
        if start.dice:
            if self.camera is None:
                raise CommandRefusedError(NotNow.ALREADY_ROLLED)
            moment = self._judge(game, lifted=True)
            after = moment.state.turn_start
            if after.dice or after.roller is None or moment.state.result:
                return moment
        try:
            rolled = touch.roll(Moment(GameState.at(moment.state.turn_start)), values).state.position
        except CommandRefusedError:
            if moment == game.now:
                raise
            return moment
        now = replace(moment.state.position, dice=(), in_hand=values)
        return replace(moment, state=replace(moment.state, turn_start=rolled, position=now))

    def _correct(self, game: SavedGame, cell: Cell, content: str | int) -> Moment:
        if self.camera is None or (isinstance(content, int) and game.details.app_rolls):
            raise CommandRefusedError(NotNow.ON_THE_TABLE)
        said, moment = {cell: content}, game.now
        is_in_view = any(die.cell == cell for die in self.camera.dice)
        if self._referee.overrule(cell, content) and not is_in_view:
            return self.reassess(moment)
        other_dice = [die.cell for die in with_corrections(self.camera, moment.corrections).dice if die.cell != cell]
        if isinstance(content, int) and len(other_dice) >= 2:
            said[overrides.nearest_die(other_dice, cell)] = "."
        for at, what in said.items():
            moment = replace(moment, corrections=with_correction(moment.corrections, self.camera, at, what))
        return self._judge(replace(game, now=moment))

    def _judge(self, game: SavedGame, *, lifted: bool = False) -> Moment:
        self.saw_gap = self.game_left = False
        start = game.state.turn_start
        if self.camera is None or (game.details.app_rolls and start.in_hand):
            return game.now
        reading, corrections = self.camera, game.now.corrections
        told = {each.cell: each.said for each in corrections if isinstance(each.said, str)}
        reading = with_corrections(reading, tuple(each for each in corrections if each.is_of_a_die))
        if game.details.app_rolls:
            reading = replace(reading, dice=() if lifted else Reading.of(start).dice)
        ruling = self._referee.see(game.state, reading, told)
        if ruling is None:
            return game.now
        self.saw_gap, self.game_left = ruling.after_gap and not game.state.agreed, ruling.game_left
        return self._apply(game.now, ruling)

    def _apply(self, moment: Moment, ruling: Ruling) -> Moment:
        state = moment.state
        if state.agreed:
            return moment
        self.status = ruling.status
        turns = state.turns[: ruling.kept] + ruling.added
        position = ruling.position
        if len(position.dice) == 2:
            self.thrown = ()
        if ruling.turn_start.in_hand:  # one of the app's dice may stand already
            position = replace(position, dice=ruling.turn_start.dice)
        return replace(moment, state=GameState(ruling.turn_start, position, turns))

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
            view = replace(view, behind_dice=self.camera.behind_dice, poor_view=self.camera.advice)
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
        return status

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
