"""All that a screen can reach: the game, the store, the machine, and the other screens."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from kivy.clock import Clock

from companion.language import _, explain, sentence
from companion.platform import Device, FileKind
from companion.ui.camera import SharedCamera
from companion.ui.chimes import Chimes
from companion.ui.kit import theme
from companion.ui.kit.buttons import Action, ListRow
from companion.ui.kit.pictures import Icon
from companion.ui.kit.sheets import MenuItem, Sheet
from companion.ui.window import ScreenStack
from companion.voice import Voice
from okto import OktoError

Result = TypeVar("Result")


def post(action: Callable[[], object]) -> None:
    """From any thread: run this on the screen's."""
    Clock.schedule_once(lambda _elapsed: action())


@dataclass
class Context:
    stack: ScreenStack
    device: Device
    camera: SharedCamera
    voice: Voice
    chimes: Chimes
    working: int = 0  # calls of `in_background` that have not answered yet

    @property
    def is_phone(self) -> bool:
        return theme.is_phone(self.stack.size)

    def open(self, name: str, /, **options: Any) -> None:
        self.stack.open(name, options)

    def replace(self, name: str, /, **options: Any) -> None:
        """In place of the screen at the front, so that Back does not return to it."""
        self.stack.open(name, options, keep=-1)

    def open_from_home(self, name: str, /, **options: Any) -> None:
        """Back then leads to Home, however this screen was reached."""
        self.stack.open(name, options, keep=1)

    def back(self) -> None:
        self.stack.back()

    def home(self) -> None:
        self.stack.close_down_to(1)

    def sheet(self, title: str, *parts: Any) -> Sheet:
        return self.stack.show_sheet(title, parts)

    def close_sheet(self) -> None:
        self.stack.close_sheet()

    def closing_sheet(self, action: Action) -> Action:
        """For a button on a sheet."""

        def close_and_act() -> None:
            self.close_sheet()
            action()

        return close_and_act

    def menu(self, title: str, items: Sequence[MenuItem]) -> Sheet:
        rows = [
            ListRow(text, detail, self.closing_sheet(action), Icon(icon) if icon else None, ground=theme.RAISED)
            for text, action, icon, detail in items
        ]
        return self.sheet(title, *rows)

    def toast(self, text: str, undo: Action | None = None, offer: MenuItem | None = None) -> None:
        self.stack.show_toast(text, MenuItem(_("Undo"), undo) if undo else offer)

    def warn(self, error: OktoError) -> None:
        self.toast(sentence(explain(error)))

    def in_background(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[OktoError], object] | None = None,
    ) -> None:
        """`done`, or `failed` (by default a toast), runs on the screen's thread, though the screen may have left."""

        def answer(action: Action) -> None:
            self.working -= 1
            action()

        def run() -> None:
            try:
                outcome = partial(done, work())
            except OktoError as error:
                outcome = partial(failed or self.warn, error)
            except Exception as error:  # a screen must never wait for ever on a thread that died
                logging.getLogger(__name__).exception("work in the background failed")
                outcome = partial(failed or self.warn, OktoError("that failed ({reason})", reason=repr(error)))
            post(partial(answer, outcome))

        self.working += 1
        threading.Thread(target=run, daemon=True).start()

    def export(self, stem: str, suffix: str, content: bytes) -> None:
        """Hand a file to the user, and say where it went."""
        name = f"okto-{stem}-{datetime.now().astimezone():%Y-%m-%d-%H%M}{suffix}"
        self.device.export(name, content, lambda where: self.toast(_("Saved as {name}.", name=where)), self.warn)

    def pick_file(self, kind: FileKind, picked: Callable[[Path], None]) -> None:
        """With the system's chooser, or else the screen "files", which closes itself before it calls `picked`."""
        if self.device.has_chooser:
            self.device.pick_file(kind, picked, self.warn)
        else:
            self.open("files", kind=kind, picked=picked)
