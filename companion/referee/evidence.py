"""What each cell has looked like over time. Time is counted in looks at the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from companion.referee import priors
from models.arrays import Array
from okto import Cell, Position
from okto.position import Pieces, count_pieces, with_marks
from vision.grid import cells_where
from vision.reading import SURE_CELL, Holds, Reading

MARKS = ".ry"
UNKNOWN = np.full(len(MARKS), 1 / len(MARKS))


def mark_chances(reading: Reading) -> Array:
    """By row, column and mark. A die stands on a free cell, and a stray thing says little of what is under it."""
    chances, astray = reading.chances, reading.chances[..., Holds.OTHER :]
    marks = chances[..., : Holds.DIE] + astray * (1, priors.THING_IS_A_PIECE, priors.THING_IS_A_PIECE)
    marks[..., Holds.FREE] += chances[..., Holds.DIE]
    return np.asarray(marks / marks.sum(-1, keepdims=True))


@dataclass(frozen=True, eq=False)
class Look:
    """By row and column. A cell that is not seen keeps the chances that it last had."""

    chances: Array  # of each mark
    seen: Array
    stacked: Array  # the chance that a disc there is a stack, from every look at that disc so far
    die_like: Array
    behind_dice: frozenset[Cell] = frozenset()
    trust: float = 1.0

    def shows_the_same(self, other: "Look") -> bool:
        """Wherever both can see."""
        return bool(np.array_equal(self._gist, other._gist))

    @cached_property
    def _gist(self) -> Array:
        return np.stack([self.chances.argmax(-1), self.chances.max(-1) < SURE_CELL, self.stacked > 0.5])


class Looks:
    """A run of looks as arrays, by time, row and column. Its time counts from its first look."""

    def __init__(self, looks: list[Look]) -> None:
        self.chances = np.stack([look.chances for look in looks])
        self.seen = np.stack([look.seen for look in looks])
        self.stacked = np.stack([look.stacked for look in looks])
        self.die_like = np.stack([look.die_like for look in looks])
        self.behind_dice = [look.behind_dice for look in looks]
        self.trust = [look.trust for look in looks]
        self.marks = self.chances.argmax(-1)
        self.sure = self.chances.max(-1) >= SURE_CELL
        self.plain_marks = np.where(self.seen & self.sure, self.marks, -1)  # -1 where a cell is hidden or unclear
        self.now = len(looks) - 1

    def first_seen(self, start: int) -> Array:
        """For each cell, the first time from `start` at which it was seen; past the end if there is none."""
        return np.asarray(start + np.concatenate([self.seen[start:], np.ones_like(self.seen[:1])]).argmax(0))

    def at(self, values: Array, times: Array) -> Array:
        """Each cell's value at its own time, or at the end if that is later."""
        rows, columns = np.indices(times.shape)
        return np.asarray(values[np.minimum(times, self.now), rows, columns])


