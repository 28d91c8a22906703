"""A game on a real table: readings and corrections go to the referee, and its rulings onto the game."""

from dataclasses import replace

from companion.controller import commands, overrides, touch
from companion.controller.events import CommandRefusedError, NotNow
from companion.controller.table_view import Sight
from companion.game.moment import Draft, Moment
from companion.game.phase import Phase
from companion.referee.corrections import still_holding, with_correction, with_corrections
from companion.referee.referee import Referee
from companion.referee.rulings import Ruling
from companion.storage.saved_game import SavedGame
from okto import Cell
from okto.state import GameState
from vision.reading import Reading


class AtTable:
    """Each method that takes the game returns its next moment."""

    def __init__(self, state: GameState) -> None:
        self._referee = Referee(state)
        self.sight = Sight(self._referee.reassess(state).status)
        self.saw_gap = False  # play has outrun the camera
        self.game_left = False  # the last reading shows another game

    @property
    def camera(self) -> Reading | None:
        return self.sight.camera

    def see(self, game: SavedGame, reading: Reading) -> Moment:
        self.sight = self.sight.with_reading(reading)
        moment = replace(game.now, corrections=still_holding(game.now.corrections, reading))
        return self._judge(replace(game, now=moment))

    def see_throw(self, values: tuple[int, int]) -> bool:
        """Returns whether it is news. Dice that are put down in the middle of a turn are no throw."""
        if self.sight.status.phase is Phase.IN_PROGRESS:
            return False
        self.sight = replace(self.sight, thrown=values)
        return self._referee.see_throw(values)

    def lose_sight(self) -> bool:
        return self._referee.lose_sight()

    def finish(self, game: SavedGame) -> Moment:
        return self._apply(game.now, self._referee.finish(game.state))

    def finish_if_complete(self, game: SavedGame) -> Moment:
        return self.finish(game) if self.sight.status.phase is Phase.COMPLETE else game.now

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
                self.sight = replace(self.sight, thrown=())  # it may have been thrown to see who begins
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
        self.sight = replace(self.sight, status=ruling.status)
        turns = state.turns[: ruling.kept] + ruling.added
        position = ruling.position
        if len(position.dice) == 2:
            self.sight = replace(self.sight, thrown=())
        if ruling.turn_start.in_hand:  # one of the app's dice may stand already
            position = replace(position, dice=ruling.turn_start.dice)
        return replace(moment, state=GameState(ruling.turn_start, position, turns))
