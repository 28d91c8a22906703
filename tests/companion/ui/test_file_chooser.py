import os

import pytest

from companion.examples import BEFORE
from companion.language import _
from companion.platform import FileKind
from companion.ui.board.view import Thumbnail


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_what_could_never_be_read_to_its_end_is_not_offered(play, tmp_path):
    folder = tmp_path / "mixed"
    (folder / "older").mkdir(parents=True)
    (folder / "board").write_text("1111\n2222\n1111")
    (folder / "linked.txt").symlink_to(folder / "board")
    (folder / "broken.txt").symlink_to(folder / "gone")
    os.mkfifo(folder / "pipe")
    player = play()
    player.open("files", kind=FileKind.DOCUMENT, picked=print)
    player.type("A folder or a file", str(folder))
    player.enter()
    player.wait_for_work()
    assert set(player.words.split(" | ")) & set(os.listdir(folder)) == {"older", "board", "linked.txt"}


def test_each_photo_shows_a_thumbnail_and_a_damaged_one_its_icon(play, tmp_path, write, language):
    write(BEFORE.read_bytes(), "table.jpg")
    write(BEFORE.read_bytes()[:5000], "cut.jpg")
    player = play()
    player.open("files", kind=FileKind.PHOTO, picked=print)
    player.type(_("A folder or a file"), str(tmp_path))
    player.enter()
    player.wait_for("table.jpg")
    player.wait_for_work()
    (picture,) = player.widgets(Thumbnail)
    assert picture.shows_picture and picture in player.buttons["table.jpg"].walk(restrict=True)
    assert "cut.jpg" in player.buttons
