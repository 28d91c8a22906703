"""The score of the series that the game in hand belongs to, looked up off the screen's thread."""

from collections.abc import Callable
from functools import partial

from companion.controller.view import View
from companion.scores.series import Score, series_score
from companion.text.scores import series_text
from companion.ui.context import Context

MOST_READ = 30  # of the games that were never listed: enough for any evening


class SeriesScore:
    def __init__(self, context: Context, changed: Callable[[], object]) -> None:
        self._context, self._changed = context, changed
        self._asked_for: object = None
        self._score: Score | None = None

    def follow(self, view: View) -> None:
        details, games = view.game.details, self._context.store.games
        if (topic := (details, view.result)) != self._asked_for:
            self._asked_for, self._score = topic, None
            self._context.in_background(
                lambda: series_score(details, games.summaries(MOST_READ)), partial(self._take, topic)
            )

    def _take(self, topic: object, score: Score) -> None:
        if topic == self._asked_for:
            self._score = score
            self._changed()

    @property
    def wins(self) -> str:
        """Red's and then yellow's, for a bar with no room for words."""
        return f"{self._score.red}–{self._score.yellow}" if self._score and any(self._score) else ""

    def text(self, view: View) -> str:
        return series_text(self._score, view.result is not None) if self._score else ""
