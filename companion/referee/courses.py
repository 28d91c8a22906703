"""The course that each cell may have run through a round, and the weight of the evidence for it."""

from collections.abc import Iterable, Iterator

import numpy as np

from companion.referee import priors
from companion.referee.evidence import MARKS, less_stain, mark_numbers
from companion.referee.explanations import FAINTEST, Course, Option
from companion.referee.span import Span
from models.arrays import Array
from okto import Board, Cell, Colour, Die, Position
from okto.unseen import cells_in_reach
from vision.grid import cells_where, within_reach

LIKELY_FACE = 0.001  # the chance from which a face's reach counts
SAME_MARK = np.eye(len(MARKS), dtype=bool)


def cells_that_matter(board: Board, faces: Iterable[tuple[Cell, Array]]) -> Array:
    """Those in reach of any likely face, and their neighbours."""
    near = np.zeros(board.shape, bool)
    for cell, chances in faces:
        for each in (cell, *cells_in_reach(board, Die(cell, int(np.flatnonzero(chances >= LIKELY_FACE)[-1]) + 1))):
            near[each] = True
    return within_reach(near, 1)


def with_stacks(old: str, new: str, stacked: tuple[float, float]) -> Iterator[tuple[str, str, float]]:
    """Each way in which the marks before and after may be stacks, with its weight. A piece keeps its height."""

    def heights(mark: str, chance: float) -> list[tuple[str, float]]:
        likelier = max(chance, 1 - chance)
        both = [(mark, (1 - chance) / likelier), (mark.upper(), chance / likelier)]
        return [(mark, 1)] if mark == "." else [each for each in both if each[1] >= FAINTEST]

    for after, weight in heights(new, stacked[1]):
        for before, its_weight in [(after, 1)] if old == new else heights(old, stacked[0]):
            yield before, after, weight * its_weight


