import random
from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import okto
from okto import BUILT_IN_BOARD, Board, Colour, Die, Game, Level, OktoError, Place, Position, Roll, Rules, StandDie
from okto.computer.opinions import chance_after, chance_before_roll
from okto.position import free_cells
from tests import brute_force, strategies

levels = st.sampled_from(Level)


def in_hand(position):
    """The same table, before the roller has stood the dice."""
    return replace(position, dice=(), in_hand=tuple(die.value for die in position.dice), mover=position.roller)


def opening(*roll):
    game = Game(okto.set_up(BUILT_IN_BOARD, 2))
    game.push(Roll(*roll))
    return game


def played(position, found):
    """The game after a hint, which must be one whole turn that both the moves and the referee accept."""
    game = Game(position)
    for move in found.moves:
        assert not game.turns
        game.push(move)
    (turn,) = game.turns
    assert (turn.before.dice, turn.after) == (found.dice, found.pieces)
    assert okto.is_legal_turn(turn.before, turn.after)
    assert 0 <= found.chance <= 1
    return game


def can_connect(position):
    own = {cell for cell in position.board.cells() if position.at(cell).lower() == position.mover.mark}
    return any(brute_force.connected(position.board, own | laid) for laid in brute_force.turns(position))


@settings(max_examples=200)
@given(strategies.positions(), st.sampled_from([0, 1, 2]), levels, st.integers(0, 9))
def test_every_hint_is_legal_on_small_boards(position, stood, level, seed):
    assume(not okto.outcome(position))
    if stood < 2:
        position = replace(in_hand(position), dice=position.dice[:stood], in_hand=in_hand(position).in_hand[stood:])
    played(position, okto.hint(position, level=level, seed=seed))


@settings(max_examples=12)
@given(strategies.boards(most=14), strategies.rules, st.sampled_from([7, 20, 100]), st.randoms(use_true_random=True))
def test_every_hint_is_legal_through_a_game_on_any_board(board, rules, pieces, rng):
    game = Game(Position.of(board, rules=replace(rules, pieces=pieces)))
    while not game.result and len(game.turns) < 10:
        if not game.position.dice:
            game.push(rng.choice([Roll(8, 8), *(Roll(rng.randint(1, 8), rng.randint(1, 8)) for _ in range(5))]))
        level = rng.choice([Level.EASY, Level.MEDIUM] * 3 + [Level.HARD])
        game = _continued(game, okto.hint(game.position, level=level))


def _continued(game, found):
    played(game.position, found)
    for move in found.moves:
        game.push(move)
    return game


@settings(max_examples=70)
@given(strategies.positions())
def test_hard_never_misses_a_win_with_the_dice_that_stand(position):
    assume(not okto.outcome(position) and can_connect(position))
    found = okto.hint(position)
    assert played(position, found).result.winner is position.mover
    assert found.chance == 1


@settings(max_examples=100)
@given(strategies.positions())
def test_hard_never_misses_a_win_by_where_it_stands_the_dice(position):
    position = in_hand(position)
    assume(not okto.outcome(position) and len(free_cells(position)) <= 7)
    result = played(position, okto.hint(position)).result
    if not result or result.winner is not position.mover:
        for cells in permutations(free_cells(position), 2):
            assert not can_connect(okto.roll(position, list(map(Die, cells, position.in_hand))))


def test_hard_finds_a_win_whose_path_steps_back():
    pieces = ["ryyy.", "ryrr.", "r..yr", "rrryr", "yyyyr"]
    position = replace(Position.of(Board(("11111",) * 5), pieces, roller=Colour.RED), in_hand=(1, 1))
    assert played(position, okto.hint(position)).result.winner is Colour.RED


def test_the_roller_does_not_hand_the_follower_a_win():
    board = Board(("11111", "22222", "22222", "22222", "11111"))
    position = Position.of(board, ["y...r", "y....", ".....", "y....", "y...."], roller=Colour.RED)
    for roll in [(1, 2), (2, 2), (2, 3), (3, 3)]:
        game = played(replace(position, in_hand=roll), okto.hint(replace(position, in_hand=roll)))
        assert not can_connect(game.position)


