"""A folder of stored files. Nothing here raises: a failure is reported through `warn`, and the app goes on."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from companion.storage.files import load_object, make_folder, read_own_text, set_aside, unused_name, write_atomically
from okto import OktoError

LOCK_SECONDS = 3
REMOVED = ".removed"
Stored = TypeVar("Stored")


class Folder:
    def __init__(self, path: Path, warn: Callable[[OktoError], None], *, read_only: bool = False) -> None:
        self.path, self.warn, self.read_only = path, warn, read_only
        self._untouchable: set[Path] = set()  # unreadable, and could not be moved either
        self._failing = False

    def listing(self, name: str) -> list[Path]:
        try:
            return sorted((self.path / name).glob("*.json"))
        except OSError:
            return []

    def load(self, path: Path, parse: Callable[[dict[str, Any]], Stored]) -> Stored | None:
        """A file that cannot be read is renamed, so that nothing ever overwrites it."""
        if not os.path.exists(path):
            return None
        try:
            return load_object(read_own_text(path), parse)
        except OktoError as error:
            try:
                kept = path if self.read_only else set_aside(path)
            except OktoError:
                kept = path
                self._untouchable.add(path)
            facts = {"name": path.name, "reason": error, "kept": kept.name}
            self.warn(OktoError("{name} could not be opened ({reason}). It is kept as {kept}.", **facts))
            return None

    def write(self, path: Path, content: bytes) -> bool:
        """A run of failures is reported once."""
        if self.read_only or path in self._untouchable:
            return False
        try:
            make_folder(path.parent)
            write_atomically(path, content)
        except OktoError as error:
            if not self._failing:
                self.warn(error)
            self._failing = True
            return False
        self._failing = False
        return True

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps another copy of the app out between a look and a write. If no lock can be had, the write says why."""
        from filelock import FileLock

        with ExitStack() as held:
            if not self.read_only:
                with suppress(OSError, NotImplementedError):
                    held.enter_context(FileLock(self.path / ".lock", timeout=LOCK_SECONDS))
            yield

    def remove(self, path: Path) -> Path | None:
        """The file is renamed rather than deleted. `restore` takes the new name."""
        return self._rename(path, unused_name(path.parent, path.name, REMOVED))

    def restore(self, removed: Path) -> Path | None:
        stem = removed.name.rpartition(".json")[0]
        return self._rename(removed, unused_name(removed.parent, stem, ".json"))

    def _rename(self, path: Path, new: Path) -> Path | None:
        if self.read_only:
            return None
        try:
            return path.rename(new)
        except OSError as error:
            self.warn(OktoError("cannot save {name}: {reason}", name=path.name, reason=error.strerror))
            return None
