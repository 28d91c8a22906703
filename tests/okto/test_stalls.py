from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import okto
from okto import Board, Colour, Die, Game, Place, Position, Roll, Rules, Stall, StandDie
from okto.position import free_cells, with_marks
from okto.rounds import usable_rolls
from okto.stalls import STALL_ROUNDS, TENSE_ROUNDS
from okto.ways import can_ever_connect, cheapest_way


def position(values, pieces, **rules):
    return Position.of(Board(values.split()), pieces.split(), rules=Rules(**rules))


def points(position):
    way = cheapest_way(position, Colour.RED)
    return way and way.points


@pytest.mark.parametrize(
    ("values", "pieces", "wanted"),
    [
        ("111 333 111", "r.. ... r..", 3),
        ("111 333 111", "r.. yYY r..", None),  # no free cell touches the piece
        ("111 333 111", "r.. YyY r..", 8),
        ("1111 3333 1111", "ry.. .YYY ry..", None),  # no free cell touches the gap
        ("1111 2222 1111", "ryy. .y.Y ryy.", 2),  # but a die reaches it through a capture
        ("1111 3333 1111", "ryy. .y.Y ryy.", None),  # which here would cost 9
        ("111 222 222 111", "ry. .YY .YY ry.", None),  # the second gap would have nowhere for its die
        ("111 222 222 111", "ry. ..Y .YY ry.", 4),
    ],
)
def test_a_gap_counts_only_if_a_die_can_pay_for_it(values, pieces, wanted):
    assert points(position(values, pieces)) == wanted


def test_straight_arms_do_not_turn_a_corner_to_a_gap():
    values, pieces = "1111 2222 2222 1111", "ryy. yyYY r.YY ryy."
    assert points(position(values, pieces)) == 4
    assert points(position(values, pieces, reach="straight")) is None


def test_cheap_gaps_that_no_die_can_reach_are_gone_round():
    values = " ".join(value * 6 for value in "111234432111")
    pieces = "r....y r....y rr...y yr..yy .ry... yr.y.r y.ry.. yrr... .rrry. rr.ryy rrrryy ryy.yy"
    way = cheapest_way(position(values, pieces), Colour.RED)
    assert (way.points, [okto.cell_name(cell) for cell in way.gaps]) == (22, ["a6", "a7", "a8"])


def connects_by_brute_force(start):
    """Whether red, given any rolls and left alone, could connect."""
    waiting, seen = [start.pieces], {start.pieces}
    while waiting:
        now = replace(start, pieces=waiting.pop())
        if okto.outcome(now):
            return True
        free = free_cells(now)
        for cell, other, value in product(free, free, range(1, 9)):
            if cell != other:
                rolled = okto.roll(now, [Die(cell, value), Die(other, 1)], Colour.RED)
                for placement in okto.legal_placements(rolled, 0):
                    after = with_marks(now.pieces, dict.fromkeys(placement.cells, "r"))
                    if after not in seen:
                        seen.add(after)
                        waiting.append(after)
    return False


@settings(max_examples=60)
@given(st.lists(st.text("..rryyY", min_size=3, max_size=3), min_size=4, max_size=4))
def test_no_way_is_denied_that_dice_could_buy(pieces):
    start = position("111 232 324 111", " ".join(pieces))
    if cheapest_way(start, Colour.RED) is None and not okto.outcome(start):
        assert not connects_by_brute_force(start)


def test_a_game_in_which_neither_can_connect_has_stalled_but_goes_on():
    game = Game(position("1111 1111 3333 1111 1111", ".... ryry ryry yryr ...."))
    assert (game.stall, game.is_stalled(), game.is_jammed()) == (Stall.NO_WAY_THROUGH, True, False)
    game.push(Roll(1, 2))
    game.agree_draw()
    assert not game.is_stalled()


def test_a_way_that_the_other_players_capture_could_open_is_no_stall():
    start = position("1111 2222 1111", "ryr. yr.Y ryr.")
    assert cheapest_way(start, Colour.RED) is None
    assert can_ever_connect(start, Colour.RED)


def test_a_jammed_game_has_stalled():
    assert Game(position("111 111 111", "ryr yry ry.")).stall is Stall.JAMMED


@pytest.mark.parametrize(("ends", "rounds"), [("...", STALL_ROUNDS), ("r..", TENSE_ROUNDS)])
def test_a_game_stalls_after_many_rounds_without_progress_and_later_if_a_roll_could_win(ends, rounds):
    game = Game(position("111 444 444 444 444 111", f"{ends} ... ... ... ... {ends}"))
    for _ in range(rounds):
        assert not game.is_stalled()
        for move in (Roll(1, 1), StandDie((2, 0), 1), StandDie((3, 2), 1), *[Place(0), Place(1)] * 2):
            game.push(move)
    assert game.stall is Stall.NO_PROGRESS


@pytest.mark.parametrize("start", ["lines", "centre"])
def test_the_short_board_has_both_set_ups(start):
    assert usable_rolls(okto.SHORT_BOARD, Rules(start=start)) == [1, 2, 3, 5, 6, 7]
