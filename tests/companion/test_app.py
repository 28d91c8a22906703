"""Each job, through the real window, with touches."""

import threading
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.desk.feed import Feed, Job
from companion.examples import AFTER, BEFORE
from companion.language import _
from companion.live.status import Phase
from models.training.scene import draw_spread
from okto import BUILT_IN_BOARD, Colour, Die, Rules, Stock, set_up
from okto.board import half_turned
from okto.position import with_marks
from tests.driver import Label, Player, ScrollView, TapButton
from tests.games import position_of
from tests.pictures import BEFORE_PIECES, IRREGULAR, after, answered, before, staged
from tests.tour import screens


@pytest.fixture
def launch():
    players = []

    def launch(position=None, **options):
        for earlier in players:
            earlier.close()
        players[:] = [Player(**options)]
        while players[0].app.messages and not options.get("source") and position:
            players[0].press("OK")
        if position:
            players[0].app.eye.look_at(None)
            players[0].app.table.start(position)
            players[0].app.open("play")
            players[0].settle()
        return players[0]

    yield launch
    for player in players:
        player.close()


def with_dice(pieces=None, **settings):
    pieces = with_marks(set_up(BUILT_IN_BOARD, 1).pieces, pieces or {})
    return position_of(BUILT_IN_BOARD, pieces, dice=[(7, 3, 5), (1, 3, 2)], **settings)


def test_with_no_camera_it_opens_on_the_example(launch):
    player = launch()
    assert player.app.table.position.pieces == BEFORE_PIECES
    assert "rendered example" in player.words
    assert "5 on d7: must spend 5 (4 ways)" in player.words


def test_first_use_learns_corrects_and_saves_a_board(launch):
    player = launch(camera=staged(0, IRREGULAR).picture)
    player.press("More")
    player.press("Learn my board")
    player.wait_until(lambda: player.app.page.learned)
    learned = player.app.page.learned.board
    assert learned.values in (IRREGULAR.values, half_turned(IRREGULAR.values))
    player.tap((0, 0))
    player.type(0, "[b]Vovó[/b]")
    player.press("Save the board")
    assert player.app.table.position.board.values == with_marks(learned.values, {(0, 0): "2"})
    player = launch()
    player.press("More")
    player.press("Boards")
    assert "[b]Vovó[/b] (6×10)" in player.words
    assert not any(label.markup for label in player.widgets(Label))


def test_corners_can_be_dragged(launch):
    player = launch(source=BEFORE)
    board, corners = player.app.shell.board, player.app.eye.grid.corner_centres
    player.press("More")
    player.press("Learn my board")
    player.press("Drag the corners")
    (left, top), (right, _top), (_right, bottom), _corner = board.handle_points()
    for index, (x, y) in enumerate(np.roll(corners, -1, axis=0) / (1920, 1080)):
        target = (left + (x - 0.2) / 0.6 * (right - left), top + (y - 0.25) / 0.5 * (bottom - top))
        player.touch(*board.handle_points()[index], to=target)
    player.press("Read the values")
    player.wait_until(lambda: player.app.page.learned)
    assert player.app.page.learned.board == BUILT_IN_BOARD


def test_a_board_can_be_typed(launch):
    player = launch(with_dice())
    for text in ("More", "Boards", "Type a board"):
        player.press(text)
    player.type(0, "111\n252\n111")
    player.press("Save the board")
    assert "Row 2, column 2: '5'" in player.words
    player.type(0, "111\n232\n111")
    player.press("Save the board")
    assert player.app.saved.boards["My board"].values == player.app.table.position.board.values == ("111", "232", "111")


def test_tapping_narrows_the_placements_until_one_is_left(launch):
    player = launch(with_dice())
    player.tap((1, 4))
    assert "2 on d2: must spend 2" in player.words
    assert {(1, 5), (0, 3)} <= player.app.shell.board.scene.marks.options
    player.tap((1, 5))
    assert "e2 + f2 = 2 points" in player.words
    player.press("Play it")
    player.press("Play it")
    position = player.app.table.position
    assert ([position.at(cell) for cell in ((1, 4), (1, 5), (5, 3), (6, 3))], position.mover) == (
        ["r"] * 4,
        Colour.YELLOW,
    )


def test_a_capture_shows_its_price_and_a_die_can_be_tried(launch):
    player = launch(replace(with_dice({(4, 3): "y"}), dice=(Die((5, 3), 4), Die((1, 3), 2))))
    assert player.app.shell.board.scene.marks.prices == {(4, 3): 4}
    player.press("Try a die")
    player.press("6")
    player.tap((9, 4))
    assert "6 on e10: must spend 4" in player.words
    assert Die((9, 4), 6) not in player.app.table.position.dice
    player.press("Stand it here")
    assert Die((9, 4), 6) in player.app.table.position.dice


