"""Set Kivy up before it is imported, and run the app."""

import logging
import os
import re
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from companion.platform import is_android, this_device
from companion.ui.launch import Launch
from okto import OktoError

WINDOW = (1280, 800)
SMALLEST_WINDOW = 320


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
        if sys.platform == "linux":  # elsewhere Kivy's SDL has no such driver, and the window is hidden instead
            os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
        os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
        os.environ.setdefault("KIVY_CLIPBOARD", "sdl2")
    config = import_module("kivy.config").Config
    # Kivy logs a traceback when xclip or libmtdev is missing, though the app needs neither.
    logging.getLogger("kivy").addFilter(lambda record: not re.search("Cutbuffer|MTDev", str(record.msg)))
    config.set("kivy", "exit_on_escape", 0)
    config.set("kivy", "window_icon", str(Path(__file__).with_name("assets") / "icon.png"))
    config.set("graphics", "multisamples", 0)  # every edge is smoothed in its texture already
    if headless and sys.platform != "linux":
        config.set("graphics", "window_state", "hidden")
    if not is_android():
        config.set("graphics", "width", size[0])
        config.set("graphics", "height", size[1])
        config.set("graphics", "minimum_width", min(SMALLEST_WINDOW, size[0]))
        config.set("graphics", "minimum_height", min(SMALLEST_WINDOW, size[1]))
        config.set("input", "mouse", "mouse,disable_multitouch")
        config.remove_option("input", "%(name)s")  # Linux touchpads would count as touch screens


def _post(action: Callable[[], None]) -> None:
    """The device is made before Kivy may be imported, and answers only after."""
    from companion.ui.context import post

    post(action)


def start(launch: Launch | None = None) -> None:
    launch = launch or Launch()
    known = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "ANDROID_ARGUMENT")
    headless = sys.platform == "linux" and not any(os.environ.get(name) for name in known)
    if headless and not launch.screenshot:
        raise OktoError("there is no display to open the app on: use --screenshot, or see okto --help")
    device = this_device(_post)
    size = launch.window or WINDOW
    if not launch.screenshot:
        screen = device.screen()
        size = launch.window or screen.window_size(WINDOW)
        if screen.density:  # on Android, Kivy's own figure has the font scale in it, which would then count twice
            os.environ.setdefault("KIVY_METRICS_DENSITY", str(screen.density))
    prepare(size, headless)
    from companion.ui.app import CompanionApp

    app = CompanionApp(device, launch)
    try:
        app.run()
    finally:  # even after Ctrl-C, what was tapped is saved
        app.on_stop()
    if app.screenshot and app.screenshot.failure:
        raise app.screenshot.failure
    if problem := app.context.store.folder.problem:
        raise OktoError("not everything was saved ({reason})", reason=problem)
