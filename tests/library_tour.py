"""The tour's walks through the viewfinder, Check the board, the saved games and sets, and the settings."""

from datetime import date

from calibration.sets import GameSet, Look
from companion.language import _
from companion.platform import FileKind
from companion.puzzles.collection import puzzle_of_the_day
from tests import pictures
from tests.stored_games import NEW_PIECES, store_games
from vision.counters import Counters

STONES = GameSet(
    pictures.IRREGULAR,
    Counters((0.3, 0.3, 0.3), (1.1, 1.1, 1.1)),
    "Pedras da vovó",
    Look("black", (30, 30, 34)),
    Look("white", (238, 236, 228)),
)


def wait_for_lists(player):
    from companion.ui.kit.long_list import LongList  # Kivy may be imported only once the player has set it up

    player.wait_for_work()
    player.wait_until(lambda: all(each.is_filled for each in player.widgets(LongList)))


def visit(player, name, /, **options):
    player.context.home()
    player.open(name, **options)
    wait_for_lists(player)


def aiming(player):
    player.context.home()
    player.wait_until(lambda: player.context.camera.feed is None)
    player.machine.frame = None
    visit(player, "aiming")
    player.wait_for(_("No picture from the camera"))
    yield "aim-no-camera"
    player.machine.frame = pictures.before()[:, :1000].copy()
    visit(player, "aiming")
    player.wait_for(_("Place the corners"))
    yield "aim-advice"
    player.press(_("Place the corners"))
    player.wait_for_work()
    yield "aim-corners"
    player.machine.frame = pictures.staged(0, pictures.IRREGULAR).picture
    visit(player, "aiming")
    player.wait_for(_("Use this set"))
    yield "aim-new-board"


def checking(player):
    player.machine.frame = pictures.after()
    visit(player, "check")
    player.wait_for(_("Show a way"))
    yield "check-moves"
    player.press(_("Legal?"))
    player.tap(*NEW_PIECES)
    yield "check-tapped"
    player.press(_("Judge the turn"))
    player.wait_for_work()
    yield "check-foul"
    player.press(_("Winner"))
    yield "check-winner"
    player.press(_("Stock"))
    player.wait_for_work()
    yield "check-stock"
    player.press(_("Count loose discs"))
    player.wait_for_work()
    yield "check-loose"


def shelves(player):
    disputed, finished = store_games(player.context.store, with_pictures=True)
    visit(player, "games")
    yield "games"
    visit(player, "replay", game=disputed)
    yield "replay-foul"
    visit(player, "replay", game=finished)
    yield "replay"
    if _("All turns") in player.buttons:
        player.press(_("All turns"))
        wait_for_lists(player)
        yield "replay-list"
    visit(player, "review", game=finished)
    yield "review"
    player.press(_("Try it again"))
    player.wait_for_work()
    yield "retry"
    visit(player, "lesson", key="pay")
    yield "lesson"
    visit(player, "puzzle", puzzles=(puzzle_of_the_day(date(2027, 1, 2)),))
    yield "puzzle"
    player.context.use_set(STONES)
    visit(player, "sets")
    yield "sets"
    player.press(STONES.name)
    yield "set"
    player.press(_("Rename"))
    yield "set-names"
    player.context.store.change_settings(game_set="")
    for name in ("type_board", "print", "settings", "cameras"):
        visit(player, name)
        yield name
    visit(player, "files", kind=FileKind.PHOTO, picked=print)
    yield "files"


def check_up(player):
    visit(player, "checkup")
    player.wait_until(lambda: _("Copy the report") in player.buttons)
    yield "checkup"
