"""The files that Buildozer stages, run whole under -OO with only Android's packages, over the Java stand-ins."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.messages import ROOT
from tests.pictures import BEFORE_PIECES

KEEP_SCREEN_ON = 128


def stage(folder):
    from buildozer import Buildozer

    builder = Buildozer(shutil.copy(ROOT / "buildozer.spec", folder))
    builder.config.set("app", "source.dir", str(ROOT))
    builder.targetname = "android"
    builder.logger.log_level = 0
    builder._copy_application_sources()
    return Path(builder.app_dir)


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"}


def test_the_staged_app_referees_on_the_phone(with_java, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    staged = stage(tmp_path)
    assert files_in(staged / "companion") == files_in(ROOT / "companion")
    assert not {"tests", "training"} & {path.name for path in staged.rglob("*")}

    command = [sys.executable, "-OO", Path(__file__).with_name("staged_run.py"), tmp_path]
    settings = {"SDL_VIDEODRIVER": "offscreen", "PYTHONPATH": ""}
    done = subprocess.run(command, cwd=staged, env=with_java | settings, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)

    assert set(seen["folders"]) == {str(staged)}
    assert seen["margins"] == [10, 30, 20, 40]
    assert seen["scales"] == [150, 195]  # the font scale counts once, and only for text
    assert seen["asked_at_home"] == 0
    assert tuple(seen["pieces"]) == BEFORE_PIECES
    assert re.fullmatch(r"pt-BR .*[15] e [15].*", seen["spoken"])
    assert seen["while_refereeing"] == [1, KEEP_SCREEN_ON]
    assert re.fullmatch(r"okto-game-.*\.txt", seen["export_name"])
    assert seen["back"] == [[True, "home"], [False, "home"]]
    assert (tmp_path / "files/settings.json").exists()
