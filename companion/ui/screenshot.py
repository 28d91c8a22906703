"""`--screenshot`: save the window once its first reading shows."""

import time
from collections.abc import Callable
from pathlib import Path

from kivy.clock import Clock

from companion.storage import write_atomically
from companion.ui.context import Context
from okto import OktoError

SETTLING_SECONDS = 1.0  # for the layout and the animations to come to rest
PATIENCE_SECONDS = 60


class Screenshot:
    def __init__(self, context: Context, path: Path, has_source: bool, done: Callable[[], object]) -> None:
        self.failure: OktoError | None = None
        self._context, self._path, self._has_source, self._done = context, path, has_source, done
        self._began = self._busy_at = time.monotonic()
        Clock.schedule_interval(self._try, 0.1)

    def _try(self, _elapsed: float) -> bool:
        context, now = self._context, time.monotonic()
        problem = context.camera.problem if self._has_source else None
        if context.stack.screen.awaits_reading and problem is None and now < self._began + PATIENCE_SECONDS:
            self._busy_at = now
        if now < self._busy_at + SETTLING_SECONDS:
            return True
        from companion.photos.overlay import png_from_screen

        texture = context.stack.export_as_image().texture
        try:
            write_atomically(self._path, png_from_screen(texture.pixels, texture.size))
            self.failure = problem or context.stack.screen.problem
        except OktoError as error:
            self.failure = error
        self._done()
        return False
