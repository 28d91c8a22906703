from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from okto import Board, Colour, Die, Game, OktoError, OktoPiece, Place, Position, Roll, Rules, StandDie, Stock
from tests import strategies

TABLE = Position.of(
    Board(("1111", "2222", "2222", "1111")),
    ["y..r", ".y..", "..Y.", "...."],
    dice=[Die((1, 0), 4), Die((3, 3), 1)],
    roller=Colour.RED,
)
UNROLLED, DOUBLE_8 = {"dice": ()}, {"dice": (), "in_hand": (8, 8)}


@pytest.mark.parametrize(
    ("changes", "move", "reason"),
    [
        ({}, Roll(1, 2), "yet to be played"),
        (UNROLLED, Roll(0, 9), "shows 1 to 8"),
        (UNROLLED, Place(0), "not been rolled"),
        (DOUBLE_8, Place(0), "must stand"),
        (DOUBLE_8, StandDie((0, 1), 3), "no 3 is waiting"),
        (DOUBLE_8, StandDie((0, 0), 8), "a1 is taken"),
        (DOUBLE_8, OktoPiece((2, 2)), "c3 is immortal"),
        ({}, OktoPiece((0, 1)), "double 8"),
        ({"played": (0,)}, Place(0), r"still to be played are \[1\]"),
        ({}, Place(0, [(9, 9)]), "off the board"),
        ({}, Place(0, [(3, 3)]), "a die stands on d4"),
        ({}, Place(0, [(0, 3)]), "red already has a piece on d1"),
        ({}, Place(0, [(0, 0)]), "a1 is safe"),
        ({"mover": Colour.YELLOW}, Place(0, [(0, 3)]), "only the roller"),
        ({}, Place(0, [(1, 3)]), "side by side"),
        ({}, Place(0, [(1, 1), (2, 0)]), "cost 6, and the die shows 4"),
        ({}, Place(1), "spends 0, where c4 would spend 1"),
        ({}, Place(1, [(3, 2)], [(3, 2)]), "immortals left to make: 0"),
        ({"stock": Stock(1, 9)}, Place(0, [(2, 0), (2, 1)]), "2 from a stock of 1"),
        ({"rules": Rules(reach="straight")}, Place(0, [(2, 0), (2, 1)]), "row or column"),
        ({"rules": Rules(ties="most_cells")}, Place(0, [(2, 0), (2, 1)]), r"a3 \+ a4 \+ b4 would fill more"),
        ({"stock": Stock(0, 9)}, Place(0), "the game is over"),
        ({}, "a1", "a move is a Roll"),
    ],
)
def test_a_refused_move_says_why(changes, move, reason):
    with pytest.raises(OktoError, match=f"is not legal here: .*{reason}"):
        Game(replace(TABLE, **changes)).push(move)


@given(strategies.positions(), st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=2))
def test_a_better_placement_that_a_refusal_names_differs_from_the_one_refused(position, cells):
    game = Game(position)
    assume(not game.is_legal(Place(0, cells)))
    with pytest.raises(OktoError) as refusal:
        game.push(Place(0, cells))
    facts = refusal.value.facts["reason"].facts
    assert facts.get("cells") != "" and facts.get("spent", 0) < facts.get("most", 9)
