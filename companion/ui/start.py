"""Set Kivy up before it is imported, and run the app."""

import logging
import os
import re
import sys
from importlib import import_module
from pathlib import Path

from okto import Board, OktoError


def prepare(size: tuple[int, int], headless: bool = False) -> None:
    # Without these, importing Kivy takes over argv and stderr, and writes to the home folder.
    for setting in (
        "KIVY_NO_ARGS=1",
        "KIVY_NO_CONFIG=1",
        "KIVY_NO_FILELOG=1",
        "KIVY_LOG_MODE=PYTHON",
        "KCFG_KIVY_LOG_LEVEL=error",
    ):
        os.environ.setdefault(*setting.split("="))
    if headless:
        os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
        os.environ.setdefault("KIVY_CLIPBOARD", "sdl2")
    config = import_module("kivy.config").Config
    # Kivy logs a traceback when xclip or libmtdev is missing, though the app needs neither.
    logging.getLogger("kivy").addFilter(lambda record: not re.search("Cutbuffer|MTDev", str(record.msg)))
    config.set("kivy", "exit_on_escape", 0)
    config.set("kivy", "window_icon", str(Path(__file__).with_name("assets") / "icon.png"))
    config.set("graphics", "multisamples", 0)  # every edge is smoothed in its texture already
    if "ANDROID_ARGUMENT" not in os.environ:
        config.set("graphics", "width", size[0])
        config.set("graphics", "height", size[1])
        config.set("input", "mouse", "mouse,disable_multitouch")
        config.remove_option("input", "%(name)s")  # Linux touchpads would count as touch screens


def start(
    source: int | Path | None = None,
    board: Board | None = None,
    language: str | None = None,
    screenshot: Path | None = None,
    size: tuple[int, int] = (1280, 800),
) -> None:
    known = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "ANDROID_ARGUMENT")
    headless = sys.platform == "linux" and not any(os.environ.get(name) for name in known)
    if headless and not screenshot:
        raise OktoError("there is no display to open the app on: use --screenshot, or see okto --help")
    prepare(size, headless)
    from companion.ui.app import CompanionApp

    app = CompanionApp(source=source, board=board, language=language, screenshot=screenshot)
    try:
        app.run()
    finally:  # a worker left inside a network would abort the process as it exits
        app.eye.pause()
    if app.failure:
        raise app.failure
