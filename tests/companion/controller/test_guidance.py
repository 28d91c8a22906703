"""What the board points out at a real table."""

from dataclasses import replace
from random import Random

import pytest

from companion.controller.guidance import with_mend
from companion.controller.view import View
from companion.game.marks import Marks
from companion.game.moment import Moment
from companion.game.phase import Phase
from companion.storage.saved_game import Details, SavedGame
from okto import BUILT_IN_BOARD, is_legal_turn, judge_turn
from okto.position import free_cells, with_marks
from okto.state import GameState
from tests.games import position_of, random_turn
from tests.watched import OPENING


def foul(seed):
    """A legal turn with a piece too many, and perhaps one left out. No double 8 makes that piece a free one."""
    rng = Random(seed)
    before = position_of(BUILT_IN_BOARD, OPENING, [(4, 3, rng.randint(2, 8)), (14, 4, rng.randint(2, 7))])
    legal = random_turn(rng, before)
    lifted = rng.sample([cell for cell in free_cells(before) if legal[cell[0]][cell[1]] != "."], seed % 2)
    now = replace(before, pieces=with_marks(legal, dict.fromkeys(lifted, ".") | {(9, 0): "r"}))
    game = SavedGame(Details(at_table=True), Moment(GameState(before, now)))
    return before, View(game, now, Phase.FOUL, before.mover, violations=judge_turn(before, now.pieces).violations)


@pytest.mark.parametrize("seed", range(20))
def test_doing_what_the_board_says_makes_the_turn_legal(seed):
    before, view = foul(seed)
    mend = with_mend(view).mend
    assert len(mend) == 1 + seed % 2
    assert is_legal_turn(before, with_marks(view.position.pieces, mend))


def test_no_mend_rests_on_an_unclear_cell():
    _before, view = foul(0)
    assert with_mend(replace(view, marks=Marks(doubts=frozenset({(9, 0)})))).mend == {}
