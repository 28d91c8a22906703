# PyInstaller's recipe, which scripts/bundle runs.
import re
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(SPECPATH).parents[1]
sys.path.insert(0, str(ROOT))

from scripts.bundling.licences import copy_licences

# The same data as the wheel's.
package_data = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["package-data"]
data = [path for package, patterns in package_data.items() for each in patterns for path in (ROOT / package).glob(each)]

# Commands and screens are imported by name.
modules = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in (ROOT / "companion").rglob("[!_]*.py")]

# Kivy's Windows wheels keep these outside any package. Beside them lie ANGLE, which Kivy uses only when told to, and
# SDL's decoders for other formats than PNG and WAV.
libraries = [*Path(sys.prefix).glob("share/sdl2/bin/SDL2*.dll"), *Path(sys.prefix).glob("share/glew/bin/*.dll")]

UNUSED_MODULES = [
    "PIL", "android", "companion.platform.android", "jnius",
    "_tkinter", "certifi", "docutils", "numpy.f2py", "pydoc_data", "pygments", "requests", "setuptools", "sqlite3", "tkinter",
    "kivy.core.camera", "kivy.core.spelling", "kivy.core.video", "kivy.garden", "kivy.graphics.svg", "kivy.lib.gstplayer",
    "kivy.tests",
]
UNUSED_FILES = re.compile(r"cv2/data/|DejaVuSans|libEGL\.dll|libGLESv2\.dll|d3dcompiler")
# The rest, such as OpenGL and the C++ library, must be the desktop's own, or its graphics driver may not load.
PYTHONS_LIBRARIES = ["libbz2*", "libcrypto*", "libexpat*", "libffi*", "liblzma*", "libssl*", "libuuid*"]

found = Analysis(
    [str(ROOT / "scripts/bundling/entry.py")],
    pathex=[str(ROOT)],
    binaries=[(str(path), ".") for path in libraries],
    datas=[(str(path), str(path.parent.relative_to(ROOT))) for path in data],
    hiddenimports=[name for name in modules if ".android" not in name],
    hookspath=[str(ROOT / "scripts/bundling/hooks")],
    excludes=UNUSED_MODULES,
)
if sys.platform == "linux":
    found.exclude_system_libraries(PYTHONS_LIBRARIES)
files = [each for each in found.binaries + found.datas if not UNUSED_FILES.search(Path(each[0]).as_posix())]

program = EXE(
    PYZ(found.pure),
    found.scripts,
    name="okto",
    exclude_binaries=True,
    icon=str(ROOT / "companion/ui/assets/icon.png") if sys.platform == "win32" else None,
    hide_console="hide-early" if sys.platform == "win32" else None,  # after a double click, but not in a terminal
    upx=False,
)
COLLECT(program, files, name="okto", upx=False)
if sys.platform == "linux":  # these come with debugging symbols; strip can break the wheels' other libraries
    inside = Path(DISTPATH, "okto", "_internal")
    subprocess.run(["strip", *inside.glob("kivy/**/*.so"), *inside.glob("python3*/**/*.so"), *inside.glob("libpython*")])
copy_licences([source for _name, source, _kind in files + found.pure], Path(DISTPATH, "okto", "licences"))
