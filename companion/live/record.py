"""The record of a game: its file, and its text."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from companion.language import _
from companion.marks import Marks
from companion.words import headline, outcome_text, stock_text, turn_text, violation_text
from okto import Board, Fault, OktoError, Position, Violation, outcome, position_from_dict, position_to_dict
from okto.format import cells_from, check_version, rows_from
from okto.position import Pieces, changes, check_pieces

RECORD_VERSION = 1


@dataclass(frozen=True)
class Turn:
    before: Position
    after: Pieces
    legal: bool | None  # None: it could not be judged
    violations: tuple[Violation, ...] = ()
    overruled: bool = False  # a person set `legal`

    @property
    def called_foul(self) -> bool:
        """Illegal by the referee's ruling, not the players'."""
        return self.legal is False and not self.overruled

    @property
    def changed(self) -> bool:
        return self.after != self.before.pieces


@dataclass(frozen=True)
class Record:
    turns: tuple[Turn, ...]
    position: Position  # where the next turn starts

    @property
    def shown(self) -> list[Turn]:
        """Legal passes are left out."""
        return [turn for turn in self.turns if turn.changed or turn.legal is False or turn.overruled]


def _turn_to_dict(turn: Turn) -> dict[str, Any]:
    before = {key: value for key, value in position_to_dict(turn.before).items() if key not in ("values", "version")}
    violations = [asdict(violation) for violation in turn.violations]
    return {
        "before": before,
        "after": turn.after,
        "legal": turn.legal,
        "violations": violations,
        "overruled": turn.overruled,
    }


def record_to_dict(record: Record) -> dict[str, Any]:
    turns = [_turn_to_dict(turn) for turn in record.turns]
    return {"version": RECORD_VERSION, "position": position_to_dict(record.position), "turns": turns}


def _turn_from_dict(data: dict[str, Any], board: Board) -> Turn:
    after, before = rows_from("after", data["after"]), position_from_dict(data["before"], board)
    check_pieces(after, board)
    if before.mover is None or before.board != board or not isinstance(data["legal"], bool | None):
        raise ValueError(data)
    violations = tuple(
        Violation(
            **entry
            | {"fault": Fault(entry["fault"])}
            | {key: cells_from(key, entry[key], board) for key in ("cells", "better")}
        )
        for entry in data["violations"]
    )
    return Turn(before, after, data["legal"], violations, bool(data["overruled"]))


def record_from_dict(data: dict[str, Any]) -> Record:
    check_version(data, RECORD_VERSION)
    if "turns" not in data or "position" not in data:
        raise OktoError("this is not a saved game")
    position = position_from_dict(data["position"])
    return Record(tuple(_turn_from_dict(turn, position.board) for turn in data["turns"]), position)


def saved_games(folder: Path) -> list[Path]:
    """Newest first."""
    return sorted((folder / "games").glob("*.json"), key=lambda path: path.stem, reverse=True)


def turn_marks(turn: Turn) -> Marks:
    faults = frozenset(cell for violation in turn.violations if turn.legal is False for cell in violation.cells)
    better = frozenset(cell for violation in turn.violations if turn.legal is False for cell in violation.better)
    return Marks(better, frozenset(changes(turn.before.pieces, turn.after)) - faults, faults)


def ruling_text(turn: Turn) -> str:
    ruling = _("Not judged") if turn.legal is None else headline(turn.legal)
    return _("{ruling} (the players' call)", ruling=ruling) if turn.overruled else ruling


def turn_lines(number: int, turn: Turn) -> list[str]:
    faults = [violation_text(violation) for violation in turn.violations if turn.legal is False]
    return [
        f"{number}. {turn_text(turn.before, turn.after)} – {ruling_text(turn)}",
        *(f"   {fault}" for fault in faults),
    ]


def result_lines(position: Position) -> list[str]:
    ended = outcome(position)
    return [outcome_text(ended) if ended else _("Nobody has won."), stock_text(position.stock)]


def record_text(record: Record) -> str:
    rows, columns = record.position.board.shape
    rules = [f"{key}={value}" for key, value in position_to_dict(record.position)["rules"].items()]
    lines = [" ".join([_("OKTO on a {columns}×{rows} board.", rows=rows, columns=columns), *rules])]
    lines += [line for number, turn in enumerate(record.shown, 1) for line in turn_lines(number, turn)]
    return "\n".join(lines + result_lines(record.position)) + "\n"
