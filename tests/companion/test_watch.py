import json

import pytest

from okto import BUILT_IN_BOARD
from tests.example_video import hand, swaying, write_short_turn
from tests.messages import ROOT
from tests.pictures import BEFORE_PIECES, before
from vision.pictures.video import Video
from vision.tracking import Tracker


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    path = tmp_path_factory.mktemp("video") / "partida à noite.avi"
    write_short_turn(path.with_name("game.avi"))  # on Windows, OpenCV cannot write to a name with accents
    return path.with_name("game.avi").rename(path)


def test_a_video_is_followed_recorded_and_replayed(okto, video, tmp_path):
    *events, end = okto("watch", video, "--json").lines
    times = [event.pop("at") for event in (*events, end)]
    assert times == sorted(times)
    assert 4 < times[-1] < 4.9  # the video's length
    (turn,) = [event for event in events if event["event"] == "turn"]
    assert (turn["player"], turn["pieces"][5:7]) == ("red", ["..rr....", ".yr....."])
    assert turn["legal"] is None  # it joined with the dice already down, so part of the turn may have come before
    assert end == {"event": "end", "winner": None, "stock": {"red": 78, "yellow": 85}}
    assert okto("replay", "--json").lines == [turn, end]
    assert "Before" in okto("replay", "--turn", 1).out
    okto("replay", "-o", tmp_path / "game.txt")
    assert "1. Red, with the 1 on b2 and the 5 on d7, lays on d6 and c7" in (tmp_path / "game.txt").read_text()


def test_a_video_that_is_cut_short_is_followed_as_far_as_it_goes(okto, video, write):
    whole = video.read_bytes()
    run = okto("watch", write(whole[: len(whole) // 4], "cut.avi"), "--json")
    assert (run.status, run.err, run.one["stock"]) == (0, "", {"red": 80, "yellow": 85})


def test_a_phone_video_comes_upright_with_its_own_times():
    """The file is 64x48 with a yellow top left corner, and flagged to turn clockwise.

    It slows from 30 frames a second to 2.
    """
    frames, times = zip(*Video(ROOT / "tests/videos/upright-phone.mp4"), strict=True)
    assert frames[0].shape == (64, 48, 3)
    assert frames[0][5, -5, 1] > 200 > frames[0][5, 5, 1]
    assert times[-4:] == pytest.approx((1, 1.5, 2, 2.5), abs=0.04)


def test_a_still_table_is_not_read_again_and_a_moving_hand_is_never_read():
    tracker, frames = Tracker(BUILT_IN_BOARD), [*swaying(before(), 30), *hand(swaying(before(), 8))]
    sightings = [tracker.see(frame, number / 10) for number, frame in enumerate(frames)]
    assert [each.reading.pieces for each in sightings if each.reading] == [BEFORE_PIECES]


def test_the_orientation_survives_a_covered_lens_and_a_move_to_the_other_side():
    tracker, frames = (
        Tracker(BUILT_IN_BOARD),
        [*swaying(before(), 8), *swaying(before() * 0, 8), *swaying(before(), 14, 180)],
    )
    sightings = [tracker.see(frame, number / 10) for number, frame in enumerate(frames)]
    assert "too dark" in str(sightings[15].problem)
    assert {each.reading.pieces for each in sightings[16:] if each.reading} == {BEFORE_PIECES}


def test_a_whole_rendered_game(okto, shared):
    true = json.loads((shared / "games/paper.json").read_text())
    *events, end = okto("watch", shared / "games/paper.mp4", "--json").lines
    rulings = []
    for event in events:
        if event["event"] == "turn":
            rulings.append((event["player"], event["legal"]))
        elif event["event"] == "takeback":
            rulings.pop()
    assert (rulings, end["winner"]) == ([(turn["player"], turn["legal"]) for turn in true["turns"]], true["winner"])
