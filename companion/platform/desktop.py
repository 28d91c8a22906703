"""Linux, macOS and Windows."""

import os
import platform
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from subprocess import DEVNULL

from companion import storage
from companion.language import _
from companion.platform import desktop_screen, webcams
from companion.platform.desktop_speech import system_speech
from companion.platform.device import Camera, Failed, FileKind, Frames, Insets, Place, Post, Screen, run_now
from okto import OktoError

MOUNT_POINTS = {"Darwin": ["Volumes/*"], "Linux": ["media/*/*", "run/media/*/*", "mnt/*"]}


class Desktop:
    has_chooser = False
    takes_streams = True
    opens_files = True

    def __init__(self, post: Post = run_now, system: str | None = None) -> None:
        self._post = post
        self._system = system or platform.system()
        self._may_sleep: threading.Event | None = None
        self.speech = system_speech(self._system)

    def description(self) -> str:
        return platform.platform()

    def language(self) -> str | None:
        return None

    def data_folder(self) -> Path:
        return storage.data_folder()

    def cameras(self) -> list[Camera]:
        return webcams.listed(self._system)

    def allow_camera(self, allowed: Callable[[], None], refused: Failed) -> None:
        def answer(granted: bool) -> None:
            if granted:
                allowed()
            else:
                refused(OktoError("allow the camera for your terminal in System Settings, Privacy & Security, Camera"))

        if self._system == "Darwin":
            webcams.ask_macos(lambda granted: self._post(lambda: answer(granted)))
        else:
            allowed()

    def camera_frames(self, number: int) -> Frames:
        return webcams.frames(number, self._system)

    def hold_focus(self, held: bool) -> None:
        """A webcam would keep such a setting after the app has closed, so its focus is left to it."""

    def pick_file(self, kind: FileKind, picked: Callable[[Path], None], failed: Failed) -> None:
        raise NotImplementedError("on a desktop the app browses the files itself")

    def places(self) -> list[Place]:
        import platformdirs

        folders = [
            Place(_("Home folder"), Path.home()),
            Place(_("Pictures"), platformdirs.user_pictures_path()),
            Place(_("Documents"), platformdirs.user_documents_path()),
            Place(_("Downloads"), platformdirs.user_downloads_path()),
        ]
        return [place for place in folders if os.path.isdir(place.path)] + self._drives()

    def _drives(self) -> list[Place]:
        if self._system == "Windows":
            return [Place(f"{letter}:", Path(f"{letter}:\\")) for letter in _drive_letters()]
        root = Path("/")
        mounted = [path for pattern in MOUNT_POINTS.get(self._system, []) for path in root.glob(pattern)]
        return [Place("/", root)] + [Place(path.name, path) for path in sorted(mounted) if os.path.ismount(path)]

    def export(self, name: str, content: bytes, saved: Callable[[str], None], failed: Failed) -> None:
        """Into the user's documents; with OKTO_DATA_DIR set, everything stays under that."""
        from platformdirs import user_documents_path

        try:
            folder = storage.make_folder(Path(os.environ.get("OKTO_DATA_DIR") or user_documents_path()) / "OKTO")
            path = storage.unused_name(folder, Path(name).stem, Path(name).suffix)
            storage.write_atomically(path, content)
        except OktoError as error:
            failed(error)
        else:
            saved(str(path))

    def open_file(self, where: str, failed: Failed) -> None:
        def open_it() -> None:
            try:
                if sys.platform == "win32":
                    os.startfile(where)
                else:
                    opener = "open" if self._system == "Darwin" else "xdg-open"
                    subprocess.run([opener, os.path.abspath(where)], check=True, stdout=DEVNULL, stderr=DEVNULL)
            except (OSError, subprocess.CalledProcessError):
                self._post(lambda: failed(OktoError("no program here opens {name}", name=Path(where).name)))

        threading.Thread(target=open_it, daemon=True).start()  # xdg-open may wait until the file is closed

    def screen(self) -> Screen:
        return desktop_screen.measure(self._system)

    def watch_insets(self, changed: Callable[[Insets], None]) -> None:
        changed(Insets())

    def keep_awake(self, awake: bool) -> None:
        if awake and self._may_sleep is None:
            self._may_sleep = threading.Event()
            threading.Thread(target=_stay_awake, args=[self._may_sleep], daemon=True).start()
        elif not awake and self._may_sleep is not None:
            self._may_sleep.set()
            self._may_sleep = None


def _stay_awake(may_sleep: threading.Event) -> None:
    """On a thread of its own, because asking Linux's desktop can take a moment."""
    from wakepy import keep

    with keep.presenting(on_fail="pass"):  # a machine with no desktop has no screen to keep on
        may_sleep.wait()


def _drive_letters() -> list[str]:
    """From Windows's own list: looking into each drive would wait on empty card readers and lost networks."""
    present = desktop_screen.windows_library("kernel32").GetLogicalDrives()
    return [chr(ord("A") + bit) for bit in range(26) if present & (1 << bit)]
