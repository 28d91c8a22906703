"""At a real table: what the referee cannot see, its question, and its voice."""

from dataclasses import replace

import pytest

from companion.controller import commands, events
from companion.language import _, current_language
from companion.referee.rulings import Question
from companion.speech.voice import pronounceable
from companion.storage.saved_game import Details
from companion.ui.board.view import Thumbnail
from okto import BUILT_IN_BOARD, Turn, cell_name
from tests import pictures
from tests.player import PHONE, TABLET
from tests.readings import reading_of, seen_die
from tests.tour import MID_GAME, show_referee, sit_down
from vision.refusals import Cause


def ask(player, question, **changes):
    """Returns what is then sent to the controller."""
    sent = []
    player.context.controller.send = sent.append
    player.app._hear(events.ViewChanged(replace(player.view, question=question, **changes)))
    player.settle()
    return sent


def heard(player, text):
    player.wait_until(lambda: pronounceable(text, current_language()) in player.machine.speech.said, 10)


@pytest.mark.parametrize(
    ("question", "words", "button", "answer"),
    [
        (Question((5, 3), (".", "y")), "Is there a {kind} piece behind the {die}?", "Yes", "y"),
        (Question((4, 3), ("y", ".")), "Is there a {kind} piece on {cell}?", "No", "."),
        (Question((5, 3), ("r", "y", ".")), "What is behind the {die}?", "Empty", "."),
        (Question((6, 3), (5, 3)), "What does the die on {cell} show?", "3", 3),
    ],
)
def test_the_referees_question_is_asked_in_place_of_any_advice(
    play, own_readings, language, question, words, button, answer
):
    player = play(PHONE)
    sit_down(player, details=Details(names=("Ana", "Bia"), at_table=True))
    show_referee(player)
    assert player.board.scene.marks.options
    sent = ask(player, question, out_of_sight=((5, 3),))
    marks, words = player.board.scene.marks, _(words, kind=_("yellow"), die=5, cell=cell_name(question.cell))
    assert words in player.words and not any(die.caption for die in player.screen._tray._dice)
    assert not (marks.options or any(marks.by_die)) and marks.doubts == {question.cell}
    heard(player, words)
    player.press(_(button))
    assert sent == [commands.CorrectCell(question.cell, answer)]


@pytest.mark.parametrize(("size", "language"), [(TABLET, "en"), (PHONE, "pt_BR")])
def test_the_close_up_is_at_least_twice_the_size_of_the_picture(play, size, language):
    player = play(size, camera=pictures.before())
    sit_down(player, MID_GAME, Details(at_table=True))
    player.wait_until(lambda: not player.screen.awaits_reading)
    side = player.board.projection().side((5, 3))
    player.tap((5, 3))
    player.wait_until(lambda: player.widgets(Thumbnail))
    assert player.widgets(Thumbnail)[0].projection().side((1, 1)) >= 2 * side


def test_what_a_die_hides_is_said_in_place_of_a_count_of_points_and_a_tap_asks_about_it(play, own_readings, language):
    player, start = play(), replace(MID_GAME, dice=())
    sit_down(player, start, Details(at_table=True))
    show_referee(player, start=start)
    show_referee(player, behind_dice=[(5, 3)])
    assert player.board.scene.marks.options and not player.board.scene.marks.doubts
    show_referee(player, {(6, 2): "r"}, behind_dice=[(5, 3)])
    assert player.says("I cannot see behind the {die}.", die=5) and not player.board.scene.marks.options
    player.tap((5, 3))
    assert player.says("Is there a {kind} piece behind the {die}?", kind=_("red"), die=5)
    assert set(player.buttons) == {_("Close"), _("Yes"), _("No"), _("Something else")}
    player.press(_("Yes"))
    assert (player.view.position.dice, player.view.game.state.turns) == (MID_GAME.dice, ())
    assert player.view.left == (1, 0) and player.board.scene.marks.options


def test_a_cell_behind_a_die_is_never_offered_the_faces_of_a_die(play, own_readings):
    player = play()
    sit_down(player, details=Details(at_table=True))
    show_referee(player, behind_dice=[(5, 3)])
    player.tap((5, 3))
    assert set(player.buttons) == {"Close", "Yes", "No", "Something else"}


def test_an_unsure_die_is_given_as_the_reason_for_marking_no_cells(play, own_readings, language):
    player, start = play(), replace(MID_GAME, dice=())
    sit_down(player, start, Details(at_table=True))
    show_referee(player, start=start)
    show_referee(player, start=replace(start, dice=MID_GAME.dice[:1]))
    dice = [seen_die((1, 1), 1), seen_die((6, 3), (5, 3))]
    player.send(commands.See(BUILT_IN_BOARD, reading_of(start.pieces, dice)))
    assert player.says("I am not sure of the {die}, so I mark no cells. Tap it to tell me.", die=5)
    assert not player.board.scene.marks.options


def test_a_view_that_keeps_costing_rulings_is_pointed_out_once(play, own_readings, language):
    player = play()
    sit_down(player, details=Details(at_table=True))
    show_referee(player)
    game, told = player.view.game, []
    for count in range(1, 6):
        state = replace(game.state, turns=(Turn(MID_GAME, MID_GAME.pieces, None),) * count)
        player.screen._tell(None)
        ask(player, None, game=replace(game, now=replace(game.now, state=state)), poor_view=Cause.GLARE)
        told.append(player.says("This view keeps costing rulings. {change}.", change=_("Move the lamp or the camera")))
    assert told == [False, False, True, False, False]


SHORT = {(2, 1): "r", (5, 3): "r"}


def test_the_voice_calls_a_foul_from_the_start_points_by_the_dice_and_says_when_it_is_cleared(
    play, own_readings, language
):
    player = play()
    sit_down(player, details=Details(at_table=True))
    for marks in ({}, SHORT, SHORT | {(1, 2): "y"}):
        show_referee(player, marks)
    heard(player, {"en": "One more, next to the 5.", "pt_BR": "Mais uma, ao lado do 5."}[language])
    assert player.machine.speech.said[0].startswith(_("Foul!"))
    show_referee(player, SHORT | {(1, 2): "y"} | player.view.mend)
    heard(player, _("The foul is cleared. Play on."))


def test_a_foul_that_shows_as_the_dice_are_lifted_is_told_by_where_they_stood(play, own_readings, language):
    player = play()
    sit_down(player, details=Details(at_table=True))
    right = SHORT | {(6, 2): "r"}
    for marks in ({}, right, right | {(1, 2): "y", (6, 4): "y"}):
        show_referee(player, marks)
    show_referee(player, marks, replace(MID_GAME, dice=()))
    stood = {"en": "where the 5 stood", "pt_BR": "onde estava o 5"}[language]
    player.wait_until(lambda: any(stood in said for said in player.machine.speech.said), 10)


def test_no_passing_word_covers_a_foul(play, own_readings):
    player = play()
    sit_down(player, details=Details(at_table=True))
    for marks in ({}, SHORT, SHORT | {(1, 2): "y"}):
        show_referee(player, marks)
    player.screen.hear(events.SightLost())
    player.settle()
    assert "it can pay for 5 points" in player.words and "missed" not in player.words


def test_the_cameras_picture_is_straightened_onto_the_diagram_and_its_focus_held(play, language):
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
    assert player.machine.holds_focus and player.says("Watching the table")
    player.back()
    assert not player.machine.holds_focus
