import os
import shutil
import sys

import pytest


def need(program):
    """Its path. Without it the test is skipped, except in CI on Linux, which installs them all."""
    path = shutil.which(program)
    if path is None:
        if os.environ.get("CI") == "true" and sys.platform == "linux":
            pytest.fail(f"{program} is not installed")
        pytest.skip(f"{program} is not installed")
    return path
