import subprocess
import sys
import threading
from pathlib import Path

import cv2
import pytest

from companion.camera.capture import newest_frames
from companion.camera.feed import PREVIEW_SIDE, Feed, Job, SourcePhase
from companion.camera.sources import parse_source, source_name
from companion.examples import BEFORE
from okto import OktoError
from tests.cameras import ScriptedDesktop, plain
from tests.messages import ROOT
from tests.waiting import Mailbox, wait_until

ERRORS = [OktoError("unplugged"), cv2.error("driver"), OSError(5, "bus"), MemoryError(), KeyError("bug")]


class Screen:
    """Holds a feed as the app does, and notes all that it is told."""

    def __init__(self):
        self.device, self.post = ScriptedDesktop(), Mailbox()
        self.feeds, self.previews, self.states, self.results, self.errors = [], [], [], [], []

    def open(self, source=0, **options):
        self.feeds.append(Feed(source, self.device, self.post, self.previews.append, self.states.append, **options))
        return self.feeds[-1]

    def job(self, work=lambda frame, seconds: int(frame.max()), once=False):
        return Job(work, lambda result, seconds: self.results.append(result), self.errors.append, once)

    @property
    def phases(self):
        return [state.phase for state in self.states]


@pytest.fixture
def screen(monkeypatch):
    monkeypatch.setattr("companion.camera.capture.RECONNECT_SECONDS", 0.01)
    monkeypatch.setattr("companion.camera.feed.FRAME_SECONDS", 0)
    screen = Screen()
    yield screen
    for feed in screen.feeds:
        feed.stop()
    screen.device.give(plain(0))
    wait_until(lambda: screen.device.held == 0)


def test_text_names_a_camera_a_file_or_a_stream(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "7").touch()
    texts = ["0", "12", "7", "2024", "game.mp4", r"C:\games\a.mp4", "C://games/a.mp4"]
    assert [parse_source(text) for text in texts] == [0, 12, *map(Path, texts[2:])]
    assert [source_name(parse_source(text)) for text in ("1", "a/b.jpg")] == ["Camera 1", "b.jpg"]


def test_only_the_newest_frame_is_worked_on_and_shown(screen):
    began, may_end = threading.Event(), threading.Event()

    def slow(frame, _seconds):
        began.set()
        may_end.wait()
        return int(frame.max())

    feed = screen.open()
    feed.assign(screen.job(slow))
    screen.device.give(plain(1))
    began.wait()
    screen.device.give(*map(plain, range(2, 10)))
    wait_until(lambda: feed.frame.max() == 9)
    may_end.set()
    screen.post.run_until(lambda: 9 in screen.results)
    assert (screen.results, len(screen.previews)) == ([1, 9], 1)


def test_a_swapped_job_starts_on_the_last_frame_and_the_old_result_is_dropped(screen):
    worked = threading.Event()
    feed = screen.open()
    feed.assign(screen.job(lambda frame, seconds: worked.set()))
    screen.device.give(plain(5))
    worked.wait()
    feed.assign(screen.job(once=True))
    screen.post.run_until(lambda: screen.results)
    screen.device.give(plain(6))
    screen.post.run_until(lambda: feed.frame.max() == 6)
    screen.post.run_for(0.05)
    assert screen.results == [5]


@pytest.mark.parametrize("error", ERRORS, ids=repr)
def test_any_error_in_opening_is_reported(screen, error):
    screen.device.give(error)
    screen.open()
    screen.post.run_until(lambda: screen.states)
    assert screen.phases == [SourcePhase.FAILED]
    assert screen.states[0].problem is error or repr(error) in str(screen.states[0].problem)


@pytest.mark.parametrize("error", ERRORS, ids=repr)
def test_any_drop_out_is_reported_once_and_waited_out(screen, error):
    feed = screen.open()
    screen.device.give(plain(1), error, error, error)
    screen.post.run_until(lambda: screen.device.opened == 4)
    assert feed.frame is None
    screen.device.give(plain(2))
    screen.post.run_until(lambda: len(screen.states) == 3)
    assert screen.phases == [SourcePhase.RUNNING, SourcePhase.RECONNECTING, SourcePhase.RUNNING]


