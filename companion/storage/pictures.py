"""The camera's pictures of disputed turns, named by their game's start and by what they show."""

import os
import zlib
from datetime import UTC, datetime, timedelta
from pathlib import Path

from companion.storage.folder import Folder
from companion.storage.saved_game import SavedGame
from okto import Turn

NAME_FORMAT = "%Y-%m-%d_%H-%M-%S"
# Formats 1 and 2 named pictures by the clock on the wall, in a time zone that was not recorded.
ZONE_OFFSETS = [timedelta(minutes=15 * quarters) for quarters in range(-12 * 4, 14 * 4 + 1)]


def time_name(moment: datetime) -> str:
    """The same in every time zone."""
    return f"{moment.astimezone(UTC):{NAME_FORMAT}}Z"


def _paths(folder: Folder, stem: str, turn: Turn) -> tuple[Path, Path]:
    """They still fit after a take-back, or in a copy of the game."""
    key = zlib.crc32("".join(turn.before.pieces + turn.after).encode())
    before, after = (folder.path / "pictures" / f"{stem}_{key:08x}_{side}.jpg" for side in ("before", "after"))
    return before, after


def keep_pictures(folder: Folder, game: SavedGame, turn: Turn, before: bytes, after: bytes) -> None:
    paths = _paths(folder, time_name(game.details.started) if game.details.started else "", turn)
    for path, picture in zip(paths, (before, after), strict=True):
        folder.write(path, picture)


def find_pictures(folder: Folder, game: SavedGame, turn: Turn) -> tuple[Path, Path] | None:
    stems = [""]
    if started := game.details.started:
        stems = [time_name(started), *(f"{started.astimezone(UTC) + offset:{NAME_FORMAT}}" for offset in ZONE_OFFSETS)]
    return next((pair for stem in stems if all(map(os.path.exists, pair := _paths(folder, stem, turn)))), None)
