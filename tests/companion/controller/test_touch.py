"""Play on screen, through the controller."""

from dataclasses import replace
from random import Random

import pytest

from calibration.sets import GameSet
from companion.controller import commands, events
from companion.controller.controller import Controller
from companion.controller.rolls import next_roll
from companion.game.phase import Phase
from companion.storage.folder import Folder
from companion.storage.games import Games
from companion.storage.saved_game import Details
from companion.text.events import event_text
from companion.text.prompts import prompt_for
from okto import BUILT_IN_BOARD, Colour, Ending, OktoPiece, Place, Rules, Stock, is_legal_turn, set_up
from okto.position import changes, with_marks
from tests.games import SMALL_BOARD, Unsaved, position_of
from tests.watched import FIVE, ONE, OPENING, RED, YELLOW, Table, Watched


class Screen:
    def __init__(self, start=None, games=None, **details):
        start = start or position_of(BUILT_IN_BOARD, OPENING)
        self.controller, self.events = Controller(games or Unsaved(), threaded=False, seed=1), []
        self.controller.listen(self.events.append)
        self.send(commands.NewGame(Details(GameSet(start.board), **details), start.rules, start))

    def send(self, *sent):
        for command in sent:
            self.controller.send(commands.TapCell(command) if isinstance(command, tuple) else command)
        return self.controller.view

    @property
    def refusal(self):
        return event_text(self.events[-1]) if isinstance(self.events[-1], events.Refused) else None


ROLLED = (commands.RollDice((5, 1)), FIVE[0], ONE[0])


def test_a_round_takes_a_tap_to_roll_one_for_each_die_and_one_for_each_piece():
    screen = Screen()
    view = screen.send(*ROLLED, (5, 3))
    assert (prompt_for(view).headline, view.spent, view.marks.options) == (
        "Red: 3 more points on the 5",
        (2, 0),
        {(6, 3)},
    )
    view = screen.send((6, 3), (0, 3), *YELLOW)
    assert (prompt_for(view).headline, view.position.pieces) == (
        "Yellow, roll the dice",
        with_marks(OPENING, RED | YELLOW),
    )
    assert [(turn.player, turn.legal) for turn in view.game.state.turns] == [("red", True), ("yellow", True)]


def test_either_die_may_go_first_and_a_piece_can_be_lifted_again():
    view = Screen().send(*ROLLED, (0, 3), (6, 3), (6, 3))
    assert (view.position.pieces, view.position.played) == (with_marks(OPENING, {(0, 3): "r"}), (1,))


@pytest.mark.parametrize(
    ("cell", "why"),
    [((8, 3), "would waste points"), ((15, 3), "cannot reach d16"), ((0, 0), "are safe"), ((0, 7), "already have")],
)
def test_a_refused_tap_says_why_and_changes_nothing(cell, why):
    screen = Screen()
    assert screen.send(*ROLLED) == screen.send(cell)
    assert why in screen.refusal


def test_a_die_that_can_pay_for_nothing_passes_by_itself():
    view = Screen().send(commands.RollDice((1, 2)), (9, 1), (10, 5))
    assert (view.phase, view.player) == (Phase.ROLL, "yellow")
    assert "Neither player" in prompt_for(view).detail


def test_a_die_that_could_go_on_with_a_capture_waits_to_be_told():
    start = position_of("111 222 222 111", "... .yy y.. ...", [(1, 0, 5), (3, 2, 1)], sacrifice=True, reach="straight")
    start = replace(start, pieces=("...", ".yy", "r..", "..."))
    screen = Screen(start)
    view = screen.send((0, 0))
    assert (view.can_finish_die, view.marks.prices) == (True, {(1, 1): 4})
    assert "4 points, and 2 pieces" in prompt_for(view).detail
    assert screen.send(commands.FinishDie()).position.played == (0,)
    assert screen.send(commands.Undo(), (1, 1)).position.stock == (start.stock.red - 4, start.stock.yellow + 1)


def test_a_double_8_offers_its_piece_first_and_immortals_are_made_within_the_turn():
    screen = Screen(position_of(BUILT_IN_BOARD, OPENING, immortals=1))
    assert screen.send(commands.RollDice((8, 8))).phase is Phase.OKTO
    view = screen.send(commands.StackNextPiece(), (0, 0), (9, 1), (9, 6))
    assert (view.position.at((0, 0)), view.phase, view.can_stack) == ("R", Phase.TO_PLAY, False)
    (turn,) = screen.send((8, 1), (10, 1), (8, 6), (10, 6)).game.state.turns
    assert is_legal_turn(turn.before, turn.after)


