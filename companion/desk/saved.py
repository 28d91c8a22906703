"""Settings, boards and the current table, each in its own file under the user's data folder."""

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from companion.language import LANGUAGES
from companion.storage import load_object, make_folder, set_aside, sweep_drafts, unused_name, write_json
from okto import Board, OktoError
from okto.format import board_from_dict, board_to_dict, check_version

SETTINGS_VERSION = 1
LONGEST_NAME = 40
Stored = TypeVar("Stored")


@dataclass(frozen=True)
class Settings:
    language: str | None = None  # None follows the system
    sound: bool = True
    camera: int | None = 0  # None: play by touch
    diagram: bool = False
    page: str = ""
    game: str = ""  # the file of the game that the live referee is following


def _settings_from(data: dict[str, Any]) -> Settings:
    check_version(data, SETTINGS_VERSION)
    settings = Settings(**{key: data[key] for key in asdict(Settings()) if key in data})
    kinds = ((settings.sound, bool), (settings.diagram, bool), (settings.page, str), (settings.game, str))
    if not all(isinstance(*pair) for pair in kinds) or not isinstance(settings.camera, int | None):
        raise ValueError(data)
    return settings if settings.language in LANGUAGES else replace(settings, language=None)


class Saved:
    """Nothing here raises: a file that cannot be read or written is reported through `warn`, and the app goes on."""

    def __init__(self, folder: Path, warn: Callable[[OktoError], None], *, read_only: bool = False) -> None:
        self.folder, self._warn, self._read_only = folder, warn, read_only
        self._untouchable: set[Path] = set()  # unreadable, and could not be moved either
        if not read_only:
            sweep_drafts(folder)
        self.settings = self.load(folder / "settings.json", _settings_from) or Settings()
        self.boards: dict[str, Board] = {}
        self._board_files: dict[str, Path] = {}
        for path in sorted((folder / "boards").glob("*.json")):
            if named := self.load(path, lambda data: (str(data.get("name") or ""), board_from_dict(data))):
                name = self._unused(named[0] or path.stem)
                self.boards[name], self._board_files[name] = named[1], path

    def load(self, path: Path, parse: Callable[[dict[str, Any]], Stored]) -> Stored | None:
        if not path.exists():
            return None
        try:
            return load_object(path, parse)
        except OktoError as error:
            try:
                kept = path if self._read_only else set_aside(path)
            except OktoError:
                kept = path
                self._untouchable.add(path)
            self._warn(
                OktoError(
                    "{name} could not be opened ({reason}). It is kept as {kept}.",
                    name=path.name,
                    reason=error,
                    kept=kept.name,
                )
            )
            return None

    def write(self, path: Path, data: dict[str, Any]) -> bool:
        if self._read_only or path in self._untouchable:
            return False
        try:
            make_folder(path.parent)
            write_json(path, data)
        except OktoError as error:
            self._warn(error)
            return False
        return True

    def change(self, **settings: Any) -> None:
        if (changed := replace(self.settings, **settings)) != self.settings:
            self.settings = changed
            self.write(self.folder / "settings.json", {"version": SETTINGS_VERSION} | asdict(changed))

    def _unused(self, name: str) -> str:
        names = (name, *(f"{name} {number}" for number in range(2, len(self.boards) + 3)))
        return next(each for each in names if each not in self.boards)

    def add_board(self, name: str, board: Board) -> None:
        """A name that is taken gets a number, so that no board is ever replaced."""
        name = " ".join(name.split())[:LONGEST_NAME]
        if self.boards.get(name) != board:
            name = self._unused(name)
            path = unused_name(
                self.folder / "boards", "board-" + re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-"), ".json"
            )
            self.boards[name], self._board_files[name] = board, path
            self.write(path, board_to_dict(board) | {"name": name})

    def remove_board(self, name: str) -> None:
        """The file is renamed rather than deleted."""
        path = self._board_files.pop(name)
        del self.boards[name]
        try:
            path.rename(unused_name(path.parent, path.name, ".removed"))
        except OSError:
            self._warn(OktoError("{name} could not be removed", name=path.name))
