"""The booklet's examples and each rule's code, one small position at a time."""

import pytest

from companion.text.verdicts import verdict_lines
from okto import (
    BUILT_IN_BOARD,
    Colour,
    Fault,
    OktoError,
    Stock,
    cell_name,
    judge_turn,
    legal_placements,
    next_turn,
    outcome,
)
from okto.paths import best_route, diagonal_gaps
from okto.position import with_marks
from okto.progress import turn_progress
from tests.games import position_of


def listed(position, die=0):
    return {" ".join(map(cell_name, each.cells)) for each in legal_placements(position, die)}


def test_a_3_between_a_2_and_a_3_takes_the_3():
    assert listed(position_of("444 213 444", dice=[(1, 1, 3), (0, 0, 1)])) == {"c2"}


def test_a_6_among_4s_takes_one_and_loses_2():
    placements = legal_placements(position_of("444 444 444", dice=[(1, 1, 6), (0, 0, 1)]), 0)
    assert [(len(each.cells), each.spend) for each in placements] == [(1, 4)] * 4


def test_a_5_on_the_eighth_row_for_roller_then_follower():
    before = position_of(BUILT_IN_BOARD, dice=[(7, 3, 5), (10, 7, 1)])
    assert listed(before) == {"d6 d7"}
    following = next_turn(before, with_marks(before.pieces, {(5, 3): "r", (6, 3): "r"}))
    assert (following.mover, listed(following)) == (Colour.YELLOW, {"d9"})


def test_the_verdict_shows_the_arithmetic():
    before = position_of(BUILT_IN_BOARD, dice=[(7, 2, 5), (10, 7, 1)])
    verdict = judge_turn(before, with_marks(before.pieces, {(8, 2): "r"}))
    assert (
        verdict_lines(verdict, Colour.RED)[0]
        == "Red spent only 4 points of the 5. It could spend 5 on c6 + c7. (Rule 3B)"
    )
    assert verdict.nearest == with_marks(before.pieces, {(5, 2): "r", (6, 2): "r"})


def test_pieces_may_lie_on_both_sides_of_the_die():
    assert listed(position_of("444 111 444", dice=[(1, 1, 2), (0, 0, 1)])) == {"a2 c2"}


@pytest.mark.parametrize(("pieces", "other_die"), [(".... .r.. ....", (0, 3, 1)), (None, (1, 1, 1))])
def test_no_connection_through_an_old_piece_or_the_other_die(pieces, other_die):
    assert listed(position_of("4444 1111 4444", pieces, dice=[(1, 0, 3), other_die])) == {""}


def test_an_8_on_the_empty_board():
    assert len(legal_placements(position_of(BUILT_IN_BOARD, dice=[(1, 3, 8), (19, 7, 1)]), 0)) == 7938


def test_an_8_in_an_open_field():
    assert len(legal_placements(position_of(" ".join(["1" * 19] * 19), dice=[(9, 9, 8), (0, 0, 1)]), 0)) == 89190


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, {"a2", "c2"}),
        ({"capture": "forced"}, {"a2"}),
        ({"mover": "yellow", "roller": "yellow"}, {"c2"}),
        ({"roller": "yellow", "mover": "red"}, {"c2"}),
    ],
)
def test_who_may_capture_and_who_must(settings, expected):
    assert listed(position_of("444 213 444", ".Y. y.. .Y.", dice=[(1, 1, 4), (0, 0, 1)], **settings)) == expected


FIELD = "1111 2222 2222 2222 1111"
DICE = [(1, 0, 2), (3, 3, 2)]
LEGAL = ".... .r.. .... ..r. ...."