def test_a_frame_that_is_no_picture_is_reported_too(screen):
    screen.device.give(None)
    screen.open()
    screen.post.run_until(lambda: any(state.problem for state in screen.states))


@pytest.mark.parametrize("error", ERRORS, ids=repr)
def test_any_error_in_the_work_is_reported_and_the_next_frame_is_tried(screen, error):
    def fails_in_the_dark(frame, _seconds):
        if frame.max() == 0:
            raise error
        return "read"

    screen.open().assign(screen.job(fails_in_the_dark))
    screen.device.give(plain(0))
    screen.post.run_until(lambda: screen.errors)
    screen.device.give(plain(1))
    screen.post.run_until(lambda: screen.results)
    assert screen.errors[0] is error or repr(error) in str(screen.errors[0])


def test_opening_and_stopping_return_while_the_camera_hangs_and_the_next_feed_gets_it(screen):
    first = screen.open()
    wait_until(lambda: screen.device.held)
    first.stop()
    second = screen.open()
    assert (screen.device.held, screen.device.opened) == (1, 1)
    screen.device.give(plain(1), plain(2))
    screen.post.run_until(lambda: screen.previews and second.frame is not None)
    assert (screen.phases, second.frame.max(), first.frame) == ([SourcePhase.RUNNING], 2, None)


def test_nothing_is_told_after_a_stop(screen):
    worked = threading.Event()
    feed = screen.open()
    feed.assign(screen.job(lambda frame, seconds: worked.set()))
    screen.device.give(plain(1))
    worked.wait()
    feed.stop()
    screen.post.run_for(0.05)
    assert screen.states + screen.previews + screen.results == []


def test_a_photo_stays_for_later_jobs_and_its_preview_is_small(screen):
    feed = screen.open(BEFORE)
    screen.post.run_until(lambda: SourcePhase.ENDED in screen.phases)
    feed.assign(screen.job(lambda frame, seconds: frame.shape))
    screen.post.run_until(lambda: screen.results)
    (preview,) = screen.previews
    assert (screen.results, preview.size) == ([(1080, 1920, 3)], (PREVIEW_SIDE, 720))
    assert len(preview.rgb) == PREVIEW_SIDE * 720 * 3


def test_a_video_plays_to_its_end(screen):
    screen.open(ROOT / "tests/videos/upright-phone.mp4")
    screen.post.run_until(lambda: len(screen.states) == 2)
    assert screen.phases == [SourcePhase.RUNNING, SourcePhase.ENDED]


@pytest.mark.parametrize(("content", "cause"), [(None, "no such file"), (b"", "empty"), (b"words", "not a video")])
def test_a_bad_file_fails_with_its_cause(screen, tmp_path, write, content, cause):
    screen.open(tmp_path / "missing" if content is None else write(content))
    screen.post.run_until(lambda: screen.states)
    assert (screen.phases, cause in str(screen.states[0].problem)) == ([SourcePhase.FAILED], True)


def test_a_plain_loop_skips_to_the_newest_frame_and_raises_if_nothing_opens(screen):
    frames = newest_frames(0, screen.device, screen.states.append)
    screen.device.give(plain(1))
    assert next(frames)[0].max() == 1
    screen.device.give(plain(2), plain(3), OktoError("unplugged"))
    wait_until(lambda: screen.device.opened == 2)
    assert next(frames)[0].max() == 3
    frames.close()
    screen.device.give(plain(4), OktoError("missing"))
    with pytest.raises(OktoError, match="missing"):
        next(newest_frames(0, screen.device, screen.states.append))


def test_python_ends_cleanly_while_the_worker_is_inside_opencv():
    program = """
import threading, cv2
from companion.camera.feed import Feed, Job
from companion.examples import BEFORE
from companion.platform import this_device
began = threading.Event()
def work(frame, seconds):
    began.set()
    for _ in range(20):
        cv2.GaussianBlur(frame, (9, 9), 0)
feed = Feed(BEFORE, this_device(), lambda action: None, print, print)
feed.assign(Job(work, print, print))
began.wait()
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
