"""The game in hand: what each command does to it, with its undo."""

from dataclasses import replace

from companion.controller import commands, guidance, hinted, on_screen, overrides, touch
from companion.controller.at_table import AtTable
from companion.controller.changes import withdrawn_turns
from companion.controller.draws import accepts_draw
from companion.controller.events import CommandRefusedError, NotNow
from companion.controller.rolls import next_roll
from companion.controller.turning import turned_game
from companion.controller.view import Advice, View
from companion.game.moment import Moment
from companion.storage.saved_game import Details, SavedGame
from okto import Ending, Move, Position, Result, StandDie
from okto.stalls import stall
from okto.state import GameState
from vision.reading import Reading

UNDO_STEPS = 60  # beyond these, a game on screen goes back by whole turns


class InHand:
    def __init__(self, game: SavedGame) -> None:
        self.game = game
        self._view: tuple[tuple[object, ...], View] | None = None
        self._draw_declined_at: GameState | None = None
        self.table = AtTable(game.state) if game.details.at_table else None
        if self.table is None:
            fresh = game.state.position == game.state.turn_start and not game.now.draft.cells
            self._go_to(replace(touch.restarted(game.state), draft=game.now.draft) if fresh else game.now)

    def view(self) -> View:
        """Most readings change nothing, so the last view is kept."""
        shown = (self.game, self.table.sight) if self.table else (self.game,)
        if self._view is None or shown != self._view[0]:
            self._view = shown, self._fresh_view()
        return self._view[1]

    def _fresh_view(self) -> View:
        if self.table:
            view = guidance.with_mend(
                guidance.with_options_by_die(self.table.sight.view(self.game), self.position_to_play())
            )
        else:
            view = on_screen.view_on_screen(self.game)
        if result := self.game.state.result:
            return replace(view, marks=replace(view.marks, path=result.path))
        return replace(view, stall=stall(self.game.state), draw_declined=self._draw_declined_at == self.game.state)

    def position_to_play(self) -> Position:
        return self.table.sight.position_to_play(self.game.state) if self.table else self.game.state.position

    # What people do. Each is one step of undo.

    def play(self, command: commands.Playing, advice: Advice | None = None) -> None:
        moment = self.game.now
        if command == commands.RollDice():
            command = commands.RollDice(next_roll(self.game))
        elif advice and isinstance(command, commands.TapCell):
            moment = hinted.ready_for_tap(moment, advice.hint, command.cell)
        if self.table:
            self._step(self.table.play(replace(self.game, now=moment), command))
            return
        mover = self.game.state.position.mover
        if mover and mover is self.game.details.computer and not self.game.state.result:
            raise CommandRefusedError(NotNow.COMPUTERS_TURN)
        moment = on_screen.play(moment, command)
        only_chose = moment.state == self.game.state and moment.draft.cells == self.game.now.draft.cells
        if only_chose and not isinstance(command, commands.SkipOkto):
            self._go_to(moment)
        else:
            self._step(moment)

    def play_hint(self, advice: Advice | None) -> None:
        if self.table:
            raise CommandRefusedError(NotNow.ON_THE_TABLE)
        if advice is None:
            raise CommandRefusedError(NotNow.NO_HINT)
        self._step(hinted.played(self.game.now, advice))

    def offer_draw(self) -> None:
        if accepts_draw(self.game):
            self.override(commands.AgreeDraw())
        else:
            self._draw_declined_at, self._view = self.game.state, None

    def override(self, command: commands.Overriding) -> None:
        game, table = self.game, self.table
        match command:
            case commands.CorrectCell() | commands.SetTurn() | commands.SetRules():
                moment = table.override(game, command) if table else on_screen.override(game.now, command)
            case commands.SetStock(stock):
                moment = replace(game.now, state=overrides.with_stock(game.state, self.view().position.stock, stock))
                moment = table.reassess(moment) if table else touch.restarted(moment.state)
            case commands.AllowTurn():
                moment = table.allow_turn(game) if table else game.now
            case commands.Overrule(index, legal):
                known = 0 <= index < len(game.state.turns)
                moment = replace(game.now, state=game.state.with_ruling(index, legal)) if known else game.now
            case commands.AgreeDraw():
                moment = self._agreed(Result(Ending.DRAWN))
            case commands.Resign(loser):
                moment = self._agreed(Result(Ending.RESIGNED, loser.other))
        self._step(moment)

    def undo(self) -> None:
        game = self.game
        if game.undo:
            self.game = replace(game, undo=game.undo[:-1])
            self._go_to(game.undo[-1])
            if self.table:
                self._watch_afresh(self.table.camera)
        elif not self.table:
            turns = game.state.turns
            peoples = [at for at, turn in enumerate(turns) if turn.changed and turn.player is not game.details.computer]
            if peoples:
                self._go_to(touch.restarted(game.state.taken_back_to(peoples[-1])))

    def change_details(self, details: Details) -> None:
        old = self.game.details
        if details.game_set.board != old.game_set.board:
            raise CommandRefusedError(NotNow.OTHER_BOARD)
        if self.table and not details.at_table:
            self.put_away()
        self.game = replace(self.game, details=replace(details, started=old.started))
        if (details.at_table, details.at_table and details.app_rolls) == (old.at_table, old.at_table and old.app_rolls):
            self._go_to(self.game.now)
            return
        self.game = replace(self.game, undo=())
        if details.at_table:
            self._go_to(touch.restarted(self.game.state))
            self._watch_afresh(self.table.camera if self.table else None)
        else:
            self.table = None
            self._go_to(touch.taken_over(self.game.state))

    def turn_labels(self) -> None:
        reading = self.table.camera if self.table else None
        self.game = turned_game(self.game)
        self._watch_afresh(reading.half_turned() if reading else None)

    def put_away(self) -> None:
        """A turn that lies complete on the table is recorded. A half-laid one is left to be finished."""
        if self.table:
            self._observe(self.table.finish_if_complete(self.game))

    # What the camera and the computer do.

    def see(self, reading: Reading) -> None:
        if self.table:
            self._observe(self.table.see(self.game, reading))

    def stop_watching(self) -> None:
        if self.table:
            self._observe(self.table.finish(self.game))

    def push_computers_move(self, move: Move) -> None:
        if self.table is None:
            self._go_to(touch.push(self.game.now, move))
        elif isinstance(move, StandDie) and self.game.state.allows(move):
            die = self.game.state.position.in_hand.index(move.value)
            self._go_to(self.table.play(self.game, commands.ChooseDie(die)))
            self._go_to(self.table.stand_die(self.game, move.cell))

    def _agreed(self, result: Result) -> Moment:
        self.put_away()
        return Moment(overrides.with_agreement(self.game.state, result), corrections=self.game.now.corrections)

    def _watch_afresh(self, reading: Reading | None) -> None:
        self.table = AtTable(self.game.state)
        if reading:
            self._go_to(self.table.see(self.game, reading))

    def _step(self, moment: Moment) -> None:
        if moment != self.game.now:
            self.game = replace(self.game, undo=(*self.game.undo, self.game.now)[-UNDO_STEPS:])
            self._go_to(moment)

    def _observe(self, moment: Moment) -> None:
        """No tap can undo a turn on a real table, so a new one ends what can be undone."""
        if moment.state.turns != self.game.state.turns:
            self.game = replace(self.game, undo=())
        self._go_to(moment)

    def _go_to(self, moment: Moment) -> None:
        """Every change passes here, so no finished turn ever leaves the file."""
        game = self.game
        withdrawn = withdrawn_turns(game.state.turns, moment.state.turns)
        self.game = replace(game, now=moment, taken_back=game.taken_back + withdrawn)
        if not game.details.at_table:
            self.game = on_screen.with_forced_passes(self.game)
