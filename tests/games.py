"""Seeded random games, and players who act them out for the referee with no pixels."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from calibration.sets import GameSet
from companion.controller import commands, events
from companion.controller.controller import Controller
from companion.referee.rulings import Phase
from companion.referee.steady import Steady
from companion.storage.saved_game import Details
from okto import BUILT_IN_BOARD, Board, Colour, Die, Position, Rules, is_legal_turn, next_turn, outcome, roll, set_up
from okto.position import changes, free_cells, with_marks
from okto.search import PlacementSearch
from vision.reading import Reading, SeenDie

SMALL_BOARD = Board(tuple(value * 6 for value in "11123432111"))


def random_rules(rng):
    return Rules(
        pieces=rng.choice([100, 100, 50, 25]),
        sacrifice=rng.random() < 0.3,
        reach=rng.choice(["connected", "connected", "straight"]),
        capture=rng.choice(["optional", "optional", "forced"]),
        ties=rng.choice(["any", "any", "most_cells"]),
    )


def random_roll(rng, position, roller=None):
    cells = rng.sample(free_cells(position), 2)
    faces = [8, 8] if rng.random() < 0.04 else [rng.randint(1, 8), rng.randint(1, 8)]
    return roll(position, sorted(map(Die, cells, faces)), roller)


def random_turn(rng, position):
    """The pieces after a legal turn."""
    search, taken, stock = PlacementSearch(position), 0, position.stock.of(position.mover)
    for die in rng.sample([0, 1], 2):
        if taken and search.ends_game(taken, stock):
            break
        group = rng.choice(search.legal_groups(die, taken, stock))
        taken, stock = taken | group, stock - search.discs(group)
    return with_marks(position.pieces, dict.fromkeys(search.layout.cells(taken), position.mover.mark))


def random_foul(rng, position):
    """The pieces after an illegal turn in which the mover lays something, or None."""
    after, mine = random_turn(rng, position), position.mover.mark
    laid, free = list(changes(position.pieces, after)), free_cells(replace(position, pieces=after))
    theirs = [cell for cell in position.board.cells() if position.at(cell) == position.mover.other.mark]
    if not laid or not free or not theirs:
        return None
    dropped = rng.choice(laid)
    marks = rng.choice(
        [
            {dropped: position.at(dropped)},
            {rng.choice(free): mine},
            {dropped: position.at(dropped), rng.choice(free): mine},
            {rng.choice(theirs): mine},
            {rng.choice(theirs): "."},
        ]
    )
    foul = with_marks(after, marks)
    if is_legal_turn(position, foul) or not any(new == mine for _, new in changes(position.pieces, foul).values()):
        return None
    return None if outcome(next_turn(position, foul)) else foul


class Unsaved:
    """For games that need no file."""

    def save(self, game):
        return game

    def discard(self, game_id):
        pass


def table_controller(board, rules=None, games=None, **details):
    controller = Controller(games or Unsaved(), threaded=False, seed=0)
    controller.send(commands.NewGame(Details(GameSet(board), at_table=True, **details), rules or Rules()))
    return controller


class Played(NamedTuple):
    player: Colour
    pieces: tuple
    legal: bool
    seen: bool
    called: bool  # whether an alarm was raised while it was being laid


@dataclass
class Simulation:
    """`noise` is the chance, at each pause, of each of: a wrong frame, a doubtful cell, and a resting hand."""

    rng: object
    noise: float = 0.0
    fouls: float = 0.0
    take_backs: float = 0.0
    gaps: float = 0.0
    cuts: bool = False  # the gaps come with no warning
    played: list = field(default_factory=list)
    alarms: int = 0
    false_alarms: list = field(default_factory=list)
    blind: int = 0  # turns still to be played behind a covered lens
    guilty: bool = False  # whether the table shows, or has just shown, a foul

    def start(self):
        board, rules = self.rng.choice([BUILT_IN_BOARD, SMALL_BOARD]), random_rules(self.rng)
        self.position = set_up(board, self.rng.randint(1, 3), rules)
        self.controller, self.steady = table_controller(board, rules), Steady()
        self.controller.listen(self._hear)
        self.pieces = self.opening = self.position.pieces
        self.dice = ()
        self._frames(self._clear())

    def _clear(self):
        return Reading(self.pieces, tuple(SeenDie(cell, value, (value,)) for cell, value in self.dice))

    def _frames(self, reading, count=2):
        for _ in range(count):
            if steady := self.steady.add(reading):
                self.controller.send(commands.See(self.position.board, steady))

    def _hear(self, event):
        if isinstance(event, events.FoulCalled):
            self.alarms += 1
            if not self.guilty:
                self.false_alarms.append(event)

    @property
    def state(self):
        return self.controller.view.game.state

    def _misread(self, doubted):
        cell = self.rng.choice(list(self.position.board.cells()))
        clear, true = self._clear(), self.pieces[cell[0]][cell[1]]
        if self.dice and self.rng.random() < 0.3:
            die, wrong = self.dice[0], self.dice[0].value % 8 + 1
            return replace(clear, dice=(SeenDie(die.cell, wrong, (wrong, die.value)[: 1 + doubted]), *clear.dice[1:]))
        if cell in dict(self.dice):
            return clear
        wrong = self.rng.choice([mark for mark in ".ry" if mark != true])
        return replace(
            clear, pieces=with_marks(self.pieces, {cell: wrong}), doubts={cell: wrong + true} if doubted else {}
        )

    def _under_hand(self):
        top, left = self.rng.choice(list(self.position.board.cells()))
        cells = {(r, c) for r, c in self.position.board.cells() if abs(r - top) < 3 and c >= left}
        dice = tuple(die for die in self._clear().dice if die.cell not in cells)
        return Reading(with_marks(self.pieces, dict.fromkeys(cells, ".")), dice, {}, frozenset(cells))

    def pause(self, clear=True):
        """The hands leave the table for a moment. Without `clear`, the view may stay poor throughout."""
        if self.blind:
            return
        if self.rng.random() < self.noise:
            self._frames(self._misread(doubted=False), 1)
            self._frames(self._clear())
        poor = [view for view in (self._misread(doubted=True), self._under_hand()) if self.rng.random() < self.noise]
        for view in poor:
            self._frames(view, 3)
        if clear or not poor:
            self._frames(self._clear(), 3)

    def lay(self, pieces):
        steps = list(changes(self.pieces, pieces).items())
        self.rng.shuffle(steps)
        steps.sort(key=lambda step: step[1][1] == ".")  # who removed a piece shows only from who is playing
        for cell, (_, mark) in steps:
            self.pieces = with_marks(self.pieces, {cell: mark})
            if self.rng.random() < 0.5:
                self.pause(clear=False)
        self.pause()

    def stand(self, dice):
        if len(dice) == 2 and self.rng.random() < 0.3:
            self.dice = dice[:1]
            self.pause()
        self.dice = dice
        self.pause()

    def turn(self):
        before, rng = self.position, self.rng
        was_guilty = self.guilty and not (self.played and self.played[-1][1] != before.pieces)
        if rng.random() < self.take_backs:
            foul = random_foul(rng, before) if rng.random() < 0.5 else None
            self.guilty |= bool(foul)
            first_thought = foul or random_turn(rng, before)
            if not outcome(next_turn(before, first_thought)):
                self.lay(first_thought)
                self.lay(before.pieces)
        foul = random_foul(rng, before) if rng.random() < self.fouls else None
        after = foul or random_turn(rng, before)
        self.guilty = was_guilty or bool(foul)
        alarms, seen = self.alarms, not self.blind
        self.lay(after)
        if after != before.pieces:
            self.guilty = bool(foul)
            self.played.append(Played(before.mover, after, not foul, seen, self.alarms > alarms))
        self.position = next_turn(before, after)
        if self.blind:
            self.blind -= 1
            self.pause()
        elif rng.random() < self.gaps:
            self.blind = rng.randint(1, 4)
            if not self.cuts:
                self.controller.send(commands.LoseSight())

    def round(self):
        start, count = self.position, len(self.played)
        while self.position.dice in ((), self.dice):  # the very same dice in the same cells would look like no roll
            self.position = random_roll(self.rng, start, start.roller or self.rng.choice(list(Colour)))
        rolled = self.position
        self.stand(rolled.dice)
        self.turn()
        if not outcome(self.position):
            self.turn()
        if outcome(self.position):
            return
        if self.rng.random() < self.take_backs / 2 and all(turn.legal for turn in self.played[count:]):
            for turn in reversed(self.played[count:-1]):  # both players take the round back
                self.lay(turn.pieces)
            self.lay(rolled.pieces)
            self.position, self.played = rolled, self.played[:count]
            self.turn()
            if not outcome(self.position):
                self.turn()
        if not outcome(self.position) and self.rng.random() < 0.85:
            self.stand(())

    def play(self, rounds=12):
        self.start()
        for _ in range(rounds):
            if outcome(self.position) or len(free_cells(self.position)) < 8:
                break
            self.round()
        self.blind = 0
        self.pause()
        if not outcome(self.position):
            self.stand(())
        self.controller.send(commands.StopWatching())
        return self

    @property
    def heard(self):
        return [(turn.before.mover, turn.after, turn.legal) for turn in self.state.turns if turn.changed]

    def called(self, turn):
        return turn.called or any(heard[1:] == (turn.pieces, False) for heard in self.heard)

    def left_unjudged(self, turn):
        """Whether the first recorded turn that holds this one's new pieces is marked as not judged."""
        earlier = self.played[self.played.index(turn) - 1].pieces if turn != self.played[0] else self.opening
        new = {cell for cell, (_, mark) in changes(earlier, turn.pieces).items() if mark != "."}
        holding = [each for each in self.state.turns if new & changes(each.before.pieces, each.after).keys()]
        return any(each.legal is None for each in holding)

    @property
    def stuck(self):
        settled = self.controller.view.phase in (Phase.ROLL, Phase.OVER)
        return not settled or self.state.turn_start.pieces != self.pieces


def position_of(values, pieces=None, dice=(), roller="red", mover=None, **extra):
    """A short way to write a position: rows apart by spaces, and dice as (row, column, value)."""
    dice = [Die((row, column), value) for row, column, value in dice]
    rules = Rules(**{key: extra.pop(key) for key in list(extra) if key in Rules.__annotations__})
    return Position.of(
        Board(tuple(values.split())) if isinstance(values, str) else values,
        pieces.split() if isinstance(pieces, str) else pieces,
        dice=dice,
        roller=roller and Colour(roller),
        mover=mover and Colour(mover),
        rules=rules,
        **extra,
    )
