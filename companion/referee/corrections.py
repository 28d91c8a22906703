"""What people have said about single cells. Each word holds until the camera clearly sees that cell change."""

from dataclasses import dataclass, replace

from okto import Cell
from okto.position import with_marks
from vision.reading import Reading, SeenDie

UNREAD_DIE = 0


@dataclass(frozen=True)
class Correction:
    """Each content is a piece's mark, or a die's value."""

    cell: Cell
    seen: str | int
    said: str | int


Corrections = tuple[Correction, ...]


def _content(reading: Reading, cell: Cell) -> str | int:
    for die in reading.dice:
        if die.cell == cell:
            return die.value or UNREAD_DIE
    return reading.pieces[cell[0]][cell[1]].lower()


def with_correction(corrections: Corrections, camera: Reading, cell: Cell, said: str | int) -> Corrections:
    others = [each for each in corrections if each.cell != cell]
    return (*others, Correction(cell, _content(camera, cell), said))


def still_holding(corrections: Corrections, camera: Reading) -> Corrections:
    unclear = camera.uncertain

    def holds(correction: Correction) -> bool:
        now = _content(camera, correction.cell)
        if now in (correction.seen, str(correction.said).lower()):
            return True
        lifted = isinstance(correction.seen, int) and now == "." and correction.cell not in camera.hidden
        return correction.cell in unclear and not lifted

    return tuple(filter(holds, corrections))


def corrected(reading: Reading, cell: Cell, content: str | int) -> Reading:
    dice = [die for die in reading.dice if die.cell != cell]
    if isinstance(content, int):
        dice.append(SeenDie(cell, content, (content,)))
    return replace(
        reading,
        pieces=with_marks(reading.pieces, {cell: content if isinstance(content, str) else "."}),
        dice=tuple(dice),
        doubts={other: marks for other, marks in reading.doubts.items() if other != cell},
        hidden=reading.hidden - {cell},
        behind_dice=reading.behind_dice - {cell},
    )


def with_corrections(reading: Reading, corrections: Corrections) -> Reading:
    for correction in corrections:
        reading = corrected(reading, correction.cell, correction.said)
    return reading
