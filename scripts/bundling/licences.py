"""The licences of what a bundle holds."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
TEXTS = Path(__file__).with_name("licence_texts")  # of what Kivy's wheels hold without its licence


def _of_packages(sources: set[Path]) -> Iterator[tuple[str, Path]]:
    for package in metadata.distributions():
        files = [Path(str(file.locate())).absolute() for file in package.files or ()]
        if not sources.isdisjoint(files) or package.name.lower() == "pyinstaller":  # whose loader starts the app
            texts = [file for file in files if LICENCE_NAME.search(file.name) and file.suffix not in (".py", ".pyc")]
            named = [file for file in files if file.name == "METADATA"]  # which at least names the licence
            yield from ((package.name, file) for file in texts or named)


def _of_debians_libraries(sources: set[Path]) -> Iterator[tuple[str, Path]]:
    """Those that Python's own modules bring along on Linux."""
    names = [f"*/{path.name}" for path in sources if path.is_relative_to("/lib") or path.is_relative_to("/usr/lib")]
    if names and shutil.which("dpkg"):
        owners = subprocess.run(["dpkg", "--search", *names], capture_output=True, text=True).stdout
        for name in set(re.findall(r"^[^:\s]+", owners, re.MULTILINE)):
            yield name, Path("/usr/share/doc", name, "copyright")


def copy_licences(sources: Iterable[str], folder: Path) -> None:
    """One folder for each thing that any of these files came from."""
    paths = {Path(source).absolute() for source in sources}
    pythons = [*Path(sysconfig.get_path("stdlib")).glob("LICENSE*"), *Path(sys.base_prefix).glob("LICENSE*")]
    licences = [
        ("okto-companion", ROOT / "LICENSE"),
        ("Inter", ROOT / "companion/ui/assets/Inter-licence.txt"),
        ("Roboto", TEXTS / "Roboto.txt"),
        ("SDL", TEXTS / "SDL.txt"),
        *(("SDL", path) for path in Path(sys.prefix).glob("**/share/sdl2/bin/LICENSE*")),
        *(("GLEW", TEXTS / "GLEW.txt") for path in paths if path.name == "glew32.dll"),
        *(("Python", path) for path in pythons),
        *_of_packages(paths),
        *_of_debians_libraries(paths),
    ]
    for name, path in licences:
        if path.is_file():
            (folder / name).mkdir(parents=True, exist_ok=True)
            with (folder / name / path.name).open("ab") as copy:  # numpy has many files of one name
                copy.write(path.read_bytes() + b"\n")
