"""A swept board or a fresh set-up closes the record and starts a new one."""

import random

import pytest

from companion.controller import commands
from companion.controller.controller import Controller
from companion.game.phase import Phase
from companion.referee.going_back import MOST_TAKEN_BACK
from companion.storage.folder import Folder
from companion.storage.games import Games
from okto import BUILT_IN_BOARD, Colour, Game, Position, outcome, set_up
from okto.position import with_marks
from tests.games import random_roll, random_turn
from tests.stored_games import game_ids
from tests.watched import OPENING, RED, YELLOW, Table, Watched

EMPTY = ("." * 8,) * 20


@pytest.fixture
def games(tmp_path):
    return Games(Folder(tmp_path, pytest.fail))


def play(table, rng, opening, rounds):
    table.show(pieces=opening, dice=())
    game = Game(Position.of(BUILT_IN_BOARD, opening), Colour.RED)
    for _ in range(rounds):
        game = Game(random_roll(rng, game.position))
        table.show(dice=game.position.dice)
        table.send(commands.SetTurn(game.position.roller, game.position.roller))
        while game.position.dice and not outcome(game.position):
            table.show(pieces=game.push_turn(random_turn(rng, game.position)).after)
        table.show(dice=())


def sweep(table, rng, handfuls):
    cells = [cell for cell in BUILT_IN_BOARD.cells() if table.pieces[cell[0]][cell[1]] != "."]
    rng.shuffle(cells)
    for handful in range(handfuls):
        table.show(dict.fromkeys(cells[handful::handfuls], "."))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("handfuls", [0, 1, 5])
@pytest.mark.parametrize("column", [1, 3])
def test_a_rematch_gets_a_record_of_its_own(games, seed, handfuls, column):
    rng, table = random.Random(seed), Table(games=games)
    play(table, rng, OPENING, rounds=2 + seed)
    first = table.view.game
    sweep(table, rng, handfuls)
    play(table, rng, set_up(BUILT_IN_BOARD, column).pieces, rounds=2)
    assert games.load(first.id).state.turns == first.state.turns
    assert (table.kinds.count("GameBegan"), len(game_ids(games))) == (1, 2)
    assert not {"TurnTakenBack", "FoulCalled"} & set(table.kinds)
    assert {legal for _, legal in table.rulings} == {True}


@pytest.mark.parametrize("rounds", [1, 2, 8])
def test_the_same_set_up_on_another_day_is_another_game(games, rounds):
    table = Table(games=games)
    play(table, random.Random(rounds), OPENING, rounds)
    first = table.view.game
    next_day = Table(controller=Controller(games, threaded=False))
    next_day.send(commands.OpenGame(first.id))
    assert (next_day.show(pieces=OPENING).game.state.turns, next_day.kinds) == ((), ["GameBegan"])
    assert games.load(first.id).state.turns == first.state.turns


def test_pieces_that_are_knocked_off_and_put_back_leave_the_game_as_it_was():
    table = Table()
    play(table, random.Random(1), OPENING, rounds=6)
    whole, turns = table.pieces, table.state.turns
    assert table.show(pieces=EMPTY[:8] + whole[8:]).phase is Phase.CLEARING
    assert (table.show(pieces=whole).phase, table.state.turns) == (Phase.ROLL, turns)
    assert "FoulCalled" not in table.kinds


@pytest.mark.parametrize("seed", range(5))
def test_no_reading_deletes_more_than_a_take_back(games, seed):
    table = Table(games=games)
    play(table, random.Random(seed), OPENING, rounds=7)
    first = table.view.game
    table.show(pieces=first.state.turns[2].before.pieces, dice=first.state.turns[2].before.dice)
    assert len(games.load(first.id).state.turns) >= len(first.state.turns) - MOST_TAKEN_BACK


def test_turns_that_are_taken_back_stay_in_the_file(games):
    table = Watched(games=games)
    table.play_round()
    turns = table.state.turns
    table.show(dict.fromkeys(RED | YELLOW, "."))
    saved = games.load(table.view.game.id)
    assert (saved.state.turns, saved.taken_back) == ((), turns)


def test_a_finished_game_that_is_still_on_the_table_is_not_won_again():
    table = Table()
    view = table.show(pieces=with_marks(OPENING, {(row, 3): "r" for row in range(20)}))
    assert (view.phase, view.result, table.kinds) == (Phase.CLEARING, None, [])
    assert table.show(pieces=OPENING).phase is Phase.ROLL
