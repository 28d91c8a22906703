"""Simulated games in which the view stays poor: stained cells, cells behind the dice, and dice that are never clear."""

import random
from dataclasses import dataclass

from companion.controller import commands
from companion.controller.events import FoulCalled
from okto import outcome
from okto.moves import FACES
from okto.position import free_cells, with_marks
from tests.games import Simulation
from vision.reading import Reading, SeenDie


@dataclass
class PoorView(Simulation):
    stains: int = 0  # cells that are doubts while they are free
    low: bool = False  # each die hides the cell behind it
    vague_dice: float = 0.0  # the share of dice that are unsure for as long as they stand

    def _lasting(self, *key):
        """The same luck whenever the same thing is asked about."""
        return random.Random(repr((self.opening, self.position.rules, *key)))

    def _seen_die(self, cell, value):
        luck = self._lasting(cell, value)
        if luck.random() >= self.vague_dice:
            return SeenDie(cell, value, (value,))
        options = luck.sample([face for face in FACES if face != value], luck.choice([1, 2, 4, 7]))
        options.insert(0 if luck.random() < 0.7 else luck.randint(1, len(options)), value)
        return SeenDie(cell, options[0], tuple(options), luck.uniform(0.2, 0.9))

    def _clear(self):
        cells, standing = list(self.position.board.cells()), dict(self.dice)
        behind = {(row - 1, column) for row, column in standing if row and self.low} - standing.keys()
        stained = set(self._lasting().sample(cells, self.stains)) - standing.keys() - behind
        free = [(row, column) for row, column in sorted(stained) if self.pieces[row][column] == "."]
        doubts = {cell: self._lasting(cell, self.pieces).choice([".ry"] * 6 + ["r.y", "y.r"]) for cell in free}
        pieces = with_marks(self.pieces, dict.fromkeys(behind, ".") | {cell: doubts[cell][0] for cell in doubts})
        dice = tuple(self._seen_die(*die) for die in self.dice)
        return Reading(pieces, dice, doubts, frozenset(behind), behind_dice=frozenset(behind))

    def play(self, rounds=12):
        self.start()
        for _ in range(rounds):
            if not outcome(self.position) and len(free_cells(self.position)) >= 8:
                self.round()
        self.stains = 0
        self.stand(())  # even after a win, so that all comes into view
        self.controller.send(commands.StopWatching())
        return self

    def _hear(self, event):
        """A roller's foul may show only when the dice are lifted."""
        is_late = isinstance(event, FoulCalled) and any(
            turn.player is event.player and not turn.legal for turn in self.played[-2:]
        )
        if not is_late:
            super()._hear(event)

    def _misread(self, doubted):
        return self._clear()
