"""An evening's games between the same two players, and all that they have ever played."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import NamedTuple

from companion.storage.saved_game import Details, GameSummary
from okto import Colour

LONGEST_BREAK = timedelta(hours=3)  # between the starts of two games of one series


class Score(NamedTuple):
    """The wins of whoever plays each colour now, whichever they played then."""

    red: int = 0
    yellow: int = 0
    draws: int = 0


def _who(details: Details, colour: Colour) -> tuple[str, str]:
    if colour is details.computer:
        return "computer", details.level
    if name := details.name(colour):
        return "name", name.casefold()
    return ("person", "") if details.computer else ("colour", colour)


def _same_players(one: Details, other: Details) -> bool:
    return {_who(one, colour) for colour in Colour} == {_who(other, colour) for colour in Colour}


def _score(details: Details, games: Iterable[GameSummary]) -> Score:
    winners = [game.result.winner and _who(game.details, game.result.winner) for game in games if game.result]
    red, yellow = (winners.count(_who(details, colour)) for colour in Colour)
    return Score(red, yellow, winners.count(None))


def series_score(details: Details, games: Sequence[GameSummary]) -> Score:
    """Of the game with these details and the unbroken run of games before it. `games` are newest first."""
    series, later = [], details.started
    for game in games:
        started = game.details.started
        if started is None or later is None or started > later:
            continue
        if later - started > LONGEST_BREAK or not _same_players(details, game.details):
            break
        series.append(game)
        later = started
    return _score(details, series)


def head_to_head(details: Details, games: Iterable[GameSummary]) -> Score | None:
    """None where the players have no names to know them by."""
    if any(_who(details, colour)[0] == "colour" for colour in Colour):
        return None
    return _score(details, (game for game in games if _same_players(details, game.details)))
