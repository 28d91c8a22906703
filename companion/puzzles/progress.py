"""Which puzzles are solved, and those that came from the player's own games: puzzles.json in the data folder."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import Any

from cattrs import Converter

from companion.puzzles.puzzle import Puzzle, puzzle_from_dict, puzzle_to_dict
from companion.storage.files import json_bytes
from companion.storage.folder import Folder
from okto.format import check_version

FILE_NAME, VERSION = "puzzles.json", 1


@dataclass(frozen=True)
class Progress:
    solved: frozenset[str] = frozenset()  # by id
    days: frozenset[date] = frozenset()  # those whose own puzzle was solved
    own: tuple[Puzzle, ...] = ()  # missed wins, newest first
    searched: dict[str, int] = field(default_factory=dict)  # by game, how many turns it had when searched for them

    def with_solved(self, puzzle: Puzzle, day: date | None = None) -> "Progress":
        return replace(self, solved=self.solved | {puzzle.id}, days=self.days | {day} if day else self.days)

    def streak(self, today: date) -> int:
        """Days in a row. Today's puzzle may still be to come."""
        day, count = today if today in self.days else today - timedelta(1), 0
        while day - timedelta(count) in self.days:
            count += 1
        return count

    def next_among(self, puzzles: tuple[Puzzle, ...], after: int = -1) -> int:
        """The place of the next one to solve, going round. Once all are solved, simply the next."""
        places = [(after + step) % len(puzzles) for step in range(1, len(puzzles) + 1)]
        waiting = (place for place in places if place != after and puzzles[place].id not in self.solved)
        return next(waiting, places[0])


def _converter() -> Converter:
    converter = Converter(detailed_validation=False, unstruct_collection_overrides={frozenset: sorted})
    converter.register_structure_hook(date, lambda text, _type: date.fromisoformat(text))
    converter.register_unstructure_hook(date, date.isoformat)
    converter.register_structure_hook(Puzzle, lambda data, _type: puzzle_from_dict(data))
    converter.register_unstructure_hook(Puzzle, puzzle_to_dict)
    return converter


_CONVERTER = _converter()


def _from_dict(data: dict[str, Any]) -> Progress:
    check_version(data, VERSION)
    return _CONVERTER.structure(data, Progress)


Change = Callable[[Progress], Progress]


class ProgressFile:
    """Each change starts from the file, so that another copy of the app keeps what it has solved."""

    def __init__(self, folder: Folder) -> None:
        self._folder, self._path = folder, folder.path / FILE_NAME
        self._unsaved: list[Change] = []

    def load(self) -> Progress:
        progress = self._folder.load(self._path, _from_dict) or Progress()
        for change in list(self._unsaved):
            progress = change(progress)
        return progress

    def change(self, change: Change) -> None:
        with self._folder.locked():
            self._unsaved.append(change)
            self._save()

    def _save(self) -> None:
        data = {"version": VERSION} | _CONVERTER.unstructure(self.load())
        if self._folder.write(self._path, json_bytes(data, compact=True), again=self._save):
            self._unsaved.clear()
