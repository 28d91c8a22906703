"""The menu, with the settings; and choosing a file on a desktop."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.language import LANGUAGES, _
from companion.ui.pages.page import Page, Sections
from companion.ui.widgets import TapButton, choice, heading, note, row, tiles
from okto.errors import file_error

if TYPE_CHECKING:
    from companion.ui.app import CompanionApp

PICTURES = {".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".bmp", ".heic", ".mp4", ".mov", ".mkv", ".webm", ".avi"}
PER_PAGE = 30


class MorePage(Page):
    has_board = False

    def _use_camera(self, index: int | None) -> None:
        self.app.change_settings(camera=index)
        self.eye.look_at(index)

    def _example(self) -> None:
        self.eye.stop_referee()
        self.eye.show_example()
        self.app.open("play")

    def sections(self) -> Sections:
        app, settings = self.app, self.app.saved.settings
        jobs = {
            "new_game": _("New game"),
            "guide": _("How to play"),
            "learn": _("Learn my board"),
            "boards": _("Boards"),
            "stock": _("Stock"),
            "games": _("Saved games"),
        }
        cameras = [(_("Camera {number}", number=index), index) for index in app.device.cameras()]
        languages = [(_("The system's"), None), *((name, code) for code, name in LANGUAGES.items())]
        return [
            [
                heading("OKTO Companion"),
                tiles([self.link(text, page) for page, text in jobs.items()], 2),
                note(_("OKTO is a game by Vince Vader. This app is unofficial, and works offline.")),
            ],
            [
                heading(_("What to look at")),
                choice([*cameras, (_("Touch only"), None)], self.eye.source, self._use_camera, 2),
                row(TapButton(_("Open a photo"), app.choose_photo), TapButton(_("Example"), self._example)),
            ],
            [
                heading(_("Language")),
                choice(languages, settings.language, lambda code: app.change_settings(language=code), 3),
                heading(_("Sounds")),
                choice([(_("Off"), False), (_("On"), True)], settings.sound, lambda on: app.change_settings(sound=on)),
            ],
        ]


class FilesPage(Page):
    has_board, reopens, typing = False, False, True

    def __init__(self, app: "CompanionApp", back: str = "play") -> None:
        super().__init__(app)
        self.back = "play" if back in ("more", "files", "") else back
        self.folder, self.first = app.last_folder, 0

    def _open(self, path: Path) -> None:
        if path.is_dir():
            self.first = 0
            self.put("folder", path)
        else:
            self.app.last_folder = path.parent
            self.app.open(self.back or "play")
            self.eye.look_at(path)

    def _entries(self) -> list[Path]:
        try:
            shown = [
                path
                for path in self.folder.iterdir()
                if path.name[0] != "." and (path.suffix.lower() in PICTURES or path.is_dir())
            ]
        except OSError as error:
            self.app.warn(file_error(error))
            return []
        return sorted(shown, key=lambda path: (path.suffix.lower() in PICTURES, path.name.lower()))

    def sections(self) -> Sections:
        entries, end = self._entries(), self.first + PER_PAGE
        names = [
            path.name.encode(errors="replace").decode() + "/" * (path.suffix.lower() not in PICTURES)
            for path in entries
        ]
        buttons = [
            TapButton(name, partial(self._open, path))
            for name, path in list(zip(names, entries, strict=True))[self.first : end]
        ]
        top = row(
            self.link(_("Cancel"), self.back or "play"),
            TapButton(_("Up one folder"), partial(self._open, self.folder.parent)),
        )
        more = TapButton(_("Next"), partial(self.put, "first", end), main=True) if len(entries) > end else None
        return [
            [heading(_("Open a photo")), note(str(self.folder).encode(errors="replace").decode()), top, *buttons, more]
        ]
