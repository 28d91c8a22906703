from dataclasses import replace

import numpy as np
import pytest

from companion.camera.feed import Preview
from companion.ui.board.scene import Scene
from companion.ui.board.view import BoardView
from companion.ui.kit.bars import TopBar, TurnChip, TurnStrip
from companion.ui.kit.prompt import Prompt, Step
from companion.ui.kit.stage import Stage
from companion.ui.rule_sheet import rule_link
from okto import BUILT_IN_BOARD, Board, Colour, Position
from okto.position import with_marks
from tests.player import PHONE, SIZES, SMALL_PHONE, TABLET, Player
from vision.grid import Grid


class Bench:
    """The kit's parts on an otherwise empty screen."""

    def __init__(self, player: Player, board=BUILT_IN_BOARD):
        self.tapped, self.picked = [], []
        self.view, self.prompt, self.strip = BoardView(self.tapped.append), Prompt(), TurnStrip(self.picked.append)
        self.view.show(Scene(Position.of(board)))
        player.screen.clear_widgets()
        player.screen.add_widget(Stage(TopBar("", player.context.back), self.view, self.prompt, self.strip))
        player.settle()


def corners(board):
    rows, columns = board.shape
    return [(0, 0), (0, columns - 1), (rows - 1, columns - 1), (rows - 1, 0)]


@pytest.mark.parametrize("size", [*SIZES, (915, 412)])
@pytest.mark.parametrize("shape", [(20, 8), (3, 3), (6, 32), (32, 32)])
def test_any_board_fits_any_window_unmirrored_and_takes_taps(play, size, shape):
    player, board = play(size), Board(("1" * shape[1],) * shape[0])
    bench = Bench(player, board)
    a, b, c, _d = points = [np.array(bench.view.projection().at(*cell)) for cell in corners(board)]
    assert all(bench.view.collide_point(*point) for point in points)
    assert np.linalg.det([b - a, c - b]) < 0  # clockwise, with y upward
    player.tap(*corners(board))
    assert bench.tapped == corners(board)


def test_taps_on_a_picture_go_through_its_grid(play):
    player = play(TABLET)
    bench = Bench(player)
    grid = Grid.through([(300, 200), (420, 900), (1700, 800), (1500, 260)], (20, 8), (1920, 1080))
    bench.view.show_picture(Preview(bytes(640 * 360 * 3), (640, 360)))
    bench.view.show_grid(grid)
    player.settle()
    for cell in corners(BUILT_IN_BOARD):
        player.touch(bench.view.point_of_share(grid.centres[cell] / (1920, 1080)))
    assert bench.tapped == corners(BUILT_IN_BOARD)


@pytest.mark.parametrize("size", [PHONE, SMALL_PHONE])
def test_a_finger_slides_under_the_loupe_and_plays_where_it_lifts(play, size):
    player = play(size)
    bench = Bench(player)
    pieces = with_marks(bench.view.scene.position.pieces, {(11, 4): "y"})
    bench.view.show(Scene(replace(bench.view.scene.position, pieces=pieces)), animate=False)
    at = bench.view.projection().at
    finger = player.finger(at(10, 3))
    finger.slide(at(11, 4))
    player.screen.opacity = 1
    player.settle()
    x, y = bench.view.loupe_centre(at(11, 4))
    blue, green, red = player.pixels()[size[1] - round(y), round(x) + 14]
    assert red > green > 2 * blue, "the loupe shows the yellow piece under the finger"
    assert bench.tapped == []
    finger.lift()
    assert bench.tapped == [(11, 4)]
    player.touch(at(5, 5), to=(size[0] / 2, 20))
    assert bench.tapped == [(11, 4)], "sliding off the board plays nothing"


def test_a_button_does_what_it_said_when_the_finger_came_down(play):
    player, done = play(), []
    bench = Bench(player)
    bench.prompt.show("Foul", steps=[Step("Let it stand", lambda: done.append("stand"))])
    player.settle()
    finger = player.finger(player.buttons["Let it stand"].center)
    bench.prompt.show("Red to play", steps=[Step("Resign the game", lambda: done.append("resign"))])
    player.settle()
    finger.lift()
    assert done == ["stand"]


def test_words_beside_a_link_are_never_markup(play):
    player = play()
    bench = Bench(player)
    shown = []
    for name in ("Ana", "[b]Ana[/b]", "[size=x]Ana[/size]"):
        bench.prompt.show(name, name, link=rule_link(player.context, "3B"))
        player.settle()
        words = [word.text for line in bench.prompt.detail._label._cached_lines for word in line.words]
        shown.append(name in "".join(words))
    assert shown == [True] * 3
    player.press("Rule 3B")
    assert "Spend all you can" in player.words


def test_the_strip_keeps_the_latest_turn_in_view_and_drags_back_to_the_first(play):
    player = play()
    strip = Bench(player).strip
    strip.turns, strip.current = [TurnChip(Colour.RED)] * 40, 39
    assert 39 in strip.shown and 0 not in strip.shown
    player.touch((strip.x + 5, strip.center_y), to=(strip.right, strip.center_y))
    assert 0 in strip.shown
