import os

import pytest

from companion.platform import FileKind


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
