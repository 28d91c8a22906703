"""The saved sets: boards, each with its own counters if it has any."""

import re
from pathlib import Path

from calibration.sets import GameSet, set_from_dict, set_to_dict
from companion.storage.files import json_bytes, unused_name
from companion.storage.folder import Folder

LONGEST_NAME = 40


class Sets:
    def __init__(self, folder: Folder) -> None:
        self._folder, self._directory = folder, folder.path / "boards"
        self._sets: dict[str, GameSet] = {}
        for path in folder.listing("boards"):
            self._load(path)

    def all(self) -> dict[str, GameSet]:
        """By id, which is the file's name. The built-in set is not among them."""
        return dict(self._sets)

    def add(self, game_set: GameSet) -> str:
        """Returns its id. A name that is taken gets a number, so that no set is ever replaced."""
        game_set = game_set.renamed(game_set.name[:LONGEST_NAME])
        for set_id, known in self._sets.items():
            if known == game_set:
                return set_id
        stem = "board-" + re.sub(r"[^a-z0-9]+", "-", game_set.name.lower()).strip("-")
        with self._folder.locked():
            path = unused_name(self._directory, stem, ".json", taken=self._sets)
            self.replace(path.name, game_set)
        return path.name

    def replace(self, set_id: str, game_set: GameSet) -> None:
        self._sets[set_id] = self._uniquely_named(set_id, game_set.renamed(game_set.name[:LONGEST_NAME]))
        self._folder.write(self._directory / set_id, json_bytes(set_to_dict(self._sets[set_id])))

    def remove(self, set_id: str) -> Path | None:
        """`restore` takes what this returns."""
        del self._sets[set_id]
        return self._folder.remove(self._directory / set_id)

    def restore(self, removed: Path) -> None:
        if path := self._folder.restore(removed):
            self._load(path)

    def _load(self, path: Path) -> None:
        if game_set := self._folder.load(path, set_from_dict):
            self._sets[path.name] = self._uniquely_named(path.name, game_set.renamed(game_set.name or path.stem))

    def _uniquely_named(self, set_id: str, game_set: GameSet) -> GameSet:
        taken = {other.name for other_id, other in self._sets.items() if other_id != set_id}
        names = [game_set.name, *(f"{game_set.name} {number}" for number in range(2, len(taken) + 3))]
        return game_set.renamed(next(name for name in names if name not in taken))
