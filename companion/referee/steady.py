"""Combine readings before anything is judged."""

from dataclasses import replace

from okto.position import changes
from vision.reading import Reading

PATIENCE = 3  # readings in a row that disagree, after which the cells that flicker become doubts


def _merged(one: Reading, other: Reading) -> Reading:
    """The later reading, in doubt about whatever it doubts or the two disagree on.

    The later one has had more frames to go by, so it may be sure of what the earlier only thought likeliest.
    """
    hidden, doubts = one.hidden | other.hidden, {}
    for r, c in {*changes(one.pieces, other.pieces), *other.doubts} - hidden:
        marks = other.pieces[r][c] + one.pieces[r][c] + other.doubts.get((r, c), "") + one.doubts.get((r, c), "")
        doubts[r, c] = "".join(dict.fromkeys(marks))
    earlier, dice = {die.cell: die for die in one.dice}, []
    for die in other.dice:
        twin = earlier.pop(die.cell, None)
        if twin is None:
            doubts.setdefault(die.cell, ".")
        elif die.sure and die.value == twin.value:
            dice.append(die)
        else:
            dice.append(replace(die, options=tuple(dict.fromkeys(die.options + twin.options))))
    doubts |= {cell: "." for cell in earlier if cell not in doubts}
    behind_dice = one.behind_dice | other.behind_dice
    return replace(other, dice=tuple(dice), doubts=doubts, hidden=hidden, behind_dice=behind_dice)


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
        self._disagreements = 0

    def add(self, reading: Reading) -> Reading | None:
        last, self._last = self._last, reading
        if last is None:
            return None
        self._disagreements = 0 if _agree(last, reading) else self._disagreements + 1
        return None if 0 < self._disagreements < PATIENCE else _merged(last, reading)
