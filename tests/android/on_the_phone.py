"""The Android device through real pyjnius. test_android.py runs this file in a process of its own."""

import gc
import os
from contextlib import closing

import cv2
import numpy as np
import pytest

from tests.android.phone import aim, boot, nv21

Phone = boot()

from companion.camera.feed import Feed, Preview, Snapshots, SourcePhase  # noqa: E402
from companion.camera.sources import parse_source  # noqa: E402
from companion.doctor.checkup import Checkup  # noqa: E402
from companion.doctor.findings import Health  # noqa: E402
from companion.language import set_language  # noqa: E402
from companion.platform import FileKind, Insets, this_device  # noqa: E402
from companion.platform.android import camera, java  # noqa: E402
from companion.speech.voice import Talk, Voice  # noqa: E402
from okto import OktoError  # noqa: E402
from tests.pictures import before  # noqa: E402
from tests.waiting import Mailbox, wait_until  # noqa: E402

PICTURE = cv2.resize(before(), (320, 180), interpolation=cv2.INTER_AREA)


@pytest.fixture
def phone(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.camera.capture.RECONNECT_SECONDS", 0.02)
    phone = Phone.reset(36, str(tmp_path))
    java.activity().forgetResultListeners()
    aim(phone, PICTURE)
    yield phone
    wait_until(lambda: phone.camerasHeld.get() == 0)


@pytest.fixture
def post():
    return Mailbox()


@pytest.fixture
def device(phone, post, monkeypatch):
    monkeypatch.setenv("ANDROID_ARGUMENT", "")
    return this_device(post)


def looks_like(frame, picture):
    return frame.shape == picture.shape and np.abs(frame.astype(int) - picture).mean() < 3


def open_feed(device, post, source=0, **options):
    states = []
    return Feed(source, device, post, lambda preview: None, states.append, **options), states


def test_it_describes_itself(device, tmp_path):
    assert device.description() == "Android 16 (API 36), Stand-in"
    assert device.data_folder() == tmp_path / "files"
    assert device.cameras() == [(0, "Back camera"), (1, "Front camera"), (2, "Back camera 2")]
    for tag, language in (("pt-PT", "pt_BR"), ("de-DE", "en"), ("en-GB", "en")):
        java.Locale.setDefault(java.Locale.forLanguageTag(tag))
        assert device.language() == language


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_nv21_frames_are_decoded_and_turned(degrees):
    decoded = camera.decode_nv21(nv21(PICTURE) + b"padding", (320, 180), degrees)
    assert looks_like(decoded, np.rot90(PICTURE, -degrees // 90))


@pytest.mark.parametrize(("number", "quarters"), [(0, [0, 1, 2, 3]), (1, [2, 1, 0, 3])])
def test_frames_follow_the_display_and_are_never_mirrored(phone, device, number, quarters):
    phone.cameraAllowed = True
    frames = device.camera_frames(number)
    for phone.rotation, turns in enumerate(quarters):
        assert looks_like(next(frames)[0], np.rot90(PICTURE, turns))
    frames.close()


def test_the_camera_waits_for_one_question_and_is_let_go(phone, device, post):
    paused, _ = open_feed(device, post)
    paused.stop()  # the question itself pauses the app, which then opens a new feed
    feed, states = open_feed(device, post)
    post.run_for(0.1)
    assert (phone.permissionRequests, phone.camerasHeld.get(), states) == (1, 0, [])
    java.activity().answerPermission(True)
    post.run_until(lambda: feed.frame is not None)
    assert looks_like(feed.frame, PICTURE)
    feed.stop()


def test_a_refusal_names_the_setting_and_is_not_asked_about_again(phone, device, post):
    _, states = open_feed(device, post)
    java.activity().answerPermission(False)
    post.run_until(lambda: states)
    assert (states[0].phase, "Settings, Apps" in str(states[0].problem)) == (SourcePhase.FAILED, True)
    _, on_resume = open_feed(device, post)
    post.run_until(lambda: on_resume)
    assert (on_resume[0].phase, phone.permissionRequests) == (SourcePhase.FAILED, 1)
    phone.cameraAllowed = True
    feed, _ = open_feed(device, post)
    post.run_until(lambda: feed.frame is not None)
    feed.stop()


def test_switching_cameras_waits_for_the_last_to_be_let_go(phone, device, post):
    phone.cameraAllowed = True
    for number in (0, 1, 0, 0, 2):
        feed, states = open_feed(device, post, number)
        post.run_until(lambda states=states: states)
        feed.stop()
        assert states[0].phase is SourcePhase.RUNNING


@pytest.mark.parametrize(
    ("modes", "mode"),
    [("continuous-picture continuous-video", "continuous-video"), ("continuous-picture",) * 2, ("fixed",) * 2],
)
def test_the_calmest_focus_is_chosen_held_and_let_go(phone, device, modes, mode):
    phone.cameraAllowed, phone.focusModes, locks = True, modes, []
    with closing(device.camera_frames(0)) as frames:
        for held in (False, True, False):
            device.hold_focus(held)
            next(frames)
            locks.append(phone.focusLocked)
    assert (phone.focusMode, locks) == (mode, [False, mode != "fixed", False])


def test_each_camera_gives_a_snapshot(phone, device, post):
    phone.cameraAllowed = True
    shown = {}
    Snapshots([0, 1, 7], device, post, shown.__setitem__)
    post.run_until(lambda: len(shown) == 3)
    assert [type(each) for each in shown.values()] == [Preview, Preview, OktoError]


def test_a_camera_that_is_busy_on_resume_is_waited_for(phone, device, post):
    phone.cameraAllowed = phone.cameraBusy = True
    feed, states = open_feed(device, post, has_worked=True)
    post.run_until(lambda: states)
    phone.cameraBusy = False
    post.run_until(lambda: len(states) == 2)
    feed.stop()
    assert [state.phase for state in states] == [SourcePhase.RECONNECTING, SourcePhase.RUNNING]


def test_a_frame_that_comes_after_the_time_out_is_harmless(phone, device, monkeypatch):
    phone.cameraAllowed = phone.cameraStalled = True
    with monkeypatch.context() as hurried:
        hurried.setattr(camera, "FRAME_TIMEOUT", 0.05)
        with pytest.raises(OktoError, match="stopped"):
            next(device.camera_frames(0))
    gc.collect()
    litter = [[number] * 7 for number in range(50_000)]  # reuses whatever memory was freed
    phone.lateFrame.run()
    del litter
    phone.cameraStalled = False
    aim(phone, 255 - PICTURE)
    assert looks_like(next(device.camera_frames(0))[0], 255 - PICTURE)


def test_a_stream_is_refused_without_a_network_permission(device, post):
    _, states = open_feed(device, post, parse_source("http://127.0.0.1:0/video"))
    post.run_until(lambda: states)
    assert "no network permission" in str(states[0].problem)


@pytest.mark.parametrize(
    ("name", "kind"), [("okto-game.txt", "text/plain"), ("vovó 🎲.json", "application/json"), ("x", "text/plain")]
)
def test_an_export_gets_its_name_and_content(phone, device, post, tmp_path, name, kind):
    told = []
    device.export(name, b"1. Red", told.append, told.append)
    intent = phone.chooserIntent
    assert (intent.getStringExtra(java.Intent.EXTRA_TITLE), intent.getType()) == (name, kind)
    assert intent.getAction() == java.Intent.ACTION_CREATE_DOCUMENT
    phone.descriptor = os.open(tmp_path / "chosen", os.O_WRONLY | os.O_CREAT)
    java.activity().answerChooser(True)
    post.run_until(lambda: told)
    assert (told, (tmp_path / "chosen").read_bytes(), phone.descriptorMode) == ([name], b"1. Red", "wt")


@pytest.mark.parametrize("kind", FileKind)
def test_a_picked_file_is_copied(phone, device, post, write, kind):
    told = []
    device.pick_file(kind, told.append, told.append)
    assert phone.chooserIntent.getType() == kind.value
    assert phone.chooserIntent.hasCategory(java.Intent.CATEGORY_OPENABLE)
    phone.descriptor = os.open(write(b"content"), os.O_RDONLY)
    java.activity().answerChooser(True)
    post.run_until(lambda: told)
    assert told[0].read_bytes() == b"content"


def test_cancelling_says_nothing_and_a_failure_says_why(phone, device, post):
    picked, failed = [], []
    device.pick_file(FileKind.PHOTO, picked.append, failed.append)
    java.activity().answerChooser(False)
    Phone.settle()
    device.pick_file(FileKind.PHOTO, picked.append, failed.append)
    java.activity().answerChooser(True)
    post.run_until(lambda: failed)
    phone.hasChooser = False
    device.export("game.txt", b"", picked.append, failed.append)
    assert (picked, [str(error) for error in failed]) == (
        [],
        ["the file could not be used (the drive is offline)", "this device has no app for choosing files"],
    )


@pytest.mark.parametrize("api", [24, 27, 28, 29, 30, 34, 35, 36])
@pytest.mark.parametrize("edge_to_edge", [False, True])
def test_insets_are_what_the_bars_and_cutout_cover(device, post, tmp_path, api, edge_to_edge):
    phone, told = Phone.reset(api, str(tmp_path)), []

    def lay_out(bars, cutout):
        phone.bars.set(*bars)
        phone.setCutout(*cutout)
        covered = Insets(*map(max, bars, cutout)) if api >= 28 else Insets(*bars)
        if not edge_to_edge:
            phone.content.set(covered.left, covered.top, phone.width - covered.right, phone.height - covered.bottom)
        return covered if edge_to_edge else Insets()

    upright = lay_out((0, 60, 0, 130), (0, 90, 0, 0))
    device.watch_insets(told.append)
    Phone.settle()
    gc.collect()
    on_its_side = lay_out((0, 60, 130, 0), (90, 0, 0, 0))
    phone.layOut()
    phone.layOut()
    Phone.settle()
    post.run_for(0.01)
    assert told == list(dict.fromkeys([upright, on_its_side]))


def test_the_density_leaves_out_the_font_scale(phone, device):
    phone.density, phone.fontScale = 2.5, 1.25
    assert device.screen().density == 2.5


def test_the_screen_is_kept_on_by_a_flag(phone, device):
    phone.windowFlags = 1
    for awake, flags in ((True, 129), (False, 1)):
        device.keep_awake(awake)
        Phone.settle()
        assert phone.windowFlags == flags


def test_the_voice_waits_for_its_engine_and_speaks_each_language(phone, device):
    voice = Voice(device.speech, Talk.EVERYTHING)
    voice.say("Foul on c7")
    set_language("pt_BR")
    voice.say("Falta em c7, não é?")
    assert voice.wait()
    assert list(phone.spoken.toArray()) == ["en Foul on C-7", "pt-BR Falta em cê 7, não é?"]


def test_a_foul_cuts_other_speech_short(phone, device):
    phone.speechMillis = 600_000
    voice = Voice(device.speech, Talk.EVERYTHING)
    voice.say("Red rolled 5 and 3")
    wait_until(lambda: phone.spoken.size() == 1)
    phone.speechMillis = 0
    voice.say("Foul", urgent=True)
    assert (voice.wait(), phone.spoken.get(1)) == (True, "en Foul")


def test_a_missing_engine_or_voice_is_explained_and_found_once_installed(phone, device):
    voice = Voice(device.speech)
    set_language("pt_BR")
    phone.hasSpeechEngine = False
    assert "no speech engine" in str(voice.check())
    phone.hasSpeechEngine = True
    phone.setVoices("en")
    assert "no voice for Português" in str(voice.check())
    phone.setVoices("en pt")
    assert voice.check() is None


def test_the_doctor_passes(phone, device):
    phone.cameraAllowed = True
    checkup = Checkup(device, lambda finding: None)
    checkup.wait()
    assert Health.BROKEN not in {finding.health for finding in checkup.findings}, checkup.report()
    assert "Camera 0 gives 320×180" in checkup.report()
