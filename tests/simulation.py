"""Players who act out seeded games for the referee, with their habits and fouls, before a simulated camera."""

import time
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from companion.controller import commands, events
from companion.game.phase import Phase
from okto import BUILT_IN_BOARD, Colour, is_legal_turn, next_turn, outcome, set_up
from okto.position import changes, free_cells, stacks_left, with_marks
from okto.rounds import with_turn_laid
from tests.games import SMALL_BOARD, random_foul, random_roll, random_rules, random_turn, table_controller
from tests.simulated_camera import Camera

EVERY_ILL = {"stains": 4, "faint_pieces": 0.02, "vague_dice": 0.4, "low": True, "elbow": True}
EVERY_HABIT = {"fouls": 0.12, "take_backs": 0.1, "hands": 0.3}


class Played(NamedTuple):
    player: Colour
    pieces: tuple
    legal: bool
    seen: bool  # no part of its round was played behind a covered lens


@dataclass
class Simulation:
    rng: object
    camera: Camera = field(default_factory=Camera)
    fouls: float = 0.0
    take_backs: float = 0.0
    hands: float = 0.0  # the share of pauses in which a hand covers part of the board throughout
    gaps: float = 0.0
    cuts: bool = False  # the gaps come with no warning
    answers: bool = True  # the players answer each question, truthfully
    on_reading: object = None  # called with the simulation after each
    played: list = field(default_factory=list)
    called: set = field(default_factory=set)  # the fouls among them, by number
    false_alarms: list = field(default_factory=list)
    questions: int = 0
    seconds: list = field(default_factory=list)  # of processor time, for each reading
    blind: int = 0  # turns still to be played behind a covered lens
    rounds: int = 0

    def start(self):
        rng = self.rng
        board = rng.choice([BUILT_IN_BOARD, SMALL_BOARD])
        rules = replace(random_rules(rng), immortals=rng.choice([0, 0, 8]))
        if board is BUILT_IN_BOARD and rng.random() < 0.2:
            rules = replace(rules, start="centre")
        self.position = set_up(board, rng.randint(1, 3), rules)
        self.controller = table_controller(board, rules)
        self.controller.listen(self._hear)
        self.pieces, self.dice, self.last_dice, self.fouling = self.position.pieces, (), (), None
        self.pause(clear=True)

    @property
    def view(self):
        return self.controller.view

    @property
    def state(self):
        return self.view.game.state

    def _hear(self, event):
        """A foul may show only when its dice are lifted, or once the next ones stand."""
        if not isinstance(event, events.FoulCalled):
            return
        recent = range(len(self.played))[-4:]
        fouls = [at for at in recent if not self.played[at].legal and self.played[at].player is event.player]
        if self.fouling is not None and event.player is self.fouling:
            self.called.add(len(self.played))
        elif fouls:
            self.called.add(next((at for at in fouls if at not in self.called), fouls[0]))
        else:
            self.false_alarms.append(event)

    def _look(self, under_hand=frozenset()):
        reading = self.camera.read(self.position.board, self.pieces, self.dice, self.rounds, under_hand)
        began = time.process_time()
        self.controller.send(commands.See(self.position.board, reading))
        self.seconds.append(time.process_time() - began)
        if self.on_reading:
            self.on_reading(self)
        asked = set()
        while self.answers and (question := self.view.question) and question.cell not in asked:
            row, column = cell = question.cell
            asked.add(cell)
            self.questions += 1
            faces = dict(self.last_dice) | dict(self.dice) if isinstance(question.answers[0], int) else {}
            self.controller.send(commands.CorrectCell(cell, faces.get(cell, self.pieces[row][column])))

    def pause(self, clear=False):
        """Between two reaches of a hand, which may never quite leave the board."""
        if self.blind:
            return
        if clear or self.rng.random() >= self.hands:
            return self._look()
        top, left = self.rng.choice(cells := list(self.position.board.cells()))
        self._look(frozenset((row, column) for row, column in cells if abs(row - top) < 2 and column >= left))

    def lay(self, pieces):
        steps = list(changes(self.pieces, pieces).items())
        self.rng.shuffle(steps)
        for cell, (old, mark) in steps:
            if "." not in (old, mark) and self.rng.random() < 0.5:  # a captured piece is lifted first
                self.pieces = with_marks(self.pieces, {cell: "."})
                self.pause()
            self.pieces = with_marks(self.pieces, {cell: mark})
            if self.rng.random() < 0.5:
                self.pause()
        self.pause()

    def stand(self, dice):
        if len(dice) == 2 and self.rng.random() < 0.3:
            self.last_dice, self.dice = self.dice or self.last_dice, dice[:1]
            self.pause()
        self.last_dice, self.dice = self.dice or self.last_dice, dice
        self.pause()

    def _legal_turn(self, before):
        after, mover = random_turn(self.rng, before), before.mover
        laid = list(changes(before.pieces, after))
        if laid and stacks_left(before, mover) and self.rng.random() < 0.2:
            stacked = with_marks(after, {self.rng.choice(laid): mover.mark.upper()})
            return stacked if is_legal_turn(before, stacked) else after
        return after

    def _lay_okto_piece(self):
        """Before the dice stand, on most double 8s. The turn then starts with it on the board."""
        rolled = self.position
        if rolled.okto_open and self.rng.random() < 0.8:
            pieces = with_marks(rolled.pieces, {self.rng.choice(free_cells(rolled)): rolled.mover.mark})
            if not outcome(with_turn_laid(rolled, pieces)):
                self.position = replace(with_turn_laid(rolled, pieces), okto_played=True)
                self.stand(())
                self.lay(pieces)

    def turn(self, start_pieces):
        before, rng = self.position, self.rng
        if rng.random() < self.take_backs:
            first_thought = self._legal_turn(before)
            if not outcome(next_turn(before, first_thought)):
                self.lay(first_thought)
                self.lay(before.pieces)
        # After an OKTO piece, one piece too many may be legal as another way to play the double 8.
        foul = random_foul(rng, before) if rng.random() < self.fouls and not before.okto_played else None
        if foul and min(with_turn_laid(before, foul).stock) < 0:
            foul = None
        after, seen = foul or self._legal_turn(before), not self.blind
        self.fouling = before.mover if foul else None
        self.lay(after)
        if after != start_pieces:
            self.played.append(Played(before.mover, after, not foul, seen))
        self.position, self.fouling = next_turn(before, after), None
        if self.blind:
            self.blind -= 1
            self.pause()
        elif rng.random() < self.gaps:
            self.blind = rng.randint(1, 4)
            if not self.cuts:
                self.controller.send(commands.LoseSight())

    def _both_turns(self, start_pieces):
        self.turn(start_pieces)
        if not outcome(self.position):
            self.turn(self.pieces)

    def round(self):
        start, count = self.position, len(self.played)
        self.rounds += 1
        # Dice on the cells of the last ones, with no lift seen, cannot be told from those.
        while not self.position.dice or dict(self.position.dice).keys() == dict(self.dice).keys():
            self.position = random_roll(self.rng, start, start.roller or self.rng.choice(list(Colour)))
        self._lay_okto_piece()
        rolled = self.position
        self.stand(rolled.dice)
        self._both_turns(start.pieces)
        is_fair = all(turn.legal for turn in self.played[count:]) and not outcome(self.position)
        if is_fair and self.rng.random() < self.take_backs / 2:  # both players take the round back
            for turn in reversed(self.played[count:-1]):
                self.lay(turn.pieces)
            self.lay(rolled.pieces)
            self.position, self.played = rolled, self.played[:count]
            self._both_turns(start.pieces)
        if not outcome(self.position) and self.rng.random() < 0.85:
            self.stand(())

    def play(self, rounds=12):
        self.start()
        while self.rounds < rounds and not outcome(self.position) and len(free_cells(self.position)) >= 8:
            self.round()
        self.blind, self.camera = 0, replace(self.camera, elbow=False)
        self.pause(clear=True)
        self.stand(())
        self.pause(clear=True)
        self.controller.send(commands.StopWatching())
        return self

    @property
    def heard(self):
        return [(turn.player, turn.after, turn.legal) for turn in self.state.turns if turn.changed]

    @property
    def is_exact(self):
        """Every turn is recorded as it was played, and nobody was wrongly accused."""
        is_at_rest = self.view.phase in (Phase.ROLL, Phase.OVER) and self.state.position.stock == self.position.stock
        return is_at_rest and not self.false_alarms and self.heard == [turn[:3] for turn in self.played]

    @property
    def fouls_called(self):
        """For each foul that was played in view, whether it was called."""
        return [at in self.called for at, turn in enumerate(self.played) if not turn.legal and turn.seen]
