"""A walk through every screen, for the layout test and for looking at.

`python -m tests.tour FOLDER 412x915 pt_BR` saves a picture of each.
"""

import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import cv2

from companion.examples import AFTER, BEFORE
from companion.language import _
from okto import OktoError, Stock
from okto.position import with_marks
from tests.driver import Player
from tests.pictures import answered


def screens(size, language):
    """Yields each screen's name and the player who is looking at it."""
    player = Player(size, camera=cv2.imread(str(BEFORE)), language=language)
    app, table = player.app, player.app.table
    try:
        player.wait_until(lambda: len(table.position.dice) == 2)
        player.press("die 1")
        yield "play", player
        player.press(_("Try a die"))
        player.press("7")
        player.tap((4, 5))
        yield "try", player
        player.press(_("Live"))
        yield "live-start", player
        player.press(_("Start the referee"))
        player.wait_until(lambda: app.eye.session.reading)
        app.eye.report(app.eye.session.referee.set_turn(table.reading.roller, table.reading.roller))
        player.cameras.frame = cv2.imread(str(AFTER))
        player.wait_until(lambda: app.eye.session.referee.status.points_left == (1, 0))
        yield "live", player
        app.eye.report(app.eye.session.correct((10, 6), "r"))
        player.settle()
        yield "live-foul", player
        app.eye.report(app.eye.session.correct((10, 6), "."))
        player.cameras.frame = answered()
        player.wait_until(lambda: app.eye.session.referee.record.turns)
        yield "live-underpaid", player
        player.press("turn 1")
        yield "replay", player
        player.press(_("Live"))
        player.press(_("Stop"))
        app.eye.look_at(AFTER)
        player.wait_until(lambda: app.eye.has_read)
        player.press(_("Check"))
        player.tap((5, 3), (6, 2))
        yield "check", player
        player.press("zoom") if app.shell.board.zoomed else None
        player.press(_("Judge the turn"))
        yield "verdict", player
        player.press("picture")
        player.press(_("Path"))
        yield "path", player
        table.see(replace(table.reading, doubts={(6, 2): "r.", (8, 4): ".y"}), fresh=True)
        table.amend(stock=Stock(9, 61), rules=replace(table.position.rules, immortals=8))
        player.press(_("Fix"))
        yield "fix", player
        player.press("stock red")
        player.press(_("Count them"))
        player.wait_until(lambda: app.page.counted)
        yield "stock", player
        table.start(replace(table.position, pieces=with_marks(table.position.pieces, {(r, 0): "y" for r in range(20)})))
        app.warn(OktoError("cannot save {name}: the disk is full", name="position.json"))
        player.press(_("Path"))
        yield "won", player
        player.press(_("OK"))
        for name, text in (
            ("new-game", _("New game")),
            ("guide", _("How to play")),
            ("games", _("Saved games")),
            ("files", _("Open a photo")),
            ("boards", _("Boards")),
        ):
            player.press(_("More"))
            player.press(text)
            yield name, player
        player.press(_("Type a board"))
        yield "type", player
        player.press(_("More"))
        yield "more", player
        app.change_settings(diagram=False)
        player.press(_("Learn my board"))
        player.wait_until(lambda: app.page.learned)
        yield "learn", player
        player.press(_("Drag the corners"))
        yield "corners", player
    finally:
        player.close()


if __name__ == "__main__":
    folder, window, code = sys.argv[1:]
    with tempfile.TemporaryDirectory() as os.environ["OKTO_DATA_DIR"]:
        for title, viewer in screens(tuple(map(int, window.split("x"))), code):
            Path(folder, f"{title}-{window}-{code}.png").write_bytes(viewer.app.picture())
