from contextlib import closing, suppress
from itertools import islice
from urllib.parse import quote

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.camera.capture import SourcePhase, newest_frames
from companion.camera.mjpeg import JpegFinder
from companion.camera.sources import Stream, parse_source, source_name
from companion.camera.streams import _decoded, stream_frames
from companion.platform.desktop import Desktop
from okto import OktoError
from tests.cameras import LOGIN, Phone, plain
from tests.pictures import before

PICTURE = cv2.resize(before(), (320, 176), interpolation=cv2.INTER_AREA)
JPEG = cv2.imencode(".jpg", PICTURE[:64, :96])[1].tobytes()
WITH_THUMBNAIL = JPEG[:2] + b"\xff\xe1" + (len(JPEG) + 2).to_bytes(2) + JPEG + JPEG[2:]
AWKWARD = st.text("a1é @/#?:%&", max_size=4)
either_scheme = pytest.mark.parametrize("scheme", ["http", "rtsp"])


@pytest.fixture(autouse=True)
def quick_reconnection(monkeypatch):
    monkeypatch.setattr("companion.camera.capture.RECONNECT_SECONDS", 0.02)


def first_frames(url, count=3):
    with closing(stream_frames(parse_source(url))) as frames:
        return [frame for frame, _seconds in islice(frames, count)]


def are_the_picture(frames):
    return len(frames) == 3 and all(np.abs(frame.astype(int) - PICTURE).mean() < 6 for frame in frames)


def refusal(url):
    with pytest.raises(OktoError) as caught:
        first_frames(url)
    assert "s3cr3t" not in str(caught.value)
    return str(caught.value)


@either_scheme
@pytest.mark.parametrize("login", ["", LOGIN, "ana:s3cr3t%20%40%2F%23%C3%A9@"])
def test_pictures_come_with_or_without_a_password(scheme, login):
    with Phone(scheme, PICTURE) as phone:
        phone.wants_password = bool(login)
        assert are_the_picture(first_frames(phone.url(login)))


@pytest.mark.parametrize("gives_lengths", [True, False])
@pytest.mark.parametrize(
    ("boundary", "delimiter"),
    [("b", "--b"), ("--b", "--b"), ("--b", "----b"), ('"a b"', "--a b"), ("b", "\r\n--b"), ("b", "--c")],
)
def test_cameras_frame_their_pictures_in_many_ways(boundary, delimiter, gives_lengths):
    with Phone("http", PICTURE) as phone:
        phone.boundary, phone.delimiter, phone.gives_lengths = boundary, delimiter, gives_lengths
        phone.damaged_every = 2
        assert are_the_picture(first_frames(phone.url()))


@either_scheme
@pytest.mark.parametrize("login", ["", "ana:s3cr3t-but-wrong@"])
def test_a_wrong_password_is_named_but_not_shown(scheme, login, capfd):
    with Phone(scheme, PICTURE) as phone:
        phone.wants_password = True
        assert "password" in refusal(phone.url(login))
    assert "s3cr3t" not in "".join(capfd.readouterr())


@pytest.mark.parametrize(("path", "cause"), [("", "try /video"), ("/cam?pwd=s3cr3t", "HTTP 404"), ("/é x", "HTTP 404")])
def test_a_wrong_path_is_explained(path, cause):
    with Phone("http", PICTURE) as phone:
        assert cause in refusal(phone.url(LOGIN, path))


@pytest.mark.parametrize(("scheme", "cause"), [("http", "cannot reach"), ("rtsp", "check the address")])
def test_an_app_that_is_not_running_is_explained(scheme, cause):
    with Phone(scheme, PICTURE) as phone:
        url = phone.url(LOGIN)
    assert cause in refusal(url)


@pytest.mark.parametrize(("scheme", "cause"), [("http", "did not answer in time"), ("rtsp", "no picture came")])
def test_a_silent_phone_times_out(scheme, cause, monkeypatch):
    monkeypatch.setattr("companion.camera.streams.TIMEOUT", 0.2)
    with Phone(scheme, PICTURE) as phone:
        phone.silent = True
        assert cause in refusal(phone.url(LOGIN))


def test_a_stream_of_nothing_but_noise_times_out(monkeypatch):
    monkeypatch.setattr("companion.camera.streams.TIMEOUT", 0.2)
    with Phone("http", PICTURE) as phone:
        phone.damaged_every = 1
        assert "not with MJPEG" in refusal(phone.url())


@pytest.mark.parametrize(
    "sent", [b"x", b"\r\n", b"--frame\r\n", b"--frame\r\nContent-Length: 99999\r\n\r\n", b"\xff\xd8\xff"]
)
def test_a_stream_that_sends_bytes_but_no_more_pictures_times_out(monkeypatch, sent):
    with Phone("http", PICTURE) as phone:
        frames = stream_frames(parse_source(phone.url()))
        next(frames)
        monkeypatch.setattr("companion.camera.streams.TIMEOUT", 0.1)
        phone.instead = sent
        with pytest.raises(OktoError, match="stopped sending pictures"):
            list(frames)


