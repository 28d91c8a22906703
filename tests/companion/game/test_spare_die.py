from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from companion.game.spare_die import with_spare_die
from okto import BUILT_IN_BOARD, Board, Colour, Die, Position
from okto.board import steps_between
from okto.unseen import cells_in_reach

CELLS = st.sampled_from(list(BUILT_IN_BOARD.cells()))


@given(CELLS, st.integers(1, 8), st.sets(CELLS, max_size=8))
def test_the_spare_die_is_out_of_the_way_of_the_lone_die_and_its_pieces(cell, value, laid):
    die = Die(cell, value)
    same, spare = with_spare_die(Position.of(BUILT_IN_BOARD, dice=[die], roller=Colour.RED), laid).dice
    assert same == die and spare.cell not in cells_in_reach(BUILT_IN_BOARD, die)
    assert all(steps_between(spare.cell, each) > 1 for each in laid)


def test_a_full_board_has_no_room_for_one():
    full = replace(Position.of(Board(("111",) * 3), ["ryr", "y.y", "ryr"]), dice=(Die((1, 1), 3),))
    assert with_spare_die(full) == full