def test_a_turn_is_judged_from_two_pictures_and_saved(launch, tmp_path):
    player = launch(camera=before())
    player.wait_until(lambda: player.app.table.position.pieces == BEFORE_PIECES)
    player.press("Check")
    player.press("Keep this as before")
    player.cameras.frame = after()
    player.wait_until(lambda: player.app.table.position.pieces != BEFORE_PIECES)
    player.press("Judge the turn")
    assert all(text in player.words for text in ("Illegal", "3B: the 1 paid for 0 points", "Nearest legal turn"))
    player.press("Save as a picture")
    (saved,) = tmp_path.glob("data/OKTO/*.png")
    assert cv2.imread(str(saved)).shape == (800, 1280, 3)


def test_a_turn_is_judged_from_one_picture_and_taps(launch):
    player = launch(source=AFTER)
    player.press("Fix")
    player.tap((2, 1))
    player.press("mark r")
    player.press("Check")
    player.tap((5, 3), (6, 2), (2, 1))
    player.press("Judge the turn")
    assert "| Legal |" in player.words


def test_the_winning_path_or_the_smallest_gap(launch):
    pieces = {(r, 7): "r" for r in range(10)} | {(r, 6): "r" for r in range(10, 20)}
    player = launch(with_dice(pieces))
    player.press("Path")
    assert "h10, g11 touch only at a corner" in player.words
    (gap,) = player.app.shell.board.scene.marks.faults
    player.press("Fix")
    player.tap(gap, gap)
    player.press("Path")
    assert "Red wins" in player.words
    assert gap in player.app.shell.board.scene.marks.path


def test_stock_warns_and_is_counted_by_camera(launch):
    scene = draw_spread(np.random.default_rng([9, 1]), 12, unit=50)
    player = launch(camera=scene.picture)
    player.press("stock red")
    assert "running low" not in player.words
    player.press("Count them")
    player.wait_until(lambda: player.app.page.counted)
    player.press("Use this count")
    player.press("Red +")
    assert player.app.table.position.stock == ((scene.loose[:, 2] == 0).sum() + 1, (scene.loose[:, 2] == 1).sum())
    assert "running low" in player.words


def test_doubts_are_asked_about_and_corrections_undone(launch):
    player = launch(with_dice())
    table = player.app.table
    table.see(replace(table.reading, doubts={(4, 4): ".y", (9, 0): ".r"}), fresh=True)
    player.app.on_table()
    player.settle()
    player.press("Unsure cells: 2")
    assert "What is on e5?" in player.words
    player.press("mark y")
    assert "What is on a10?" in player.words
    player.press("7")
    player.press("Rolled yellow")
    assert (table.position.at((4, 4)), table.position.roller, table.reading.uncertain) == ("y", Colour.YELLOW, [])
    assert set(table.position.dice) == {Die((9, 0), 7), Die((1, 3), 2)}
    for _step in range(3):
        player.press("undo")
    assert (table.position, len(table.reading.uncertain)) == (with_dice(), 2)


def test_a_correction_outlives_the_next_frames(launch):
    player = launch(camera=before())
    player.wait_until(lambda: player.app.table.position.pieces == BEFORE_PIECES)
    player.press("Fix")
    player.tap((0, 0))
    player.press("mark r")
    player.cameras.frame = after()
    player.wait_until(lambda: player.app.table.position.at((5, 3)) == "r")
    assert player.app.table.position.at((0, 0)) == "r"


def test_a_game_is_started_and_played_by_touch_on_a_phone(launch):
    player = launch(with_dice(), size=(412, 915))
    for text in ("More", "New game", "3", "First yellow", "pieces 50", "sacrifice On", "reach Straight", "Start"):
        player.press(text)
    position = player.app.table.position
    assert (position.pieces[0], position.roller, position.stock) == ("..y..r..", Colour.YELLOW, Stock(44, 44))
    assert position.rules == Rules(pieces=50, sacrifice=True, reach="straight")
    for cell in ((9, 1), (9, 6)):
        player.tap(cell)
        assert player.app.shell.board.cell_size(cell) >= 48, cell
        assert player.app.page.trial_cell == cell
        player.press("Stand it here")
    assert "Yellow to play." in player.words


def test_the_guide_and_a_live_change_of_language(launch):
    player = launch(with_dice())
    for text in ("More", "Português", "Como jogar", "Próxima", "Próxima"):
        player.press(text)
    assert "Role e gaste" in player.words
    assert player.app.shell.board.scene.marks.options
    assert (player.back(), player.back(), player.back()) == (True, True, None)
    assert "Vez do vermelho." in launch().words


