"""Everything in the user's data folder."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from calibration.sets import GameSet, set_from_dict
from companion.game.moment import Moment
from companion.puzzles.progress import ProgressFile
from companion.storage.checked import Checked, checked_from_dict, checked_to_dict
from companion.storage.files import json_bytes, read_own_text, replace_file, sweep_drafts
from companion.storage.folder import Folder
from companion.storage.games import Games
from companion.storage.saved_game import Details, SavedGame
from companion.storage.sets import Sets
from companion.storage.settings import Settings, settings_from_dict, settings_to_dict, without_password
from okto import OktoError
from okto.position import count_pieces
from okto.state import GameState


class Store:
    """A file that cannot be read or written is reported through `warn`, on whichever thread met it."""

    def __init__(self, path: Path, warn: Callable[[OktoError], None], *, read_only: bool = False) -> None:
        self.folder = Folder(path, warn, read_only=read_only)
        if not read_only:
            sweep_drafts(path)
            self.folder.bring_back("boards", set_from_dict)
        self.sets, self.games = Sets(self.folder), Games(self.folder)
        self.games.bring_back()
        self.puzzles = ProgressFile(self.folder)
        self._settings_path, self._checked_path = path / "settings.json", path / "position.json"
        self._unsaved_changes: dict[str, Any] = {}
        self._checked: Checked | None = None  # while it is not saved
        stored = self.folder.load(self._settings_path, lambda data: (settings_from_dict(data), data.get("version")))
        self.settings, version = stored or (Settings(), None)
        if version in (None, 1) and not self.folder.is_newer(self._settings_path):
            self._migrate_from_version_1()
        if not read_only:
            self._remove_passwords()

    def change_settings(self, **changes: Any) -> None:
        """Only these keys are written, so that another copy of the app keeps what it has changed."""
        if replace(self.settings, **changes) != self.settings:
            self._write_settings(changes)

    def checked(self) -> Checked | None:
        return self._checked or self.folder.load(self._checked_path, checked_from_dict)

    def keep_checked(self, checked: Checked) -> None:
        is_saved = self.folder.write(self._checked_path, json_bytes(checked_to_dict(checked)))
        self._checked = None if is_saved else checked

    def _write_settings(self, changes: dict[str, Any]) -> None:
        with self.folder.locked():
            self.settings = replace(self.settings, **changes)
            self._unsaved_changes |= changes
            stored = self.folder.load(self._settings_path, settings_from_dict) or self.settings
            content = json_bytes(settings_to_dict(replace(stored, **self._unsaved_changes)))
            if self.folder.write(self._settings_path, content, again=lambda: self._write_settings({})):
                self._unsaved_changes = {}

    def _remove_passwords(self) -> None:
        """Format 2 kept those that it did not recognise, and they may lie in files that were set aside too."""
        for path in self.folder.listing("", "*settings.json*"):
            with suppress(OktoError), self.folder.locked():
                text = read_own_text(path)
                if (clean := without_password(text)) != text and not self.folder.is_newer(path):
                    replace_file(path, clean.encode())

    def _migrate_from_version_1(self) -> None:
        """Version 1 kept the board in use, and a game played by touch, only as its one position."""
        checked, changes = self.checked(), {}
        if checked:
            position = checked.now.position
            fitting = [(key, each) for key, each in self.sets.all().items() if each.board == position.board]
            changes["game_set"], game_set = fitting[0] if fitting else ("", GameSet(position.board))
            if not fitting and game_set != GameSet():
                changes["game_set"] = self.sets.add(game_set.renamed("{1}×{0}".format(*position.board.shape)))
            if count_pieces(position.pieces) and not self.games.load(self.settings.game):
                details = Details(game_set, started=datetime.now().astimezone())
                changes["game"] = self.games.save(SavedGame(details, Moment(GameState.at(position)))).id
        self._write_settings(changes)
