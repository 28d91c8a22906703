"""The board that was last checked, and the earlier one that its turn is judged against."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from okto import Position, position_from_dict, position_to_dict
from okto.format import uncertain_cells

if TYPE_CHECKING:
    from vision.reading import Reading


@dataclass(frozen=True)
class SeenPosition:
    position: Position
    reading: "Reading"  # the same table, with its doubts


@dataclass(frozen=True)
class Checked:
    now: SeenPosition
    before: SeenPosition | None = None


def _seen_to_dict(seen: SeenPosition) -> dict[str, Any]:
    return position_to_dict(seen.position) | {"uncertain": seen.reading.uncertain}


def _seen_from_dict(data: dict[str, Any]) -> SeenPosition:
    from vision.reading import Reading

    position = position_from_dict(data)
    return SeenPosition(position, Reading.of(position, uncertain_cells(data, position.board)))


def checked_to_dict(checked: Checked) -> dict[str, Any]:
    """A position file, which every command takes."""
    return _seen_to_dict(checked.now) | {"before": checked.before and _seen_to_dict(checked.before)}


def checked_from_dict(data: dict[str, Any]) -> Checked:
    now = _seen_from_dict(data)
    before = _seen_from_dict(data["before"]) if data.get("before") else None
    if before and before.position.board != now.position.board:
        raise ValueError(data)
    return Checked(now, before)