class Courses:
    def __init__(self, span: Span, start: Position) -> None:
        self._span, self._start, self._recorded = span, start, mark_numbers(start.pieces)
        looks, dice = span.looks, span.stand.dice
        self._last_seen = np.where(looks.seen.any(0), looks.now - looks.seen[::-1].argmax(0), -1)
        shown = looks.plain_marks[span.opened + 1 : span.lifted]
        self._has_stirred = ((shown != self._recorded) & (shown >= 0)).any(0)
        self._come_and_gone = int(((shown != self._recorded) & (shown != span.marks) & (shown > 0)).any(0).sum())
        weights = self._weights()
        old, new = np.divmod(weights.reshape(*start.board.shape, -1).argmax(-1), len(MARKS))
        # No other reading of a cell that is out of reach, and has not changed, could excuse a turn.
        is_idle = ~cells_that_matter(start.board, ((die.cell, die.faces) for die in dice)) & (old == new)
        weights[is_idle] *= weights[is_idle] == 1
        may_be_stack = (self._recorded > 0) & (start.rules.immortals > 0)
        is_open = ((weights >= FAINTEST).sum((2, 3)) > 1) | (old != self._recorded) | (new != self._recorded)
        self._is_idle = is_idle
        self._changes = {
            cell: [(MARKS[old], MARKS[new], weight) for (old, new), weight in _above_faintest(weights[cell])]
            for cell in cells_where(is_open | self._has_stirred | may_be_stack)
            if cell not in span.stand.cells
        }
        # For each piece that the round plainly brought: the last time it was surely not there, and the first it was.
        self._laid: dict[Colour, list[tuple[int, int]]] = {colour: [] for colour in Colour}
        for cell in cells_where((old != new) & (new > 0) & (new == span.marks) & span.sure):
            self._laid[list(Colour)[new[cell] - 1]].append(self._arrival(cell))

    def options(self, first: Colour | None) -> dict[Cell, dict[Option, float]]:
        """Of the dice, and of each cell that may differ from the record. `first` is None where one turn is left."""
        span = self._span
        dice = sorted(span.stand.dice, key=lambda die: die.cell)
        options: dict[Cell, dict[Option, float]] = {die.cell: dict(enumerate(die.faces.tolist(), 1)) for die in dice}
        stacks = np.stack([span.looks.stacked[span.opened], span.looks.at(span.looks.stacked, span.ends)], -1)
        stacks = (stacks * (self._start.rules.immortals > 0)).tolist()
        for cell, changes in self._changes.items():
            courses: dict[Option, float] = {}
            for old, new, weight in changes:
                for between, timing in self._betweens(cell, old, new, first).items():
                    for before, after, height in with_stacks(old, new, stacks[cell[0]][cell[1]]):
                        middle = before if between == old else after if between == new else between
                        courses[Course(before, middle, after)] = weight * timing * height
            options[cell] = {max(courses, key=courses.__getitem__): 1} if self._is_idle[cell] else courses
        return options

    def began_later(self, player: Colour) -> bool:
        """Whether each of this player's pieces came after one of the other's."""
        own, others = self._laid[player], self._laid[player.other]
        return bool(own and others) and min(absent for absent, _ in own) >= min(there for _, there in others)

    def unseen(self, player: Colour, is_over: bool, until: Colour | None = None) -> frozenset[Cell]:
        """The cells that have not been seen since this player's last piece, or since the turn ended."""
        span = self._span
        times = [span.began, *(there for _, there in self._laid[player])]
        if until and self._laid[until]:
            times.append(min(there for _, there in self._laid[until]))
        elif span.lifted is not None and (is_over or until):
            times.append(span.lifted)
        return frozenset(cells_where(self._last_seen < max(times))) - span.stand.cells

    def _weights(self) -> Array:
        """By row, column, the mark before and the mark after. The likeliest pair of each cell weighs 1."""
        is_recorded = SAME_MARK[self._recorded]
        befores, stains = self._befores(is_recorded)
        afters = self._afters()
        discounted = less_stain(afters, stains, is_recorded)
        afters = np.where(is_recorded[..., None], discounted[..., None, :], afters[..., None, :])
        weights = befores[..., None] * afters / afters.max(-1, keepdims=True)
        return np.asarray(weights / weights.max((2, 3), keepdims=True))

    def _befores(self, is_recorded: Array) -> tuple[Array, Array]:
        """The weight of each mark, the recorded one's being 1; and how each cell looked while it held that mark."""
        span, looks = self._span, self._span.looks
        agreement = (looks.chances[: span.opened + 1] * is_recorded).sum(-1)
        best = (agreement + priors.MISREAD * looks.seen[: span.opened + 1]).argmax(0)
        look = looks.at(looks.chances, best)
        # It would have taken a foul to put there what the record lacks. A doubtful piece in it may be none.
        odds = look / agreement.max(0)[..., None]
        was_guessed = (self._recorded > 0)[..., None] * np.minimum(odds, priors.UNSEEN_CHANGE)
        weights = np.maximum(priors.FOUL * odds, was_guessed)
        was_unseen = (span.first_seen > span.opened)[..., None]
        sight = looks.at(looks.chances, span.first_seen)
        weights = np.where(was_unseen, priors.UNSEEN_CHANGE * sight / sight.max(-1, keepdims=True), weights)
        was_seen = looks.at(looks.seen, best)[..., None]
        return np.where(is_recorded, 1, weights), np.where(was_seen, look, is_recorded + priors.MISREAD)

    def _afters(self) -> Array:
        span, looks = self._span, self._span.looks
        chances = looks.at(looks.chances, span.ends)
        if span.lifted is None:
            return chances
        late = looks.chances[max(span.next_opened, span.lifted - 1)]
        is_alike = (late.argmax(-1) == span.marks)[..., None]
        mended = np.where(is_alike, late, np.maximum(chances, priors.LATE_MEND * late))
        # A cell that was first seen with the next dice may have changed in the next round.
        either = np.maximum(looks.chances[span.lifted - 1], priors.EITHER_ROUND * chances)
        # One that came with the lifting of the dice may be the next roller's OKTO piece.
        may_be_okto = span.marks != looks.marks[span.lifted - 1]
        for cell in looks.behind_dice[span.lifted - 1]:
            may_be_okto[cell] = False
        mended = np.maximum(mended, may_be_okto[..., None] * span.okto_chance() * looks.chances[span.lifted - 1])
        chances = np.where((span.ends < span.next_began)[..., None], mended, either)
        for cell in span.following.cells if span.following else ():
            if not self._recorded[cell]:  # a die stands on a free cell, whatever its pedestal looked like
                chances[cell] = SAME_MARK[0]
        return np.asarray(chances)

    def _arrival(self, cell: Cell) -> tuple[int, int]:
        looks, end = self._span.looks, min(self._span.ends[cell], self._span.looks.now)
        shown, mark = looks.plain_marks[: end + 1, *cell].tolist(), self._span.marks[cell]
        absent = max((time for time, each in enumerate(shown) if each not in (-1, mark)), default=-1)
        return absent, next((time for time in range(absent + 1, end) if shown[time] == mark), int(end))

    def _betweens(self, cell: Cell, old: str, new: str, first: Colour | None) -> dict[str, float]:
        """The weight of each mark that the cell may have held when the first player's turn ended.

        A piece is its own player's, whenever it was laid. Only time can tell who lifted one.
        """
        if first is None or new == first.mark:
            return {new: 1}
        marks = {old, new} - ({first.other.mark} - {old})
        if old == new and not (self._has_stirred[cell] and self._laid[first.other]):
            return dict.fromkeys(marks, 1)
        span, looks = self._span, self._span.looks
        end = min(span.ends[cell], looks.now)
        shown = [MARKS[mark] if mark >= 0 else "" for mark in looks.plain_marks[:, *cell].tolist()]
        follower_began = min([end, *(there for _, there in self._laid[first.other])])
        roller_done = max([span.opened, *(there for _, there in self._laid[first] if there <= follower_began)])
        seen_again = min(end, follower_began + int(looks.seen[follower_began:, *cell].argmax()))
        then = {old if roller_done <= span.opened else "", *shown[roller_done : seen_again + 1]}
        if not any(shown[min(roller_done, seen_again - 1) : seen_again]):
            # It was out of sight, so the follower may even have taken a piece that never showed.
            unseen = {first.mark: priors.UNSEEN_CAPTURE} if (old, new) == (".", first.other.mark) else {}
            return dict.fromkeys(marks, 1.0) | unseen
        weights = {mark: 1.0 if mark in then or len(marks) == 1 else priors.LATE_PIECE for mark in marks}
        # What the roller left here, and is gone again, was either undone by the follower or thought better of.
        undone = (then & {first.mark, "." if old == new else old}) - {old, new} if self._laid[first.other] else set()
        # One that the follower found there, or replaced with no free cell between, was hardly the roller's to lift.
        last_shown = next((mark for mark in reversed(shown[:end]) if mark not in ("", new)), old)
        was_replaced = new == first.other.mark and last_shown == first.mark
        if first.mark in undone and (was_replaced or first.mark in shown[follower_began:end]):
            return dict.fromkeys(marks, priors.LATE_PIECE) | {first.mark: 1}
        # Several that are lifted together are one second thought. One alone is as likely to be the follower's doing.
        by_follower = 1 / priors.SECOND_THOUGHT if self._come_and_gone <= 1 else priors.SECOND_THOUGHT
        return weights | dict.fromkeys(undone, by_follower)


def _above_faintest(weights: Array) -> Iterator[tuple[tuple[int, int], float]]:
    return (((old, new), w) for old, row in enumerate(weights.tolist()) for new, w in enumerate(row) if w >= FAINTEST)
