"""The first minutes at a real table: the set-up, who plays, who begins, and the first roll."""

from dataclasses import replace

import pytest

from calibration.sets import BUILT_IN_SET
from companion.controller import commands
from companion.game.phase import Phase
from companion.language import _, colour_name
from companion.storage.saved_game import Details
from companion.ui.kit.pickers import TappableDie
from okto import BUILT_IN_BOARD, Colour, Position, Rules, set_up
from okto.position import changes
from tests import pictures
from tests.player import PHONE
from tests.tour import MID_GAME, show_referee, sit_down

EMPTY = Position.of(BUILT_IN_BOARD)
SET_UP = set_up(BUILT_IN_BOARD, 3)


def marked_start(player):
    return {cell: callout.ghost.mark for callout in player.board.scene.callouts for cell in callout.cells}


def test_the_start_lines_are_shown_for_a_real_dies_roll(play, own_readings, language):
    player = play()
    sit_down(player, EMPTY, Details(at_table=True))
    assert player.says("Looking at the table…") and _("Roll one die") not in player.buttons
    show_referee(player, start=EMPTY)
    player.press(_("Roll one die"))
    player.press("3")
    wanted = changes(EMPTY.pieces, set_up(BUILT_IN_BOARD, 3).pieces)
    assert marked_start(player) == {cell: mark for cell, (_free, mark) in wanted.items()}
    show_referee(player, start=SET_UP)
    assert player.says("Who begins?") and not player.board.scene.callouts


@pytest.mark.parametrize(("language", "begins"), [("en", "so {} begins"), ("pt_BR", "{} começa")])
def test_with_no_dice_the_app_rolls_for_the_columns_and_for_who_begins(play, own_readings, language, begins):
    player = play(PHONE)
    sit_down(player, EMPTY, Details(at_table=True))
    show_referee(player, start=EMPTY)
    player.press(_("Roll one die"))
    player.press(_("No such dice? Let the app roll"))
    show_referee(player, marked_start(player), EMPTY)
    assert player.view.phase is Phase.CHOOSE_ROLLER and not player.board.scene.callouts
    player.press(_("Roll for it"))
    player.wait_for(begins.format(colour_name(player.view.player)))
    assert player.view.phase is Phase.ROLL


def test_a_centre_start_marks_its_choice_of_cells(play, own_readings, language):
    player, start = play(), replace(EMPTY, rules=Rules(start="centre"))
    sit_down(player, start, Details(at_table=True))
    show_referee(player, start=start)
    assert player.board.scene.marks.options == {(row, column) for row in range(8, 12) for column in range(8)}
    assert player.says("Each player lays two pieces on marked cells, one beside the other in the same column.")


def test_names_are_offered_at_the_table_and_never_demanded(play, own_readings, language):
    player = play(PHONE)
    player.context.referee(BUILT_IN_SET)
    player.settle()
    show_referee(player, start=SET_UP)
    player.press(_("Players"))
    player.type(colour_name(Colour.RED).capitalize(), "Ana")
    player.press(_("Done"))
    player.send(commands.SetTurn(Colour.RED, Colour.RED))
    assert player.view.game.details.names == ("Ana", "") and player.says("{colour}, roll the dice", colour="Ana")
    assert player.view.position.pieces == SET_UP.pieces


def test_a_roll_is_followed_from_where_it_falls_until_both_dice_stand(play, own_readings, language):
    player, start = play(), replace(MID_GAME, dice=())
    sit_down(player, start, Details(at_table=True))
    show_referee(player, start=start)
    player.send(commands.SeeThrow((5, 1)))
    assert player.says("{colour}: stand the {first} and the {second}", colour=Colour.RED, first=5, second=1)
    assert [die.face for die in player.widgets(TappableDie)] == ["5", "1"]
    show_referee(player, start=replace(start, dice=MID_GAME.dice[:1]))
    assert player.says("Stand the other die")
    show_referee(player)
    assert player.says("{colour}: play the {first} and the {second}", colour=Colour.RED, first=1, second=5)
    assert player.view.thrown == ()


def test_a_throw_for_who_begins_is_not_taken_for_the_first_roll(play, own_readings):
    player = play()
    sit_down(player, EMPTY, Details(at_table=True, computer=Colour.YELLOW))
    show_referee(player, start=SET_UP)
    player.send(commands.SeeThrow((5, 1)))
    player.send(commands.SetTurn(Colour.RED, Colour.RED))
    assert "Red, roll the dice" in player.words


def test_the_computer_is_an_opponent_under_referee_my_table(play, language):
    player = play(camera=pictures.before() // 12)
    player.press(_("Start the camera"))
    player.press(_("Against the computer"))
    player.press(_("Start"))
    details = player.view.game.details
    assert (details.at_table, details.computer, player.screen_name) == (True, Colour.YELLOW, "aiming")


@pytest.mark.parametrize(("language", "words"), [("en", "Take this one back"), ("pt_BR", "Tire esta")])
def test_against_the_computer_a_mislaid_piece_is_marked_and_the_player_then_gets_cells_and_a_hint(
    play, own_readings, language, words
):
    player = play()
    sit_down(player, details=Details(at_table=True, computer=Colour.RED))
    show_referee(player)
    advice = player.view.advice
    astray = min(player.view.marks.options - set(advice.cells))
    show_referee(player, {astray: "r"})
    assert [(each.text, each.cells) for each in player.board.scene.callouts] == [(words, (astray,))]
    show_referee(player, dict.fromkeys(advice.cells, "r"))
    assert player.board.scene.marks.options
    player.press(_("Hint"))
    assert player.board.scene.advised_colour is Colour.YELLOW and player.board.scene.advised
