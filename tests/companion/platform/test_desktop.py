"""Linux is tried for real where a bare machine allows; macOS and Windows only against stand-ins."""

import ctypes
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import cv2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.camera.feed import Feed, SourcePhase
from companion.platform import Screen
from companion.platform.desktop import Desktop
from companion.platform.desktop_screen import density_from
from okto import OktoError
from tests.cameras import plain
from tests.programs import need
from tests.waiting import Mailbox, wait_until

FORMAT, WIDTH, HEIGHT = cv2.CAP_PROP_FOURCC, cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT
UNDECIDED, RESTRICTED, DENIED, ALLOWED = range(4)


@pytest.fixture
def webcam(monkeypatch):
    """Stands in for OpenCV's capture. It gives `frames`, and is then unplugged."""
    webcam = SimpleNamespace(frames=[plain(9)], settings={}, opened=[], released=[])

    def open_capture(number, backend):
        webcam.opened.append((number, backend))
        return SimpleNamespace(
            set=webcam.settings.__setitem__,
            read=lambda: (True, webcam.frames.pop()) if webcam.frames else (False, None),
            release=lambda: webcam.released.append(number),
        )

    monkeypatch.setattr(cv2, "VideoCapture", open_capture)
    return webcam


@pytest.mark.parametrize(
    ("system", "backend", "order"),
    [
        ("Linux", cv2.CAP_V4L2, [FORMAT, WIDTH, HEIGHT]),
        ("Windows", cv2.CAP_DSHOW, [WIDTH, HEIGHT, FORMAT]),
        ("Darwin", cv2.CAP_AVFOUNDATION, [WIDTH, HEIGHT]),
    ],
)
def test_a_camera_is_listed_and_opened_through_one_backend(webcam, monkeypatch, system, backend, order):
    found = {backend: [SimpleNamespace(index=2, name=""), SimpleNamespace(index=0, name="FaceTime HD")]}
    monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", found.get)
    desktop = Desktop(system=system)
    assert (desktop.cameras(), webcam.opened) == ([(0, "FaceTime HD"), (2, "Camera 2")], [])
    frames = desktop.camera_frames(2)
    assert next(frames)[0].max() == 9
    assert (webcam.opened, list(webcam.settings)) == ([(2, backend)], order)
    with pytest.raises(OktoError, match="check its cable"):
        next(frames)
    with pytest.raises(OktoError, match="camera 2 is missing"):
        next(desktop.camera_frames(2))
    assert webcam.released == [2, 2]


def test_a_camera_that_does_not_exist_is_refused():
    with pytest.raises(OktoError, match="camera 87 is missing"):
        next(Desktop().camera_frames(87))


@pytest.mark.parametrize(
    ("status", "answer", "opens"),
    [
        (UNDECIDED, True, True),
        (UNDECIDED, False, False),
        (ALLOWED, None, True),
        (DENIED, None, False),
        (RESTRICTED, None, False),
    ],
)
def test_macos_is_asked_from_the_main_thread_and_waited_for(webcam, monkeypatch, status, answer, opens):
    questions, states, post = [], [], Mailbox()
    capture_device = SimpleNamespace(
        authorizationStatusForMediaType_={"vide": status}.get,
        requestAccessForMediaType_completionHandler_=lambda kind, reply: questions.append(
            (threading.current_thread(), reply)
        ),
    )
    framework = SimpleNamespace(
        AVCaptureDevice=capture_device,
        AVMediaTypeVideo="vide",
        AVAuthorizationStatusNotDetermined=UNDECIDED,
        AVAuthorizationStatusAuthorized=ALLOWED,
    )
    monkeypatch.setitem(sys.modules, "AVFoundation", framework)
    feed = Feed(0, Desktop(post, "Darwin"), post, lambda preview: None, states.append)
    if status == UNDECIDED:
        post.run_for(0.05)
        ((asker, reply),) = questions
        assert (asker, webcam.opened, states) == (threading.current_thread(), [], [])
        threading.Thread(target=reply, args=[answer]).start()
    post.run_until(lambda: states)
    feed.stop()
    if opens:
        assert states[0].phase is SourcePhase.RUNNING
    else:
        assert ("Privacy & Security, Camera" in str(states[0].problem), webcam.opened) == (True, [])