@pytest.mark.parametrize(
    ("before", "after", "settings", "rule", "fault"),
    [
        (None, ".... .r.. .... .... ....", {}, "3B", Fault.UNDERSPENT),
        (None, ".... .rr. .... ..r. ....", {}, "3B", Fault.OVERSPENT),
        (None, "...r .r.. .... ..r. ....", {}, "3B", Fault.UNCONNECTED),
        (None, "rr.. .... .... ..r. ....", {"reach": "straight"}, "3B", Fault.OFF_LINE),
        (None, LEGAL, {"ties": "most_cells"}, "3B", Fault.TOO_FEW_CELLS),
        (None, ".... rr.. .... ..r. ....", {}, "3B", Fault.ON_DIE),
        (None, "...y .r.. .... ..r. ....", {}, "3B", Fault.WRONG_COLOUR),
        ("...y .... .... .... ....", LEGAL, {}, "3B", Fault.REMOVED),
        (None, ".... .y.. .... ..y. ....", {}, "3C", Fault.OUT_OF_TURN),
        ("y... .... .... .... ....", "r... .... .... ..r. ....", {}, "3D", Fault.SAFE_CAPTURE),
        (".... .y.. .... .... ....", LEGAL, {"roller": "yellow", "mover": "red"}, "3D", Fault.FOLLOWER_CAPTURE),
        (None, LEGAL, {"stock": Stock(1, 9)}, "5E", Fault.OUT_OF_STOCK),
        (None, ".... .R.. .... ..r. ....", {}, "A2", Fault.TOO_MANY_STACKS),
        (".... .Y.. .... .... ....", LEGAL, {"immortals": 8}, "A2", Fault.IMMORTAL_TOUCHED),
        ("...r .... .... .... ....", "...R .r.. .... ..r. ....", {"immortals": 8}, "A2", Fault.LATE_STACK),
        (".y.. .y.. .y.. .y.. .y..", ".y.. .y.. ry.. .y.. .y..", {}, "2", Fault.GAME_OVER),
    ],
)
def test_each_fault_has_its_code(before, after, settings, rule, fault):
    verdict = judge_turn(position_of(FIELD, before, dice=DICE, **settings), after.split())
    assert (rule, fault) in [(each.rule, each.fault) for each in verdict.violations]
    assert not verdict.legal


def test_a_sacrifice_leaves_the_stock_and_the_captured_piece_returns():
    before = position_of(FIELD, ".... .y.. .... .... ....", dice=[(1, 0, 4), (3, 3, 2)], sacrifice=True)
    assert judge_turn(before, LEGAL.split()).stock == Stock(96, 100)
    short = position_of(FIELD, before.pieces, dice=[(1, 0, 4), (3, 3, 2)], sacrifice=True, stock=Stock(3, 9))
    assert [each.rule for each in judge_turn(short, LEGAL.split()).violations] == ["A4"]


def test_a_house_rule_that_would_flip_the_verdict_is_named():
    assert judge_turn(position_of(FIELD, dice=DICE), LEGAL.split()).flipped_by == (("ties", "most_cells"),)


def test_the_okto_piece_may_take_a_safe_piece_once():
    before = position_of("1111 1111 1111", ".Y.y Y.Y. .Y.y", dice=[(0, 0, 8), (2, 0, 8)], immortals=8)
    assert judge_turn(before, [".Y.r", "Y.Y.", ".Y.y"]).legal
    assert [each.rule for each in judge_turn(before, [".Yrr", "Y.Y.", ".Y.y"]).violations] == ["3E"]
    played = position_of(before.board, before.pieces, dice=[(0, 0, 8), (2, 0, 8)], immortals=8, okto_played=True)
    assert [each.rule for each in judge_turn(played, [".Y.r", "Y.Y.", ".Y.y"]).violations] == ["3D"]


def test_connecting_with_the_last_piece_wins_and_any_other_last_piece_loses():
    before = position_of("111 111 111", "r.. ... r..", dice=[(1, 1, 1), (0, 2, 3)], stock=Stock(1, 5))
    won = judge_turn(before, ["r..", "r..", "r.."])
    assert (won.winner, won.path) == (Colour.RED, ((0, 0), (1, 0), (2, 0)))
    assert judge_turn(before, ["r..", "...", "rr."]).winner is Colour.YELLOW


def test_a_diagonal_is_a_gap():
    position = position_of("111 111 111", "r.. .r. .r.")
    assert outcome(position) is None
    assert len(best_route(position, Colour.RED).gaps) == 1
    longer = position_of("111 111 111 111", "r.. r.. .r. .r.")
    assert diagonal_gaps(best_route(longer, Colour.RED)) == [((1, 0), (2, 1))]


def test_a_half_laid_turn_has_points_left_and_a_stray_piece_has_none():
    before = position_of(FIELD, dice=DICE)
    assert turn_progress(before, ["....", ".r..", "....", "....", "...."]).points_left == (0, 2)
    assert turn_progress(before, ["...r", "....", "....", "....", "...."]) is None


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"dice": DICE[:1]}, "two dice"),
        ({"dice": DICE[:1] * 2}, "both dice"),
        ({"dice": DICE, "roller": None}, "roller"),
        ({"dice": DICE, "pieces": ".... r... .... .... ...."}, "stands on a piece"),
    ],
)
def test_a_position_with_no_turn_is_refused(settings, cause):
    with pytest.raises(OktoError, match=cause):
        legal_placements(position_of(FIELD, **settings), 0)
