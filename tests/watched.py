"""A real table, acted out for the controller one reading at a time."""

from companion.controller import commands, events
from okto import BUILT_IN_BOARD, Colour, set_up
from okto.position import with_marks
from tests.games import table_controller
from tests.readings import reading_of, seen_die

FIVE, ONE = ((7, 3), 5), ((1, 3), 1)
RED = {(5, 3): "r", (6, 3): "r", (0, 3): "r"}
YELLOW = {(8, 3): "y", (2, 3): "y"}
OPENING = set_up(BUILT_IN_BOARD, 1).pieces
UNREMARKABLE = (events.ViewChanged, events.Rolled)


class Table:
    """The built-in board, before the camera has seen it."""

    def __init__(self, rules=None, games=None, controller=None, **details):
        self.controller, self.events = controller or table_controller(BUILT_IN_BOARD, rules, games, **details), []
        self.controller.listen(self.events.append)
        self.pieces, self.dice = OPENING, ()

    def send(self, command):
        self.controller.send(command)
        return self.view

    def see(self, reading):
        return self.send(commands.See(BUILT_IN_BOARD, reading))

    def show(self, marks=None, dice=None, doubts=None, hidden=(), behind_dice=(), pieces=None):
        self.pieces = with_marks(pieces or self.pieces, marks or {})
        self.dice = self.dice if dice is None else dice
        return self.see(reading_of(self.pieces, [seen_die(*die) for die in self.dice], doubts, hidden, behind_dice))

    @property
    def view(self):
        return self.controller.view

    @property
    def state(self):
        return self.view.game.state

    @property
    def kinds(self):
        return [type(event).__name__ for event in self.events if not isinstance(event, UNREMARKABLE)]

    @property
    def rulings(self):
        return [(turn.player, turn.legal) for turn in self.state.turns if turn.changed or turn.legal is False]


class Watched(Table):
    """A 5 and a 1 stand, and red is about to play."""

    def __init__(self, rules=None, pieces=None, **options):
        super().__init__(rules, **options)
        self.show(pieces)
        self.show(dice=(FIVE, ONE))
        self.send(commands.SetTurn(Colour.RED, Colour.RED))

    def play_round(self):
        for step in ({"marks": RED}, {"marks": YELLOW}, {"dice": ()}):
            self.show(**step)