@pytest.mark.parametrize(("area", "dpi"), [((1920, 1008), 144), ((1280, 672), 96)], ids=["dpi aware", "not yet"])
def test_the_window_fits_a_windows_laptop_at_150_percent(monkeypatch, area, dpi):
    def work_area(_action, _parameter, rectangle, _flags):
        rectangle[2:] = area
        return 1

    user32 = SimpleNamespace(SystemParametersInfoW=work_area, GetDpiForSystem=lambda: dpi)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(user32=user32), raising=False)
    assert Desktop(system="Windows").screen().window_size((1280, 800)) == (1152, 605)


def test_the_window_fits_a_small_mac(monkeypatch):
    main = SimpleNamespace(visibleFrame=lambda: SimpleNamespace(size=SimpleNamespace(width=1440.0, height=790.0)))
    monkeypatch.setitem(sys.modules, "AppKit", SimpleNamespace(NSScreen=SimpleNamespace(mainScreen=lambda: main)))
    assert Desktop(system="Darwin").screen().window_size((1280, 800)) == (1280, 711)


def test_linux_follows_the_scaling_of_a_real_x_server(monkeypatch):
    command = [need("Xvfb"), "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "3000x1400x8"]
    publish = [need("xprop"), "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
            assert Desktop(system="Linux").screen() == Screen(room=(3000, 1400))
            subprocess.run([*publish, "Xcursor.size:\t48\nXft.dpi:\t192\n"], check=True)
            screen = Desktop(system="Linux").screen()
        finally:
            server.terminate()
    assert (screen.density, screen.window_size((1280, 800))) == (2, (2560, 1260))


def test_an_odd_dpi_is_kept_within_reason():
    assert [density_from(b"Xft.dpi: " + dpi) for dpi in (b"0", b"120.0", b"9999", b"-1")] == [1, 1.25, 4, None]


@given(st.floats(1, 4), st.tuples(st.integers(320, 8000), st.integers(320, 8000)))
def test_a_window_always_fits(density, room):
    width, height = Screen(density, room=room).window_size((1280, 800))
    assert 0 < width < room[0] and 0 < height < room[1]


def test_windows_offers_each_drive(monkeypatch):
    kernel32 = SimpleNamespace(GetLogicalDrives=lambda: 0b10_0000_0000_0000_0000_0000_1100)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    places = Desktop(system="Windows").places()
    assert places[-3:] == [(f"{letter}:", Path(f"{letter}:\\")) for letter in "CDZ"]


def test_every_place_here_exists():
    places = Desktop().places()
    assert places[0].path == Path.home()
    assert all(os.path.isdir(place.path) for place in places)


def test_an_export_never_overwrites_and_a_failure_is_told(tmp_path, monkeypatch, write):
    saved, failed = [], []
    for content in (b"one", b"two"):
        Desktop().export("game.txt", content, saved.append, failed.append)
    assert [Path(name).read_bytes() for name in saved] == [b"one", b"two"]
    monkeypatch.setenv("OKTO_DATA_DIR", str(write("a file in the way")))
    Desktop().export("game.txt", b"", saved.append, failed.append)
    assert (len(saved), "cannot save" in str(*failed)) == (2, True)


def test_the_screen_is_held_awake_once_and_let_go(monkeypatch):
    held = []

    @contextmanager
    def presenting(on_fail):
        held.append(on_fail)
        yield
        held.append("let go")

    monkeypatch.setattr("wakepy.keep.presenting", presenting)
    desktop = Desktop()
    for awake in (False, True, True):
        desktop.keep_awake(awake)
    wait_until(lambda: held)
    assert held == ["pass"]
    desktop.keep_awake(False)
    wait_until(lambda: held == ["pass", "let go"])
