"""All that a screen can reach: the game, the store, the machine, and the other screens."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from kivy.clock import Clock

from calibration.sets import BUILT_IN_SET, BUNDLED_SETS, GameSet
from companion.controller import commands
from companion.controller.controller import Controller
from companion.controller.view import View
from companion.language import _, explain, sentence
from companion.platform import Device, FileKind
from companion.speech.voice import Voice
from companion.storage.store import Store
from companion.ui.camera import SharedCamera
from companion.ui.chimes import Chimes
from companion.ui.game_choices import last_choices, remember_choices
from companion.ui.kit import theme
from companion.ui.kit.buttons import Action, ListRow
from companion.ui.kit.pictures import Icon
from companion.ui.kit.sheets import MenuItem, Sheet
from companion.ui.window import ScreenStack
from okto import OktoError

if TYPE_CHECKING:
    from vision.grid import Grid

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
    store: Store
    controller: Controller
    view: View | None = None  # the game in hand, as of the last event that reached the screen's thread
    mirrored_this_run: bool | None = None
    working: int = 0  # calls of `in_background` that have not answered yet

    @property
    def is_phone(self) -> bool:
        return theme.is_phone(self.stack.size)

    @property
    def game_set(self) -> GameSet:
        """The one last used."""
        return (BUNDLED_SETS | self.store.sets.all()).get(self.store.settings.game_set, BUILT_IN_SET)

    @property
    def mirrored(self) -> bool | None:
        """Whether the camera's picture is a mirror image. None leaves it to the reader."""
        return self.store.settings.mirrored if self.mirrored_this_run is None else self.mirrored_this_run

    def use_set(self, game_set: GameSet) -> GameSet:
        """Save it, unless it is saved already, as the one last used. Returns it under the name that it got."""
        bundled = [set_id for set_id, each in BUNDLED_SETS.items() if each == game_set]
        self.store.change_settings(game_set=bundled[0] if bundled else self.store.sets.add(game_set))
        return self.game_set

    def send(self, command: commands.Command, then: Action) -> None:
        """`then` runs on the screen's thread, once `view` shows what the command did."""
        self.controller.send(command)
        self.controller.after(partial(post, then))

    def open_table(self, command: commands.Command, marked: "Grid | None" = None) -> None:
        """Send a command such as `NewGame` or `OpenGame`, and show the game."""
        self.send(command, then=partial(self.open_from_home, "table", marked=marked))

    def referee(self, game_set: GameSet, marked: "Grid | None" = None) -> None:
        """Watch a table with this set on it: the game in hand if that was played there, or else a new one."""
        view = self.view
        if view and view.game.details.at_table and not view.result:
            details, rules = replace(view.game.details, game_set=game_set), view.position.rules
            if view.position.board == game_set.board:
                self.open_table(commands.ChangeDetails(details), marked)
                return
        else:
            # Nobody who taps "Referee my table" expects to meet the computer there.
            choices = replace(last_choices(self.store, at_table=True), computer=None)
            remember_choices(self.store, choices)
            details, rules = choices.details(game_set), choices.rules
        self.open_table(commands.NewGame(details, rules), marked)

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
        """The text may name a file, whose name may hold bytes that are no letter."""
        self.stack.show_toast(text.encode(errors="replace").decode(), MenuItem(_("Undo"), undo) if undo else offer)

    def say_saved(self, name: str) -> None:
        """Of something that was put in the store. While it cannot be saved, a bar says that instead."""
        if self.store.folder.problem is None:
            self.toast(_("Saved as {name}.", name=name))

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

        def saved(where: str) -> None:
            opening = MenuItem(_("Open"), partial(self.device.open_file, where, self.warn))
            is_for_people = self.device.opens_files and suffix != ".json"
            self.toast(_("Saved as {name}.", name=where), offer=opening if is_for_people else None)

        self.device.export(name, content, saved, self.warn)

    def pick_file(self, kind: FileKind, picked: Callable[[Path], None]) -> None:
        """With the system's chooser, or else the screen "files", which closes itself before it calls `picked`."""
        if self.device.has_chooser:
            self.device.pick_file(kind, picked, self.warn)
        else:
            self.open("files", kind=kind, picked=picked)
