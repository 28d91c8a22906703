"""At a real table: the guide to the set-up, the referee's question, and the score of the evening."""

from dataclasses import replace

import pytest

from companion.controller import commands, events
from companion.controller.view import Question
from companion.language import _
from companion.referee.rulings import Phase
from companion.storage.saved_game import Details
from companion.ui.board.view import Thumbnail
from okto import BUILT_IN_BOARD, Colour, Position, Rules, set_up
from okto.position import changes
from tests import pictures
from tests.player import PHONE, TABLET
from tests.tour import MID_GAME, show_referee, sit_down

EMPTY = Position.of(BUILT_IN_BOARD)


def marked_start(player):
    return {cell: callout.ghost.mark for callout in player.board.scene.callouts for cell in callout.cells}


@pytest.mark.parametrize("language", ["en", "pt_BR"])
def test_the_start_lines_are_shown_for_a_real_dies_roll(play, own_readings, language):
    player = play(language=language)
    sit_down(player, EMPTY, Details(at_table=True))
    show_referee(player, start=EMPTY)
    player.press(_("Roll one die"))
    player.press("3")
    wanted = changes(EMPTY.pieces, set_up(BUILT_IN_BOARD, 3).pieces)
    assert marked_start(player) == {cell: mark for cell, (_free, mark) in wanted.items()}


def test_with_no_dice_the_app_rolls_for_the_columns_and_for_who_begins(play, own_readings):
    player = play(PHONE)
    sit_down(player, EMPTY, Details(at_table=True, app_rolls=True))
    show_referee(player, start=EMPTY)
    player.press("Roll one die")
    show_referee(player, marked_start(player), EMPTY)
    assert player.view.phase is Phase.CHOOSE_ROLLER and not player.board.scene.callouts
    player.press("Roll for it")
    player.wait_for(f"so {player.view.player} begins")
    assert player.view.phase is Phase.ROLL


def test_a_centre_start_marks_its_choice_of_cells(play, own_readings):
    player, start = play(), replace(EMPTY, rules=Rules(start="centre"))
    sit_down(player, start, Details(at_table=True))
    show_referee(player, start=start)
    assert player.board.scene.marks.options == {(row, column) for row in range(8, 12) for column in range(8)}


def ask(player, question):
    """Returns what is then sent to the controller."""
    sent = []
    player.context.controller.send = sent.append
    player.app._hear(events.ViewChanged(replace(player.view, question=question)))
    player.settle()
    return sent


@pytest.mark.parametrize(
    ("question", "words", "button", "answer"),
    [
        (Question((5, 3), (".", "y"), 5), "Is there a yellow piece behind the 5?", "Yes", "y"),
        (Question((5, 3), ("r", ".")), "Is there a red piece on d6?", "No", "."),
        (Question((5, 3), ("r", "y", "."), 5), "What is behind the 5?", "Yellow", "y"),
        (Question((6, 3), (5, 3)), "What does the die on d7 show?", "3", 3),
    ],
)
def test_the_referees_question_is_asked_in_place_of_any_advice(play, own_readings, question, words, button, answer):
    player = play(PHONE)
    sit_down(player, details=Details(names=("Ana", "Bia"), at_table=True))
    show_referee(player)
    assert player.board.scene.marks.options
    sent = ask(player, question)
    marks = player.board.scene.marks
    assert words in player.words and "point" not in player.words
    assert not (marks.options or any(marks.by_die)) and marks.doubts == {question.cell}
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


def test_rematches_make_a_series_with_its_score_on_the_table(play):
    player = play()
    sit_down(player, details=Details(names=("Ana", "Bia")))
    for loser in (Colour.YELLOW, Colour.YELLOW, Colour.RED):
        player.wait_for_work()
        assert ("Game " in player.words) == (player.view.game.opening is not None)
        player.send(commands.Resign(loser))
        player.press("Rematch")
    player.wait_for("Game 4 · Ana leads 2–1")
    player.send(commands.AgreeDraw())
    player.press("Summary")
    player.wait_for("Game 4 · Ana leads 2–1, 1 draw")