def test_choosing_the_player_again_never_replays_a_die():
    screen = Screen()
    half = screen.send(*ROLLED, (0, 3))
    assert screen.send(commands.SetTurn(Colour.RED, Colour.RED)) == half
    done = screen.send((5, 3), (6, 3))
    for roller, mover in (("red", "red"), ("yellow", "red"), ("yellow", "yellow")):
        assert screen.send(commands.SetTurn(Colour(roller), Colour(mover))) == done
        assert "has been played" in screen.refusal


def test_undo_survives_a_restart_and_goes_back_to_the_start(tmp_path):
    games = Games(Folder(tmp_path, pytest.fail))
    screen = Screen(games=games)
    views = [screen.controller.view, *(screen.send(step) for step in (*ROLLED, *RED, (8, 3)))]
    again = Controller(games, threaded=False)
    again.send(commands.OpenGame(views[-1].game.id))
    for view in reversed(views):
        assert again.view.position == view.position
        again.send(commands.Undo())
    assert (again.view.can_undo, len(again.view.game.taken_back)) == (False, 1)


def test_a_jammed_game_offers_a_draw():
    screen = Screen(position_of("111 111 111", "r.y yry .yr"))
    (_roll, draw) = prompt_for(screen.controller.view).actions
    assert screen.send(draw.command).result.ending is Ending.DRAWN


@pytest.mark.parametrize("threaded", [False, True])
def test_the_computer_plays_its_own_turns_and_undo_takes_them_back_too(threaded):
    controller = Controller(Unsaved(), threaded=threaded, seed=2, pause=0)
    controller.send(commands.NewGame(Details(computer=Colour.YELLOW), start=position_of(BUILT_IN_BOARD, OPENING)))
    for command in (ROLLED[0], *map(commands.TapCell, (*ROLLED[1:], *RED))):
        controller.send(command)
    controller.wait()
    turns = controller.view.game.state.turns
    assert [turn.player for turn in turns[:3]] == ["red", "yellow", "yellow"]
    assert all(is_legal_turn(turn.before, turn.after) for turn in turns)
    controller.send(commands.Undo())
    controller.close()
    assert (controller.view.game.state.turns, controller.view.player) == ((), "red")


def test_hints_between_two_people_are_off_until_turned_on():
    screen = Screen()
    assert screen.send(ROLLED[0], commands.AskHint()).advice is None
    view = screen.send(commands.ChangeDetails(Details(hints=True)), commands.AskHint())
    first, second = sorted(view.advice.hint.dice, key=lambda die: -die.value)
    assert screen.send(first.cell).advice == view.advice
    assert (
        screen.send(next(cell for cell in ((9, 0), (9, 7), (10, 0)) if cell not in (first.cell, second.cell))).advice
        is None
    )


@pytest.mark.parametrize("laid", [{}, {(0, 3): "r"}, {(6, 3): "r"}, {(0, 3): "r", (5, 3): "r"}, RED, {(12, 0): "r"}])
def test_a_game_at_the_table_goes_on_by_touch(laid):
    table = Watched()
    table.show(laid)
    view = table.send(commands.ChangeDetails(replace(table.view.game.details, at_table=False)))
    for cell in RED | YELLOW:
        if view.position.at(cell) == ".":
            view = table.send(commands.TapCell(cell))
    assert (view.position.pieces, table.rulings) == (
        with_marks(OPENING, RED | YELLOW),
        [("red", True), ("yellow", True)],
    )


def test_a_reading_or_a_tap_for_another_board_changes_nothing():
    table = Watched()
    view = table.send(commands.NewGame(Details(GameSet(SMALL_BOARD), at_table=True), Rules()))
    table.send(commands.Undo())
    table.show(RED)
    assert table.send(commands.CorrectCell((19, 7), "r")) == view


def test_the_app_rolls_for_a_table_with_no_dice():
    table = Table(app_rolls=True)
    assert table.show().phase is Phase.CHOOSE_ROLLER
    for command in (commands.SetTurn(Colour.RED, Colour.RED), ROLLED[0], *map(commands.TapCell, ROLLED[1:])):
        table.send(command)
    table.show(RED)
    assert table.show({(8, 3): "y"}).round_done is False
    view = table.send(commands.RollDice((2, 2)))
    assert (table.rulings, view.player, view.phase) == ([("red", True), ("yellow", False)], "yellow", Phase.STAND_DICE)


@pytest.mark.parametrize("app_rolls", [False, True])
def test_the_computer_says_its_turn_at_a_table_and_the_referee_checks_it(app_rolls):
    table = Table(computer=Colour.RED, app_rolls=app_rolls)
    table.show(pieces=set_up(BUILT_IN_BOARD, 2).pieces)
    table.send(commands.SetTurn(Colour.RED, Colour.RED))
    advice = table.send(commands.RollDice((6, 4))).advice
    assert "for the computer" in prompt_for(table.show(dice=() if app_rolls else advice.hint.dice)).headline
    astray = next(cell for cell in sorted(table.view.marks.options) if cell not in advice.cells)
    assert "did not ask for" in prompt_for(table.show({astray: "r"})).headline
    assert prompt_for(table.show(pieces=advice.hint.pieces)).headline == "Yellow, your turn"
    assert table.kinds == ["Advised"]


