"""At a real table: the guide to the set-up, the referee's question, and the score of the evening."""

from dataclasses import replace

import pytest

from companion.controller import commands, events
from companion.game.phase import Phase
from companion.language import _, colour_name
from companion.referee.rulings import Question
from companion.speech.voice import pronounceable
from companion.storage.saved_game import Details
from companion.ui.board.view import Thumbnail
from okto import BUILT_IN_BOARD, Colour, Position, Rules, Turn, set_up
from okto.board import half_turned
from okto.position import changes
from tests import pictures
from tests.player import PHONE, TABLET
from tests.tour import MID_GAME, show_referee, sit_down
from vision.refusals import Cause

EMPTY = Position.of(BUILT_IN_BOARD)
in_both_languages = pytest.mark.parametrize("language", ["en", "pt_BR"])


def marked_start(player):
    return {cell: callout.ghost.mark for callout in player.board.scene.callouts for cell in callout.cells}


@in_both_languages
def test_the_start_lines_are_shown_for_a_real_dies_roll(play, own_readings, language):
    player = play(language=language)
    sit_down(player, EMPTY, Details(at_table=True))
    show_referee(player, start=EMPTY)
    player.press(_("Roll one die"))
    player.press("3")
    wanted = changes(EMPTY.pieces, set_up(BUILT_IN_BOARD, 3).pieces)
    assert marked_start(player) == {cell: mark for cell, (_free, mark) in wanted.items()}


@pytest.mark.parametrize(("language", "begins"), [("en", "so {} begins"), ("pt_BR", "{} começa")])
def test_with_no_dice_the_app_rolls_for_the_columns_and_for_who_begins(play, own_readings, language, begins):
    player = play(PHONE, language=language)
    sit_down(player, EMPTY, Details(at_table=True, app_rolls=True))
    show_referee(player, start=EMPTY)
    player.press(_("Roll one die"))
    show_referee(player, marked_start(player), EMPTY)
    assert player.view.phase is Phase.CHOOSE_ROLLER and not player.board.scene.callouts
    player.press(_("Roll for it"))
    player.wait_for(begins.format(colour_name(player.view.player)))
    assert player.view.phase is Phase.ROLL


def test_a_centre_start_marks_its_choice_of_cells(play, own_readings):
    player, start = play(), replace(EMPTY, rules=Rules(start="centre"))
    sit_down(player, start, Details(at_table=True))
    show_referee(player, start=start)
    assert player.board.scene.marks.options == {(row, column) for row in range(8, 12) for column in range(8)}


def ask(player, question, **changes):
    """Returns what is then sent to the controller."""
    sent = []
    player.context.controller.send = sent.append
    player.app._hear(events.ViewChanged(replace(player.view, question=question, **changes)))
    player.settle()
    return sent


@pytest.mark.parametrize(
    ("question", "words", "button", "answer"),
    [
        (Question((5, 3), (".", "y")), "Is there a yellow piece behind the 5?", "Yes", "y"),
        (Question((4, 3), ("r", ".")), "Is there a red piece on d5?", "No", "."),
        (Question((5, 3), ("r", "y", ".")), "What is behind the 5?", "Yellow", "y"),
        (Question((6, 3), (5, 3)), "What does the die on d7 show?", "3", 3),
    ],
)
def test_the_referees_question_is_asked_in_place_of_any_advice(play, own_readings, question, words, button, answer):
    player = play(PHONE)
    sit_down(player, details=Details(names=("Ana", "Bia"), at_table=True))
    show_referee(player)
    assert player.board.scene.marks.options
    sent = ask(player, question, out_of_sight=((5, 3),))
    marks = player.board.scene.marks
    assert words in player.words and "point" not in player.words
    assert not (marks.options or any(marks.by_die)) and marks.doubts == {question.cell}
    player.wait_until(lambda: player.machine.speech.said, 5)
    assert player.machine.speech.said == [pronounceable(words, "en")]
    player.press(button)
    assert sent == [commands.CorrectCell(question.cell, answer)]


@pytest.mark.parametrize("size", [TABLET, PHONE])
def test_the_close_up_is_at_least_twice_the_size_of_the_picture(play, size):
    player = play(size, camera=pictures.before())
    sit_down(player, MID_GAME, Details(at_table=True))
    player.wait_until(lambda: not player.screen.awaits_reading)
    side = player.board.projection().side((5, 3))
    player.tap((5, 3))
    player.wait_until(lambda: player.widgets(Thumbnail))
    assert player.widgets(Thumbnail)[0].projection().side((1, 1)) >= 2 * side


