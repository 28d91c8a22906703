"""The saved games."""

import os
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from companion.storage.files import json_bytes, load_object, make_folder, replace_file, unused_name
from companion.storage.folder import Folder
from companion.storage.game_format import game_from_dict, game_to_dict
from companion.storage.game_index import GameIndex
from companion.storage.pictures import NAME_FORMAT, find_pictures, keep_pictures, time_name
from companion.storage.saved_game import GameSummary, SavedGame
from companion.storage.text_files import read_text
from okto import OktoError, Turn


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


def _start(summary: GameSummary) -> tuple[float, str]:
    return summary.details.started.timestamp() if summary.details.started else 0.0, summary.id


class Games:
    """A game that could not be written is kept in memory, where every method finds it, until the folder's retry."""

    def __init__(
        self, folder: Folder, record: Path | None = None, *, replaces: bool = False, keeps_unplayed: bool = True
    ) -> None:
        """With `record`, games go there in place of the folder: the first under that name, and later ones numbered.

        Only with `replaces` is a file of that name written over.
        """
        self._folder, self._record, self._replaces, self._keeps_unplayed = folder, record, replaces, keeps_unplayed
        self._directory = record.parent if record else folder.path / "games"
        self._own: dict[str, bytes | None] = {}  # each file that is being played on, as this copy of the app left it
        self._unsaved: dict[str, SavedGame] = {}
        self._index = GameIndex(folder, self._read)

    def path(self, game_id: str) -> Path:
        return self._directory / Path(game_id).name

    def summaries(self, most_read: int | None = None) -> list[GameSummary]:
        """Newest first. Games that were never listed before must be read, which `most_read` limits."""
        summaries = {summary.id: summary for summary in self._index.summaries(most_read)}
        summaries |= {game.id: GameSummary.of(game) for game in list(self._unsaved.values())}
        return sorted(summaries.values(), key=_start, reverse=True)

    def bring_back(self) -> None:
        self._folder.bring_back("games", game_from_dict)

    def count_newer(self) -> int:
        """How many games `summaries` left out because a later release wrote them."""
        return sum(map(self._folder.is_newer, self._folder.listing("games")))

    def is_saved(self, game_id: str) -> bool:
        return game_id not in self._unsaved and os.path.exists(self.path(game_id))

    def load(self, game_id: str) -> SavedGame | None:
        return self._unsaved.get(game_id) or self._read(game_id)

    def _read(self, game_id: str) -> SavedGame | None:
        path = self.path(game_id)
        game = self._folder.load(path, game_from_dict) if game_id else None
        return game and replace(_dated(game, path), id=path.name)

    def resume(self, game_id: str) -> SavedGame | None:
        """Load a game in order to play on."""
        with self._folder.locked():
            if game_id not in self._unsaved:
                self._own[game_id] = _content(self.path(game_id))
            return self.load(game_id)

    def save(self, game: SavedGame) -> SavedGame:
        """Returns it with its id. If another copy of the app has played on in its file, it gets a file of its own."""
        if self._folder.read_only or not (self._keeps_unplayed or game.id or game.state.turns):
            return game
        content = json_bytes(game_to_dict(game), compact=True)
        with self._folder.locked():
            if game.id and _content(self.path(game.id)) not in (None, self._own.get(game.id)):
                self._forget_unsaved(game.id)
                game = replace(game, id="")
                self._folder.warn(OktoError("This game was also played in another window. Both versions are kept."))
            game = replace(game, id=game.id or self._new_id(game))
            self._unsaved[game.id] = game
            if self._folder.write(self.path(game.id), content, again=partial(self.save, game)):
                self._own[game.id] = content
                del self._unsaved[game.id]
        return game

    def _new_id(self, game: SavedGame) -> str:
        if self._record is None:
            stem = time_name(game.details.started or datetime.now(UTC))
            return unused_name(self._directory, stem, ".json", taken=self._unsaved).name
        old = _content(self._record)
        if not self._own and (self._replaces or not old):
            self._own[self._record.name] = old
            return self._record.name
        return unused_name(self._directory, self._record.stem, self._record.suffix, taken=self._unsaved).name

    def _forget_unsaved(self, game_id: str) -> None:
        self._unsaved.pop(game_id, None)
        self._folder.give_up(self.path(game_id))

    def discard(self, game_id: str) -> None:
        """Delete a game that never began, unless another copy of the app has begun it."""
        with self._folder.locked(), suppress(OSError):
            self._forget_unsaved(game_id)
            if game_id in self._own and _content(self.path(game_id)) == self._own[game_id]:
                self.path(game_id).unlink()

    def remove(self, game_id: str) -> Path | None:
        """`restore` takes what this returns. A game that is not saved yet stays, since it could not be restored."""
        self._folder.retry()
        if game_id in self._unsaved and (problem := self._folder.problem):
            self._folder.warn(problem)
            return None
        return self._folder.remove(self.path(game_id))

    def restore(self, removed: Path) -> None:
        self._folder.restore(removed)

    def export(self, game: SavedGame) -> bytes:
        return json_bytes(game_to_dict(replace(game, undo=())))

    def import_file(self, path: Path) -> SavedGame:
        """A game that is here already is not added twice. Raises `OktoError`, also if it cannot be saved."""
        game = read_game(path)
        if not game.has_begun:
            raise OktoError("nothing has been played in this game yet")
        summary = GameSummary.of(game)
        for alike in [each for each in self.summaries() if replace(each, id="") == summary]:
            if (known := self.load(alike.id)) and known.state == game.state:
                return known
        with self._folder.locked():  # a failure is not tried again: the game is safe in the file that it came from
            game = replace(game, id=self._new_id(game))
            replace_file(make_folder(self._directory) / game.id, json_bytes(game_to_dict(game), compact=True))
        return game

    def keep_pictures(self, game: SavedGame, turn: Turn, before: bytes, after: bytes) -> None:
        keep_pictures(self._folder, game, turn, before, after)

    def pictures(self, game: SavedGame, turn: Turn) -> tuple[Path, Path] | None:
        """The board before and after a disputed turn, seen flat with half a cell of margin."""
        return find_pictures(self._folder, game, turn)
