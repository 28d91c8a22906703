from pathlib import Path

import pytest

from companion.doctor.checkup import Checkup
from companion.doctor.findings import Health
from okto import OktoError
from tests.cameras import LOGIN, Phone, ScriptedDesktop, plain
from tests.waiting import wait_until


@pytest.fixture(autouse=True)
def no_real_devices(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", lambda backend: [])


def a_rush_and_then_ten_a_second(shade):
    times = [number / 230 for number in range(40)] + [number / 10 for number in range(2, 21)]
    return [(plain(shade), seconds) for seconds in times]


def findings(device, **options):
    checkup = Checkup(device, lambda finding: None, **options)
    checkup.wait()
    device.give(plain(0))
    wait_until(lambda: device.held == 0)
    return {finding.check: (finding.health, finding.detail) for finding in checkup.findings}


def test_a_machine_without_camera_or_voice_passes_with_warnings(okto, monkeypatch, tmp_path):
    monkeypatch.setattr("companion.doctor.checkup.SLOW_READING", 600)
    monkeypatch.setattr(Path, "expanduser", lambda path: tmp_path)
    run = okto("doctor", "--json")
    assert (run.status, {line["check"]: line["status"] for line in run.lines}) == (
        0,
        {"system": "ok", "models": "ok", "voice": "warning", "data": "ok", "camera": "warning", "reading": "ok"},
    )
    assert run.lines[3]["detail"].startswith(str(Path("~/data")))
    assert list((tmp_path / "data").iterdir()) == []


def test_a_stream_is_tried_and_its_password_stays_out_of_the_report(okto):
    with Phone("http", plain(99)) as phone:
        phone.wants_password = True
        run = okto("doctor", "--source", phone.url(LOGIN), "--lang", "pt")
    assert f"[ok] Câmera: {phone.url(path='')} dá 64×48" in run.out
    assert "s3cr3t" not in run.out + run.err


def test_each_failure_is_named_and_the_other_checks_go_on(okto, monkeypatch, write):
    def damaged(name):
        raise RuntimeError("protobuf parsing failed")

    monkeypatch.setenv("OKTO_DATA_DIR", str(write("a file in the way")))
    monkeypatch.setattr("models.runner._weights", damaged)
    run = okto("doctor", "--source", "87")
    assert (run.status, run.out.count("\n")) == (1, 6)
    for line in ("Models: RuntimeError('protobuf", "Data folder: cannot save", "Camera: camera 87 is missing"):
        assert f"[failed] {line}" in run.out


@pytest.mark.parametrize(
    ("script", "health", "words"),
    [
        (a_rush_and_then_ten_a_second(99), Health.GOOD, "Camera 0 gives 64×48, 10 frames a second"),
        (a_rush_and_then_ten_a_second(2), Health.LIMITED, "only black"),
        ([plain(99), OktoError("unplugged")], Health.BROKEN, "unplugged"),
        ([], Health.BROKEN, "no picture in time"),
    ],
)
def test_what_the_camera_gives_is_described(monkeypatch, script, health, words):
    monkeypatch.setattr("companion.doctor.camera_trial.CAMERA_PATIENCE", 30 if script else 0)
    found, detail = findings(ScriptedDesktop(*script))["camera"]
    assert (found, words in detail, detail.endswith("Found: 0: Scripted")) == (health, True, True)


def test_a_camera_that_the_app_holds_is_not_opened_again_and_a_slow_reading_is_a_warning(monkeypatch):
    monkeypatch.setattr("companion.doctor.checkup.SLOW_READING", 0)
    device = ScriptedDesktop()
    found = findings(device, source=0, frame=plain(99))
    assert (found["camera"][0], device.opened, found["reading"][0]) == (Health.GOOD, 0, Health.LIMITED)
