"""Judging with cells out of sight: whatever truly lies there, a legal turn is never ruled out."""

import random
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from okto import Colour, Die, legal_placements, next_turn, outcome, set_up
from okto.position import changes, with_marks
from okto.unseen import cells_in_reach, may_be_legal, may_become_legal
from tests.games import SMALL_BOARD, position_of, random_roll, random_rules, random_turn


def rolled(rng):
    return random_roll(rng, set_up(SMALL_BOARD, 1, random_rules(rng)), Colour.RED)


@settings(max_examples=80)
@given(st.integers(0, 10**6))
def test_a_legal_turn_may_be_legal_whichever_cells_are_hidden(seed):
    rng = random.Random(seed)
    start = rolled(rng)
    between = next_turn(start, random_turn(rng, start))
    after = between.pieces if outcome(between) else random_turn(rng, between)
    laid = list(changes(start.pieces, after))
    hidden = rng.sample(laid, min(len(laid), 3))
    as_at_start = {cell: start.at(cell) for cell in hidden}
    seen_between = replace(between, pieces=with_marks(between.pieces, as_at_start))
    assert may_be_legal(start, seen_between.pieces, hidden)
    assert may_become_legal(start, seen_between.pieces, hidden)
    assert outcome(between) or may_be_legal(seen_between, with_marks(after, as_at_start), hidden)


def test_hidden_cells_excuse_only_what_they_could_hold():
    before = position_of("111 222 333 222 111", dice=[(2, 0, 2), (4, 2, 1)])
    short = with_marks(before.pieces, {(4, 1): "r"})
    assert may_be_legal(before, short, [(1, 0)])
    assert not may_be_legal(before, short, [(0, 2)])
    assert not may_become_legal(before, with_marks(short, {(0, 2): "r"}), [(1, 0)])


@settings(max_examples=40)
@given(st.integers(0, 10**6))
def test_every_placement_lies_within_its_dies_reach(seed):
    start = rolled(random.Random(seed))
    assert set(legal_placements(start, 0).cells()) <= cells_in_reach(SMALL_BOARD, start.dice[0])


def test_reach_is_counted_in_points():
    assert cells_in_reach(SMALL_BOARD, Die((3, 0), 2)) == {(2, 0), (1, 0), (2, 1), (3, 1)}
