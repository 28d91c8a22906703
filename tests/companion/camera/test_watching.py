"""`okto watch` from a phone's stream, and with a voice."""

from itertools import count

import cv2
import pytest

from companion.camera.watcher import Watcher
from companion.cli.output import complain
from tests.cameras import LOGIN, Phone
from tests.pictures import after, before
from tests.speech import HeldSpeech


def table(picture=before):
    return cv2.resize(picture(), (1280, 720), interpolation=cv2.INTER_AREA)


@pytest.fixture
def video(tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "game.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (1280, 720))
    for frame in [table()] * 15:
        writer.write(frame)
    writer.release()
    return tmp_path / "game.avi"


def test_a_stream_is_refereed_through_a_drop_out_and_its_password_is_nowhere(okto, tmp_path, monkeypatch):
    see, frames = Watcher.see, count()

    def play_on_the_phone(watcher, frame, seconds):
        see(watcher, frame, seconds)
        if watcher.has_read and phone.picture is first:
            phone.picture, phone.hangs_up = table(after), True
        if any(tmp_path.rglob("*.json")) or next(frames) > 500:
            raise KeyboardInterrupt

    def pick_up_again(problem):
        complain(problem)
        phone.hangs_up = False

    monkeypatch.setattr(Watcher, "see", play_on_the_phone)
    monkeypatch.setattr("companion.cli.watch.complain", pick_up_again)
    monkeypatch.setattr("companion.camera.capture.RECONNECT_SECONDS", 0.02)
    with Phone("http", first := table()) as phone:
        phone.wants_password = True
        run = okto("watch", phone.url(LOGIN), "--json")
    assert (run.status, run.err) == (130, f"okto: {phone.url(path='')} has stopped sending pictures\n")
    assert run.lines[-1]["stock"] == {"red": 78, "yellow": 85}
    records = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert records and not any(b"s3cr3t" in record for record in records)


def test_a_stream_that_does_not_open_is_refused_without_its_password(okto):
    with Phone("http", table()) as phone:
        phone.wants_password = True
        runs = [okto("watch", phone.url("ana:s3cr3t@"), *more) for more in ([], ["--json"], [phone.url("ana:s3cr3t@")])]
    assert runs[0].refused("wants the right password")
    assert not any("s3cr3t" in run.out + run.err for run in runs)


def test_watch_speaks_only_when_asked(okto, video, monkeypatch):
    speech = HeldSpeech()
    speech.endings.put(None)
    monkeypatch.setattr("companion.platform.desktop.system_speech", lambda system: speech)
    assert (okto("watch", video).status, speech.said) == (0, [])
    assert okto("watch", video, "--speak").status == 0
    assert speech.said in (["The dice show 1 and 5."], ["The dice show 5 and 1."])


def test_without_a_voice_watch_says_why_and_goes_on(okto, video, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    run = okto("watch", video, "--speak", "--json")
    assert (run.status, run.err.count("\n"), "no voice for English" in run.err) == (0, 1, True)
    assert run.lines[-1]["event"] == "end"
