"""The keyboard and the mouse pointer, through the window."""

from dataclasses import replace
from random import Random

import pytest

from companion.controller import commands
from companion.game.phase import Phase
from okto import Board, Colour, Die, Position, is_legal_turn, set_up
from okto.position import free_cells
from tests.player import PHONE, TABLET
from tests.tour import MID_GAME, sit_down

SMALL = Board(tuple(value * 4 for value in "1112111"))


@pytest.mark.parametrize(("size", "seed"), [(TABLET, 0), (PHONE, 1)])
def test_a_whole_game_by_keyboard(play, size, seed):
    player, rng = play(size, seed=seed), Random(seed)
    sit_down(player, replace(set_up(SMALL, 1), roller=Colour.RED, mover=Colour.RED))
    while not (view := player.view).result:
        if view.stall and view.phase is Phase.ROLL:
            player.tab_to("Agree a draw")
            player.key("enter")
        elif view.phase is Phase.ROLL:
            player.key("spacebar")
        elif view.can_finish_die:
            player.tab_to("Done with" if view.spent[view.active_die] else "Pass")
            player.key("enter")
        else:
            player.arrow_to(rng.choice(sorted(view.marks.options or free_cells(view.position))))
            player.key("enter")
        assert player.view != view
    turns = view.game.state.turns
    assert turns and all(is_legal_turn(turn.before, turn.after) for turn in turns)
    player.key("enter")
    assert (player.view.result, player.view.game.state.turns, player.taps) == (None, (), 0), "Enter begins a rematch"


def test_a_field_takes_the_focus_and_enter_submits_it(play):
    player = play()
    player.tab_to("Play on screen")
    player.key("enter")
    assert player.focused.name == "Red"
    player.focused.insert_text("Ana")
    player.key("tab")
    player.focused.insert_text("Bia")
    player.key("shift+tab")
    assert player.focused.text == "Ana"
    player.key("enter")
    assert (player.screen_name, player.view.game.details.names) == ("table", ("Ana", "Bia"))


def test_one_escape_leaves_a_screen_whose_field_has_the_focus(play):
    player = play()
    player.press("Play on screen")
    assert player.focused.name == "Red"
    player.key("escape")
    assert player.screen_name == "home"


def test_control_z_undoes_and_the_cursor_stops_at_the_edge(play):
    player = play()
    sit_down(player)
    player.arrow_to((5, 3))
    player.key("enter")
    assert player.view.position.at((5, 3)) == "r"
    player.key("z")
    assert player.view.position.at((5, 3)) == "r"
    player.key("ctrl+z")
    assert player.view.position == MID_GAME
    player.key(*["left"] * 7, *["down"] * 5)
    assert player.board.cursor == (0, 0)


def test_keys_reach_nothing_under_a_sheet(play):
    player = play()
    sit_down(player, replace(MID_GAME, dice=()))
    player.tab_to("Menu")
    player.key("enter", "spacebar", "left", "shift+tab")
    assert player.view.phase is Phase.ROLL
    assert player.focused in player.stack.sheet.walk(restrict=True)
    player.key("escape", "spacebar")
    assert player.view.phase is not Phase.ROLL


def test_hovering_previews_a_die_with_what_it_could_pay_for_and_then_a_piece(play):
    player = play()
    sit_down(player, Position.of(MID_GAME.board, roller=Colour.RED))
    player.send(commands.RollDice((5, 1)))
    player.hover((7, 3))
    shown = player.board.shown_scene
    assert (shown.advised_dice, shown.faint) == ((Die((7, 3), 5),), {(5, 3), (6, 3)})
    player.tap((7, 3), (0, 0))
    player.hover((6, 3))
    assert player.board.shown_scene.advised == {(6, 3)}
    player.hover((15, 3))
    assert not player.board.shown_scene.advised