@pytest.mark.parametrize("level", Level)
def test_a_turn_is_finished_from_its_middle(level):
    game = opening(5, 3)
    game.push(StandDie((8, 3), 5))
    game.push(StandDie((5, 5), 3))
    game.push(Place(1, ((6, 5),)))
    (move,) = okto.hint(game.position, level=level).moves
    game.push(move)
    assert (move.die, game.position.mover) == (0, Colour.YELLOW)


def test_a_double_8_lays_the_okto_piece():
    assert isinstance(okto.hint(opening(8, 8).position).moves[0], okto.OktoPiece)


@pytest.mark.parametrize("seed", range(3))
def test_immortals_are_made_and_never_too_many(seed):
    rng, game = random.Random(seed), Game(okto.set_up(BUILT_IN_BOARD, 3, Rules(immortals=2)))
    while not game.result and len(game.turns) < 40:
        if not game.position.dice:
            game.push(Roll(rng.randint(1, 8), rng.randint(1, 8)))
        game = _continued(game, okto.hint(game.position, level="medium"))
    assert {"R", "Y"} & set("".join(game.position.pieces))


def test_the_seed_decides_the_turn():
    position = opening(6, 4).position
    turns = [okto.hint(position, level="easy", seed=seed) for seed in range(6)]
    assert turns == [okto.hint(position, level="easy", seed=seed) for seed in range(6)]
    assert len({turn.pieces for turn in turns}) > 1


@pytest.mark.parametrize("calls", [0, 1, 50, 400])
def test_stop_interrupts_at_once(calls):
    asked = []
    with pytest.raises(okto.Interrupted):
        okto.hint(opening(6, 4).position, stop=lambda: asked.append(1) or len(asked) > calls)
    assert len(asked) == calls + 1


def test_work_is_bounded_on_the_most_open_board():
    position = Position.of(Board(("1" * 32,) * 32), roller=Colour.RED, rules=Rules(pieces=7, ties="most_cells"))
    position = replace(position, in_hand=(8, 8))
    found = okto.hint(position)
    played(position, found)
    assert found.positions < 15000


def test_the_chance_of_a_hint_is_that_of_its_turn():
    game = opening(6, 4)
    found = okto.hint(game.position, level="easy")
    assert found.chance == chance_after(played(game.position, found).turns[0].before, found.pieces)


def test_a_nearly_whole_path_is_a_good_chance():
    pieces = ["r......." if row != 16 else "........" for row in range(20)]
    position = Position.of(BUILT_IN_BOARD, pieces)
    assert chance_before_roll(position, Colour.RED) > 0.8 > 0.3 > chance_before_roll(position, Colour.YELLOW)


SMALL = Position.of(Board(("111",) * 3), roller=Colour.RED)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({}, "give the roll"),
        ({"in_hand": (1, 2), "roller": None, "mover": None}, "roller is not known"),
        ({"in_hand": (1, 2), "mover": Colour.YELLOW}, "only the roller"),
        ({"in_hand": (1, 2), "pieces": ("r..",) * 3}, "over"),
        ({"in_hand": (1, 2), "pieces": ("rrr", "yyy", "rr.")}, "no room"),
        ({"dice": (Die((0, 0), 3),)}, "two dice"),
        ({"dice": (Die((0, 0), 3), Die((2, 2), 1)), "played": (0, 1)}, "have been played"),
    ],
)
def test_a_position_with_no_turn_is_refused(changes, cause):
    with pytest.raises(OktoError, match=cause):
        okto.hint(replace(SMALL, **changes))


def test_an_unknown_level_is_refused():
    with pytest.raises(OktoError, match="beginner / easy / casual / medium / skilled / hard"):
        okto.hint(opening(1, 2).position, level="expert")
