import numpy as np

from calibration.sets import BUILT_IN_SET
from companion.camera.aiming import Advice, Steadying
from companion.controller import commands
from companion.language import _, ngettext
from companion.ui.board.view import Thumbnail
from companion.ui.viewfinder.checks import checks_of
from okto import OktoError
from okto.board import half_turned
from tests import pictures
from tests.player import PHONE
from vision.grid import Grid
from vision.refusals import Cause, refusal


def wait_for_table(player):
    player.wait_until(lambda: player.screen_name == "table")


def test_a_known_set_is_refereed_with_one_tap_once_the_view_is_good(play, language):
    player = play(PHONE, camera=pictures.before() // 12)
    player.press(_("Referee my table"))
    player.wait_for(_("Turn on a light"))
    assert dict(player.board.checks) == {
        _("Whole board"): None,
        _("Height"): None,
        _("Lighting"): False,
        _("Clear view"): None,
    }
    assert player.says("Stand the tablet like this")
    player.machine.frame = pictures.before()
    wait_for_table(player)
    details = player.view.game.details
    assert (player.taps, details.at_table, details.game_set) == (1, True, BUILT_IN_SET)

    player.wait_until(lambda: not player.screen.awaits_reading)
    player.back()
    assert player.screen_name == "home"
    player.press(_("Referee my table"))
    assert not player.says("Stand the tablet like this"), "only the first time"
    wait_for_table(player)
    assert player.view.game.details.started == details.started


def test_an_unknown_board_is_corrected_named_and_confirmed(play, language):
    player = play(camera=pictures.staged(0, pictures.IRREGULAR).picture)
    player.press(_("Referee my table"))
    player.wait_for(_("A new board, {columns}×{rows}", columns=6, rows=10))
    assert not player.context.store.sets.all()
    player.tap((0, 0))
    assert player.board.scene.position.board.value((0, 0)) == 2
    assert (
        player.board.scene.marks.options == {(0, 0)}
        and ngettext("You changed {count} value.", "You changed {count} values.", 1) in player.words
    )
    (photo,) = player.widgets(Thumbnail)
    assert photo.shows_picture and not player.board.shows_picture
    assert photo.projection().pitch == player.board.projection().pitch
    player.press(_("Undo"))
    assert player.board.scene.position.board.value((0, 0)) == 1 and not player.board.scene.marks.options
    player.press(_("Names"))
    player.type(_("The set's name"), "[b]Vovó[/b]")
    player.press(_("Done"))
    player.press(_("Use this set"))
    wait_for_table(player)
    (saved,) = player.context.store.sets.all().values()
    assert saved == player.view.game.details.game_set
    assert saved.name == "[b]Vovó[/b]"
    assert saved.board.values in (pictures.IRREGULAR.values, half_turned(pictures.IRREGULAR.values))


def test_corners_placed_by_hand_lead_to_the_table(play):
    scene = pictures.staged(1, BUILT_IN_SET.board, unit=40)
    player = play(camera=np.full_like(scene.picture, 150))
    player.press("Referee my table")
    player.wait_for("Point the camera at the board")
    player.context.camera.feed.assign(None)  # as if the reader could not find this board
    player.machine.frame = scene.picture
    player.wait_until(lambda: player.context.camera.feed.frame is scene.picture)
    player.press("Place the corners")
    player.wait_for("Drag each handle")
    grid, board = pictures.true_grid(scene), player.board
    for handle, corner in zip(board.scene.handles, grid.corner_centres / grid.frame, strict=True):
        player.touch(board.point_of_share(handle), to=board.point_of_share(corner))
    player.press("Read the board")
    wait_for_table(player)
    assert player.view.game.details.game_set == BUILT_IN_SET


def test_no_camera_and_no_permission_each_get_a_message_and_a_way_on(play):
    player = play()
    player.press("Referee my table")
    player.wait_for("No picture from the camera")
    assert player.buttons["Play on screen"].kind == "main"
    player.press("Play on screen")
    assert player.stack.names == ["home", "new_game"]

    player = play(camera=pictures.before())
    player.send(commands.CloseGame())
    player.machine.takes_streams = False
    player.machine.allow_camera = lambda allowed, refused: refused(OktoError("not allowed"))
    player.press("Referee my table")
    player.wait_for("Not allowed.")
    del player.machine.allow_camera
    player.press("Try again")
    wait_for_table(player)


def test_the_viewfinder_ticks_off_only_what_the_reader_has_found_right():
    grid = Grid.through([(0, 0), (70, 0), (70, 190), (0, 190)], (20, 8), (200, 200))
    assert [right for _name, right in checks_of(Advice(refusal(Cause.GLARE), grid))] == [True, True, False, None]
    assert [right for _name, right in checks_of(Steadying(grid))] == [True] * 4
