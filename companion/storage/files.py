"""Files that are never left half written, and never overwritten when they cannot be read."""

import errno
import json
import os
import threading
import time
from collections.abc import Callable, Container
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from calibration.files import parse_json
from okto import OktoError
from okto.errors import file_error

STALE_SECONDS = 3600
Stored = TypeVar("Stored")


def data_folder() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("OKTO_DATA_DIR") or user_data_path("okto-companion", appauthor=False))


def write_atomically(path: Path, content: bytes) -> None:
    """After any failure or kill, the file holds either all of its old content or all of the new."""
    path = path.resolve()  # keep a symbolic link, and replace what it points to
    if os.path.exists(path) and not os.path.isfile(path):
        raise OktoError("cannot save {name}: it is not an ordinary file", name=path.name)
    draft = path.with_name(f".{path.name[:100]}.{os.getpid()}-{threading.get_ident()}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise OktoError("cannot save {name}: the disk is full", name=path.name) from None
        raise OktoError("cannot save {name}: {reason}", name=path.name, reason=error.strerror) from None
    finally:
        if os.path.exists(draft):
            draft.unlink()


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
        raise OktoError("cannot save {name}: {reason}", name=folder.name, reason=error.strerror) from None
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
    """Any flaw in the file comes out as an `OktoError`."""
    data = parse_json(text)
    damaged = OktoError("the file is damaged, or is not this kind of file")
    if not isinstance(data, dict):
        raise damaged
    try:
        return parse(data)
    except OktoError:
        raise
    except (KeyError, TypeError, ValueError, AttributeError, IndexError, OverflowError):
        raise damaged from None


def set_aside(path: Path) -> Path:
    kept = unused_name(path.parent, path.name, ".unread")
    try:
        path.rename(kept)
    except OSError as error:
        raise file_error(error) from None
    return kept
