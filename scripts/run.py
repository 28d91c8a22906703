"""Set the project up in .venv, then run one of its commands: `python3 scripts/run.py okto example`."""

from __future__ import annotations  # so that an old Python gets as far as being told that it is too old

import ctypes.util
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TOOLS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
OLDEST, NEWEST = (3, 11), (3, 14)
NEWEST_ON_MACOS = (3, 13)  # its OpenCV needs a numpy that has no later wheels
LIBRARIES = ("GL", "EGL", "EGL_mesa", "glib-2.0")
DEBIAN_PACKAGES = ["libegl1", "libegl-mesa0", "libgl1", "libgl1-mesa-dri", "libglib2.0-0"]


def wrong_python(version: tuple[int, int], system: str) -> str | None:
    last = NEWEST_ON_MACOS if system == "darwin" else NEWEST
    if OLDEST <= version <= last:
        return None
    oldest, newest, this = (f"{major}.{minor}" for major, minor in (OLDEST, last, version))
    return (
        f"OKTO Companion needs Python {oldest} to {newest}, and this is {this}. "
        f"Install one from python.org or your package manager, and run this script with python{newest}."
    )


def install_system_libraries() -> None:
    """OpenCV and Kivy need these on Linux. A desktop has them; a bare server or container does not."""
    if sys.platform != "linux" or all(map(ctypes.util.find_library, LIBRARIES)):
        return
    if os.geteuid() == 0 and shutil.which("apt-get"):
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-y", "-qq", *DEBIAN_PACKAGES], check=True, stdout=subprocess.DEVNULL)
    else:
        print("Some graphics libraries seem to be missing. On Debian: sudo apt-get install", *DEBIAN_PACKAGES)


def install_project(extra: str) -> None:
    stamp, wanted = ROOT / ".venv" / f"installed{extra}", (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Installing into .venv; this happens once.", file=sys.stderr)
    if not shutil.which("pip", path=TOOLS):  # also after a first try that was cut short
        venv.create(ROOT / ".venv", with_pip=True)
    subprocess.run([TOOLS / "python", "-m", "pip", "install", "-q", "-e", f".{extra}"], cwd=ROOT, check=True)
    stamp.write_bytes(wanted)


def main() -> int | str:
    if len(sys.argv) < 2:
        return __doc__
    if complaint := wrong_python(sys.version_info[:2], sys.platform):
        return f"run.py: {complaint}"
    try:
        install_system_libraries()
        install_project("" if sys.argv[1] == "okto" else "[dev]")
        return subprocess.run([TOOLS / sys.argv[1], *sys.argv[2:]], check=False).returncode
    except (subprocess.CalledProcessError, OSError) as error:
        return f"run.py: {error}"
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
