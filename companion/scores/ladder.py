"""The computer's levels as a ladder: the player's record against each, and which to try next."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from companion.storage.saved_game import GameSummary
from okto import Level


class Record(NamedTuple):
    """The person's, in finished games."""

    won: int = 0
    drawn: int = 0
    lost: int = 0


def records(games: Iterable[GameSummary]) -> dict[Level, Record]:
    counts: dict[Level, Counter[str]] = {level: Counter() for level in Level}
    for game in games:
        if game.details.computer and game.result:
            endings = {None: "drawn", game.details.computer: "lost"}
            counts[game.details.level][endings.get(game.result.winner, "won")] += 1
    return {level: Record(**count) for level, count in counts.items()}


def level_above(level: Level) -> Level | None:
    levels = list(Level)
    return next(iter(levels[levels.index(level) + 1 :]), None)


def suggested_level(record: Mapping[Level, Record]) -> Level:
    """The one above the strongest that has been beaten."""
    beaten = [level for level in Level if record[level].won]
    return (level_above(beaten[-1]) or beaten[-1]) if beaten else Level.BEGINNER
