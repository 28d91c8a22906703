from datetime import UTC, datetime, timedelta

from companion.scores.series import Score, head_to_head, series_score
from companion.storage.saved_game import Details, GameSummary
from okto import Colour, Ending, Level, Result

NOW = datetime(2027, 1, 1, 21, tzinfo=UTC)


def game(hours_ago, names, winner, **more):
    details = Details(names=names, started=NOW - timedelta(hours=hours_ago), **more)
    return GameSummary("", details, (), winner and Result(Ending.RESIGNED, winner), 1, 0, True)


def test_a_series_follows_players_across_colours_and_ends_at_a_long_break():
    games = [
        game(0, ("Ana", "Bia"), None),
        game(2, ("bia", "Ana"), Colour.YELLOW),
        game(4, ("Ana", "Bia"), Colour.RED),
        game(24, ("Ana", "Bia"), Colour.YELLOW),
        game(25, ("Ana", "Caio"), Colour.RED),
    ]
    assert series_score(games[0].details, games) == Score(red=2)
    assert head_to_head(games[0].details, games) == Score(red=2, yellow=1)
    assert series_score(games[2].details, games) == Score(red=1), "an older game knows nothing of later ones"


def test_another_opponent_begins_another_series():
    games = [game(hour, ("", ""), Colour.RED, computer=Colour.YELLOW, level=level) for hour, level in enumerate(Level)]
    assert series_score(games[0].details, games) == Score(red=1)


def test_players_with_no_names_have_a_series_but_no_record():
    games = [game(0, ("", ""), Colour.RED), game(1, ("", ""), Colour.YELLOW)]
    assert (series_score(games[0].details, games), head_to_head(games[0].details, games)) == (Score(1, 1), None)
