import json
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest

from calibration.sets import GameSet
from companion.game.moment import Moment
from companion.lessons.steps import BOARD, cells_named, table
from companion.puzzles.collection import collection
from companion.puzzles.missed_wins import collect_missed_wins, missed_wins
from companion.puzzles.progress import Progress
from companion.storage.saved_game import Details, SavedGame
from companion.storage.store import Store
from okto import Colour, Turn
from okto.position import with_marks
from okto.state import GameState

TODAY = date(2027, 3, 1)


def solving(number, day=None):
    return lambda progress: progress.with_solved(collection()[number], day)


def game_in_which_yellow_lays(cells, computer=None, **more):
    """Yellow rolled 4 and 1, and e4 would win."""
    before = replace(
        table("r...y r...y r...y ...4. ....y ....y r...y r.1.y", roller=Colour.YELLOW), mover=Colour.YELLOW
    )
    turn = Turn(before, with_marks(before.pieces, dict.fromkeys(cells_named(cells), "y")), True, **more)
    return SavedGame(Details(GameSet(BOARD), computer=computer), Moment(GameState.at(before).with_turn(turn)))


def test_two_copies_of_the_app_keep_each_others_progress(tmp_path):
    one, other = Store(tmp_path, pytest.fail), Store(tmp_path, pytest.fail)
    one.puzzles.change(solving(0, TODAY))
    other.puzzles.change(solving(1))
    kept = Store(tmp_path, pytest.fail).puzzles.load()
    assert (kept.solved, kept.days) == ({each.id for each in collection()[:2]}, {TODAY})


def test_progress_that_could_not_be_written_is_written_later(tmp_path, monkeypatch):
    warnings = []
    store = Store(tmp_path, warnings.append)

    def full_disk(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.replace", full_disk)
        store.puzzles.change(solving(0))
        store.puzzles.change(solving(1))
    assert len(warnings) == 1 and len(store.puzzles.load().solved) == 2
    store.folder.retry()
    assert len(Store(tmp_path, pytest.fail).puzzles.load().solved) == 2


@pytest.mark.parametrize("content", ["{", '{"days": ["soon"]}', '{"own": [{}]}', '{"solved": 3}', '{"version": 99}'])
def test_a_file_that_cannot_be_read_is_reported_and_kept(tmp_path, content):
    (tmp_path / "puzzles.json").write_text(content)
    warnings = []
    store = Store(tmp_path, warnings.append)
    store.puzzles.change(solving(0))
    assert warnings and len(store.puzzles.load().solved) == 1
    assert content in [path.read_text() for path in tmp_path.glob("puzzles.json*")]


@pytest.mark.parametrize(("days_ago", "streak"), [((), 0), ((0,), 1), ((1, 2), 2), ((0, 1, 3), 2), ((2, 3), 0)])
def test_a_streak_lasts_until_a_day_is_missed(days_ago, streak):
    assert Progress(days=frozenset(TODAY - timedelta(each) for each in days_ago)).streak(TODAY) == streak


def test_the_next_puzzle_is_one_that_is_not_solved():
    puzzles = collection()[:3]
    progress = Progress(frozenset({puzzles[0].id}))
    assert [progress.next_among(puzzles, after) for after in (-1, 1, 2)] == [1, 2, 1]
    assert Progress(frozenset(each.id for each in puzzles)).next_among(puzzles, 2) == 0


def test_a_missed_win_becomes_a_puzzle_once_with_red_to_move(tmp_path):
    store = Store(tmp_path, pytest.fail)
    for _game in range(2):
        store.games.save(game_in_which_yellow_lays("c4 b8"))
        collect_missed_wins(store.games, store.puzzles)
    (puzzle,) = Store(tmp_path, pytest.fail).puzzles.load().own
    assert (puzzle.start.mover, puzzle.start.in_hand, puzzle.start.pieces[0]) == (Colour.RED, (4, 1), "y...r")
    assert puzzle.pieces[3][4] == "r" and json.loads((tmp_path / "puzzles.json").read_text())["version"] == 1


def test_no_puzzle_comes_from_a_win_the_computers_miss_or_a_guess():
    assert not list(missed_wins(game_in_which_yellow_lays("e4")))
    assert not list(missed_wins(game_in_which_yellow_lays("c4 b8", computer=Colour.YELLOW)))
    assert not list(missed_wins(game_in_which_yellow_lays("c4 b8", guessed_dice=((3, 3),))))


def test_the_stored_progress_opens_whole():
    progress = Store(Path(__file__).parents[2] / "stored/3", pytest.fail, read_only=True).puzzles.load()
    (own,) = progress.own
    assert own.id in progress.solved and len(progress.solved) == 2 and progress.days == {date(2027, 1, 1)}
    assert (own.start.in_hand, own.pieces[3][4], list(progress.searched.values())) == ((4, 1), "r", [1])
