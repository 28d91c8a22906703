"""The bundle's entry point."""

import os
import sys

from companion.cli.main import main

if __name__ == "__main__":
    if sys.platform == "linux":  # the system's own programs, such as its voice, must not load the bundle's libraries
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    sys.exit(main())
