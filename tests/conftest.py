import json
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from companion.cli.main import main
from companion.language import set_colour_names, set_language

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"  # as the command sets it, but before a test first writes a video
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("OKTO_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("LANGUAGE", "en")
    set_language("en")
    set_colour_names(None, None)


@pytest.fixture
def shared():
    if not (SHARED / "rule-cases").is_dir():
        pytest.skip("the measuring data is not beside this checkout")
    return SHARED


class Run:
    def __init__(self, status, out, err):
        self.status, self.out, self.err = status, out, err

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def one(self):
        (line,) = self.lines
        return line

    def refused(self, cause):
        return (self.status, self.out, self.err.count("\n")) == (2, "", 1) and cause in self.err

    def __repr__(self):
        return f"Run({self.status}, {self.out[-300:]!r}, {self.err!r})"


@pytest.fixture
def okto(capfd):
    def run(*words):
        status = main([str(word) for word in words])
        return Run(status, *capfd.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    def write(content, name="file.json"):
        content = content if isinstance(content, str | bytes) else json.dumps(content)
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
