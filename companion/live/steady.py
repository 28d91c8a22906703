"""Combine frames, and apply a person's corrections, before anything is judged."""

from dataclasses import replace

from okto import Cell
from okto.position import changes, with_marks
from vision.reading import Reading, SeenDie

PATIENCE = 3  # readings in a row that disagree, after which the cells that flicker become doubts


def _merged(one: Reading, other: Reading) -> Reading:
    """The later reading, in doubt about whatever either doubts or the two disagree on."""
    hidden, doubts = one.hidden | other.hidden, {}
    for r, c in {*changes(one.pieces, other.pieces), *one.doubts, *other.doubts} - hidden:
        marks = other.pieces[r][c] + one.pieces[r][c] + other.doubts.get((r, c), "") + one.doubts.get((r, c), "")
        doubts[r, c] = "".join(dict.fromkeys(marks))
    earlier, dice = {die.cell: die for die in one.dice}, []
    for die in other.dice:
        twin = earlier.pop(die.cell, None)
        if twin is None:
            doubts.setdefault(die.cell, ".")
        else:
            dice.append(replace(die, options=tuple(dict.fromkeys(die.options + twin.options))))
    doubts |= {cell: "." for cell in earlier if cell not in doubts}
    return Reading(other.pieces, tuple(dice), doubts, hidden, other.confidence)


def _agree(one: Reading, other: Reading) -> bool:
    """On everything that both see clearly."""
    unclear = {*one.uncertain, *other.uncertain}
    clear_dice = [
        {(die.cell, die.value) for die in reading.dice if die.cell not in unclear} for reading in (one, other)
    ]
    return changes(one.gist[0], other.gist[0]).keys() <= unclear and clear_dice[0] == clear_dice[1]


class Steady:
    """Passes on only what two readings in a row support."""

    def __init__(self) -> None:
        self._last: Reading | None = None
        self._quarrels = 0

    def add(self, reading: Reading) -> Reading | None:
        last, self._last = self._last, reading
        if last is None:
            return None
        self._quarrels = 0 if _agree(last, reading) else self._quarrels + 1
        return _merged(last, reading) if not 0 < self._quarrels < PATIENCE else None


class Corrections:
    """What a person has said about single cells. Each holds until the camera clearly sees that cell change."""

    def __init__(self) -> None:
        self._said: dict[Cell, tuple[object, str | int]] = {}

    @staticmethod
    def _seen(reading: Reading, cell: Cell) -> object:
        die = next((die for die in reading.dice if die.cell == cell), None)
        return die.value if die else reading.pieces[cell[0]][cell[1]].lower()

    def say(self, reading: Reading, cell: Cell, content: str | int) -> None:
        """`content` is a piece's mark, or a die's value."""
        self._said[cell] = self._seen(reading, cell), content

    def apply(self, reading: Reading) -> Reading:
        unclear = reading.uncertain
        for cell, (seen, content) in list(self._said.items()):
            now = self._seen(reading, cell)
            lifted = cell not in reading.hidden and isinstance(seen, int) and now == "."
            if now != seen and (cell not in unclear or lifted) and now != str(content).lower():
                del self._said[cell]
            else:
                reading = corrected(reading, cell, content)
        return reading


def corrected(reading: Reading, cell: Cell, content: str | int) -> Reading:
    dice = [die for die in reading.dice if die.cell != cell]
    if isinstance(content, int):
        dice.append(SeenDie(cell, content, (content,)))
    pieces = with_marks(reading.pieces, {cell: content if isinstance(content, str) else "."})
    doubts = {other: marks for other, marks in reading.doubts.items() if other != cell}
    return Reading(pieces, tuple(dice), doubts, reading.hidden - {cell}, reading.confidence)
