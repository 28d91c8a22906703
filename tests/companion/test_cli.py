import os
import signal
import subprocess
import sys
from pathlib import Path

import cv2
import pytest

from companion.examples import AFTER, BEFORE
from okto import BUILT_IN_BOARD
from okto.position import with_marks
from tests.pictures import BEFORE_PIECES, after

POSITION = {
    "values": ["1111", "2222", "3333", "2222", "1111"],
    "pieces": ["r..y", "r..y", "....", "....", "r..y"],
    "dice": [{"cell": [2, 1], "value": 2}, {"cell": [3, 3], "value": 3}],
    "roller": "red",
}
LEGAL = {"pieces": ["r..y", "rr.y", "...r", "....", "r..y"]}
SHORT = {"pieces": ["r..y", "rr.y", "....", "....", "r..y"]}
COMMAND = [sys.executable, "-m", "companion"]


def test_moves(okto, write):
    first, second = okto("moves", write(POSITION), "--json").one["dice"]
    assert sorted(each["cells"] for each in first["placements"]) == [[[1, 1]], [[3, 1]]]
    assert {each["spend"] for each in second["placements"]} == {3}
    assert "2 on b3: must spend 2 (2 ways)" in okto("moves", write(POSITION)).out


def test_check_answers_each_pair_and_returns_the_gravest_status(okto, write):
    before, legal, short = write(POSITION), write(LEGAL, "legal"), write(SHORT, "short")
    assert okto("check", before, legal).status == 0
    run = okto("check", before, short, before, legal, "--json")
    assert (run.status, [line["legal"] for line in run.lines]) == (1, [False, True])
    assert [line["stock"]["red"] for line in run.lines] == [97, 95]
    run = okto("check", before, "nowhere.json", before, short, "--json")
    assert (run.status, list(run.lines[0]), run.lines[1]["legal"]) == (2, ["error"], False)


def test_a_doubt_that_decides_the_matter_gives_no_verdict(okto, write):
    run = okto("check", write(POSITION), write(SHORT | {"uncertain": [[2, 3]]}, "after"), "--json")
    assert (run.status, run.one["legal"], run.one["violations"], run.one["uncertain"]) == (3, None, [], [[2, 3]])


def test_a_doubt_that_decides_nothing_is_passed_over(okto, write):
    assert okto("check", write(POSITION), write(SHORT | {"uncertain": [[0, 0]]}, "after")).status == 1


def test_flags_override_a_file(okto, write):
    assert okto("stock", write(POSITION), "--rule", "pieces=50", "--json").one["stock"] == {"red": 47, "yellow": 47}
    assert "Yellow to play." in okto("moves", write(POSITION), "--roller", "yellow").out


def test_the_example_is_a_foul(okto):
    run = okto("example")
    assert (run.status, "Red did not play the 1. It could pay for b1, b3 or c2." in run.out) == (0, True)
    assert "Vermelho não jogou o 1." in okto("--lang", "pt", "example").out


def test_a_photo_after_is_turned_to_match(okto, write):
    turned = write(cv2.imencode(".jpg", cv2.rotate(after(), cv2.ROTATE_180))[1].tobytes())
    same, other = okto("check", BEFORE, AFTER, BEFORE, turned, "--json").lines
    assert same == other
    assert [each["rule"] for each in same["violations"]] == ["3B"]


def test_a_reading_is_a_position(okto, write):
    reading = okto("read", BEFORE, "--json").one
    assert (tuple(reading["pieces"]), reading["winner"], reading["uncertain"]) == (BEFORE_PIECES, None, [])
    played = {"pieces": with_marks(BEFORE_PIECES, dict.fromkeys([(5, 3), (6, 2), (2, 1)], "r"))}
    assert okto("check", write(reading), write(played, "after")).status == 0


