"""My sets, through the window."""

import os
from pathlib import Path

import pypdfium2
import pytest

from calibration.sets import BUILT_IN_SET, SHORT_SET
from companion.language import _
from okto.board import half_turned
from tests import pictures
from tests.library_tour import STONES, wait_for_lists
from tests.player import PHONE, TABLET


def open_sets(player):
    player.press(_("My sets"))
    wait_for_lists(player)


def test_a_typed_board_is_refused_with_its_line_and_then_saved(play):
    player = play(PHONE)
    open_sets(player)
    player.press("Type a board")
    player.type("The values", "1111\n2272\n1111")
    assert "line 2" in player.words.lower() and "Save the board" not in player.buttons
    player.type("The values", "1111\n2232\n1111")
    player.type("The set's name", "[b]{mine}")
    player.press("Save the board")
    wait_for_lists(player)
    saved = player.context.game_set
    assert (saved.name, saved.board.values) == ("[b]{mine}", ("1111", "2232", "1111"))
    assert "[b]{mine}" in player.buttons


@pytest.mark.parametrize("size", [PHONE, TABLET])
@pytest.mark.parametrize("rows", [[value * 5 for value in "11123432111"], ["11123432111"] * 5])
def test_a_typed_board_is_drawn_as_it_is_typed_and_saved_with_its_ends_first(play, size, rows):
    player = play(size)
    player.open("type_board")
    player.type("The values", "\n".join(rows))
    player.settle()
    first, next_in_line = (player.board.projection().at(0, column) for column in (0, 1))
    assert next_in_line[0] > first[0] and next_in_line[1] == first[1]
    assert player.board.scene.position.board.values == tuple(rows)
    player.press("Save the board")
    assert player.context.game_set.board.values == tuple(value * 5 for value in "11123432111")


def test_the_short_board_is_offered_as_our_own(play):
    player = play()
    open_sets(player)
    player.press("Short board")
    assert "not the game author's" in player.words and "Delete" not in player.buttons
    player.press("Use this set")
    assert player.context.game_set == SHORT_SET and not player.context.store.sets.all()


def test_a_set_is_learned_from_the_camera(play):
    player = play(camera=pictures.staged(0, pictures.IRREGULAR).picture)
    open_sets(player)
    player.press("Learn a set")
    player.wait_for("Use this set")
    player.press("Use this set")
    assert player.screen_name == "sets"
    assert player.context.game_set.board.values in (pictures.IRREGULAR.values, half_turned(pictures.IRREGULAR.values))


def test_a_set_is_swapped_renamed_deleted_and_brought_back(play):
    player = play()
    player.context.use_set(STONES)
    open_sets(player)
    player.press(STONES.name)
    player.press("Swap the colours")
    player.press("Rename")
    player.type("The set's name", "Go")
    player.type("The first colour", "shell")
    player.press("Done")
    changed = STONES.swapped().renamed("Go").with_colour_names("shell", "black")
    assert player.context.game_set == changed
    player.press("Delete")
    assert player.context.game_set == BUILT_IN_SET
    player.press("Undo")
    assert player.context.game_set == changed


def test_the_printed_board_has_the_sheets_that_the_screen_promised(play, language):
    player = play()
    open_sets(player)
    player.press(_("Built-in board"))
    player.press(_("Print"))
    player.press(_("My own counters"))
    assert {"en": "takes 2 sheets", "pt_BR": "ocupa 2 folhas"}[language] in player.words
    player.press(_("Save the PDF"))
    player.wait_until(lambda: player.stack.toast)
    (printed,) = Path(os.environ["OKTO_DATA_DIR"]).rglob("*.pdf")
    assert len(pypdfium2.PdfDocument(printed)) == 3, "the two sheets, and the rules"
    rules = pypdfium2.PdfDocument(printed)[2]
    shapes = [each for each in rules.get_objects() if each.type == pypdfium2.raw.FPDF_PAGEOBJ_PATH]
    assert len(shapes) > 30, "the rules have their pictures"
