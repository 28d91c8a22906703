from hypothesis import assume, given, settings
from hypothesis import strategies as st

from okto import is_legal_turn, judge_turn, legal_placements, outcome
from okto.position import changes, with_marks
from okto.progress import turn_progress
from tests import brute_force
from tests.strategies import positions


def after(position, cells):
    return with_marks(position.pieces, dict.fromkeys(cells, position.mover.mark))


def some_turn(data, position, legal):
    """A legal turn with a cell or two added or dropped."""
    usable = [
        c
        for c in position.board.cells()
        if position.at(c) in (".", position.mover.other.mark) and c not in dict(position.dice)
    ]
    assume(usable)
    return data.draw(st.sampled_from(sorted(legal, key=sorted))) ^ data.draw(
        st.frozensets(st.sampled_from(usable), max_size=2)
    )


@given(positions())
@settings(max_examples=300)
def test_the_placements_are_the_same(position):
    assume(not outcome(position))
    for index, die in enumerate(position.dice):
        found = [(frozenset(each.cells), each.spend) for each in legal_placements(position, index)]
        assert len(found) == len(set(found))
        assert set(found) == {
            (cells, brute_force.price(position, cells)) for cells in brute_force.placements(position, die)
        }


@given(positions(), st.data())
@settings(max_examples=300)
def test_the_verdicts_are_the_same_and_a_foul_is_explained(position, data):
    assume(not outcome(position))
    legal = brute_force.turns(position)
    cells = some_turn(data, position, legal)
    verdict = judge_turn(position, after(position, cells))
    assert (
        verdict.legal == (cells in legal) == is_legal_turn(position, after(position, cells)) == (not verdict.violations)
    )
    if not verdict.legal:
        nearest = frozenset(changes(position.pieces, verdict.nearest))
        assert nearest in legal
        assert position.okto_open or len(nearest ^ cells) == min(len(turn ^ cells) for turn in legal)


@given(positions(), st.data())
@settings(max_examples=300)
def test_a_turn_is_in_progress_when_a_legal_one_contains_it(position, data):
    assume(not outcome(position))
    legal = brute_force.turns(position)
    cells = some_turn(data, position, legal)
    assume(not position.okto_open or cells in legal)  # a free piece that is laid late is not waited for
    assert (turn_progress(position, after(position, cells)) is not None) == any(cells <= turn for turn in legal)
