"""The two themes, the size of text, and what the board and the panel point out."""

from dataclasses import replace

import pytest
from kivy.uix.label import Label

from companion.language import _
from companion.storage.saved_game import Details
from companion.ui.board.scene import Scene
from companion.ui.kit import theme
from companion.ui.kit.buttons import LOOKS
from companion.ui.kit.pickers import TappableDie
from okto import Board, Colour, Die, Position, is_legal_turn, legal_placements
from okto.position import with_marks
from tests.player import PHONE, SMALL_PHONE, TABLET
from tests.tour import MID_GAME, show_referee, sit_down

INKS = [getattr(theme, name) for name in ["TEXT", "QUIET", "FAINT", "ACCENT", "OTHER_DIE", "GOOD", "FOUL", "UNSURE"]]


@pytest.fixture(params=[False, True], ids=["light", "dark"])
def dark(request):
    theme.choose(request.param, 1)
    yield request.param
    theme.choose(False, 1)


def test_contrast_is_reckoned_as_wcag_does():
    assert theme.contrast(theme.BLACK, theme.WHITE) == pytest.approx(21)
    assert theme.contrast((0x76 / 255,) * 3, theme.WHITE) == pytest.approx(4.54, abs=0.005)


def test_all_text_has_a_contrast_of_four_and_a_half(dark):
    pairs = [(ink, ground) for ink in INKS for ground in (theme.GROUND, theme.PANEL, theme.RAISED)]
    pairs += [(ink, ground) for ground, ink in LOOKS.values() if ground != theme.CLEAR]
    pairs += [(theme.ON_WOOD, theme.WOOD), *((ink, cell) for ink in (theme.TEXT, theme.DOT) for cell in theme.CELLS)]
    assert min(theme.contrast(*pair) for pair in pairs) >= 4.5


def test_marks_stand_out_on_every_cell(dark):
    assert min(theme.contrast(ink, cell) for ink in INKS for cell in theme.CELLS) >= 3


def seen(player, point):
    blue, green, red = player.pixels()[player.stack.height - 1 - round(point[1]), round(point[0])] / 255
    return red, green, blue


@pytest.mark.parametrize(("look", "language"), [("Light", "en"), ("Dark", "pt_BR")])
def test_any_counter_stands_out_from_its_cell(play, look, language):
    player, board = play(SMALL_PHONE), Board(("111",) * 3)
    player.open("settings")
    player.press(_(look))
    sit_down(player, Position.of(board, roller=Colour.RED))
    player.rest(0.2)
    (x, y), side = player.board.projection().at(1, 1), player.board.projection().pitch
    for counter in (theme.BLACK, theme.WHITE, theme.STANDARD_DISCS.yellow):
        inks = theme.DiscInks(counter, counter)
        player.board.show(Scene(Position.of(board, ["...", ".r.", "..."]), inks=inks), animate=False)
        player.settle()
        lower_rim = player.pixels()[::-1, round(x), ::-1][round(y - side * 0.42) : round(y - side * 0.25)] / 255
        assert max(theme.contrast(tuple(pixel), theme.CELLS[0]) for pixel in lower_rim) >= 2.95


def test_the_theme_and_the_text_size_change_at_once_reach_the_prompt_and_are_kept(play, language):
    def prompt_size(player):
        sit_down(player, replace(MID_GAME, dice=()), Details(names=("Ana", "Bia")))
        headline = _("{colour}, roll the dice", colour=Colour.RED)
        return next(label.font_size for label in player.widgets(Label) if label.text == headline)

    player = play(PHONE)
    normal = prompt_size(player)
    player.open("settings")
    player.press(_("Dark"))
    player.press(_("Largest"))
    player.rest(0.2)
    assert seen(player, (2, 2)) == pytest.approx((0x1B / 255, 0x16 / 255, 0x12 / 255), abs=0.01)
    assert prompt_size(player) > normal * 1.2
    theme.choose(False, 1)
    player = play(PHONE)
    assert (theme.is_dark, theme.text_scale) == (True, 1.5)


