from dataclasses import replace

import pytest
from hypothesis import assume, given, settings

import okto
from okto import BUILT_IN_BOARD, Board, Colour, Die, Position
from okto.bits import each_bit
from okto.computer.evaluation import FOLLOWER, ROLLER, Prospect
from okto.computer.opinions import best_placements, chance_before_roll, prospect_of
from okto.computer.threats import winning_share
from okto.ways import cheapest_way
from tests import strategies
from tests.computer_games import small_game_turns


@settings(max_examples=60)
@given(strategies.positions())
def test_the_ranked_placements_are_the_legal_ones(position):
    legal = okto.legal_placements(position, 0)
    assume(len(legal) < 300)
    ranked = best_placements(position, 0, 300)
    assert len(ranked) == len(legal) and set(ranked) == set(legal)


def test_the_placement_that_connects_is_ranked_first():
    pieces = ["r......." if row != 1 else "........" for row in range(20)]
    position = Position.of(BUILT_IN_BOARD, pieces, dice=[Die((1, 6), 6), Die((10, 4), 1)], roller=Colour.RED)
    assert len(okto.legal_placements(position, 0)) > 200
    assert best_placements(position, 0, 3)[0].cells == tuple((1, column) for column in range(6))


@pytest.mark.parametrize(
    ("pieces", "points"),
    [(["...", "...", "..."], 5), (["r..", "y..", "r.."], 5), (["r..", "YyY", "r.."], 8), (["yyy", "...", "..."], None)],
)
def test_points_from_connecting(pieces, points):
    way = cheapest_way(Position.of(Board(("111", "333", "111")), pieces), Colour.RED)
    assert (way.points if way else None) == points


@pytest.mark.parametrize("seed", range(3))
def test_a_score_is_the_same_step_by_step_as_from_scratch(seed):
    prospect = prospect_of(small_game_turns(seed)[1].before, Colour.RED)
    for number, bit in enumerate(list(each_bit(prospect.free))[seed::4]):
        prospect = prospect.after((ROLLER, FOLLOWER)[number % 2], bit, stacks=bit if number == 2 else 0)
        fresh = Prospect(prospect.ground, prospect.pieces, prospect.immortals, prospect.stock, prospect.weakness)
        assert prospect.distances == pytest.approx(fresh.distances)


@pytest.mark.parametrize("seed", range(3))
def test_the_chance_is_the_same_in_a_mirror_and_with_the_colours_changed(seed):
    position = small_game_turns(seed)[2].before
    chance = chance_before_roll(position, Colour.RED)
    for pieces in (position.pieces[::-1], tuple(row[::-1] for row in position.pieces)):
        assert chance_before_roll(replace(position, pieces=pieces), Colour.RED) == pytest.approx(chance)
    swapped = tuple(row.translate(str.maketrans("ry", "yr")) for row in position.pieces)
    other = replace(position, pieces=swapped, stock=okto.Stock(*position.stock[::-1]))
    assert chance_before_roll(other, Colour.YELLOW) == pytest.approx(chance)


@pytest.mark.parametrize(
    ("gaps", "rolls"), [((1,), 64), ((4,), 63), ((9,), 55), ((4, 9), 45), ((8, 9), 15 + 16), ((4, 7, 9), 0)]
)
def test_the_share_of_rolls_that_win(gaps, rolls):
    pieces = ["........" if row in gaps else "r......." for row in range(20)]
    prospect = prospect_of(Position.of(BUILT_IN_BOARD, pieces), Colour.RED)
    assert winning_share(prospect.ground.layout, prospect.pieces[FOLLOWER], prospect.free, 0) == rolls / 64