@pytest.mark.parametrize(
    ("language", "game", "score", "draw"),
    [("en", "Game ", "4 · Ana leads 2–1", "1 draw"), ("pt_BR", "Partida ", "4 · Ana ganha de 2 a 1", "1 empate")],
)
def test_rematches_make_a_series_with_its_score_on_the_table(play, language, game, score, draw):
    player = play(language=language)
    sit_down(player, details=Details(names=("Ana", "Bia")))
    for loser in (Colour.YELLOW, Colour.YELLOW, Colour.RED):
        player.wait_for_work()
        assert (game in player.words) == (player.view.game.opening is not None)
        player.send(commands.Resign(loser))
        player.press(_("Rematch"))
    player.wait_for(game + score)
    player.send(commands.AgreeDraw())
    player.press(_("Summary"))
    player.wait_for(f"{game}{score}, {draw}")


@pytest.mark.parametrize(
    ("language", "told", "asked"),
    [
        ("en", "I cannot see behind the 5", "Is there a red piece behind the 5?"),
        ("pt_BR", "Não vejo atrás do 5", "Há uma peça do vermelho atrás do 5?"),
    ],
)
def test_what_a_die_hides_is_said_in_place_of_a_count_of_points_and_a_tap_asks_about_it(
    play, own_readings, language, told, asked
):
    player = play(language=language)
    sit_down(player, details=Details(at_table=True))
    show_referee(player)
    sent = ask(player, None, out_of_sight=((5, 3),), left=None)
    assert told in player.words and not player.board.scene.marks.options
    player.tap((5, 3))
    assert asked in player.words
    assert set(player.buttons) == {_("Close"), _("Yes"), _("No"), _("Something else")}
    player.press(_("Yes"))
    assert sent == [commands.CorrectCell((5, 3), "r")]


def test_a_view_that_keeps_costing_rulings_is_pointed_out_once(play, own_readings):
    player = play()
    sit_down(player, details=Details(at_table=True))
    show_referee(player)
    game, told = player.view.game, []
    for count in range(1, 6):
        state = replace(game.state, turns=(Turn(MID_GAME, MID_GAME.pieces, None),) * count)
        player.screen._tell(None)
        ask(player, None, game=replace(game, now=replace(game.now, state=state)), poor_view=Cause.GLARE)
        told.append("keeps costing rulings. Move the lamp or the camera." in player.words)
    assert told == [False, False, True, False, False]


def test_the_voice_points_by_the_dice(play, own_readings):
    player = play()
    sit_down(player, details=Details(at_table=True))
    for marks in ({}, {(2, 1): "r", (5, 3): "r"}, {(2, 1): "r", (5, 3): "r", (1, 2): "y"}):
        show_referee(player, marks)
    player.wait_until(lambda: "One more, next to the 5." in player.machine.speech.said, 5)


@pytest.mark.parametrize(("language", "words"), [("en", "Take this one back"), ("pt_BR", "Tire esta")])
def test_against_the_computer_a_mislaid_piece_is_marked_and_the_player_then_gets_cells_and_a_hint(
    play, own_readings, language, words
):
    player = play(language=language)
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


def test_the_cameras_picture_is_straightened_onto_the_diagram_and_its_focus_held(play):
    player = play(camera=pictures.before())
    sit_down(player, MID_GAME, Details(at_table=True))
    player.wait_until(lambda: not player.screen.awaits_reading)
    player.rest(0.4)
    projection, pixels, position = player.board.projection(), player.pixels()[::-1].astype(int), player.view.position
    assert player.board.shows_picture and projection.side((0, 0)) == pytest.approx(projection.side((19, 7)))
    for cell in set(BUILT_IN_BOARD.cells()) - dict(position.dice).keys() - player.view.marks.options:
        x, y = map(round, projection.at(*cell))
        blue, green, red = pixels[y, x]
        seen = "." if red - blue < 50 else "y" if green - blue > 50 else "r"
        assert seen == position.at(cell), cell
    assert player.machine.holds_focus
    player.back()
    assert not player.machine.holds_focus


def test_the_labels_of_a_board_are_turned_round_before_its_first_turn(play):
    player = play(camera=pictures.before())
    sit_down(player, EMPTY, Details(at_table=True))
    player.wait_until(lambda: len(player.view.position.dice) == 2, 20)
    turned = half_turned(player.view.position.pieces)
    player.press("Menu")
    player.press("Turn the labels round")
    player.wait_until(lambda: player.view.position.pieces == turned, 20)
    assert (player.view.game.state.turns, player.view.violations) == ((), ())
