"""The saved games, and the camera's pictures of their disputed turns."""

import os
import zlib
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from calibration.files import read_text
from companion.storage.files import json_bytes, load_object, unused_name
from companion.storage.folder import Folder
from companion.storage.game_format import game_from_dict, game_to_dict
from companion.storage.saved_game import SavedGame
from okto import OktoError, Turn

NAME_FORMAT = "%Y-%m-%d_%H-%M-%S"


def _dated(game: SavedGame, path: Path) -> SavedGame:
    """A file of version 1 has its date only in its name."""
    if game.details.started:
        return game
    try:
        started = datetime.strptime(path.stem[:19], NAME_FORMAT)
    except ValueError:
        started = datetime.fromtimestamp(path.stat().st_mtime)
    return replace(game, details=replace(game.details, started=started.astimezone()))


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


def read_game(path: Path) -> SavedGame:
    """Any game file. Raises `OktoError`."""
    return _dated(load_object(read_text(path), game_from_dict), path)


class Games:
    def __init__(self, folder: Folder, record: Path | None = None, *, keeps_unplayed: bool = True) -> None:
        """With `record`, games go there in place of the folder: the first under that name, and later ones numbered."""
        self._folder, self._record, self._keeps_unplayed = folder, record, keeps_unplayed
        self._directory = record.parent if record else folder.path / "games"
        self._own: dict[str, bytes | None] = {}  # each file that is being played on, as this copy of the app left it

    def path(self, game_id: str) -> Path:
        return self._directory / Path(game_id).name

    def ids(self) -> list[str]:
        """Newest first."""
        paths = sorted(self._folder.listing("games"), key=lambda path: path.stem, reverse=True)
        return [path.name for path in paths]

    def load(self, game_id: str) -> SavedGame | None:
        path = self.path(game_id)
        game = self._folder.load(path, game_from_dict) if game_id else None
        return game and replace(_dated(game, path), id=path.name)

    def resume(self, game_id: str) -> SavedGame | None:
        """Load a game in order to play on."""
        with self._folder.locked():
            self._own[game_id] = _content(self.path(game_id))
            return self.load(game_id)

    def save(self, game: SavedGame) -> SavedGame:
        """Returns it with its id. If another copy of the app has played on in its file, it gets a file of its own."""
        if not (self._keeps_unplayed or game.id or game.state.turns):
            return game
        content = json_bytes(game_to_dict(game), compact=True)
        with self._folder.locked():
            overtaken = bool(game.id) and _content(self.path(game.id)) not in (None, self._own.get(game.id))
            path = self.path(game.id) if game.id and not overtaken else self._new_path(game)
            if not self._folder.write(path, content):
                return game
        self._own[path.name] = content
        if overtaken:
            self._folder.warn(OktoError("This game was also played in another window. Both versions are kept."))
        return replace(game, id=path.name)

    def _new_path(self, game: SavedGame) -> Path:
        if self._record:
            return unused_name(self._directory, self._record.stem, self._record.suffix) if self._own else self._record
        return unused_name(self._directory, (game.details.started or datetime.now()).strftime(NAME_FORMAT), ".json")

    def discard(self, game_id: str) -> None:
        """Delete a game that never began, unless another copy of the app has begun it."""
        with self._folder.locked(), suppress(OSError):
            if game_id in self._own and _content(self.path(game_id)) == self._own[game_id]:
                self.path(game_id).unlink()

    def remove(self, game_id: str) -> Path | None:
        """`restore` takes what this returns."""
        return self._folder.remove(self.path(game_id))

    def restore(self, removed: Path) -> None:
        self._folder.restore(removed)

    def export(self, game: SavedGame) -> bytes:
        return json_bytes(game_to_dict(replace(game, undo=())))

    def import_file(self, path: Path) -> SavedGame:
        """A game that is here already is not added twice. Raises `OktoError`."""
        game = read_game(path)
        for known in map(self.load, self.ids()):
            if known and (known.details, known.state) == (game.details, game.state):
                return known
        return self.save(game)

    def _picture_paths(self, game: SavedGame, turn: Turn) -> list[Path]:
        """Named by what they show, so that they still fit after a take-back or a copy."""
        started = game.details.started.strftime(NAME_FORMAT) if game.details.started else ""
        key = zlib.crc32("".join(turn.before.pieces + turn.after).encode())
        return [self._folder.path / "pictures" / f"{started}_{key:08x}_{side}.jpg" for side in ("before", "after")]

    def keep_pictures(self, game: SavedGame, turn: Turn, before: bytes, after: bytes) -> None:
        for path, picture in zip(self._picture_paths(game, turn), (before, after), strict=True):
            self._folder.write(path, picture)

    def pictures(self, game: SavedGame, turn: Turn) -> tuple[Path, Path] | None:
        """The board before and after a disputed turn, seen flat with half a cell of margin."""
        before, after = self._picture_paths(game, turn)
        return (before, after) if os.path.exists(before) and os.path.exists(after) else None
