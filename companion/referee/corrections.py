"""What people have said about single cells. Each word holds until the camera clearly sees that cell change."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from okto import Cell

if TYPE_CHECKING:
    from vision.reading import Reading

UNREAD_DIE = 0


@dataclass(frozen=True)
class Correction:
    """Each content is a piece's mark, or a die's value."""

    cell: Cell
    seen: str | int
    said: str | int

    @property
    def is_of_a_die(self) -> bool:
        return isinstance(self.seen, int) or isinstance(self.said, int)


Corrections = tuple[Correction, ...]


def _content(reading: "Reading", cell: Cell) -> str | int:
    for die in reading.dice:
        if die.cell == cell:
            return die.value or UNREAD_DIE
    return reading.pieces[cell[0]][cell[1]].lower()


def with_correction(corrections: Corrections, camera: "Reading", cell: Cell, said: str | int) -> Corrections:
    others = [each for each in corrections if each.cell != cell]
    return (*others, Correction(cell, _content(camera, cell), said))


def still_holding(corrections: Corrections, camera: "Reading") -> Corrections:
    unclear = camera.uncertain

    def holds(correction: Correction) -> bool:
        now = _content(camera, correction.cell)
        if isinstance(correction.seen, int) and isinstance(now, str) and len(camera.dice) == 2:
            return False  # two other dice stand
        if (
            isinstance(correction.said, int)
            and not camera.dice
            and not camera.hidden
            and correction.cell not in unclear
        ):
            return False  # a die that the camera missed has gone with its partner
        if now in (correction.seen, str(correction.said).lower()):
            return True
        lifted = isinstance(correction.seen, int) and now == "." and correction.cell not in camera.hidden
        return correction.cell in unclear and not lifted

    return tuple(filter(holds, corrections))


def with_corrections(reading: "Reading", corrections: Corrections) -> "Reading":
    for correction in corrections:
        reading = reading.corrected(correction.cell, correction.said)
    return reading
