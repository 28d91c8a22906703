"""What a puzzle is, and its JSON."""

import zlib
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from okto import Colour, Die, Position, Stock, position_from_dict, position_to_dict
from okto.format import dice_to_list
from okto.position import Pieces

GRADES = (1, 2, 3)
_OTHER_COLOUR = str.maketrans("ryRY", "yrYR")


class Kind(StrEnum):
    WIN = "win"
    STOP = "stop"  # red rolled, and must leave yellow no win with the same dice
    REFEREE = "referee"


@dataclass(frozen=True)
class Puzzle:
    """Red is to move in `start`. `dice` and `pieces` are the table after one right answer, or the turn to be judged."""

    kind: Kind
    grade: int | None  # None for one from the player's own game
    start: Position
    dice: tuple[Die, ...]
    pieces: Pieces

    @cached_property
    def id(self) -> str:
        """Progress is stored by it. It comes from the question alone, so it outlasts a new collection."""
        start, shown = self.start, self.pieces if self.kind is Kind.REFEREE else ()
        dice = [number for cell, value in start.dice for number in (*cell, value)]
        question = " ".join(map(str, (*start.board.values, *start.pieces, *shown, *dice, *start.in_hand)))
        return f"{self.kind}-{zlib.crc32(question.encode()):08x}"


def with_red_to_move(puzzle: Puzzle) -> Puzzle:
    """The colours change places if need be, so that the player is always red."""
    start = puzzle.start
    if start.mover is Colour.RED:
        return puzzle
    before, after = (tuple(row.translate(_OTHER_COLOUR) for row in rows) for rows in (start.pieces, puzzle.pieces))
    roller = Colour.RED if start.roller is start.mover else Colour.YELLOW
    start = replace(start, pieces=before, stock=Stock(*reversed(start.stock)), roller=roller, mover=Colour.RED)
    return replace(puzzle, start=start, pieces=after)


def puzzle_to_dict(puzzle: Puzzle) -> dict[str, Any]:
    after = {"dice": dice_to_list(puzzle.dice), "pieces": list(puzzle.pieces)}
    return {"kind": puzzle.kind.value, "grade": puzzle.grade, "start": position_to_dict(puzzle.start), "after": after}


def puzzle_from_dict(data: dict[str, Any]) -> Puzzle:
    start = position_from_dict(data["start"])
    after = position_from_dict(data["after"], start.board)
    return Puzzle(Kind(data["kind"]), data["grade"], start, after.dice, after.pieces)
