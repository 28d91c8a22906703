import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.android.phone import CLASSES
from tests.programs import need

collect_ignore = ["on_the_phone.py", "staged_run.py"]  # each is run by name, in a process of its own


@pytest.fixture(scope="session")
def with_java(tmp_path_factory):
    """The environment for a child process that calls `phone.boot`."""
    if sys.platform != "linux":
        pytest.skip("python-for-android is installed on Linux only")
    classes = tmp_path_factory.mktemp("classes")
    sources = Path(__file__).with_name("java").rglob("*.java")
    subprocess.run([need("javac"), "-J-XX:TieredStopAtLevel=1", "-d", classes, *sources], check=True)
    return os.environ | {CLASSES: str(classes)}
