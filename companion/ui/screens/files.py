"""The file chooser, on a system that has none of its own."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar, NamedTuple

from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout

from companion.camera.feed import Preview
from companion.camera.thumbnails import thumbnail
from companion.language import _
from companion.platform import FileKind
from companion.text.problems import problem_text
from companion.ui.board.view import Thumbnail
from companion.ui.context import Context
from companion.ui.kit import theme
from companion.ui.kit.buttons import ListRow, TapButton, icon_button
from companion.ui.kit.layout import Row, Tiles, show_only
from companion.ui.kit.long_list import LongList
from companion.ui.kit.pictures import Icon
from companion.ui.kit.text import Field, note
from companion.ui.screen import Page
from okto import OktoError
from okto.errors import file_error

PHOTOS = {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".tif", ".tiff", ".bmp", ".gif", ".heic", ".heif", ".avif"}
VIDEOS = {".mp4", ".mov", ".mkv", ".webm", ".avi"}
SUFFIXES = {FileKind.PHOTO: PHOTOS | VIDEOS, FileKind.DOCUMENT: {".json", ".txt", ".csv", ".tsv", ".md", ""}}


class Entry(NamedTuple):
    path: Path
    is_folder: bool


def _printable(name: str) -> str:
    """A file's name may hold bytes that are no letter."""
    return name.encode(errors="replace").decode()


def _can_be_opened(path: Path, suffixes: set[str]) -> bool:
    """Reading a pipe or a device can wait for ever."""
    return path.suffix.lower() in suffixes and os.path.isfile(path)


def _entries(folder: Path, suffixes: set[str]) -> list[Entry]:
    """Folders first. A slow drive is why this runs off the screen's thread."""
    try:
        entries = [Entry(path, os.path.isdir(path)) for path in folder.iterdir() if not path.name.startswith(".")]
    except OSError as error:
        raise file_error(error) from None
    wanted = [entry for entry in entries if entry.is_folder or _can_be_opened(entry.path, suffixes)]
    return sorted(wanted, key=lambda entry: (not entry.is_folder, entry.path.name.casefold()))


class FilesScreen(Page):
    _last_folders: ClassVar[dict[FileKind, Path]] = {}

    def __init__(self, context: Context, kind: FileKind, picked: Callable[[Path], object]) -> None:
        super().__init__(context, _("Open a photo") if kind is FileKind.PHOTO else _("Open a file"))
        self._kind, self._picked = kind, picked
        self._unpictured: list[tuple[Path, AnchorLayout]] = []
        self._is_picturing = False
        places = context.device.places()
        shortcuts = [TapButton(_printable(name), partial(self._show, path), height=dp(44)) for name, path in places]
        self._up = icon_button("back", _("Up one folder"), None, "plain")
        self._path = Field(_("A folder or a file"))
        self._path.bind(on_text_validate=lambda _field: self._open_typed())
        self._list, self._message = LongList(self._row, page=60, spacing=dp(6)), note()
        self.body.show(Tiles(*shortcuts, narrowest=dp(104)), Row(self._up, self._path), self._list, self._message)
        last = self._last_folders.get(kind)
        self._show(last if last and os.path.isdir(last) else places[0].path)

    def leave(self) -> None:
        self._unpictured.clear()

    def _show(self, folder: Path) -> None:
        self._folder, self._path.text, self._message.text = folder, _printable(str(folder)), ""
        self._up.action = partial(self._show, folder.parent) if folder.parent != folder else None
        self._list.show_items([])
        self._unpictured.clear()

        def list_them(entries: list[Entry]) -> None:
            if folder == self._folder:
                self._list.show_items(entries)
                self._message.text = "" if entries else _("Nothing here can be opened.")
                self.scroll.scroll_y = 1

        def complain(problem: OktoError) -> None:
            if folder == self._folder:
                self._message.text = problem_text(problem)

        self.context.in_background(partial(_entries, folder, SUFFIXES[self._kind]), list_them, complain)

    def _row(self, entry: Entry) -> ListRow:
        path, is_folder = entry
        icon = Icon("folder", theme.ACCENT) if is_folder else Icon("photo" if self._kind is FileKind.PHOTO else "list")
        if is_folder or self._kind is not FileKind.PHOTO:
            return ListRow(_printable(path.name), "", partial(self._show if is_folder else self._pick, path), icon)
        frame = AnchorLayout(size_hint=(None, None), size=(dp(96), dp(72)))
        frame.add_widget(icon)
        self._unpictured.append((path, frame))
        self._picture_next()
        return ListRow(_printable(path.name), "", partial(self._pick, path), frame, padding=theme.GAP)

    def _picture_next(self) -> None:
        """One at a time, from the top."""
        if self._is_picturing or not self._unpictured:
            return
        path, frame = self._unpictured.pop(0)

        def show(preview: Preview | None) -> None:
            if preview:
                picture = Thumbnail(size=frame.size)
                picture.show_picture(preview)
                show_only(frame, picture)
            self._is_picturing = False
            self._picture_next()

        self._is_picturing = True
        self.context.in_background(partial(thumbnail, path), show, lambda _error: show(None))

    def _open_typed(self) -> None:
        """A path may be pasted, with the quotes that a file manager puts round it."""
        path = self._folder / os.path.expanduser(self._path.text.strip().strip("\"'").replace("\0", ""))
        if os.path.isfile(path):
            self._pick(path)
        else:
            self._show(path)

    def _pick(self, path: Path) -> None:
        self._last_folders[self._kind] = path.parent
        self.context.back()
        self._picked(path)