def test_an_unplugged_camera_leaves_a_message_and_a_way_on(launch):
    player = launch(camera=before())
    player.wait_until(lambda: player.app.table.position.pieces == BEFORE_PIECES)
    player.cameras.frame = None
    player.wait_until(lambda: "The camera has stopped" in player.words)
    assert "must spend 5" in player.words
    player.cameras.frame = after()
    for text in ("OK", "More", "Camera 0"):
        player.press(text)
    player.wait_until(lambda: player.app.table.position.at((5, 3)) == "r")


def test_the_live_referee_sounds_a_foul_and_survives_a_restart(launch):
    player, sounds = launch(camera=before()), []
    player.app.play_sound = sounds.append
    player.press("Live")
    player.press("Start the referee")
    player.wait_until(lambda: player.app.eye.session.reading)
    player.press("Rolled yellow")
    player.cameras.frame = after()
    player.wait_until(lambda: player.app.eye.session.referee.status.phase is Phase.FOUL)
    assert ("3C:" in player.words, sounds) == (True, ["foul"])
    player.press("Allow it, and play on")
    player = launch(camera=after())
    player.wait_until(lambda: player.app.eye.session.reading)
    player.press("turn 1")
    player.press("Call it a foul")
    assert "Illegal (the players' call)" in player.words


def test_too_few_pieces_are_explained_once_the_follower_starts(launch):
    player = launch(camera=before())
    player.press("Live")
    player.press("Start the referee")
    player.wait_until(lambda: player.app.eye.session.reading)
    player.press("Rolled red")
    player.cameras.frame = after()
    player.wait_until(lambda: "1 point left to spend" in player.words)
    player.cameras.frame = answered()
    player.wait_until(lambda: "Yellow is playing" in player.words)
    assert "Red's last turn was a foul. | 3B: the 1 paid for 0 points" in player.words


def test_the_live_referee_waits_for_a_camera_that_drops_out(launch):
    player = launch(camera=before())
    player.press("Live")
    player.press("Start the referee")
    player.wait_until(lambda: player.app.eye.session.reading)
    player.cameras.frame = None
    player.wait_until(lambda: "The camera has stopped" in player.words)
    player.cameras.frame = after()
    player.wait_until(lambda: player.app.table.position.at((5, 3)) == "r")


def test_another_board_leads_to_learning_it(launch):
    player = launch(camera=staged(0, IRREGULAR).picture)
    assert "not the board in use" in player.words


def test_a_slow_reader_gets_only_the_newest_frame():
    release, finished, worked_on = threading.Event(), threading.Event(), []

    def frames():
        yield from ((np.zeros((20, 20, 3), np.uint8), float(number)) for number in range(50))
        release.set()

    def work(_frame, seconds):
        release.wait(30)
        worked_on.append(seconds)
        if seconds == 49:
            finished.set()

    feed = Feed(frames, lambda action: action(), lambda preview: None, pytest.fail)
    feed.assign(Job(work, lambda result, seconds: None))
    assert finished.wait(30)
    feed.stop()
    assert len(worked_on) <= 2


def test_a_reader_that_fails_says_so_and_leaves_a_way_on(launch, monkeypatch):
    monkeypatch.setattr("vision.tracking.find_grid", lambda *_: 1 / 0)
    player = launch(camera=before())
    assert "The reader failed (ZeroDivisionError" in player.words
    assert "play by touch" in player.words


@pytest.mark.parametrize(("size", "language"), [((1280, 800), "pt_BR"), ((800, 1280), "en"), ((412, 915), "pt_BR")])
def test_nothing_is_clipped_overlapping_or_too_small(size, language):
    for name, player in screens(size, language):
        boxes = []
        for button in player.widgets(TapButton):
            assert min(button.size) >= 48, (name, button.text)
        for label in (label for label in player.widgets(Label) if label.text):
            left, bottom = label.to_window(*label.pos)
            widest = max(label._label.get_extents(word)[0] for word in label.text.replace("/", " ").split())
            assert left >= 0 and left + label.width <= size[0] + 1 and widest <= label.width + 1, (name, label.text)
            assert label.parent.y - 1 <= label.y and label.top <= label.parent.top + 1, (name, label.text)
            boxes += [] if player.scroller_of(label) else [(left, bottom, label.width, label.height)]
        for index, one in enumerate(boxes):
            assert not any(cv2.rectangleIntersectionArea(one, other) > 1 for other in boxes[index + 1 :]), name
        assert _("Play") in player.words
        if name in ("live-foul", "verdict"):
            assert all(panel.scroll_y == 1 for panel in player.widgets(ScrollView)), f"{name}: scrolled past the news"
