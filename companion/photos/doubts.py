"""Between a reading, with its doubts, and a position."""

from okto import Board, Die, Position, Rules, is_legal_turn
from okto.position import is_playable
from vision.reading import Reading


def needs_half_turn(before: Position, after: Reading) -> bool:
    """Whether a picture of a symmetric board needs half a turn to match the position before."""

    def misfit(reading: Reading) -> tuple[int, int]:
        marks = zip("".join(before.pieces).lower(), "".join(reading.pieces).lower(), strict=True)
        gone = sum(old not in (".", new) for old, new in marks)
        moved = len({die.cell for die in reading.dice} - {die.cell for die in before.dice})
        return gone + moved, not (is_playable(before) and is_legal_turn(before, reading.pieces))

    return before.board.symmetric and misfit(after.half_turned()) < misfit(after)


def seen_position(reading: Reading, board: Board, rules: Rules) -> Position:
    """The likeliest position. A die that is too small to read is left out."""
    dice = [Die(die.cell, die.value) for die in reading.dice if die.value]
    return Position.of(board, reading.pieces, dice=dice, roller=reading.roller, rules=rules)