@pytest.mark.parametrize("at_table", [False, True])
def test_each_die_has_its_own_cells_and_its_state_has_a_shape(play, own_readings, language, at_table):
    player = play()
    sit_down(player, details=Details(at_table=at_table))
    if at_table:
        show_referee(player)
    low, high = (set(legal_placements(MID_GAME, die).cells()) for die in (0, 1))
    assert player.board.scene.marks.by_die == (high, low)
    assert player.says("Squares for the {high}, rings for the {low}, in either order.", high=5, low=1)
    if at_table:
        show_referee(player, {(2, 1): "r"})
    else:
        player.tap((2, 1))
    assert player.board.scene.marks.by_die == (high, set())
    assert [(die.sign, die.active) for die in player.widgets(TappableDie)] == [("check", False), ("square", True)]


def test_a_hint_is_drawn_with_what_it_threatens_blocks_and_leaves(play, language):
    player = play(SMALL_PHONE)
    board = Board(tuple(value * 5 for value in "1122211"))
    pieces = ["r...y", "r...y", "....y", ".....", ".....", "r...y", "r...y"]
    sit_down(player, Position.of(board, pieces, dice=[Die((3, 1), 2), Die((3, 3), 2)], roller=Colour.RED))
    player.press(_("Hint"))
    hinted = player.board.scene.advised
    callouts = {callout.text: set(callout.cells) for callout in player.board.scene.callouts}
    assert callouts[_("Blocks")] == {(3, 4)} and (3, 4) in hinted
    assert callouts[_("Your threat")] and callouts[_("Their reply")]
    assert not hinted & (callouts[_("Your threat")] | callouts[_("Their reply")])


@pytest.mark.parametrize(("size", "language"), [(TABLET, "en"), (SMALL_PHONE, "pt_BR")])
def test_a_toast_covers_no_part_of_a_page(play, size, language):
    player = play(size)
    player.open("settings")
    player.context.toast("Imported: a game with a name long enough to need a second line on a phone.")
    player.settle()
    assert player.stack.toast.top <= player.screen.y
    player.stack.close_toast()
    player.settle()
    assert player.screen.y == 0


RIGHT = {(2, 1): "r", (5, 3): "r", (6, 2): "r"}


SHORT, ASTRAY = [{(2, 1): "r", (5, 3): "r"}, {(1, 2): "y"}], [RIGHT | {(12, 6): "r"}]


@pytest.mark.parametrize(
    ("laid", "language", "headline", "callout"),
    [
        (SHORT, "en", "Foul: Red is 3 points short", "Add one here"),
        (SHORT, "pt_BR", "Falta: ", "Ponha uma aqui"),
        (ASTRAY, "en", "Foul: No die reaches g13", "Take this one back"),
        (ASTRAY, "pt_BR", "Falta: Nenhum dado alcança g13", "Tire esta"),
    ],
)
def test_a_foul_is_a_banner_and_the_board_says_how_to_mend_it(play, own_readings, laid, language, headline, callout):
    player = play()
    sit_down(player, details=Details(at_table=True))
    marks = {}
    for step in ({}, *laid):
        marks |= step
        show_referee(player, marks)
    player.rest(0.2)
    assert headline in player.words and " + " not in player.words
    assert seen(player, (30, player.screen._prompt.center_y)) == pytest.approx(theme.FOUL[:3], abs=0.01)
    (shown,) = player.board.scene.callouts
    assert (shown.text, set(shown.cells)) == (callout, player.view.mend.keys())
    assert is_legal_turn(MID_GAME, with_marks(MID_GAME.pieces, laid[0] | player.view.mend))


def test_the_menu_is_grouped_and_resigning_asks_first(play, own_readings, language):
    player = play(PHONE)
    sit_down(player, details=Details(names=("Ana", "Bia"), at_table=True))
    player.press(_("Menu"))
    assert {_("Help"), _("Change"), _("Camera"), _("Stop playing")} <= set(player.words.split(" | "))
    player.press(_("End the game"))
    player.press(_("{name} resigns", name="Bia"))
    assert player.says("{name}, do you resign?", name="Bia") and player.view.result is None
    player.press(_("Resign"))
    assert player.view.result.winner is Colour.RED
