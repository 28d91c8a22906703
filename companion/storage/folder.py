"""A folder of stored files. A failure is reported through `warn`, and what could not be written is tried again."""

import os
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from companion.storage.files import (
    RENAME_WAITS,
    load_object,
    make_folder,
    read_own_text,
    rename,
    replace_file,
    saving_error,
    unused_name,
)
from okto import OktoError
from okto.format import NewerFormatError

LOCK_SECONDS = 3
REMOVED, UNREAD = ".removed", ".unread"
RENAMED = re.compile(r"(?P<stem>.*)\.json(-\d+)?\.\w+", re.DOTALL)
Stored = TypeVar("Stored")


class _Unsaved(NamedTuple):
    why: OktoError
    save: Callable[[], object]


class Folder:
    def __init__(self, path: Path, warn: Callable[[OktoError], None], *, read_only: bool = False) -> None:
        self.path, self.warn, self.read_only = path, warn, read_only
        self._left_alone: dict[Path, OktoError] = {}  # files that could not be opened, and are still in their place
        self._unsaved: dict[Path, _Unsaved] = {}
        self._writing = threading.RLock()

    @property
    def problem(self) -> OktoError | None:
        """Why something is not saved yet."""
        return next((each.why for each in list(self._unsaved.values())), None)

    def listing(self, name: str, pattern: str = "*.json") -> list[Path]:
        try:
            return sorted((self.path / name).glob(pattern))
        except OSError:
            return []

    def load(self, path: Path, parse: Callable[[dict[str, Any]], Stored]) -> Stored | None:
        """Nothing overwrites a file that cannot be opened. It stays in its place, unless it is damaged."""
        text, stored = None, None
        try:
            if os.path.exists(path):
                text = read_own_text(path)
                stored = load_object(text, parse)
        except OktoError as error:
            self._keep_unopened(path, error, is_damaged=text is not None and not isinstance(error, NewerFormatError))
            return None
        self._left_alone.pop(path, None)
        return stored

    def is_newer(self, path: Path) -> bool:
        """Whether `load` found that a later release wrote it."""
        return isinstance(self._left_alone.get(path), NewerFormatError)

    def _keep_unopened(self, path: Path, error: OktoError, is_damaged: bool) -> None:
        if is_damaged and not self.read_only:
            with suppress(OSError):
                rename(path, kept := unused_name(path.parent, path.name, UNREAD))
                facts = {"name": path.name, "reason": error, "kept": kept.name}
                self.warn(OktoError("{name} could not be opened ({reason}). It is kept as {kept}.", **facts))
                return
        if path not in self._left_alone:
            self.warn(
                OktoError("{name} could not be opened ({reason}). It is left as it is.", name=path.name, reason=error)
            )
        self._left_alone[path] = error

    def bring_back(self, name: str, parse: Callable[[dict[str, Any]], object]) -> None:
        """Earlier releases also renamed files that were sound: newer ones, and those that were busy for a moment."""
        for path in self.listing(name, f"*{UNREAD}"):
            with suppress(OktoError):
                with suppress(NewerFormatError):
                    load_object(read_own_text(path), parse)
                self.restore(path)

    def write(self, path: Path, content: bytes, again: Callable[[], object] | None = None) -> bool:
        """If it fails, `retry` writes the same later, or calls `again`. A run of failures is reported once."""
        if self.read_only or path in self._left_alone:
            return False
        with self._writing:
            try:
                make_folder(path.parent)
                replace_file(path, content, () if path in self._unsaved else RENAME_WAITS)
            except OktoError as error:
                is_news = not self._unsaved
                self._unsaved[path] = _Unsaved(error, again or partial(self.write, path, content))
                if is_news:
                    self.warn(error)
                return False
            self.give_up(path)
            return True

    def retry(self) -> None:
        with self._writing:
            for unsaved in list(self._unsaved.values()):
                unsaved.save()

    def give_up(self, path: Path) -> None:
        """Try no more to write it."""
        with self._writing:
            self._unsaved.pop(path, None)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other threads and apps out between a look and a write. If no lock can be had, the write says why."""
        from filelock import FileLock

        with self._writing, ExitStack() as held:
            if not self.read_only:
                with suppress(OSError, NotImplementedError):
                    held.enter_context(FileLock(self.path / ".lock", timeout=LOCK_SECONDS))
            yield

    def remove(self, path: Path) -> Path | None:
        """The file is renamed rather than deleted. `restore` takes the new name."""
        self.give_up(path)
        return self._rename(path, unused_name(path.parent, path.name, REMOVED)) if os.path.exists(path) else None

    def restore(self, renamed: Path) -> Path | None:
        name = RENAMED.fullmatch(renamed.name)
        return name and self._rename(renamed, unused_name(renamed.parent, name["stem"], ".json"))

    def _rename(self, path: Path, new: Path) -> Path | None:
        if self.read_only:
            return None
        try:
            rename(path, new)
        except OSError as error:
            self.warn(saving_error(path, error))
            return None
        return new