def test_a_size_stands_in_for_a_board_and_corners_for_the_search(okto):
    reading = okto("read", BEFORE, "--size", "20x8", "--json").one
    assert ("values" in reading, tuple(reading["pieces"])) == (False, BEFORE_PIECES)
    corners = reading["corner_centres"][1:] + reading["corner_centres"][:1]
    assert tuple(okto("read", BEFORE, "--corners", str(corners), "--json").one["pieces"]) == BEFORE_PIECES


@pytest.mark.parametrize(
    "command", [("read", BEFORE), ("moves", BEFORE), ("check", BEFORE, AFTER)], ids=lambda words: words[0]
)
def test_an_overlay_is_the_photo_with_a_caption(okto, tmp_path, command):
    okto(*command, "--overlay", tmp_path / "out.png")
    height, width, _ = cv2.imread(str(tmp_path / "out.png")).shape
    assert (width, height > 1080) == (1920, True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("read", "nowhere.jpg"), "nowhere.jpg: no such file"),
        (("read", "."), "a folder"),
        (("read", __file__), "not a picture"),
        (("moves", Path(__file__).parents[2] / "LICENSE"), "not a board or a position"),
        (("check", BEFORE), "pairs"),
        (("read", BEFORE, "--rule", "reach=far"), "connected / straight"),
        (("read", BEFORE, "--size", "2x40"), "3 to 32"),
        (("read", BEFORE, "--corners", "0,0 900,900 900,0 0,900"), "in order"),
        (("read", BEFORE, "--overlay", BEFORE), "is an input"),
        (("read", BEFORE, "--board", AFTER), "run okto calibrate"),
        (("print", "-o", "no/such/folder.pdf"), "cannot save"),
        (("watch", BEFORE), "a photo, not a video"),
        (("watch", __file__), "not a video"),
        (("app", "--source", "nowhere.jpg"), "no such file"),
        (("replay",), "no game"),
        (("juggle",), "invalid choice"),
    ],
)
def test_bad_input_gets_one_line(okto, words, cause):
    assert okto(*words).refused(cause)


def test_commands_without_pictures_load_no_heavy_library(write):
    code = "import sys; from companion.cli.main import main; main(sys.argv[1:]); "
    code += "print({'cv2', 'numpy', 'kivy'} & set(sys.modules))"
    for words in (["moves", write(POSITION)], ["print", "-o", write("", "board.pdf")], ["replay"]):
        assert subprocess.run([sys.executable, "-c", code, *words], capture_output=True, text=True).stdout.endswith(
            "set()\n"
        )


def test_the_app_takes_a_screenshot_without_a_traceback(tmp_path):
    words = ["app", "--source", BEFORE, "--screenshot", tmp_path / "a.png"]
    done = subprocess.run([*COMMAND, *words], capture_output=True)
    assert (done.returncode, b"Traceback" in done.stderr) == (0, False)
    assert cv2.imread(str(tmp_path / "a.png")).shape == (800, 1280, 3)


def test_help_has_examples_and_there_is_a_version():
    assert "okto check before.jpg" in subprocess.check_output([*COMMAND, "--help"], text=True)
    assert subprocess.check_output([*COMMAND, "--version"], text=True).startswith("okto-companion 0.")


@pytest.mark.skipif(os.name != "posix", reason="signals and pipes differ elsewhere")
@pytest.mark.parametrize(("ending", "status"), [("pipe", 141), ("interrupt", 130)])
def test_a_closed_pipe_or_ctrl_c_ends_quietly(write, ending, status):
    eight = {
        "values": BUILT_IN_BOARD.values,
        "dice": [{"cell": [1, 3], "value": 8}, {"cell": [19, 7], "value": 1}],
        "roller": "red",
    }
    with subprocess.Popen(
        [*COMMAND, "moves", "--all", *[write(eight)] * 50], stdout=subprocess.PIPE, stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:  # fmt: skip
        process.stdout.readline()
        if ending == "pipe":
            process.stdout.close()
        else:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        assert (process.stderr.read(), process.wait()) == (b"", status)
