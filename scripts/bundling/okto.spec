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

# Kivy's Windows wheels keep SDL, GLEW and ANGLE outside any package. It falls back on ANGLE without OpenGL 2.
libraries = [*Path(sys.prefix).glob("share/*/bin/*.dll")] if sys.platform == "win32" else []

UNUSED_MODULES = [
    "PIL", "pillow_heif",  # HEIC's decoder is under the GPL
    "android", "companion.platform.android", "jnius",
    "_tkinter", "docutils", "mypy", "pygments", "pytest", "setuptools", "sqlite3", "sympy", "tkinter", "torch",
    "kivy.core.camera", "kivy.core.spelling", "kivy.core.video", "kivy.garden", "kivy.lib.gstplayer", "kivy.tests", "requests",
]
UNUSED_FILES = re.compile(r"cv2/(data|qt)/|onnxruntime/capi/(lib)?onnxruntime\.")  # its Python module has it built in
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
