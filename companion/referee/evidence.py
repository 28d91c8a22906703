"""What the referee may conclude from an imperfect view.

The rules may settle a doubtful cell or die. They never change a clear one, and never fill in a hidden one.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from companion.doubts import Values, in_reach, may_be_legal, settle, variants
from companion.referee.faces import DiceFaces
from okto import Cell, Colour, Die, Position, Turn, is_legal_turn
from okto.judge import turn_faults
from okto.position import Pieces, changes, is_playable, playable, with_marks
from okto.progress import Progress, turn_progress
from vision.reading import Reading


def is_covered(reading: Reading) -> bool:
    """Whether more is hidden than the dice themselves hide."""
    return bool(reading.hidden - reading.behind_dice)


def _unclear_cells(reading: Reading) -> set[Cell]:
    """Cells whose colour is unclear. Whether a piece is a stack does not count."""
    doubts = {cell for cell, marks in reading.doubts.items() if len(set(marks.lower())) > 1 or marks == "."}
    return doubts | reading.hidden


def _discs_for_dice(reading: Reading, standing: Sequence[Die]) -> dict[Cell, str]:
    """While one die stands, a piece on the other's cell may be that die, seen as its pedestal."""
    gone = dict(standing).keys() - {die.cell for die in reading.dice}
    if len(standing) < 2 or len(gone) != 1 or len(reading.dice) != 1:
        return {}
    return {(r, c): reading.pieces[r][c] + "." for r, c in gone if reading.pieces[r][c] != "."}


def _are_neighbours(one: Cell, other: Cell) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1


