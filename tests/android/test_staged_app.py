import json
import os
import shutil
import subprocess
import sys

from buildozer import Buildozer

from tests.messages import ROOT
from tests.pictures import BEFORE_DICE, BEFORE_PIECES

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
