"""Work is counted in positions, never in seconds, so that every machine plays alike."""

from collections.abc import Callable

Stop = Callable[[], bool]
STEPS_PER_POSITION = 50  # a step adds one cell to a group, or tries one pair of dice cells


class Interrupted(Exception):
    """The caller's `stop` asked the computer to give up thinking."""


class Effort:
    def __init__(self, stop: Stop | None = None) -> None:
        self.positions = 0.0
        self._stop = stop

    def spend(self, positions: int = 0, steps: int = 0) -> None:
        self.positions += positions + steps / STEPS_PER_POSITION
        if self._stop is not None and self._stop():
            raise Interrupted
