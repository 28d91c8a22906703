"""Combine frames, and apply a person's corrections, before anything is judged."""

from dataclasses import replace

from okto import Cell
from okto.position import changes, with_marks
from vision.reading import Reading, SeenDie

PATIENCE = 3  # readings in a row that disagree, after which the cells that flicker become doubts


def _merged(one: Reading, other: Reading) -> Reading:
    """The later reading, with what the two disagree on in doubt, and what either is sure of kept."""
    differing = {cell: old + new for cell, (old, new) in changes(one.pieces, other.pieces).items()}
    doubts = {cell: marks for cell, marks in other.doubts.items() if cell in one.doubts or cell in one.hidden}
    for cell, marks in differing.items():
        doubts[cell] = "".join(dict.fromkeys(marks[::-1] + one.doubts.get(cell, "") + other.doubts.get(cell, "")))
    earlier, dice = {die.cell: die for die in one.dice}, []
    for die in other.dice:
        twin = earlier.pop(die.cell, None)
        if twin is None:
            doubts.setdefault(die.cell, ".")
        elif twin.value != die.value:
            dice.append(replace(die, options=tuple(dict.fromkeys(die.options + twin.options))))
        else:
            dice.append(min(die, twin, key=lambda seen: len(seen.options)))
    doubts |= {cell: "." for cell in earlier if cell not in doubts}
    return Reading(other.pieces, tuple(dice), doubts, one.hidden | other.hidden, other.confidence)


def _agree(one: Reading, other: Reading) -> bool:
    """On everything that both see clearly."""
    unclear = {*one.uncertain, *other.uncertain}
    clear_dice = [{(die.cell, die.value) for die in reading.dice if die.cell not in unclear} for reading in (one, other)]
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
