"""What a list of games shows of each, kept in one file so that only new and changed games need be read."""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from companion.storage.files import json_bytes, replace_file
from companion.storage.folder import Folder
from companion.storage.game_format import summary_from_dict, summary_to_dict
from companion.storage.saved_game import GameSummary, SavedGame
from okto import OktoError

INDEX_VERSION = 1


class _Stamp(NamedTuple):
    """It changes whenever the file does."""

    modified: int
    size: int
    inode: int


class _Entry(NamedTuple):
    stamp: _Stamp
    summary: GameSummary
    data: dict[str, Any]  # the summary, as it is written


class GameIndex:
    """The file is only a cache: one that is missing, damaged or of another version is made again."""

    def __init__(self, folder: Folder, load: Callable[[str], SavedGame | None]) -> None:
        self._folder, self._load, self._path = folder, load, folder.path / "games-index.json"
        self._entries: dict[str, _Entry] | None = None
        self._updating = threading.Lock()

    def summaries(self, most_read: int | None = None) -> list[GameSummary]:
        """Of the games that are not indexed yet, only the `most_read` latest are read."""
        with self._updating:
            known, stamps = self._read() if self._entries is None else self._entries, self._stamps()
            entries = {name: entry for name, entry in known.items() if stamps.get(name) == entry.stamp}
            for name in sorted(stamps.keys() - entries.keys(), key=stamps.__getitem__, reverse=True)[:most_read]:
                if game := self._load(name):
                    summary = GameSummary.of(game)
                    entries[name] = _Entry(stamps[name], summary, summary_to_dict(summary))
            self._entries = entries
            if entries != known:
                self._write(entries)
            return [entry.summary for entry in entries.values()]

    def _stamps(self) -> dict[str, _Stamp]:
        stamps = {}
        for path in self._folder.listing("games"):
            with suppress(OSError):
                status = path.stat()
                stamps[path.name] = _Stamp(status.st_mtime_ns, status.st_size, status.st_ino)
        return stamps

    def _read(self) -> dict[str, _Entry]:
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            index = json.loads(self._path.read_bytes())
            if index["version"] == INDEX_VERSION:
                return {
                    name: _Entry(_Stamp(*stamp), summary_from_dict(data), data)
                    for name, (stamp, data) in index["games"].items()
                }
        return {}

    def _write(self, entries: dict[str, _Entry]) -> None:
        games = {name: [entry.stamp, entry.data] for name, entry in entries.items()}
        if not self._folder.read_only:
            with suppress(OktoError):
                replace_file(self._path, json_bytes({"version": INDEX_VERSION, "games": games}, compact=True))
