"""Takes each command in turn, saves the game, and tells every listener what happened."""

import logging
import queue
import threading
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from random import Random

from companion.controller import commands, events
from companion.controller.adviser import Adviser
from companion.controller.changes import events_between
from companion.controller.commands import Command
from companion.controller.events import CommandRefusedError, Event, NotNow
from companion.controller.in_hand import InHand
from companion.controller.rolls import new_game
from companion.controller.thinker import Thinker
from companion.controller.view import View
from companion.language import Sides, speak_of
from companion.storage.games import Games
from companion.storage.saved_game import Details, SavedGame
from companion.storage.store import Store
from okto import OktoError, Position, Rules

COMPUTER_PAUSE = 0.6  # seconds between the computer's moves on screen
Listener = Callable[[Event], None]


class Controller:
    """Listeners are called on the controller's own thread. Without `threaded`, `send` does all the work itself."""

    def __init__(
        self, games: Games, *, threaded: bool = True, seed: int | None = None, pause: float = COMPUTER_PAUSE
    ) -> None:
        self.view: View | None = None
        self._games, self._threaded, self._dice = games, threaded, Random(seed)
        self._listeners: list[Listener] = []
        self._queue: queue.Queue[Command | None] = queue.Queue()
        self._thinker = Thinker(self._queue.put, threaded=threaded)
        self._adviser = Adviser(self._thinker, pause)
        self._hand: InHand | None = None
        self._saved: SavedGame | None = None
        self._problem: OktoError | None = None
        self._news: list[Event] = []
        if threaded:
            threading.Thread(target=self._work, name="controller", daemon=True).start()

    def listen(self, listener: Listener) -> None:
        self._listeners = [*self._listeners, listener]

    def stop_listening(self, listener: Listener) -> None:
        self._listeners = [each for each in self._listeners if each != listener]

    def send(self, command: Command) -> None:
        self._queue.put(command)
        while not self._threaded and not self._queue.empty():
            if waiting := self._queue.get():
                self._handle(waiting)
            self._queue.task_done()

    def after(self, action: Callable[[], None]) -> None:
        self.send(commands.Call(action))

    def wait(self) -> None:
        """Until every command is done, and the computer has nothing more to play."""
        self._queue.join()
        while self._thinker.wait() or self._queue.unfinished_tasks:
            self._queue.join()

    def close(self) -> None:
        """Finishes and saves what was sent before."""
        if self._threaded:
            self._queue.put(None)
            self._queue.join()
            self._threaded = False
        self._thinker.cancel()

    def _work(self) -> None:
        closing = False
        while not closing or not self._queue.empty():
            command = self._queue.get()
            try:
                closing |= command is None
                if closing:
                    self._thinker.cancel()
                elif command:
                    self._handle(command)
            except Exception as error:  # the game is as it was last saved, and the next command may work
                logging.getLogger(__name__).exception("a command failed")
                self._tell(events.Failed(OktoError("something went wrong ({reason})", reason=repr(error))))
            finally:
                self._queue.task_done()

    def _tell(self, event: Event) -> None:
        for listener in self._listeners:
            listener(event)

    def _handle(self, command: Command) -> None:
        try:
            self._carry_out(command)
        except CommandRefusedError as refusal:
            self._news.append(refusal.event)
        self._publish(quietly=isinstance(command, commands.Undo))
        if self._hand and self._hand.table and self._hand.table.game_left:
            self._follow_table_to_new_game(self._hand)

    def _carry_out(self, command: Command) -> None:
        hand = self._hand
        match command:
            case commands.NewGame(details, rules, start):
                self._take_up(self._new_game(details, rules, start))
                self._news.append(events.GameBegan(None))
            case commands.OpenGame(game_id) if not hand or hand.game.id != game_id:
                if game := self._games.resume(game_id):
                    self._take_up(game)
            case commands.Call(action):
                action()
            case commands.CloseGame():
                self._take_up(None)
            case commands.Overrule(game=game_id) if game_id and (not hand or hand.game.id != game_id):
                self._overrule_stored(command)
            case _ if hand:
                self._carry_out_on(hand, command)

    def _carry_out_on(self, hand: InHand, command: Command) -> None:
        board = hand.game.details.game_set.board
        if isinstance(command, commands.TapCell | commands.CorrectCell) and command.cell not in board:
            return  # meant for a board that is no longer in hand
        match command:
            case commands.Rematch():
                self._carry_out(commands.NewGame(hand.game.details, hand.game.state.position.rules))
            case commands.ChangeDetails(details):
                hand.change_details(details)
                speak_of(details.sides)
            case commands.TurnLabels() if hand.table and board.symmetric:
                hand.turn_labels()
                self._adviser.forget()
                self.view = None  # nothing has happened in the game, so no event compares the two
            case commands.Undo():
                hand.undo()
            case _ if isinstance(command, commands.Advising):
                self._news += self._adviser.carry_out(hand, command)
            case _ if isinstance(command, commands.Playing):
                hand.play(command, self._adviser.advice)
            case _ if isinstance(command, commands.Overriding):
                hand.override(command)
            case _ if isinstance(command, commands.Watching):
                self._watch(hand, command)

    def _watch(self, hand: InHand, command: commands.Watching) -> None:
        if hand.table is None:
            return
        match command:
            case commands.See(board, reading) if board == hand.game.details.game_set.board:
                hand.see(reading)
                if hand.table.saw_gap:
                    self._news.append(events.SightLost())
            case commands.SeeThrow(values) if hand.table.see_throw(values):
                self._news.append(events.Thrown(values))
            case commands.LoseSight() if hand.table.lose_sight():
                self._news.append(events.SightLost())
            case commands.ReportView(problem):
                self._problem = problem
                if problem:
                    self._news.append(events.ViewBlocked(problem))
            case commands.StopWatching():
                hand.stop_watching()

    def _overrule_stored(self, command: commands.Overrule) -> None:
        game = self._games.resume(command.game)
        if game and 0 <= command.index < len(game.state.turns):
            ruled = replace(game.now, state=game.state.with_ruling(command.index, command.legal))
            self._games.save(replace(game, now=ruled, undo=(*game.undo, game.now)))

    # Which game is in hand.

    def _new_game(self, details: Details, rules: Rules, start: Position | None = None) -> SavedGame:
        if start and start.board != details.game_set.board:
            raise CommandRefusedError(NotNow.OTHER_BOARD)
        return new_game(replace(details, started=datetime.now().astimezone()), rules, start, self._dice)

    def _take_up(self, game: SavedGame | None) -> None:
        if self._hand:
            self._hand.put_away()
            self._publish()
            if game and not self._hand.game.has_begun:
                self._games.discard(self._hand.game.id)
        self._adviser.forget()
        self._hand = InHand(game) if game else None
        self._saved = game if game and game.id else None
        self._problem = self.view = None
        speak_of(game.details.sides if game else Sides())
        if game is None:
            self._news.append(events.ViewChanged(None))

    def _follow_table_to_new_game(self, hand: InHand) -> None:
        reading, left = hand.table.camera if hand.table else None, hand.game
        hand.table = None  # the referee has had its last word on it
        self._hand = None
        if not left.state.turns:
            self._games.discard(left.id)
        self._take_up(self._new_game(left.details, left.state.position.rules))
        if left.state.turns:
            self._news.append(events.GameBegan(left))
        if self._hand and reading:
            self._hand.see(reading)
        self._publish()

    # Telling.

    def _publish(self, *, quietly: bool = False) -> None:
        """`quietly` is for an undo, which calls no foul and announces no roll again."""
        news, self._news, old = self._news, [], self.view
        if hand := self._hand:
            if hand.game != self._saved:
                hand.game = self._saved = self._games.save(hand.game)
            view = hand.view()
            changed = events_between(old, view) if old else []
            news += [each for each in changed if not quietly or isinstance(each, events.TurnEvent)]
            news += self._adviser.follow(hand, view, news)
            self.view = replace(
                view, advice=self._adviser.advice, thinking=self._adviser.is_thinking, problem=self._problem
            )
            if self.view != old:
                news.append(events.ViewChanged(self.view))
        for event in news:
            self._tell(event)


def app_controller(
    store: Store, listener: Listener, *, seed: int | None = None, pause: float = COMPUTER_PAUSE
) -> Controller:
    """The app's controller, which goes on with the game that was in hand, and remembers which one is."""

    def remember(event: Event) -> None:
        if isinstance(event, events.ViewChanged):
            store.change_settings(game=event.view.game.id if event.view else "")

    controller = Controller(store.games, seed=seed, pause=pause)
    controller.listen(remember)
    controller.listen(listener)
    if store.settings.game:
        controller.send(commands.OpenGame(store.settings.game))
    return controller
