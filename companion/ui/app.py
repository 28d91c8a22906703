"""The Kivy application: it owns the desk, and opens pages."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.utils import platform

from companion.desk.devices import Desktop
from companion.desk.eye import Eye
from companion.desk.feed import Preview
from companion.desk.saved import Saved
from companion.desk.table import Table
from companion.language import _, explain, sentence, set_language
from companion.live.status import Event
from companion.overlay import png_from_screen
from companion.storage import data_folder, write_atomically
from companion.ui import theme
from companion.ui.pages import PAGES, Page
from companion.ui.shell import Shell
from okto import Board, OktoError

BACK_KEY = 27  # Android's back button, and Escape
SETTLING_SECONDS = 0.6  # for the layout to come to rest before a screenshot
SCREENSHOT_PATIENCE = 60


def post(action: Callable[[], None]) -> None:
    Clock.schedule_once(lambda _: action())


class CompanionApp(App):
    title = "OKTO Companion"
    icon = str(theme.ASSETS / "icon.png")
    use_kivy_settings = False

    def __init__(
        self, source: int | Path | None = None, board: Board | None = None, language: str | None = None,
        screenshot: Path | None = None, device: Desktop | None = None,
    ) -> None:  # fmt: skip
        super().__init__()
        self._source, self._screenshot = source, screenshot
        self.failure: OktoError | None = None
        self._notices: list[Callable[[], str]] = []
        self.last_folder = Path.cwd()
        self._sounds: dict[str, Any] = {}
        self.shell = Shell(self)
        if platform == "android":
            from companion.desk.android import Android

            device = Android(post, self.warn)
        self.device = device or Desktop()
        folder = Path(self.user_data_dir) if platform == "android" else data_folder()
        self.saved = Saved(folder, self.warn, read_only=screenshot is not None)
        set_language(language or self.saved.settings.language or self.device.language())
        self.table = Table(self.saved)
        if board:
            self.table.use_board(board)
        self.eye = Eye(self.table, self.saved, self.device, post, self)
        last = self.saved.settings.page
        self.page: Page = PAGES[last if last in PAGES and PAGES[last].reopens and not source else "play"](self)

    def build(self) -> Shell:
        Window.softinput_mode = "below_target"
        Window.bind(on_keyboard=self._on_key, on_drop_file=self._on_drop)
        return self.shell

    def on_start(self) -> None:
        source = self.saved.settings.camera if self._source is None else self._source
        self.eye.look_at(source, or_example=self._source is None)
        if self.saved.settings.game and isinstance(source, int):
            self.eye.start_referee(resume=True)
        if self._screenshot:
            Clock.schedule_interval(self._shoot_when_read, 0.1)

    def on_pause(self) -> bool:
        if isinstance(self.eye.source, int):
            self.eye.pause()
        return True

    def on_resume(self) -> None:
        self.eye.resume()

    def on_stop(self) -> None:
        self.eye.pause()
        Window.unbind(on_keyboard=self._on_key, on_drop_file=self._on_drop)

    def open_settings(self, *_: object) -> None:
        """Kivy would open its own settings on F1 or the menu key."""
        self.open("more")

    def _on_key(self, _window: object, key: int, *_: object) -> bool:
        """Back steps out of a zoom or a page. From the main screen it is left to the system."""
        if key != BACK_KEY:
            return False
        if self.shell.board.zoomed:
            self.shell.board.zoom(None)
        elif self.page.back:
            self.open(self.page.back)
        else:
            return False
        return True

    def _on_drop(self, _window: object, name: bytes, *_: object) -> None:
        self.eye.look_at(Path(name.decode(errors="surrogateescape")))

    def open(self, name: str, **options: Any) -> None:
        self.page.leave()
        self.page = PAGES[name](self, **options)
        self.saved.change(page=name)
        self.shell.board.zoom(None)

    def refresh(self) -> None:
        self.shell.refresh()

    def undo(self) -> None:
        self.table.undo()
        self.page.table_changed()

    def change_settings(self, **settings: Any) -> None:
        self.saved.change(**settings)
        if "language" in settings:
            set_language(settings["language"] or self.device.language())
        self.refresh()

    def choose_photo(self) -> None:
        if self.device.has_gallery:
            self.device.pick_photo(self.saved.folder, self.eye.look_at)
        else:
            self.open("files", back=self.saved.settings.page)

    @property
    def messages(self) -> list[str]:
        """Worded as they are shown, so that they follow a change of language."""
        return [notice() for notice in self._notices]

    def say(self, notice: Callable[[], str]) -> None:
        if notice() not in self.messages:
            self._notices.append(notice)
        self.refresh()

    def warn(self, error: OktoError) -> None:
        self.say(lambda: sentence(explain(error)))

    def dismiss(self) -> None:
        del self._notices[:1]
        self.refresh()

    def export(self, stem: str, suffix: str, content: bytes) -> None:
        name = f"okto-{stem}-{datetime.now().astimezone():%Y-%m-%d-%H%M}{suffix}"
        try:
            self.device.export(name, content, lambda where: self.say(lambda: _("Saved as {name}.", name=where)))
        except OktoError as error:
            self.warn(error)

    def picture(self) -> bytes:
        """The window as a PNG."""
        texture = self.shell.export_as_image().texture
        return png_from_screen(texture.pixels, texture.size)

    def on_preview(self, preview: Preview | None) -> None:
        first = self.shell.board.texture is None
        self.shell.board.show_frame(preview)
        if first and not self.page.typing:
            self.refresh()

    def on_grid(self) -> None:
        self.shell.follow_grid()

    def on_table(self) -> None:
        self.page.table_changed()

    def on_events(self, events: list[Event]) -> None:
        for kind in {event.kind for event in events} & {"foul", "win"} if self.saved.settings.sound else ():
            self.play_sound(kind)

    def play_sound(self, name: str) -> None:
        from kivy.core.audio import SoundLoader

        if name not in self._sounds:
            self._sounds[name] = SoundLoader.load(str(theme.ASSETS / f"{name}.wav"))
        if self._sounds[name]:  # None where the machine has no sound
            self._sounds[name].play()

    def _shoot_when_read(self, _elapsed: float) -> bool:
        waiting = self.eye.source is not None and not self.eye.has_read and Clock.get_boottime() < SCREENSHOT_PATIENCE
        if not waiting:
            Clock.schedule_once(self._shoot, SETTLING_SECONDS)
        return waiting

    def _shoot(self, _elapsed: float) -> None:
        try:
            if self._screenshot:
                write_atomically(self._screenshot, self.picture())
            self.failure = self.eye.problem
        except OktoError as error:
            self.failure = error
        self.stop()
