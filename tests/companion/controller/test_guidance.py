"""What the board points out at a real table."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from companion.controller import commands
from companion.controller.guidance import with_mend
from companion.controller.view import View
from companion.game.marks import Marks
from companion.game.moment import Moment
from companion.game.phase import Phase
from companion.storage.saved_game import Details, SavedGame
from okto import BUILT_IN_BOARD, Colour, Die, is_legal_turn, judge_turn
from okto.position import free_cells, with_marks
from okto.progress import turn_progress
from okto.state import GameState
from okto.unseen import cells_in_reach
from tests.games import position_of, random_turn
from tests.readings import reading_of, seen_die
from tests.watched import FIVE, OPENING, Table, Watched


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


def half_laid(rng, before):
    """The cells of a legal turn's first few pieces, in the order in which they were laid."""
    laid = []
    for _piece in range(rng.randint(1, 5)):
        options = turn_progress(before, with_marks(before.pieces, dict.fromkeys(laid, "r"))).options
        laid += rng.sample(options, min(1, len(options)))
    return laid


def unclear_table(rng):
    """What the referee says of a half-laid turn, and each position that it could be, with its pieces.

    Up to two cells are out of sight or as likely free as taken, and a die may as well show another face.
    """
    dice = [(rng.randint(3, 7), rng.randint(2, 5), rng.randint(2, 7)), (rng.randint(12, 16), 3, rng.randint(2, 7))]
    before = position_of(BUILT_IN_BOARD, OPENING, dice)
    faces = [[die.value] + rng.sample([die.value - 1, die.value + 1], rng.random() < 0.15) for die in before.dice]
    seen = [seen_die(die.cell, options) for die, options in zip(before.dice, faces, strict=True)]
    game = Table()
    game.show()
    game.see(reading_of(OPENING, seen))
    game.send(commands.SetTurn(Colour.RED, Colour.RED))
    plain, *others = laid = half_laid(rng, before)
    near = {cell for die in before.dice for cell in cells_in_reach(BUILT_IN_BOARD, die)} & set(free_cells(before))
    choice = sorted(rng.choice([set(others), near, set(free_cells(before))]) - {plain})
    unclear = rng.sample(choice, min(len(choice), rng.randint(0, 2)))
    pieces = with_marks(OPENING, dict.fromkeys(laid, "r") | dict.fromkeys(unclear, "."))
    doubt = {"behind_dice": unclear} if rng.random() < 0.5 else {"doubts": dict.fromkeys(unclear, ".r")}
    view = game.see(reading_of(pieces, seen, **doubt))
    if "behind_dice" in doubt and rng.random() < 0.5:  # a hand passes over the dice, and over what they hide
        view = game.see(reading_of(pieces, seen, hidden=[*unclear, *dict(before.dice)]))
    starts = [
        replace(before, dice=tuple(Die(die.cell, value) for die, value in zip(before.dice, values, strict=True)))
        for values in product(*faces)
    ]
    boards = [
        with_marks(pieces, dict(zip(unclear, marks, strict=True))) for marks in product(".r", repeat=len(unclear))
    ]
    return view, [(start, board) for start in starts for board in boards if turn_progress(start, board)]


def test_no_cell_is_offered_and_no_points_are_counted_that_a_likely_table_forbids():
    advised = withheld = 0
    for seed in range(120):
        view, likely = unclear_table(Random(seed))
        if view.phase is not Phase.IN_PROGRESS or view.left is None:
            withheld += len(likely) > 1
            assert view.phase is not Phase.IN_PROGRESS or not view.marks.options, seed
            continue
        advised += 1
        for start, board in likely:
            assert view.left == turn_progress(start, board).points_left, seed
            assert all(turn_progress(start, with_marks(board, {cell: "r"})) for cell in view.marks.options), seed
    assert advised > 20 and withheld > 20


def test_a_cell_behind_a_die_stays_out_of_sight_while_a_hand_hides_the_die():
    game, behind = Watched(), (6, 3)
    game.show({(0, 3): "r"})
    assert game.show({(5, 3): "r"}, behind_dice=[behind]).out_of_sight == (behind,)
    view = game.show(hidden=[behind, FIVE[0], (8, 3)])
    assert (view.out_of_sight, view.left, view.marks.options) == ((behind,), None, frozenset())
    assert sorted(game.show().left) == [0, 3]
