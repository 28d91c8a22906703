import json
import random

import pytest

from okto import (
    BUILT_IN_BOARD,
    Board,
    Colour,
    OktoError,
    Position,
    Rules,
    judge_turn,
    legal_placements,
    next_turn,
    outcome,
    position_from_dict,
    set_up,
)
from okto.position import changes, discs_on_board, free_cells, with_marks
from okto.rounds import first_roller, set_up_faults, usable_rolls
from tests.games import SMALL_BOARD, random_roll, random_rules, random_turn


def test_red_counts_from_the_right_and_yellow_from_the_left():
    position = set_up(BUILT_IN_BOARD, 3, swapped=True)
    assert position.pieces[:4] == ("..r..y..",) * 3 + ("........",)
    assert position.pieces[-3:] == ("..y..r..",) * 3
    assert position.stock == (94, 94)
    assert not set_up_faults(position)


def test_a_roll_off_the_board_or_on_the_same_column_is_rolled_again():
    board = Board(("11111",) * 7)
    assert usable_rolls(board, Rules()) == [1, 2, 4, 5]
    with pytest.raises(OktoError, match="roll again"):
        set_up(board, 3)


def test_a_board_with_no_room_allows_any_set_up():
    assert not set_up_faults(Position.of(Board(("111", "222", "111")), ["r..", ".y.", "..."]))


@pytest.mark.parametrize(("start", "code"), [("lines", "1"), ("centre", "A3")])
def test_a_wrong_set_up_is_cited(start, code):
    position = set_up(BUILT_IN_BOARD, 2, Rules(start=start))
    assert not set_up_faults(position)
    wrong = Position.of(position.board, with_marks(position.pieces, {(5, 3): "r"}), rules=position.rules)
    assert [fault.rule for fault in set_up_faults(wrong)] == [code]


def test_the_higher_sum_rolls_first():
    assert [first_roller((3, 4), other) for other in ((1, 5), (8, 1), (2, 5))] == [Colour.RED, Colour.YELLOW, None]


@pytest.mark.parametrize("seed", range(25))
def test_random_games_keep_their_invariants(seed):
    rng = random.Random(seed)
    position = set_up(rng.choice([BUILT_IN_BOARD, SMALL_BOARD]), 2, random_rules(rng))
    discarded, movers = dict.fromkeys(Colour, 0), []
    while not outcome(position) and len(free_cells(position)) >= 2 and len(movers) < 60:
        position = position if position.dice else random_roll(rng, position, position.roller or Colour.RED)
        after = random_turn(rng, position)
        verdict = judge_turn(position, after)
        captured = [cell for cell, (old, _) in changes(position.pieces, after).items() if old != "."]
        assert verdict.legal
        assert not captured or (position.mover is position.roller and min(map(position.board.value, captured)) > 1)
        discarded[position.mover] += sum(map(position.board.value, captured)) * position.rules.sacrifice
        movers.append(position.mover.mark)
        position = next_turn(position, after)
        assert position.stock == verdict.stock
        for colour in Colour:
            assert (
                0
                <= position.stock.of(colour)
                == position.rules.pieces - discs_on_board(after, colour) - discarded[colour]
            )
        assert all(b in position.board.neighbours(a) for a, b in zip(verdict.path, verdict.path[1:], strict=False))
    assert "".join(movers) == ("ryyr" * 15)[: len(movers)]


def test_the_measuring_cases(shared):
    for line in (shared / "rule-cases/moves.jsonl").open():
        case = json.loads(line)
        for index, die in enumerate(case["dice"]):
            found = {each.cells for each in legal_placements(position_from_dict(case["position"]), index)}
            assert found == {tuple(sorted(map(tuple, each["cells"]))) for each in die["placements"]}
    for line in (shared / "rule-cases/turns.jsonl").open():
        case = json.loads(line)
        verdict = judge_turn(position_from_dict(case["before"]), case["after"]["pieces"])
        assert verdict.legal == case["legal"]
        assert set(case.get("cites", [])) <= {each.rule for each in verdict.violations}
