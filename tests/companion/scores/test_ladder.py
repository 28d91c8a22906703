import pytest

from companion.scores.ladder import Record, records, suggested_level
from companion.storage.saved_game import Details, GameSummary
from okto import Colour, Ending, Level, Result


def game(level, winner, computer=Colour.YELLOW, finished=True):
    result = Result(Ending.RESIGNED if winner else Ending.DRAWN, winner) if finished else None
    return GameSummary("", Details(computer=computer, level=level), (), result, 1, 0, True)


def test_a_record_is_the_persons_whichever_colour_they_played():
    games = [
        game(Level.EASY, Colour.RED),
        game(Level.EASY, Colour.YELLOW, computer=Colour.RED),
        game(Level.EASY, Colour.YELLOW),
        game(Level.EASY, None),
        game(Level.EASY, None, finished=False),
        game(Level.EASY, Colour.RED, computer=None),
    ]
    assert records(games) == dict.fromkeys(Level, Record()) | {Level.EASY: Record(won=2, drawn=1, lost=1)}


@pytest.mark.parametrize(
    ("beaten", "suggested"),
    [([], "beginner"), (["beginner"], "easy"), (["medium", "beginner"], "skilled"), (["hard"], "hard")],
)
def test_the_level_above_the_strongest_beaten_is_suggested(beaten, suggested):
    games = [game(Level(level), Colour.RED) for level in beaten] + [game(Level.HARD, Colour.YELLOW)]
    assert suggested_level(records(games)) == suggested
