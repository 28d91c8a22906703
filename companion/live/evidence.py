"""What the referee may conclude from an imperfect view.

The rules may settle a doubtful cell or die. They never change a clear one, and never fill in a hidden one.
"""

from collections.abc import Sequence

from companion.doubts import MOST_VARIANTS, count_variants, in_reach, variants
from companion.live.record import Turn
from okto import Cell, Die, Position, is_legal_turn
from okto.judge import turn_faults
from okto.position import Pieces, changes, is_playable, playable, with_marks
from okto.progress import Progress, turn_progress
from vision.reading import Reading

MOST_FACES_SETTLED = 3  # with more candidates than this, some value would excuse almost any turn


def _supports(faces: tuple[int, ...], value: int) -> bool:
    """Whether the picture backs a value that makes a turn legal. All eight faces mean that it says nothing."""
    return len(faces) <= MOST_FACES_SETTLED or (value == faces[0] and len(faces) < 8)


class Evidence:
    def __init__(self) -> None:
        self.reading = Reading(())
        self.faces: dict[Cell, tuple[int, ...]] = {}  # what each of this round's dice may show
        self.unseen_since: dict[Cell, int] = {}  # for a cell that is unclear, the first turn that ended with it so

    @property
    def unclear(self) -> set[Cell]:
        """Cells whose colour is unclear. Whether a piece is a stack does not count."""
        doubts = {cell for cell, marks in self.reading.doubts.items() if len(set(marks.lower())) > 1 or marks == "."}
        return doubts | self.reading.hidden

    def pieces(self, last: Pieces, settled: Pieces) -> Pieces:
        """The board now. An unclear cell stays as it was, and history says which old pieces are stacks."""
        now = with_marks(self.reading.pieces, {(r, c): last[r][c] for r, c in self.unclear})
        now = with_marks(now, {cell: old for cell, (old, new) in changes(last, now).items() if old == new.upper()})
        return with_marks(
            now, {cell: old for cell, (old, new) in changes(settled, now).items() if old.lower() == new.lower()}
        )

    def dice(self, standing: Sequence[Die]) -> tuple[Die, ...]:
        """The dice now. One that stood stays, with its value, unless the picture is clear that it has not."""
        seen, known = {die.cell: die for die in self.reading.dice}, {die.cell: die for die in standing}
        found = [known[cell] for cell in known if cell not in seen and cell in self.unclear]
        if found and len(seen) < 2 and seen.keys() - known.keys():
            return tuple(standing)  # a new die, and no telling whether the old one is still there
        for cell, die in seen.items():
            old = self.faces.get(cell, (known[cell].value,)) if cell in known else ()
            shared = tuple(
                value for value in (die.options if die.sure else old) if value in old and value in die.options
            )
            # An unsure glimpse does not overturn a known die, as long as the other die is also where it was.
            if not shared and old and not die.sure and seen.keys() == known.keys():
                shared = old
            self.faces[cell] = shared or die.options
            found.append(
                Die(cell, known[cell].value if shared and known[cell].value in shared else self.faces[cell][0])
            )
        clear = [die for die in found if die.cell not in self.unclear]
        found = clear if len(clear) >= 2 else found
        return tuple(sorted(sorted(found, key=lambda die: die.cell not in known)[:2]))

    def note_turn_end(self, number: int) -> None:
        for cell in self.unclear:
            self.unseen_since.setdefault(cell, number)

    def _values(self, before: Position) -> dict[Cell, tuple[int, ...]]:
        unsure = [die for die in before.dice if len(self.faces.get(die.cell, ())) > 1]
        return {die.cell: self.faces[die.cell] for die in unsure if die.value in self.faces[die.cell]}

    def _options(self, before: Position, after: Pieces, earlier: bool) -> dict[Cell, list[tuple[str, str]]]:
        """With `earlier`, a cell may also have changed unseen in some earlier turn."""
        mine, values, options = playable(before).mark, self._values(before), {}
        for cell, marks in self.reading.doubts.items():
            old, now = before.at(cell), after[cell[0]][cell[1]]
            if old != now or in_reach(before, cell, values):
                pairs = [
                    (old, now),
                    *((old, old if m == old.lower() else m) for m in marks.lower() if m in (old.lower(), mine)),
                ]
                pairs += [(old, now.lower())] if old != now else []
                pairs += [
                    (mark, mark)
                    for mark in marks.lower()
                    if earlier and cell in self.unseen_since and mark != old.lower()
                ]
                options[cell] = list(dict.fromkeys(pairs))
        return {cell: pairs for cell, pairs in options.items() if len(pairs) > 1}

    def progress(self, before: Position, now: Pieces) -> Progress | None:
        """Under the likeliest reading that leaves the turn a way to become legal."""
        if not is_playable(before):
            return None
        possible = variants(before, now, self._options(before, now, earlier=False), self._values(before))
        return next(filter(None, (turn_progress(*turn) for turn in possible)), None)

    def rule(self, before: Position, after: Pieces, trusted: bool = True) -> Turn:
        """Without `trusted`, part of the round went unseen, and a turn can be found legal but not illegal."""
        if not is_playable(before):
            return Turn(before, after, None)
        values = self._values(before)
        for settled in variants(before, after, self._options(before, after, earlier=False), values):
            if is_legal_turn(*settled):
                supported = all(_supports(values.get(cell, (value,)), value) for cell, value in settled[0].dice)
                return Turn(*settled, True if supported else None)
        options = self._options(before, after, earlier=True)
        open_to_doubt = count_variants(options, values) > MOST_VARIANTS or self._hidden_could_mend(before, after)
        if (
            not trusted
            or open_to_doubt
            or any(is_legal_turn(*turn) for turn in variants(before, after, options, values))
        ):
            return Turn(before, after, None)
        after = self._likeliest(before, after)
        return Turn(before, after, False, turn_faults(before, after))

    def _likeliest(self, before: Position, after: Pieces) -> Pieces:
        """No reading is legal, so the picture alone says whether the mover laid a piece on a doubtful cell."""
        mine = playable(before).mark
        unsure = [cell for cell in self._options(before, after, earlier=False) if before.at(cell) == "."]
        return with_marks(after, {cell: mine for cell in unsure if self.reading.doubts[cell][0].lower() == mine})

    def _hidden_could_mend(self, before: Position, after: Pieces) -> bool:
        values, laid = self._values(before), changes(before.pieces, after)
        hidden = [cell for cell in self.reading.hidden if cell in laid or in_reach(before, cell, values)]
        if any(cell in self.unseen_since for cell in hidden):
            return True
        visible = with_marks(after, {cell: before.at(cell) for cell in hidden})
        return bool(hidden) and self.progress(before, visible) is not None

    def revealed(self, base: Position, now: Pieces) -> dict[Cell, int]:
        """Cells that have come into view and are not as was assumed, each with the turn since which it was unseen."""
        clear = {cell: self.unseen_since.pop(cell) for cell in self.unseen_since.keys() - self.unclear}
        return {cell: since for cell, since in clear.items() if base.at(cell) != now[cell[0]][cell[1]]}
