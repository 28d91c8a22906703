import configparser
import importlib
import json
import os
import shutil
import subprocess
import sys
import tomllib

import cv2
import numpy as np
import pytest
from buildozer import Buildozer

from companion.examples import AFTER
from tests.driver import CompanionApp, Player
from tests.messages import ROOT
from tests.packaging.fake_android import Device, nv21
from tests.pictures import BEFORE_DICE, BEFORE_PIECES, before

RUN_AS_ON_ANDROID = """
import runpy, sys
sys.modules["onnxruntime"] = sys.modules["PIL"] = None
from companion.ui.start import prepare
prepare((412, 915))
from kivy.app import App
from kivy.clock import Clock
from companion.desk.devices import Desktop

def no_camera(self, index):
    from okto import OktoError
    raise OktoError("the camera has stopped")

def stop_when_read(elapsed):
    app = App.get_running_app()
    if app.eye.has_read:
        app.play_sound("win")
        print(*app.messages, *(sys.modules[name].__file__ for name in sys.argv[1:]), sep="\\n")
        app.stop()

Desktop.camera = no_camera
Clock.schedule_interval(stop_when_read, 0.1)
runpy.run_path("main.py", run_name="__main__")
"""


def test_the_staged_files_run_under_oo_without_onnxruntime(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    builder = Buildozer(shutil.copy(ROOT / "buildozer.spec", tmp_path))
    builder.config.set("app", "source.dir", str(ROOT))
    builder.targetname = "android"
    builder._copy_application_sources()
    packages = ["okto", "vision", "models", "calibration", "companion"]
    settings = {"SDL_VIDEODRIVER": "offscreen", "LANGUAGE": "pt", "PYTHONPATH": ""}
    command = [sys.executable, "-OO", "-c", RUN_AS_ON_ANDROID, *packages]
    message, *files = subprocess.check_output(
        command, cwd=builder.app_dir, env=os.environ | settings, text=True, timeout=120
    ).splitlines()
    assert "exemplo renderizado" in message
    assert [os.path.dirname(os.path.dirname(file)) for file in files] == [builder.app_dir] * len(packages)
    assert not {"tests", "training"} & {name for _, folders, _ in os.walk(builder.app_dir) for name in folders}
    saved = json.loads((tmp_path / "data/position.json").read_text())
    assert (tuple(saved["pieces"]), [(tuple(die["cell"]), die["value"]) for die in saved["dice"]]) == (
        BEFORE_PIECES,
        BEFORE_DICE,
    )


def test_the_spec_asks_only_for_the_camera_and_has_every_dependency():
    spec = configparser.ConfigParser()
    spec.read(ROOT / "buildozer.spec")
    assert (spec["app"]["android.permissions"], spec["app"].get("android.wakelock")) == ("CAMERA", None)
    needed = {
        line.split(">")[0] for line in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    }
    assert needed - set(spec["app"]["requirements"].split(",")) == {"cv2-enumerate-cameras", "onnxruntime", "opencv-python", "wakepy"}


@pytest.fixture
def device(monkeypatch, tmp_path):
    device = Device(cv2.resize(before(), (1280, 720), interpolation=cv2.INTER_AREA))
    device.install(monkeypatch)
    monkeypatch.setattr("companion.ui.app.platform", "android")
    monkeypatch.setattr(CompanionApp, "user_data_dir", str(tmp_path / "user"))
    return device


@pytest.fixture
def player(device):
    player = Player(wait=False)
    yield player
    player.close()


def allow(device, player, granted=True):
    ((names, answer),) = device.asked
    device.granted = granted
    answer(names, [granted])
    player.wait_until(lambda: player.app.table.position.pieces == BEFORE_PIECES)


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_nv21_frames_are_decoded_and_turned(device, degrees):
    picture = cv2.resize(before(), (320, 180), interpolation=cv2.INTER_AREA)
    decoded = importlib.import_module("companion.desk.android").decode_nv21(
        nv21(picture) + b"padding", (320, 180), degrees
    )
    assert np.abs(decoded.astype(int) - np.rot90(picture, -degrees // 90)).mean() < 3


def test_the_turn_follows_the_display(device):
    upright = importlib.import_module("companion.desk.android").upright_degrees
    assert [upright(90, quarters, False) for quarters in range(4)] == [90, 0, 270, 180]
    assert [upright(270, quarters, True) for quarters in range(4)] == [270, 0, 90, 180]


def test_the_camera_waits_for_permission_and_is_let_go_on_pause(device, player, tmp_path):
    assert device.held == 0
    device.activity.getWindow().addFlags.assert_called_with(128)
    allow(device, player)
    assert (device.held, "Vez do vermelho." in player.words, (tmp_path / "user/position.json").exists()) == (
        1,
        True,
        True,
    )
    assert player.app.on_pause()
    assert device.held == 0
    player.app.on_resume()
    player.wait_until(lambda: player.app.eye.has_read)
    assert device.held == 1
    player.app.on_pause()
    device.busy = True
    player.app.on_resume()
    player.wait_until(lambda: "em uso por outro programa" in player.words)


def test_a_refused_permission_leaves_the_example(device, player):
    allow(device, player, granted=False)
    assert device.held == 0


def test_the_gallery_and_saving_a_document(device, player, tmp_path):
    allow(device, player)
    player.press("Mais")
    player.press("Abrir uma foto")
    player.app.on_pause()
    device.choose(AFTER)
    player.app.on_resume()
    player.wait_until(lambda: player.app.table.position.at((5, 3)) == "r")
    assert device.held == 0
    player.app.export("game", ".txt", b"1. Red")
    device.choose(tmp_path / "chosen.txt")
    player.wait_until(lambda: "Salvo como" in player.words)
    assert (tmp_path / "chosen.txt").read_bytes() == b"1. Red"
