"""What is still moving on a board: pieces that land, pieces that are captured, and a path that draws itself."""

import time

from companion.ui.board.scene import Scene
from okto import Cell
from okto.position import changes

LANDING_SECONDS, LEAVING_SECONDS, PATH_SECONDS = 0.26, 0.4, 1.3
STAGGER_SECONDS = 0.06  # between pieces that arrive together
MOST_ANIMATED = 16  # more than a turn can change: that is another position, and it simply appears


class Motion:
    def __init__(self) -> None:
        self._landing: dict[Cell, float] = {}
        self._leaving: dict[Cell, tuple[str, float]] = {}
        self._path_began = 0.0
        self._ends = 0.0

    @property
    def moving(self) -> bool:
        return time.monotonic() < self._ends

    def follow(self, old: Scene, new: Scene) -> None:
        now = time.monotonic()
        if new.marks.path and not new.gaps and new.marks.path != old.marks.path:
            self._path_began = now
            self._ends = max(self._ends, now + PATH_SECONDS)
        if old.position is None or new.position is None or old.position.board != new.position.board:
            self._landing, self._leaving = {}, {}
            return
        changed = changes(old.position.pieces, new.position.pieces)
        arrived = [die.cell for die in new.position.dice if die not in old.position.dice]
        arrived += [cell for cell, (_before, after) in changed.items() if after != "."]
        if not (changed or arrived) or len(changed) > MOST_ANIMATED:
            return
        if not self.moving:
            self._landing, self._leaving = {}, {}
        for order, cell in enumerate(arrived):
            self._landing[cell] = now + order * STAGGER_SECONDS
        for cell, (before, after) in changed.items():
            if before != "." and before.lower() != after.lower():
                self._leaving[cell] = before, now
        self._ends = max(self._ends, now + LEAVING_SECONDS + len(arrived) * STAGGER_SECONDS)

    def landed(self, cell: Cell) -> float:
        """From 0, not yet in sight, to 1, at rest."""
        return _progress(self._landing[cell], LANDING_SECONDS) if cell in self._landing else 1

    def leaving(self) -> list[tuple[Cell, str, float]]:
        """Each piece on its way out: its cell, its mark and how far it has gone."""
        pieces = [(cell, mark, _progress(began, LEAVING_SECONDS)) for cell, (mark, began) in self._leaving.items()]
        return [piece for piece in pieces if piece[2] < 1]

    @property
    def path_drawn(self) -> float:
        return _progress(self._path_began, PATH_SECONDS)


def _progress(began: float, seconds: float) -> float:
    return min(1.0, max(0.0, (time.monotonic() - began) / seconds))
