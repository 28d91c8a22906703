"""Saved games for the screens that list and replay them."""

from dataclasses import replace
from datetime import datetime
from functools import cache

import cv2

from companion.game.moment import Moment
from companion.storage.saved_game import Details, SavedGame
from okto import BUILT_IN_BOARD, Colour, Die, Ending, Game, Position, Result, Turn, judge_turn, set_up
from okto.position import with_marks
from okto.state import GameState
from tests import pictures
from tests.computer_games import play_on
from vision.pictures.resample import flattened
from vision.table import read_table

CHRISTMAS = datetime(2026, 12, 25, 17, 5).astimezone()
EXAMPLE = Position.of(
    BUILT_IN_BOARD, pictures.BEFORE_PIECES, dice=[Die(*die) for die in pictures.BEFORE_DICE], roller=Colour.RED
)
NEW_PIECES = ((5, 3), (6, 2))  # the example's foul: the 5 is played, and the 1 is not
EXAMPLE_AFTER = with_marks(EXAMPLE.pieces, dict.fromkeys(NEW_PIECES, "r"))


@cache
def finished_game():
    """Fourteen turns, of which the third and the fifth were called fouls, and one more that was taken back."""
    opening = replace(set_up(BUILT_IN_BOARD, 3), roller=Colour.RED, mover=Colour.RED)
    turns = play_on(Game(opening), 0, red="easy", turns=15).turns
    state = GameState.at(turns[0].before)
    for turn in turns[:-1]:
        state = state.with_turn(turn)
    state = state.with_ruling(2, False).with_ruling(4, False)
    state = replace(state, agreed=state.result or Result(Ending.RESIGNED, Colour.YELLOW))
    details = Details(names=("Ana", "[b]João"), started=CHRISTMAS.replace(day=24))
    return SavedGame(details, Moment(state), taken_back=turns[-1:])


def disputed_game():
    foul = Turn(EXAMPLE, EXAMPLE_AFTER, False, judge_turn(EXAMPLE, EXAMPLE_AFTER).violations)
    return SavedGame(Details(at_table=True, started=CHRISTMAS), Moment(GameState.at(EXAMPLE).with_turn(foul)))


@cache
def _flat_pictures():
    grid, _reading = read_table(pictures.before(), BUILT_IN_BOARD)
    return [
        cv2.imencode(".jpg", flattened(each, grid, 48))[1].tobytes() for each in (pictures.before(), pictures.after())
    ]


def store_games(store, with_pictures=False):
    """Returns them as they were saved: the disputed one, which is the newer, and the finished one."""
    disputed, finished = store.games.save(disputed_game()), store.games.save(finished_game())
    if with_pictures:
        store.games.keep_pictures(disputed, disputed.state.turns[0], *_flat_pictures())
    return disputed, finished


def game_ids(games):
    """Newest first."""
    return [summary.id for summary in games.summaries()]
