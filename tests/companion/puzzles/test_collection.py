"""Each answer is checked with tests/brute_force.py, which shares no search with the app or with the puzzles' maker."""

import random
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta

import pytest

from companion.coach.attempt import Attempt
from companion.puzzles.collection import collection, kind_of_the_day, puzzle_of_the_day, puzzles_of
from companion.puzzles.judging import judge_attempt, judge_ruling
from companion.puzzles.puzzle import GRADES, Kind, with_red_to_move
from okto import Colour
from okto.position import changes, with_marks
from scripts.make_puzzles import MAKERS, self_play
from tests import brute_force


def with_dice(puzzle):
    return replace(puzzle.start, dice=puzzle.dice, in_hand=())


def laid(puzzle):
    return frozenset(changes(puzzle.start.pieces, puzzle.pieces))


def after(position, cells):
    return with_marks(position.pieces, dict.fromkeys(cells, position.mover.mark))


def connects(position, cells):
    own = {cell for cell in position.board.cells() if position.at(cell) == position.mover.mark}
    return brute_force.connected(position.board, own | cells)


def yellow_wins(position, cells):
    following = replace(position, pieces=after(position, cells), mover=Colour.YELLOW)
    return any(connects(following, reply) for reply in brute_force.turns(following))


def is_right(puzzle, cells):
    table = with_dice(puzzle)
    return connects(table, cells) or (puzzle.kind is Kind.STOP and not yellow_wins(table, cells))


def accepted(puzzle, cells):
    return judge_attempt(puzzle, Attempt.of(puzzle.start, puzzle.dice, after(puzzle.start, cells))).right


def check(puzzle):
    table = with_dice(puzzle)
    is_legal = laid(puzzle) in brute_force.turns(table)
    assert not connects(table, frozenset())
    if puzzle.kind is Kind.REFEREE:
        assert judge_ruling(puzzle, is_legal).right and not judge_ruling(puzzle, not is_legal).right
        return is_legal
    assert is_legal and is_right(puzzle, laid(puzzle)) and accepted(puzzle, laid(puzzle))
    assert puzzle.kind is Kind.WIN or yellow_wins(table, frozenset())
    return is_legal


def test_there_are_over_200_and_no_two_alike():
    assert len({puzzle.id for puzzle in collection()}) == len(collection()) >= 200
    assert {puzzle.start.mover for puzzle in collection()} == {Colour.RED}


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("kind", Kind)
def test_each_answer_is_right_by_brute_force(kind, grade):
    legal = Counter(map(check, puzzles_of(kind, grade)))
    assert legal.total() >= 20 and legal[False] == (legal[True] if kind is Kind.REFEREE else 0)


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("kind", [Kind.WIN, Kind.STOP])
def test_every_right_answer_is_accepted_and_no_other(kind, grade):
    for puzzle in puzzles_of(kind, grade)[: 10 if kind is Kind.WIN else 2]:
        for cells in brute_force.turns(with_dice(puzzle)):
            assert accepted(puzzle, cells) == is_right(puzzle, cells)


def test_each_day_has_a_puzzle_and_none_comes_twice_in_200_days():
    days = [date(2027, 12, 1) + timedelta(number) for number in range(200)]
    assert len({puzzle_of_the_day(day).id for day in days}) == 200
    assert all(puzzle_of_the_day(day).kind is kind_of_the_day(day) for day in days)


def test_the_script_still_makes_sound_puzzles():
    made = [
        MAKERS[kind](turn, random.Random(seed)) for seed in range(2) for turn in self_play(seed)[2:] for kind in Kind
    ]
    assert len([check(with_red_to_move(puzzle)) for puzzle in made if puzzle]) > 5
