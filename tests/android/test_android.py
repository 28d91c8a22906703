import subprocess
import sys

from tests.messages import ROOT


def test_the_device_through_real_pyjnius(with_java):
    # Java handles segmentation faults of its own, which the fault handler would report.
    options = ["-q", "-p", "no:faulthandler", "-o", "addopts=--import-mode=importlib"]
    command = [sys.executable, "-m", "pytest", *options, "tests/android/on_the_phone.py"]
    done = subprocess.run(command, cwd=ROOT, env=with_java, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
