"""How large a desktop's screen is and how it is scaled, found before any window is open."""

import ctypes
import ctypes.util
import os
import re
from typing import Any

from companion.platform.device import Screen

PLAIN_DPI = 96
SPI_GETWORKAREA = 0x30
DENSITIES = (1.0, 4.0)  # the least and the most that are believed


def measure(system: str) -> Screen:
    if system == "Windows":
        return _on_windows()
    if system == "Darwin":
        return _on_macos()
    return _on_x11()


def windows_library(name: str) -> Any:
    return getattr(vars(ctypes)["windll"], name)  # ctypes has `windll` on Windows only


def _on_windows() -> Screen:
    """Kivy scales the window itself, so the room is given in unscaled points."""
    user32 = windows_library("user32")
    area = (ctypes.c_int32 * 4)()
    if not user32.SystemParametersInfoW(SPI_GETWORKAREA, 0, area, 0):
        return Screen()
    left, top, right, bottom = area
    scale = user32.GetDpiForSystem() / PLAIN_DPI
    return Screen(room=(round((right - left) / scale), round((bottom - top) / scale)))


def _on_macos() -> Screen:
    from AppKit import NSScreen

    main = NSScreen.mainScreen()
    if main is None:
        return Screen()
    size = main.visibleFrame().size
    return Screen(room=(round(size.width), round(size.height)))


def _on_x11() -> Screen:
    """Kivy ignores Linux's scaling. Desktops publish it as the resource Xft.dpi, under Wayland too."""
    library = os.environ.get("DISPLAY") and ctypes.util.find_library("X11")
    if not library:
        return Screen()
    x11 = ctypes.CDLL(library)
    x11.XOpenDisplay.restype = ctypes.c_void_p
    x11.XResourceManagerString.restype = ctypes.c_char_p
    display = ctypes.c_void_p(x11.XOpenDisplay(None))
    if not display:
        return Screen()
    number = x11.XDefaultScreen(display)
    room = x11.XDisplayWidth(display, number), x11.XDisplayHeight(display, number)
    resources = x11.XResourceManagerString(display) or b""
    x11.XCloseDisplay(display)
    return Screen(density=density_from(resources), room=room)


def density_from(resources: bytes) -> float | None:
    dpi = re.search(rb"^Xft\.dpi:\s*(\d+)", resources, re.MULTILINE)
    if dpi is None:
        return None
    least, most = DENSITIES
    return min(max(int(dpi[1]) / PLAIN_DPI, least), most)