def test_ffmpegs_own_server_declares_no_boundary_and_is_read():
    with Phone("http", PICTURE) as phone:
        phone.content_type, phone.boundary, phone.delimiter = "application/octet-stream", "", "--ffmpeg"
        assert are_the_picture(first_frames(phone.url()))


def test_a_huge_frame_is_refused_before_it_is_decoded(monkeypatch):
    size_at = JPEG.index(b"\xff\xc0") + 5
    monkeypatch.setattr(cv2, "imdecode", lambda *_: pytest.fail("decoded"))
    with Phone("http", PICTURE) as phone:
        phone.instead = JPEG[:size_at] + (14200).to_bytes(2) * 2 + JPEG[size_at + 4 :]
        assert "14200×14200" in refusal(phone.url())


@given(st.lists(st.sampled_from([JPEG, WITH_THUMBNAIL, JPEG[:-900], b"--b\r\n\r\n"]), max_size=6), st.integers(1, 3000))
def test_every_whole_picture_is_found_however_the_bytes_arrive(parts, size):
    sent, finder = b"".join(parts), JpegFinder()
    found = [jpeg for at in range(0, len(sent), size) for jpeg in finder.add(sent[at : at + size])]
    assert found == [part for part in parts if part in (JPEG, WITH_THUMBNAIL)]


@given(st.integers(0, 700), st.binary(min_size=1, max_size=4))
def test_a_picture_with_damaged_headers_raises_no_error_but_ours(at, junk):
    for jpeg in JpegFinder().add(JPEG[:at] + junk + JPEG[at + len(junk) :] + JPEG):
        with suppress(OktoError):
            frame = _decoded(Stream("http", "phone.invalid"), jpeg)
            assert frame is None or frame.ndim == 3


@either_scheme
@pytest.mark.parametrize("fault", ["hangs_up", "silent"])
def test_a_stream_that_drops_out_is_reconnected(scheme, fault, monkeypatch):
    monkeypatch.setattr("companion.camera.streams.TIMEOUT", 1.0)
    states = []

    def mend_once_noticed(state):
        states.append(state)
        if state.phase is SourcePhase.RECONNECTING:
            phone.picture = plain(200)
            setattr(phone, fault, False)

    with Phone(scheme, plain(50)) as phone:
        frames = newest_frames(parse_source(phone.url(LOGIN)), Desktop(), mend_once_noticed)
        next(frames)
        setattr(phone, fault, True)
        next(frame for frame, _seconds in frames if frame.mean() > 150)
        frames.close()
    assert [state.phase for state in states] == [SourcePhase.RUNNING, SourcePhase.RECONNECTING, SourcePhase.RUNNING]
    assert str(states[1].problem) == f"{phone.url(path='')} has stopped sending pictures"


@given(
    AWKWARD,
    AWKWARD,
    st.sampled_from(["login", "query", "path", "bare"]),
    st.sampled_from(["pwd", "loginpas", "p", "senha", "fps"]),
)
def test_no_name_of_a_stream_holds_its_password(start, end, place, key):
    password = f"{start}s3cr3t{end}"
    url = {
        "login": f"rtsp://ana:{password}@phone.invalid:554/live",
        "query": f"http://phone.invalid/video?channel=1&{key}={password}",
        "path": f"rtsp://phone.invalid/user=ana_{key}={password}_channel=1",
        "bare": f"rtsp://phone.invalid/live/{quote(password)}",
    }[place]
    stream = parse_source(url)
    assert stream.host.startswith("phone.invalid")
    assert "s3cr3t" not in " ".join([source_name(stream), stream.address, str(stream), repr(stream)])


@pytest.mark.parametrize(
    "path", ["/videofeed", "/h264_ulaw.sdp", "/?action=stream", "/Streaming/Channels/101", "/axis-cgi/mjpg/video.cgi",
             "/cam/realmonitor?channel=1&subtype=0", "/stream1"]
)  # fmt: skip
def test_cameras_usual_addresses_are_stored_whole(path):
    assert Stream.parse(f"http://ana:x@phone.invalid{path}").address == f"http://phone.invalid{path}"


def test_an_address_without_a_secret_can_be_stored_and_typed_loosely():
    stream = parse_source(" HTTP://phone.invalid:8080/video?640x480\n")
    assert stream.address == "http://phone.invalid:8080/video?640x480"
    assert Stream.parse(stream.address) == stream
    assert parse_source("ana:x@127.0.0.1:8080/video") == parse_source("http://ana:x@127.0.0.1:8080/video")


@pytest.mark.parametrize(
    "url", ["ftp://phone.invalid/", "file:///video", "http://", "http://a:s3cr3t", "http://a:99999/", "a"]
)
def test_a_bad_address_is_refused_with_an_example(url):
    with pytest.raises(OktoError, match="http://") as caught:
        Stream.parse(url)
    assert "s3cr3t" not in str(caught.value)
