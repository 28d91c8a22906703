import random
from dataclasses import replace
from itertools import islice, product

import pytest
from hypothesis import given

import okto
from okto import Colour, Die, Ending, Game, OktoError, OktoPiece, Place, Result, Roll, Rules, StandDie
from okto.endings import is_jammed
from okto.obstacles import Obstacle, placement_obstacle
from okto.position import free_cells, with_marks
from okto.progress import turn_progress
from tests.games import SMALL_BOARD, position_of, random_rules
from tests.strategies import positions


def random_game(seed, most_moves=120):
    rng = random.Random(seed)
    game = Game(okto.set_up(SMALL_BOARD, 2, replace(random_rules(rng), immortals=rng.choice([0, 3]))))
    steps = []
    while len(steps) < most_moves and (moves := list(islice(game.legal_moves(), 400))):
        move = Roll(8, 8) if Roll(8, 8) in moves and rng.random() < 0.15 else rng.choice(moves)
        steps.append((game.position, move))
        game.push(move)
    return game, steps


@pytest.mark.parametrize("seed", range(20))
def test_legal_moves_make_legal_turns_and_pop_undoes_each(seed):
    game, steps = random_game(seed)
    assert len(game.turns) > 2
    for turn in game.turns:
        assert not turn.before.dice[1:] or okto.is_legal_turn(turn.before, turn.after)
    for position, move in reversed(steps):
        assert okto.position_from_dict(okto.position_to_dict(position)) == position
        assert (game.pop(), game.position) == (move, position)
    assert game.turns == ()


@given(positions())
def test_a_placement_is_accepted_only_if_it_is_listed(position):
    game = Game(position)
    listed = {move for move in game.legal_moves() if isinstance(move, Place) and not move.stacks}
    cells = list(position.board.cells())
    nearby = {
        Place(die, tuple({*move.cells} ^ {cell})) for move in list(listed)[:6] for cell in cells for die in (0, 1)
    }
    assert {move for move in listed | nearby if game.is_legal(move)} == listed


def test_a_die_is_played_once():
    game = Game(position_of("111 222 222 222 111", dice=[(1, 0, 2), (3, 2, 2)]))
    game.push(Place(0, ((1, 1),)))
    assert {move.die for move in game.legal_moves()} == {1}
    with pytest.raises(OktoError, match="not legal"):
        game.push(Place(0, ((2, 0),)))
    assert okto.judge_turn(game.position, with_marks(game.position.pieces, {(3, 1): "r"})).legal


def test_the_okto_piece_comes_with_a_double_8_and_leaves_room_for_the_dice():
    game = Game(position_of("111 222 111", "y.Y y.y ryr"))
    game.push(Roll(8, 8))
    cells = {move.cell for move in game.legal_moves() if isinstance(move, OktoPiece)}
    assert cells == {(0, 0), (1, 0), (1, 2), (2, 1)}
    game.pop()
    game.push(Roll(8, 7))
    assert not game.is_legal(OktoPiece((0, 0)))


def test_an_okto_piece_can_win_before_the_dice_stand():
    game = Game(position_of("111 222 111", "r.. y.. r.."))
    game.push(Roll(8, 8))
    game.push(OktoPiece((1, 0)))
    assert game.result == Result(Ending.CONNECTED, Colour.RED, ((0, 0), (1, 0), (2, 0)))
    assert list(game.legal_moves()) == []


def test_fouls_and_unjudged_turns_are_recorded():
    game = Game(okto.set_up(SMALL_BOARD, 2))
    for move in (Roll(2, 3), StandDie((3, 3), 2), StandDie((5, 0), 3)):
        game.push(move)
    foul = game.push_turn(with_marks(game.position.pieces, {(7, 5): "r"}))
    game.push_turn(game.position.pieces, judged=False)
    assert [(turn.player, turn.legal) for turn in game.turns] == [("red", False), ("yellow", None)]
    assert (foul.violations[0].rule, game.position.roller, game.position.dice) == ("3B", "yellow", ())


def test_each_ending_is_named():
    game = Game(position_of("111 222 222 111", dice=[(1, 0, 2), (2, 2, 1)], stock=okto.Stock(1, 5)))
    game.resign(Colour.YELLOW)
    assert (game.result, list(game.legal_moves())) == (Result(Ending.RESIGNED, Colour.RED), [])
    with pytest.raises(OktoError, match="over"):
        game.agree_draw()
    game.pop()
    game.agree_draw()
    assert game.pop() == Result(Ending.DRAWN)
    game.push(Place(0, ((1, 1),)))
    assert game.result == Result(Ending.OUT_OF_PIECES, Colour.YELLOW)


@pytest.mark.parametrize("seed", range(12))
def test_a_game_is_jammed_exactly_when_no_roll_gives_either_player_a_piece(seed):
    rng, seen = random.Random(seed), set()
    for _ in range(150):
        board = okto.Board(tuple("".join(rng.choices("11112", k=3)) for _ in range(3)))
        pieces = ["".join(rng.choices(".ryRY", k=3)) for _ in range(3)]
        position = okto.Position.of(board, pieces, rules=Rules(sacrifice=True), stock=okto.Stock(rng.randint(1, 4), 2))
        if okto.outcome(position):
            continue
        stands = [(one, other) for one, other in product(free_cells(position), repeat=2) if one != other]
        rolled = [okto.roll(position, [Die(a, 8), Die(b, 7)], who) for a, b in stands for who in Colour]
        assert is_jammed(position) == (not any(okto.legal_placements(each, 0).cells() for each in rolled))
        seen.add(is_jammed(position))
    assert seen == {True, False}


@pytest.mark.parametrize(
    ("cell", "mover", "obstacle"),
    [
        ((2, 1), "red", Obstacle.DIE),
        ((0, 0), "red", Obstacle.OWN_PIECE),
        ((0, 2), "red", Obstacle.SAFE_CELL),
        ((0, 0), "yellow", Obstacle.ONLY_ROLLER_CAPTURES),
        ((3, 1), "red", Obstacle.TOO_DEAR),
        ((4, 0), "red", Obstacle.OUT_OF_REACH),
        ((1, 1), "red", Obstacle.SPENDS_LESS),
    ],
)
def test_a_cell_that_cannot_be_played_says_why(cell, mover, obstacle):
    position = position_of("111 222 333 444 111", "ryy ... ... ... ...", [(2, 1, 3), (4, 2, 1)], mover=mover)
    assert placement_obstacle(position, cell, 0, ()) is obstacle


@given(positions())
def test_each_cell_offered_in_mid_turn_keeps_the_turn_possible(position):
    pieces = position.pieces
    while (progress := turn_progress(position, pieces)) and progress.options:
        steps = [with_marks(pieces, {cell: position.mover.mark}) for cell in progress.options]
        assert all(turn_progress(position, step) for step in steps) or okto.is_legal_turn(position, pieces)
        pieces = steps[0]