def _with_first(mark: str, pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return sorted(pairs, key=lambda pair: pair[1] != mark)


class Evidence:
    def __init__(self) -> None:
        self.reading: Reading = Reading(())
        self._previous = self.reading
        self.faces = DiceFaces()
        self.roller: Colour | None = None  # as the pedestals of the dice in view have last shown
        self._unseen_since: dict[Cell, int] = {}  # for a cell that is unclear, the first turn that ended with it so
        self.seemed: dict[Cell, str] = {}  # such a cell's likeliest mark, when the last turn ended
        self.seemed_free: set[Cell] = set()  # those of them that were in view then, and probably held nothing

    def take(self, reading: Reading, standing: Sequence[Die]) -> bool:
        """Returns whether it differs from the last."""
        doubts = _discs_for_dice(reading, standing) | dict(reading.doubts)
        self._previous, self.reading = self.reading, replace(reading, confidence=(), doubts=doubts)
        same_dice = [die.cell for die in reading.dice] == [die.cell for die in self._previous.dice]
        self.roller = reading.roller or (self.roller if same_dice else None)
        return self.reading != self._previous

    def go_back(self) -> None:
        """The last reading was of another game."""
        self.reading = self._previous

    def forget_reading(self) -> None:
        """So that the next one counts, even if it is the same."""
        self.reading = replace(self.reading, pieces=())

    def note_unseen(self, cell: Cell, since_turn: int) -> None:
        self._unseen_since[cell] = since_turn

    def note_turn_end(self, number: int, is_legal: bool = False) -> None:
        """A legal turn that ends as the next dice are stood was seen whole, before they hid anything."""
        is_next_roll = not {die.cell for die in self.reading.dice} & {die.cell for die in self._previous.dice}
        just_hidden = self.reading.behind_dice - _unclear_cells(self._previous)
        for row, column in self.unclear - (just_hidden if is_legal and is_next_roll else set()):
            self._unseen_since.setdefault((row, column), number)
            self.seemed[row, column] = self.reading.pieces[row][column] if self.reading.pieces else "."
        self.seemed_free = {cell for cell in self.unclear - self.reading.hidden if self.seemed[cell] == "."}

    @property
    def unclear(self) -> set[Cell]:
        return _unclear_cells(self.reading)

    @property
    def was_unclear(self) -> set[Cell]:
        return _unclear_cells(self._previous) | self._unseen_since.keys()

    @property
    def possible_dice(self) -> set[Cell]:
        """Where a die is seen, or where something that could be one has come since the last turn ended."""
        new_doubts = self.unclear - self.reading.hidden - self._unseen_since.keys()
        return new_doubts | {die.cell for die in self.reading.dice}

    @property
    def was_behind_dice(self) -> frozenset[Cell]:
        return self._previous.behind_dice

    @property
    def clear_for_the_first_time(self) -> list[Cell]:
        return [cell for cell, since in self._unseen_since.items() if since < 0 and cell not in self.unclear]

    def uncovered(self, now: Pieces) -> dict[Cell, str]:
        """The cells that a die no longer hides, and those that prove to be what they seemed once the dice are gone."""
        doubts = {} if self.reading.dice else self._previous.doubts
        seemed = {cell for cell, marks in doubts.items() if marks[0] == now[cell[0]][cell[1]]}
        return {(r, c): now[r][c] for r, c in (self.was_behind_dice | seemed) - self.unclear}

    def are_rivals(self, cells: Sequence[Cell]) -> bool:
        """Whether these are two neighbours that are or were just unclear, so that one die may be seen on either."""
        unclear = self.unclear | _unclear_cells(self._previous)
        return len(cells) == 2 and _are_neighbours(*cells) and unclear.issuperset(cells)

    def pieces(self, last: Pieces, settled: Pieces) -> Pieces:
        """The board now. An unclear cell stays as it was, and history says which old pieces are stacks."""
        now = with_marks(self.reading.pieces, {(r, c): last[r][c] for r, c in self.unclear})
        now = with_marks(now, {cell: old for cell, (old, new) in changes(last, now).items() if old == new.upper()})
        restacked = {cell: old for cell, (old, new) in changes(settled, now).items() if old.lower() == new.lower()}
        return with_marks(now, restacked)

    def dice(self, standing: Sequence[Die]) -> tuple[Die, ...]:
        """The dice now. One that stood stays, with its value, unless the picture is clear that it has not."""
        seen, known, unclear = {die.cell: die for die in self.reading.dice}, dict(standing), self.unclear
        new = seen.keys() - known.keys()
        found = [Die(cell, value) for cell, value in standing if cell not in seen and cell in unclear]
        found = [die for die in found if not any(self.are_rivals([die.cell, cell]) for cell in new)]
        if found and len(seen) < 2 and new:
            return tuple(standing)  # a new die, and no telling whether the old one is still there
        # Beside a die that is new, one that is unsure may be of the next roll, and says nothing about the last.
        for cell, die in seen.items():
            if new and len(known) == 2 and cell in known and cell in self.faces.guesses:
                found.append(Die(cell, known[cell]))
            else:
                found.append(self.faces.note(die, known.get(cell), seen.keys() == known.keys()))
        clear = [die for die in found if die.cell not in unclear]
        likeliest = sorted(clear if len(clear) >= 2 else found, key=lambda die: die.cell not in known)
        return tuple(sorted(likeliest[:2]))

    def beyond_reach(self, before: Position, cells: Iterable[Cell]) -> list[Cell]:
        return [cell for cell in cells if not in_reach(before, cell, self.faces.of(before))]

    def _options(self, before: Position, after: Pieces, earlier: bool) -> dict[Cell, list[tuple[str, str]]]:
        """With `earlier`, a cell may also have changed unseen in some earlier turn."""
        mine, values, options = playable(before).mark, self.faces.of(before), {}
        for cell, marks in self.reading.doubts.items():
            old, now = before.at(cell), after[cell[0]][cell[1]]
            if cell in dict(before.dice) or (old == now and not in_reach(before, cell, values)):
                continue
            pairs = [(old, now)]
            for mark in marks.lower():
                if mark in (old.lower(), mine):
                    pairs.append((old, old if mark == old.lower() else mark))
            if old != now:
                pairs.append((old, now.lower()))
            if earlier and cell in self._unseen_since:
                pairs += [(mark, mark) for mark in marks.lower() if mark != old.lower()]
            options[cell] = list(dict.fromkeys(pairs))
        return {cell: pairs for cell, pairs in options.items() if len(pairs) > 1}

    def progress(self, before: Position, now: Pieces) -> Progress | None:
        """Under the likeliest reading that leaves the turn a way to become legal."""
        return self._progress(before, now, self.faces.of(before))

    def could_be_mended(self, before: Position, now: Pieces) -> bool:
        """Whether more pieces could make the turn legal, if only under an unlikely face of an unsure die."""
        return any(self._progress(before, now, values) is not None for values in self.faces.conceivable(before))

    def _progress(self, before: Position, now: Pieces, values: Values) -> Progress | None:
        if not is_playable(before):
            return None
        possible = variants(before, now, self._options(before, now, earlier=False), values)
        return next(filter(None, (turn_progress(*turn) for turn in possible)), None)

    def rule(self, before: Position, after: Pieces, may_call_foul: bool = True) -> Turn:
        """Where part of the round went unseen, a turn can be found legal but not illegal."""
        if not is_playable(before):
            return Turn(before, after, None)
        return self.faces.with_guesses(self._rule(self.faces.with_known_faces(before), after, may_call_foul))

    def _rule(self, before: Position, after: Pieces, may_call_foul: bool) -> Turn:
        values, options = self.faces.of(before), self._options(before, after, earlier=False)
        seen = self.reading.pieces or after
        # A turn that is legal as it was last clear stays so. Otherwise new doubts are first taken as they look.
        if options and not is_legal_turn(before, after):
            for r, c in options.keys() - self._unseen_since.keys():  # an old doubt is more likely a stain
                options[r, c] = _with_first(seen[r][c], options[r, c])
        if settled := settle(before, after, options, values, seen=seen, likely=self.faces.likely(before)):
            return settled
        if not may_call_foul or self._may_be_innocent(before, after) or self._hidden_could_mend(before, after):
            return Turn(before, after, None)
        after = self._likeliest(before, after)
        return Turn(before, after, False, turn_faults(before, after))

    def _may_be_innocent(self, before: Position, after: Pieces) -> bool:
        options = self._options(before, after, earlier=True)
        return any(may_be_legal(before, after, options, values) for values in self.faces.conceivable(before))

    def could_pass(self, before: Position) -> bool:
        """Whether a legal turn could leave no trace in this view: a pass, or one laid wholly on unclear cells."""
        if not is_playable(before):
            return True
        before = self.faces.with_known_faces(before)
        values, options = self.faces.of(before), self._options(before, before.pieces, earlier=True)
        for cell in self.reading.hidden:
            if in_reach(before, cell, values):
                olds = dict.fromkeys(before.at(cell) + (".ry" if cell in self._unseen_since else ""))
                options[cell] = [(old, new) for old in olds for new in dict.fromkeys(old + playable(before).mark)]
        return may_be_legal(before, before.pieces, options, values)

    def _likeliest(self, before: Position, after: Pieces) -> Pieces:
        """No reading is legal, so the picture alone says whether the mover laid a piece on a doubtful cell."""
        mine = playable(before).mark
        unsure = [cell for cell in self._options(before, after, earlier=False) if before.at(cell) == "."]
        stains = {cell for cell in self._unseen_since if self.seemed.get(cell, ".").lower() == mine}
        laid = [cell for cell in unsure if self.reading.doubts[cell][0].lower() == mine and cell not in stains]
        return with_marks(after, dict.fromkeys(laid, mine))

    def _hidden_could_mend(self, before: Position, after: Pieces) -> bool:
        values, laid = self.faces.of(before), changes(before.pieces, after)
        hidden = [cell for cell in self.reading.hidden if cell in laid or in_reach(before, cell, values)]
        if any(cell in self._unseen_since for cell in hidden):
            return True
        visible = with_marks(after, {cell: before.at(cell) for cell in hidden})
        return bool(hidden) and self.could_be_mended(before, visible)

    def revealed(self, start: Position, now: Pieces) -> dict[Cell, int]:
        """Cells that have come into view and are not as was assumed, each with the turn since which it was unseen."""
        clear = {cell: self._unseen_since.pop(cell) for cell in self._unseen_since.keys() - self.unclear}
        return {cell: since for cell, since in clear.items() if start.at(cell) != now[cell[0]][cell[1]]}