def test_another_legal_turn_laid_for_the_computer_is_pointed_out():
    table = Watched(computer=Colour.YELLOW)
    advice = table.show(RED).advice
    other = next(cell for cell in ((2, 3), (1, 2), (1, 4)) if cell not in advice.cells)
    table.show({(8, 3): "y", other: "y"})
    table.show(dice=())
    assert (table.kinds.count("LaidOtherwise"), table.rulings) == (1, [("red", True), ("yellow", True)])


def test_a_turn_of_a_stored_game_is_overruled_without_taking_the_game_up(tmp_path):
    games = Games(Folder(tmp_path, pytest.fail))
    screen = Screen(games=games)
    first = screen.send(*ROLLED, *RED).game
    second = screen.send(commands.Rematch())
    assert screen.send(commands.Overrule(0, False, first.id)) == second
    assert [(turn.legal, turn.overruled) for turn in games.load(first.id).state.turns] == [(False, True)]


@pytest.mark.parametrize("seed", range(8))
def test_an_undo_or_a_restart_brings_the_same_roll_back(tmp_path, seed):
    games = Games(Folder(tmp_path, pytest.fail))
    controller = Controller(games, threaded=False, seed=seed)
    controller.send(commands.NewGame())
    controller.send(commands.RollDice())
    rolled = controller.view
    controller.send(commands.Undo())
    again = Controller(games, threaded=False, seed=seed + 100)
    again.send(commands.OpenGame(rolled.game.id))
    assert again.view.phase is Phase.ROLL
    again.send(commands.RollDice())
    assert again.view.position == rolled.position


def test_an_undo_gives_the_computer_the_same_roll_and_the_same_turns():
    screen = Screen(computer=Colour.YELLOW)
    first = screen.send(*ROLLED, *RED).game.state
    assert screen.send(commands.Undo(), list(RED)[-1]).game.state == first


def test_rolls_differ_from_round_to_round_and_from_game_to_game():
    game = Screen().send(*ROLLED, *RED, *YELLOW).game
    later = [replace(game.now, state=replace(game.state, turns=game.state.turns * rounds)) for rounds in range(400)]
    assert len({next_roll(replace(game, now=moment)) for moment in later}) > 60
    screen = Screen()
    assert len({screen.send(commands.Rematch(), commands.RollDice()).position.in_hand for _ in range(20)}) > 10


def hinted_screen(seed):
    """With a hint for the first roll."""
    rng, screen = Random(seed), Screen(position_of(SMALL_BOARD, set_up(SMALL_BOARD, 1).pieces), hints=True)
    roll = (8, 8) if seed % 6 == 0 else (rng.randint(1, 8), rng.randint(1, 8))
    return screen, screen.send(commands.RollDice(roll), commands.AskHint()).advice.hint


@pytest.mark.parametrize("seed", range(18))
def test_tapping_a_hints_cells_does_what_it_says_whichever_die_comes_first(seed):
    screen, hint = hinted_screen(seed)
    okto = [move.cell for move in hint.moves if isinstance(move, OktoPiece)]
    dice = [die.cell for die in hint.dice[:: 1 if seed % 2 else -1]]
    pieces = [cell for move in hint.moves if isinstance(move, Place) for cell in move.cells]
    view = screen.send(*okto, *dice, *pieces)
    if not view.game.state.turns:  # the last die could go on with a capture
        view = screen.send(commands.FinishDie())
    turn = view.game.state.turns[0]
    assert (set(turn.before.dice), turn.after) == (set(hint.dice), hint.pieces)


@pytest.mark.parametrize("seed", range(1, 6))
def test_a_hint_is_played_by_one_command_even_once_begun_and_undone_by_one(seed):
    screen, hint = hinted_screen(seed)
    begun = screen.send(hint.dice[1].cell)
    assert screen.send(commands.PlayHint()).game.state.turns[0].after == hint.pieces
    assert screen.send(commands.Undo()).position == begun.position


def test_a_hint_goes_when_the_stock_that_it_counted_on_changes():
    screen, _hint = hinted_screen(1)
    assert screen.send(commands.SetStock(Stock(1, 50))).advice is None


def test_both_of_the_computers_turns_stay_marked_until_the_player_acts():
    screen = Screen(computer=Colour.YELLOW)
    view = screen.send(*ROLLED, *RED)
    _own, followed, rolled = view.game.state.turns
    assert followed.changed and rolled.changed
    assert view.marks.chosen == set(changes(followed.before.pieces, rolled.after))
    cell = min(view.marks.options)
    assert screen.send(cell).marks.chosen == {cell}
