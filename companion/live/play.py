"""What the referee holds about a game in progress, and the steps that all its parts share."""

from dataclasses import replace

from companion.live.evidence import Evidence
from companion.live.history import History
from companion.live.record import Record, Turn
from okto import Board, Colour, Fault, Position, Rules, Violation
from okto.position import Pieces, changes, with_marks

OPENING_PIECES = {"lines": 12, "centre": 4}


def colours_laid(before: Pieces, now: Pieces) -> set[Colour]:
    """The colours that have gained pieces. One that was only moved counts for nothing."""
    changed = [(old.lower(), new.lower()) for old, new in changes(before, now).values()]
    return {
        colour
        for colour in Colour
        if changed.count((".", colour.mark)) > changed.count((colour.mark, "."))
        or (colour.other.mark, colour.mark) in changed
    }


def count_pieces(pieces: Pieces) -> int:
    return sum(len(row) - row.count(".") for row in pieces)


class Play:
    def __init__(self, board: Board, rules: Rules, resume: Record | None = None) -> None:
        self.history = History(resume.position, resume.turns) if resume else History(Position.of(board, rules=rules))
        self.evidence = Evidence()
        self.pieces = self.at_roll = self.base.pieces  # the board as last seen, and when the dice were stood
        self.standing = self.base.dice  # the dice as last seen, which a foul may have moved
        self.joined = self.after_gap = resume is not None
        self.trusted = True  # whether this round has been seen from its start
        self.winning: Turn | None = None  # kept, since players often clear the board straight after
        self.complete: Turn | None = None  # the open turn, when it was last legal
        self.adjourned = False  # the last turn went unjudged only because some cells were unclear

    @property
    def base(self) -> Position:
        return self.history.base

    @base.setter
    def base(self, position: Position) -> None:
        self.history.base = position

    def rule(self, after: Pieces) -> Turn:
        turn = self.evidence.rule(self.base, after, self.trusted)
        moved = [die for die in self.base.dice if die not in self.standing and len(self.standing) == 2]
        faults = tuple(Violation("3A", Fault.DIE_MOVED, (die.cell,), die.value) for die in moved)
        return replace(turn, legal=False, violations=faults + turn.violations) if faults else turn

    def close(self, turn: Turn) -> None:
        settled = {
            cell: new
            for cell, (_, new) in changes(self.pieces, turn.after).items()
            if cell in self.evidence.reading.doubts
        }
        self.evidence.note_turn_end(len(self.history.turns))
        self.history.add(turn)
        self.adjourned = turn.legal is None and self.trusted
        self.pieces, self.winning = with_marks(self.pieces, settled), None
        if self.base.dice and any(violation.fault is Fault.DIE_MOVED for violation in turn.violations):
            self.base = replace(self.base, dice=self.standing)
        if self.base.dice:
            self.standing = self.base.dice

    def now(self) -> Pieces:
        return self.evidence.pieces(self.pieces, self.base.pieces)

    def recapturing(self, now: Pieces) -> bool:
        """To capture a piece back looks just like undoing the capture. The dice decide which it is."""
        base, new = self.base, changes(self.base.pieces, now).values()
        if not base.dice or not new or any({old.lower(), mark.lower()} != {"r", "y"} for old, mark in new):
            return False
        roller = base.roller or min(colours_laid(base.pieces, now), default=Colour.RED)
        return self.evidence.progress(replace(base, roller=roller, mover=base.mover or roller), now) is not None

    def undoing(self, now: Pieces) -> bool:
        return self.history.being_undone(now) and not self.recapturing(now)

    def setting_up(self, now: Pieces) -> bool:
        """A whole set-up plus one piece is not adopted: that piece may be an OKTO."""
        opening = OPENING_PIECES[self.base.rules.start]
        return not self.history.turns and (count_pieces(self.base.pieces) < opening or count_pieces(now) <= opening)