class Evidence:
    """A look replaces the one before, and is never multiplied with it: a hundred frames of a stain are one look."""

    def __init__(self, recorded: Position) -> None:
        """Until a cell is seen, it is taken to hold what is recorded."""
        known, shape = Reading.of(recorded), recorded.board.shape
        self._looks = {0: Look(_floored(mark_chances(known)), np.zeros(shape, bool), known.stacked, np.zeros(shape))}
        self._never_seen = np.full(shape, not count_pieces(recorded.pieces))
        self._stack_odds, self._stack_looks = _log_odds(known.stacked), np.ones(shape)
        self._doubt, self._sightings = np.zeros(shape), np.zeros(shape)  # in all the looks at each cell
        self._when_told: dict[Cell, Array] = {}  # how each cell looked when a person said what it holds
        self.now = 0

    @property
    def latest(self) -> Look:
        return self._looks[self.now]

    def at(self, time: int) -> Look:
        return self._looks[time]

    def since(self, start: int) -> Looks:
        return Looks([self._looks[time] for time in range(start, self.now + 1)])

    def last_seen(self, cell: Cell, before: int) -> int:
        times = [time for time, look in self._looks.items() if time < before and look.seen[cell]]
        return max(times, default=min(self._looks))

    def table(self, recorded: Pieces) -> Pieces:
        """The recorded pieces, changed wherever a cell plainly holds something else now."""
        chances = self.latest.chances
        differs = (chances.argmax(-1) != mark_numbers(recorded)) & (chances.max(-1) >= SURE_CELL)
        return with_marks(recorded, {cell: MARKS[chances[cell].argmax()] for cell in cells_where(differs)})

    def take(self, reading: Reading, told: Mapping[Cell, str]) -> None:
        """`told` has the marks that people have vouched for, for as long as those cells have not plainly changed."""
        last, seen = self.latest, np.ones_like(self.latest.seen)
        for cell in reading.hidden:
            seen[cell] = False
        chances = mark_chances(reading)
        if not reading.dice:  # a doubt that a die casts goes with it
            self._doubt, self._sightings = self._doubt + seen * (1 - chances.max(-1)), self._sightings + seen
        least = priors.MISREAD + priors.SHARE_OF_DOUBT * self._doubt / np.maximum(self._sightings, 1)
        chances = np.where(seen[..., None], np.maximum(chances, least[..., None]), last.chances)
        self._when_told = {cell: look for cell, look in self._when_told.items() if cell in told}
        for cell, mark in told.items():
            self._heed(cell, mark, chances, seen)
        self._weigh_stacks(reading, seen, is_new=chances.argmax(-1) != last.chances.argmax(-1))
        for cell, mark in told.items():
            if MARKS[chances[cell].argmax()] == mark.lower():
                self._stack_odds[cell], self._stack_looks[cell] = _log_odds(np.array(mark.isupper())), 1
        stacked = 1 / (1 + np.exp(-self._stack_odds / self._stack_looks))
        look = Look(chances, seen, stacked, reading.chances[..., Holds.DIE] * seen, reading.behind_dice, reading.trust)
        self._fill_in_first_sights(look)
        earlier = self._looks.get(self.now - 1)
        # Of a run of like looks, the first and the latest say all.
        if earlier and _is_alike(look, last) and _is_alike(last, earlier):
            look = replace(look, die_like=np.maximum(look.die_like, last.die_like))
        else:
            self.now += 1
        self._looks[self.now] = look

    def overrule(self, cell: Cell, mark: str) -> None:
        """A person says what a cell holds. If it seemed to hold something else, it may have been misread for long."""
        self._when_told.pop(cell, None)
        seemed = self.latest.chances[cell].argmax()
        was_sure = self.latest.seen[cell] and self.latest.chances[cell].max() >= SURE_CELL
        was_wrong = was_sure and seemed != MARKS.index(mark.lower())
        for time in sorted(self._looks, reverse=True):
            look = self._looks[time]
            is_misread = was_wrong and look.chances[cell].argmax() == seemed
            if not is_misread and (look.chances[cell].max() >= SURE_CELL or not look.seen[cell]):
                break
            if look.chances[cell].argmax() == MARKS.index(mark.lower()):
                continue
            chances, seen = look.chances.copy(), look.seen.copy()
            chances[cell], seen[cell] = UNKNOWN, False
            self._looks[time] = replace(look, chances=chances, seen=seen)

    def forget_before(self, start: int) -> None:
        self._looks = {time: look for time, look in self._looks.items() if time >= start}

    def _heed(self, cell: Cell, mark: str, chances: Array, seen: Array) -> None:
        """A person's word is certain while the cell looks as it did then. Afterwards, only a change of look counts."""
        is_told = np.array([each == mark.lower() for each in MARKS])
        if cell not in self._when_told:
            self._when_told[cell], seen[cell] = chances[cell].copy(), True
        if seen[cell] and np.allclose(chances[cell], self._when_told[cell], atol=priors.SAME_LOOK):
            chances[cell] = _floored(is_told)
        elif seen[cell]:
            discounted = less_stain(chances[cell], self._when_told[cell], is_told)
            chances[cell] = discounted / discounted.sum()

    def _weigh_stacks(self, reading: Reading, seen: Array, is_new: Array) -> None:
        # A second disc may be put on some time after the first.
        was_single = self.latest.stacked < 1 - SURE_CELL
        is_new = is_new | self._never_seen | (was_single & (reading.stacked > SURE_CELL))
        self._stack_odds = np.where(seen, self._stack_odds * ~is_new + _log_odds(reading.stacked), self._stack_odds)
        self._stack_looks = np.where(seen, self._stack_looks * ~is_new + 1, self._stack_looks)

    def _fill_in_first_sights(self, new: Look) -> None:
        """With no record to go by, a cell is taken to have always been as it is first seen."""
        first = self._never_seen & new.seen
        if first.any():
            self._never_seen &= ~first
            for time, look in self._looks.items():
                chances = np.where(first[..., None], new.chances, look.chances)
                self._looks[time] = replace(look, chances=chances, stacked=np.where(first, new.stacked, look.stacked))


def face_chances(faces: Sequence[float] | Array) -> Array:
    """A look that is in doubt between two faces may be wrong about both."""
    return np.asarray(np.maximum(faces, priors.MISREAD + priors.SHARE_OF_DOUBT * (1 - max(faces))))


def less_stain(chances: Array, stain: Array, is_true: Array) -> Array:
    """What a cell seemed to hold, in its `stain`, while it did not is no news when it seems so again."""
    seeming = stain / (stain * is_true).sum(-1, keepdims=True) * ~is_true
    return np.asarray(chances / np.maximum(1, seeming / priors.LASTING_MISREAD))


def _is_alike(one: Look, other: Look) -> bool:
    same_dice = np.array_equal(one.die_like > 0.5, other.die_like > 0.5)
    return one.shows_the_same(other) and same_dice and np.array_equal(one.seen, other.seen)


@lru_cache(maxsize=16)
def mark_numbers(pieces: Pieces) -> Array:
    """By row and column, each mark's place in MARKS."""
    return np.array([[MARKS.index(mark) for mark in row.lower()] for row in pieces])


def _floored(chances: Array) -> Array:
    return np.asarray(np.maximum(chances, priors.MISREAD))


def _log_odds(chances: Array) -> Array:
    return np.asarray(np.log((chances + priors.MISREAD) / (1 - chances + priors.MISREAD)))
