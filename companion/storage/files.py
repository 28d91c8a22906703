"""Files that are never left half written, and never overwritten when they cannot be read."""

import errno
import json
import os
import re
import threading
import time
from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from companion.storage.json_text import parse_json
from companion.storage.text_files import MOST_BYTES
from okto import OktoError
from okto.errors import file_error

STALE_SECONDS = 3600
RENAME_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.7)  # seconds
# The app lists a game's "turns", and the library its "steps".
GAME_MARK = re.compile(rb'\A\W*\{.*"(turns|steps)"\s*:\s*\[', re.DOTALL)
Stored = TypeVar("Stored")


def data_folder() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("OKTO_DATA_DIR") or user_data_path("okto-companion", appauthor=False))


def rename(path: Path, new: Path, waits: Sequence[float] = RENAME_WAITS) -> None:
    """Windows refuses while any program, such as a virus scanner or a backup, has either file open."""
    for seconds in waits:
        with suppress(PermissionError):
            return os.replace(path, new)
        time.sleep(seconds)
    return os.replace(path, new)


def saving_error(path: Path, error: OSError) -> OktoError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return OktoError("cannot save {name}: the disk is full", name=path.name)
    if error.errno == errno.EROFS:
        return OktoError("cannot save {name}: the disk is read-only", name=path.name)
    if isinstance(error, PermissionError):
        return OktoError("cannot save {name}: it is protected, or another program has it open", name=path.name)
    return OktoError("cannot save {name}: {reason}", name=path.name, reason=error.strerror)


def replace_file(path: Path, content: bytes, waits: Sequence[float] = RENAME_WAITS) -> None:
    """After any failure or kill, the file holds either all of its old content or all of the new."""
    path = path.resolve()  # keep a symbolic link, and replace what it points to
    if os.path.isdir(path):
        raise OktoError("cannot save {name}: this is a folder, not a file", name=path.name)
    if os.path.exists(path) and not os.path.isfile(path):
        raise OktoError("cannot save {name}: it is not an ordinary file", name=path.name)
    draft = path.with_name(f".{path.name[:100]}.{os.getpid()}-{threading.get_ident()}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        rename(draft, path, waits)
    except OSError as error:
        raise saving_error(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def check_holds_no_game(path: Path) -> None:
    """A game cannot be made again. It is known by its look, so that a damaged or a newer one is spared too."""
    if os.path.isfile(path):
        with suppress(OSError), path.open("rb") as file:
            if GAME_MARK.match(file.read(MOST_BYTES).replace(b"\0", b"")):  # an editor may have saved it as UTF-16
                raise OktoError("{name} holds a saved game: write to another file", name=path.name)


def write_atomically(path: Path, content: bytes) -> None:
    """For what a command or a screen makes. It replaces any file but a saved game."""
    check_holds_no_game(path)
    replace_file(path, content)


def sweep_drafts(folder: Path) -> None:
    """Remove what killed writers left. A recent draft may belong to another copy of the app."""
    with suppress(OSError):
        for draft in folder.rglob(".*.part"):
            if time.time() - draft.stat().st_mtime > STALE_SECONDS:
                draft.unlink()


def json_bytes(data: dict[str, Any], *, compact: bool = False) -> bytes:
    """In ASCII, so that no reader can guess its encoding wrongly."""
    return json.dumps(data, indent=None if compact else 1).encode() + b"\n"


def write_json(path: Path, data: dict[str, Any]) -> None:
    write_atomically(path, json_bytes(data))


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise saving_error(folder, error) from None
    return folder


def unused_name(folder: Path, stem: str, suffix: str, taken: Container[str] = ()) -> Path:
    names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(name for name in names if not os.path.exists(name) and name.name not in taken)


def read_own_text(path: Path) -> str:
    """The app has only ever written UTF-8, so there is nothing to guess."""
    try:
        return path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise file_error(error) from None


def load_object(text: str, parse: Callable[[dict[str, Any]], Stored]) -> Stored:
    data = parse_json(text)
    if re.search(r"\\u[dD][89a-fA-F]", text):  # JSON can spell half a character, which nothing can show or write
        data = json.loads(json.dumps(data, ensure_ascii=False).encode(errors="replace"))
    return parse_object(data, parse)


def parse_object(data: object, parse: Callable[[dict[str, Any]], Stored]) -> Stored:
    """Any flaw in the data comes out as an `OktoError`."""
    damaged = OktoError("the file is damaged, or is not this kind of file")
    if not isinstance(data, dict):
        raise damaged
    try:
        return parse(data)
    except OktoError:
        raise
    except (KeyError, TypeError, ValueError, AttributeError, IndexError, OverflowError):
        raise damaged from None
