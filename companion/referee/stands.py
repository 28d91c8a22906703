"""Which dice have stood on the board, and when. A stand lasts until its dice are lifted or another die is seen."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from companion.referee import priors
from companion.referee.evidence import Evidence, face_chances
from companion.referee.rulings import Question
from models.arrays import Array
from okto import Cell, Colour, Die
from vision.reading import FACES, SURE_CELL, Holds, Reading, SeenDie


@dataclass(eq=False)
class KnownDie:
    """Every look at one die. Clear looks outweigh vague ones, but no number of them adds up to more than the best."""

    last_seen: int
    places: dict[Cell, float] = field(default_factory=dict)  # how like a die each cell that it was seen on has looked
    pedestals: Counter[Colour] = field(default_factory=Counter)
    is_standing: bool = True
    _faces: Array = field(default_factory=lambda: np.zeros(FACES))

    @classmethod
    def first_seen(cls, seen: SeenDie, likeness: float, time: int) -> "KnownDie":
        die = cls(time)
        die.add(seen, likeness, time)
        return die

    @property
    def cell(self) -> Cell:
        return max(self.places, key=self.places.__getitem__)

    @property
    def faces(self) -> Array:
        return face_chances(self._faces / self._faces.sum())

    @property
    def likeliest(self) -> Die:
        return Die(self.cell, int(self._faces.argmax()) + 1)

    def add(self, seen: SeenDie, likeness: float, time: int) -> None:
        confidence = min(max(seen.faces), priors.SUREST_LOOK)
        self._faces = self._faces + np.array(seen.faces) * confidence / (1 - confidence)
        self.places[seen.cell] = max(likeness, self.places.get(seen.cell, 0))
        self.pedestals.update([seen.pedestal] if seen.pedestal else [])
        self.last_seen, self.is_standing = time, True

    def overrule(self, value: int) -> None:
        self._faces = np.eye(FACES)[value - 1] / priors.MISREAD**2

    def may_show(self, faces: Sequence[float] | Array) -> bool:
        return bool(self.faces @ face_chances(faces) >= priors.OTHER_FACE)

    def may_be(self, seen: SeenDie, likeness: float) -> bool:
        """A tall die leans over its neighbour, so an unclear one can seem to stand one cell out."""
        is_unclear = min(likeness, self.places[self.cell]) < SURE_CELL
        is_here = seen.cell == self.cell or (is_unclear and math.dist(seen.cell, self.cell) < 2)
        return is_here and self.may_show(seen.faces)


@dataclass(eq=False)
class Stand:
    dice: list[KnownDie]  # one, until the other is seen
    opened: int  # the last time at which it had surely not begun
    began: int
    lifted: int | None = None
    was_cleared: bool = False  # a look showed that neither die stood any more

    @classmethod
    def recorded(cls, dice: Sequence[Die], time: int) -> "Stand":
        """Dice that stand by the game's record. The first clear look at them has the last word."""
        looks = (SeenDie.from_faces(cell, (np.eye(FACES)[value - 1] + priors.OTHER_FACE / 2)) for cell, value in dice)
        return cls([KnownDie.first_seen(look, 1.0, time) for look in looks], time, time)

    @property
    def cells(self) -> set[Cell]:
        return {die.cell for die in self.dice}

    @property
    def pedestal(self) -> Colour | None:
        """The colour that the pedestals show, if they agree."""
        shown = {colour for die in self.dice for colour, _ in die.pedestals.most_common(1)}
        return shown.pop() if len(shown) == 1 else None

    def resume(self, time: int) -> None:
        self.lifted, self.was_cleared = None, False
        for die in self.dice:
            die.last_seen, die.is_standing = time, True

    def dice_in_common(self, other: "Stand") -> int:
        return sum(one.likeliest == two.likeliest for one in self.dice for two in other.dice)

    def question_about(self, throw: Sequence[int]) -> Question | None:
        """If a die shows a face that did not fall."""
        unseen = Counter(throw) - Counter(die.likeliest.value for die in self.dice)
        unthrown = Counter(die.likeliest.value for die in self.dice) - Counter(throw)
        die = next((die.likeliest for die in self.dice if die.likeliest.value in unthrown), None)
        return die and Question(die.cell, (*unseen, die.value))

    def has_the_roll_of(self, other: "Stand") -> bool:
        values = [sorted(die.likeliest.value for die in stand.dice) for stand in (self, other)]
        return values[0] == values[1]


def follow_dice(stands: list[Stand], reading: Reading, evidence: Evidence) -> None:
    """Bring the stands up to the latest look, which is this reading."""
    time, stand = evidence.now, stands[-1] if stands and stands[-1].lifted is None else None
    likeness = {seen.cell: float(reading.chances[seen.cell][Holds.DIE]) for seen in reading.dice}
    known = _recognised(stand.dice if stand else [], reading.dice, likeness)
    hidden = [die for die in (stand.dice if stand else []) if die.is_standing and die.cell in reading.hidden]
    hidden = [die for die in hidden if die not in known.values()]
    # A set has two dice. A plain one counts before one that is hidden, and that before an unclear stranger.
    plain = {seen.cell for seen in reading.dice if min(likeness[seen.cell], max(seen.faces)) >= SURE_CELL}
    ranked = sorted(reading.dice, key=lambda seen: (seen.cell not in plain, seen.cell not in known))[:2]
    if len(ranked) + len(hidden) > 2:
        ranked = [seen for seen in ranked if seen.cell in known or seen.cell in plain]
    strangers = [seen for seen in ranked if seen.cell not in known]
    if stand and len(stand.dice) + len(strangers) <= 2 and (hidden or len(ranked) > len(strangers)):
        for die in stand.dice:
            die.is_standing = die in hidden
        for seen in ranked:
            if seen.cell in known:
                known[seen.cell].add(seen, likeness[seen.cell], time)
            else:
                stand.dice.append(KnownDie.first_seen(seen, likeness[seen.cell], time))
                stand.opened = min(stand.opened, evidence.last_seen(seen.cell, time))
        return
    if stand:
        stand.lifted, stand.was_cleared = time, len(ranked) == len(strangers) and not hidden
    if strangers:
        dice = [KnownDie.first_seen(seen, likeness[seen.cell], time) for seen in ranked]
        stands.append(Stand(dice, min(evidence.last_seen(seen.cell, time) for seen in strangers), time))


def _recognised(dice: list[KnownDie], looks: Sequence[SeenDie], likeness: dict[Cell, float]) -> dict[Cell, KnownDie]:
    """The known die that each look shows, by the look's cell."""
    known: dict[Cell, KnownDie] = {}
    for die, seen in sorted(((die, seen) for die in dice for seen in looks), key=lambda p: p[0].cell != p[1].cell):
        if die not in known.values() and seen.cell not in known and die.may_be(seen, likeness[seen.cell]):
            known[seen.cell] = die
    return known
