"""Follow a game from steady readings of the table.

The open turn is always judged afresh from its start to the table as it is now, so second thoughts cost nothing.
A turn ends only when play moves on: the other colour starts, or the dice are lifted.
"""

from collections.abc import Callable
from dataclasses import replace

from companion.live.evidence import Evidence
from companion.live.history import History, following
from companion.live.record import Record, Turn
from companion.live.status import Event, Phase, Status, events_between
from okto import Board, Cell, Colour, Die, Fault, Position, Rules, Stock, Violation, outcome
from okto.position import Pieces, changes, with_marks
from okto.rounds import after_turn, set_up_faults, with_rules
from vision.reading import Reading

OPENING_PIECES = {"lines": 12, "centre": 4}
WAIT_FOR_CLEAR_VIEW = 3  # readings; what happened in a gap is best worked out from the whole board


def _laid(before: Pieces, now: Pieces) -> set[Colour]:
    """The colours that have gained pieces. One that was only moved counts for nothing."""
    changed = [(old.lower(), new.lower()) for old, new in changes(before, now).values()]
    return {
        colour
        for colour in Colour
        if changed.count((".", colour.mark)) > changed.count((colour.mark, ".")) or (colour.other.mark, colour.mark) in changed
    }


def _count(pieces: Pieces) -> int:
    return sum(len(row) - row.count(".") for row in pieces)


class Referee:
    def __init__(self, board: Board, rules: Rules, resume: Record | None = None) -> None:
        self._history = History(resume.position, resume.turns) if resume else History(Position.of(board, rules=rules))
        self._evidence = Evidence()
        self._pieces = self._at_roll = self._base.pieces  # the board as last seen, and when the dice were stood
        self._standing = self._base.dice  # the dice as last seen, which a foul may have moved
        self._joined = self._after_gap = resume is not None
        self._waited = 0
        self._trusted = True  # whether this round has been seen from its start
        self._winning: Turn | None = None  # kept, since players often clear the board straight after
        self._complete: Turn | None = None  # the open turn, when it was last legal
        self._adjourned = False  # the last turn went unjudged only because some cells were unclear
        self.status = Status(Phase.SET_UP)

    @property
    def _base(self) -> Position:
        return self._history.base

    @_base.setter
    def _base(self, position: Position) -> None:
        self._history.base = position

    @property
    def turn_start(self) -> Position:
        return self._base

    @property
    def position(self) -> Position:
        """The table now, with the stock that the history gives."""
        return replace(after_turn(self._base, self._pieces), dice=self._standing)

    @property
    def record(self) -> Record:
        if self._winning:
            return Record((*self._history.turns, self._winning), after_turn(self._winning.before, self._winning.after))
        return Record(tuple(self._history.turns), self._base)

    def see(self, reading: Reading) -> list[Event]:
        reading = replace(reading, confidence=())
        if self._after_gap and reading.hidden and self._waited < WAIT_FOR_CLEAR_VIEW:
            self._waited += 1
            return []
        if reading == self._evidence.reading and not self._after_gap:
            return []
        self._evidence.reading = reading
        return self._change(self._follow)

    def lose_sight(self) -> list[Event]:
        """Anything may happen before the next reading."""
        noted, self._after_gap, self._waited = self._after_gap, True, 0
        return [] if noted or not self._joined else [Event("gap")]

    def finish(self) -> list[Event]:
        """The watching is over: close whatever was played."""
        return self._change(self._close_open_turn)

    def overrule(self, turn: Turn, legal: bool) -> list[Event]:
        def change() -> None:
            if turn == self._winning:
                self._close(turn)
            self._history.turns[self._history.turns.index(turn)] = replace(turn, legal=legal, overruled=True)

        return self._change(change)

    def allow_open_turn(self) -> list[Event]:
        """The players say that what lies on the table is legal."""

        def change() -> None:
            if self._base.dice and self._base.mover:
                self._close(Turn(self._base, self._pieces, True, overruled=True))
            else:
                self._history.skip_to(self._pieces)

        return self._change(change)

    def set_turn(self, roller: Colour, mover: Colour) -> list[Event]:
        """Said before the mover has laid anything, this also vouches for a round that was joined late."""
        self._trusted |= self._pieces == self._base.pieces
        return self._change(lambda: setattr(self, "_base", replace(self._base, roller=roller, mover=mover)))

    def set_rules(self, rules: Rules) -> list[Event]:
        return self._change(lambda: setattr(self, "_base", with_rules(self._base, rules)))

    def set_stock(self, stock: Stock) -> list[Event]:
        """What the players hold now."""
        start = Stock(*(a + b - c for a, b, c in zip(self._base.stock, stock, self.position.stock, strict=True)))
        return self._change(lambda: setattr(self, "_base", replace(self._base, stock=start)))

    def mistrust(self, cell: Cell, content: str | int) -> None:
        """A person says that this cell was misread, perhaps since before this turn."""
        self._evidence.reading = Reading(())
        if isinstance(content, int):
            self._evidence.faces[cell] = tuple(range(1, 9))
        elif content.lower() == self._base.at(cell).lower():
            self._history.adopt({cell: content})
        elif self._base.at(cell) == self._pieces[cell[0]][cell[1]]:
            self._evidence.unseen_since[cell] = max(0, len(self._history.turns) - 1)

    def _change(self, change: Callable[[], None]) -> list[Event]:
        turns, status = list(self._history.turns), self.status
        change()
        self.status = self._assess()
        return events_between(turns, self._history.turns, status, self.status)

    def _rule(self, after: Pieces) -> Turn:
        turn = self._evidence.rule(self._base, after, self._trusted)
        moved = [die for die in self._base.dice if die not in self._standing and len(self._standing) == 2]
        faults = tuple(Violation("3A", Fault.DIE_MOVED, (die.cell,), die.value) for die in moved)
        return replace(turn, legal=False, violations=faults + turn.violations) if faults else turn

    def _close(self, turn: Turn) -> None:
        settled = {cell: new for cell, (_, new) in changes(self._pieces, turn.after).items() if cell in self._evidence.reading.doubts}
        self._evidence.note_turn_end(len(self._history.turns))
        self._history.add(turn)
        self._adjourned = turn.legal is None and self._trusted
        self._pieces, self._winning = with_marks(self._pieces, settled), None
        if self._base.dice and any(violation.fault is Fault.DIE_MOVED for violation in turn.violations):
            self._base = replace(self._base, dice=self._standing)
        if self._base.dice:
            self._standing = self._base.dice

    def _now(self) -> Pieces:
        return self._evidence.pieces(self._pieces, self._base.pieces)

    def _follow(self) -> None:
        guessed = {cell for cell, faces in self._evidence.faces.items() if len(faces) > 1}
        faces, dice = dict(self._evidence.faces), self._evidence.dice(self._standing)
        if not self._joined:
            self._join(dice)
            return
        # A die that was only guessed at, and now reads clearly as one of the guesses, has not been turned.
        clearer = {die.cell: die for die in dice if die.cell in guessed and die.value in faces[die.cell]}
        if {die.cell for die in dice} == {die.cell for die in self._base.dice} and set(self._standing) == set(self._base.dice):
            self._standing = tuple(clearer.get(die.cell, die) for die in self._base.dice)
            self._base = replace(self._base, dice=self._standing)
        self._take_in_revealed()
        hidden = bool(self._evidence.reading.hidden)
        if self._after_gap and (hidden or any(new == "." for _, new in changes(self._pieces, self._now()).values())):
            self._trusted = False
        self._go_back(dice)
        self._keep_win(dice)
        if not outcome(self._base):
            self._follow_dice(dice)
            self._follow_colours(self._now())
        if self._after_gap and hidden and not self._base.dice:
            self._base = replace(self._base, roller=None, mover=None)
        self._pieces, self._after_gap = self._now(), self._after_gap and hidden

    def _join(self, dice: tuple[Die, ...]) -> None:
        self._pieces = self._at_roll = self._evidence.reading.pieces
        self._base = Position.of(self._base.board, self._pieces, dice=dice if len(dice) == 2 else (), rules=self._base.rules)
        self._evidence.note_turn_end(-1)
        self._standing, self._joined, self._after_gap = self._base.dice, True, False
        self._trusted = not dice or not set_up_faults(self._base)

    def _take_in_revealed(self) -> None:
        """A cell that was out of sight when a turn ended may have belonged to that turn."""
        now, turns = self._now(), self._history.turns
        revealed = self._evidence.revealed(self._base, now)
        marks = {(r, c): now[r][c] for r, c in revealed}
        mover = self._base.mover if self._base.dice else None
        playing = {cell for cell, mark in marks.items() if self._base.dice and mark.lower() in (mover.mark if mover else "ry")}
        if any(since < 0 or any(turn.legal is None for turn in turns[since:]) for since in map(revealed.__getitem__, playing)):
            self._trusted = False
        earlier = {cell: mark for cell, mark in marks.items() if cell not in playing}
        last = turns[-1] if turns else None
        adjourned = self._adjourned and last is not None and last.legal is None
        if last and last.before.dice and not last.overruled and (earlier or adjourned):
            its_own = all(revealed[cell] == len(turns) - 1 for cell in earlier)
            revised = self._evidence.rule(last.before, with_marks(last.after, earlier), trusted=adjourned and its_own)
            if revised.legal or (last.legal is not True and its_own):
                self._history.revise_last(revised)
        self._history.adopt(earlier)
        self._pieces = with_marks(self._pieces, earlier)

    def _go_back(self, dice: tuple[Die, ...]) -> None:
        """Whole turns taken back, or the last one mended."""
        now, history = self._now(), self._history
        if self._recapturing(now):
            return
        if (index := history.taken_back_to(now, dice)) is not None:
            history.reopen(index)
            self._adjourned = False
            self._pieces = self._at_roll = now
            self._standing, self._winning = self._base.dice, None
        elif marks := self._amendments(now, dice):
            last = history.turns[-1]
            mended = self._evidence.rule(last.before, with_marks(last.after, marks), trusted=False)
            if mended.legal:
                history.revise_last(mended)
                self._pieces = with_marks(self._pieces, marks)
                self._at_roll = with_marks(self._at_roll, marks)

    def _recapturing(self, now: Pieces) -> bool:
        """To capture a piece back looks just like undoing the capture. The dice decide which it is."""
        base, new = self._base, changes(self._base.pieces, now).values()
        if not base.dice or not new or any({old.lower(), mark.lower()} != {"r", "y"} for old, mark in new):
            return False
        roller = base.roller or min(_laid(base.pieces, now), default=Colour.RED)
        return self._evidence.progress(replace(base, roller=roller, mover=base.mover or roller), now) is not None

    def _undoing(self, now: Pieces) -> bool:
        return self._history.being_undone(now) and not self._recapturing(now)

    def _amendments(self, now: Pieces, dice: tuple[Die, ...]) -> dict[Cell, str]:
        last = self._history.turns[-1] if self._history.turns else None
        if last is None or not last.before.dice:
            return {}
        same_round = set(dice) == set(last.before.dice) or (last.before.mover is last.before.roller and bool(self._base.dice))
        undoing = bool(self._history.amendments(now, additions=False))
        marks = self._history.amendments(now, same_round or (not dice and (undoing or not last.legal)))
        return marks if same_round or len(marks) == len(changes(self._base.pieces, now)) else {}

    def _keep_win(self, dice: tuple[Die, ...]) -> None:
        if self._winning:
            now = self._now()
            rethinking = set(dice) == set(self._base.dice) and self._evidence.progress(self._base, now)
            if not rethinking and not (len(dice) == 2 and self._rule(now).legal):
                self._close(self._winning)

    def _follow_dice(self, dice: tuple[Die, ...]) -> None:
        now, base, kept = self._now(), self._base, set(dice) & set(self._standing)
        if not base.dice:
            self._standing = dice
            if len(dice) == 2:
                self._open_round(dice)
            elif self._setting_up(now):
                self._base = Position.of(base.board, now, rules=base.rules)
        elif set(dice) == set(base.dice):
            self._standing = base.dice
        elif len(kept) == len(dice) > 0:
            pass  # nothing new, or one die is in someone's hand
        elif self._undoing(now) and (len(dice) < 2 or self._history.once_stood(dice)):
            pass  # the dice are on their way back to an earlier round
        elif base.mover is base.roller and self._pieces == self._at_roll and (now == self._pieces or kept):
            # Nothing is played yet, so the roller may still move the dice. After a new roll, or a round
            # that both may have passed, either player may be the roller.
            same_roll = sorted(die.value for die in dice) == sorted(die.value for die in base.dice)
            roller = base.roller if (same_roll or kept) and not self._could_pass(base.roller) else None
            self._base, self._standing = replace(base, dice=dice if len(dice) == 2 else (), roller=roller, mover=roller), dice
        elif kept and not self._round_done(self._pieces) and not self._after_gap:
            self._standing = dice
        else:
            self._end_round(now, fresh=bool(dice))
            self._standing = dice
            if len(dice) == 2 and not outcome(self._base):
                self._open_round(dice, reopen=False)

    def _setting_up(self, now: Pieces) -> bool:
        """A whole set-up plus one piece is not adopted: that piece may be an OKTO."""
        opening = OPENING_PIECES[self._base.rules.start]
        return not self._history.turns and (_count(self._base.pieces) < opening or _count(now) <= opening)

    def _round_done(self, pieces: Pieces) -> bool:
        """Whether both have played legally, if the follower has passed."""
        if self._base.mover is None or not self._evidence.rule(self._base, pieces).legal:
            return False
        return self._base.mover is not self._base.roller or bool(self._evidence.rule(following(self._base, pieces), pieces).legal)

    def _open_round(self, dice: tuple[Die, ...], reopen: bool = True) -> None:
        turns = self._history.turns
        if reopen and turns and set(turns[-1].before.dice) == set(dice) and not turns[-1].legal:
            # The dice were lifted too soon, and are back.
            both = not turns[-1].changed and len(turns) > 1 and turns[-2].before.dice == turns[-1].before.dice
            self._history.reopen(len(turns) - 1 - both)
            self._standing = self._base.dice
            return
        now = self._now()
        early = sum(new != "." for _, new in changes(self._base.pieces, self._pieces).values())
        if self._setting_up(self._pieces) and _count(self._base.pieces) < OPENING_PIECES[self._base.rules.start] < _count(now) + 1:
            early = early or 2 * (now != self._pieces)
        if early > 1 or (self._after_gap and now != self._base.pieces):
            self._trusted = False
            if early > 1 or len(_laid(self._base.pieces, now)) > 1:
                self._history.skip_to(now)
                self._pieces = now
            self._base = replace(self._base, roller=None, mover=None)
        self._base, self._at_roll = replace(self._base, dice=dice), self._pieces
        # A piece where a die now stands was taken off, or misread: either way the round starts without it.
        self._history.adopt({die.cell: "." for die in dice})

    def _end_round(self, now: Pieces, fresh: bool) -> None:
        """The dice are gone, or `fresh` ones stand. In the second case `now` may hold some of the next round."""
        unseen = now != self._pieces and (fresh or self._after_gap)
        if self._round_done(self._pieces) and not (unseen and self._after_gap and self._round_done(now)):
            final, unseen = self._pieces, False
        else:
            final = now
        followed, self._trusted = self._trusted, self._trusted and not unseen
        start, first = self._base, len(self._history.turns)
        self._follow_colours(final, ending=True)
        while self._base.dice and self._base.mover and not outcome(self._base):
            self._close(self._rule(final))
            final = self._base.pieces
        explained = self._base.pieces == final and all(turn.legal for turn in self._history.turns[first:])
        if unseen and not explained:  # more than the rest of this round was played
            self._history.turns[first:], self._base = [], start
        if (unseen and not explained) or (self._base.dice and not outcome(self._base)):
            self._history.skip_to(final)
        if not followed:
            self._base = replace(self._base, roller=None, mover=None)
        self._trusted, self._pieces = explained or not unseen, self._base.pieces

    def _follow_colours(self, now: Pieces, ending: bool = False) -> None:
        """End the roller's turn once the follower starts."""
        laid = _laid(self._base.pieces, now) | self._follower_starting(now)
        if not self._base.dice or not laid:
            return
        if self._base.roller is None:
            self._name_roller(now, laid)
        base = self._base
        if base.mover is None or base.mover is not base.roller or base.mover.other not in laid:
            return
        follower, part = base.mover.other, self._part_of(base.mover, now)
        if _laid(base.pieces, self._pieces) == {follower}:  # the follower went first, and it was called
            if base.mover in laid or ending:
                self._close_out_of_turn(follower)
        elif (turn := self._rule(part)).changed or turn.legal is not False:
            self._close(turn)
        elif ending:
            self._pieces = now
            self._close_out_of_turn(follower)

    def _follower_starting(self, now: Pieces) -> set[Colour]:
        """If the roller has removed a follower's piece, a new one could be that piece put down. Its place decides."""
        base = self._base
        if not base.dice or not base.mover or base.mover is not base.roller or base.mover.other not in _laid(self._pieces, now):
            return set()
        start = following(base, self._part_of(base.mover, now))
        gone = {cell: old for cell, (old, new) in changes(start.pieces, now).items() if new == "."}
        return {base.mover.other} if self._evidence.progress(start, with_marks(now, gone)) else set()

    def _part_of(self, colour: Colour, now: Pieces) -> Pieces:
        """The board without what the other colour has just laid, or just removed from earlier turns."""
        fresh = changes(self._pieces, now).items()
        others = {cell: old for cell, (old, new) in fresh if new.lower() == colour.other.mark or (new == "." and old == self._base.at(cell))}
        part, complete = with_marks(now, others), self._complete
        if complete and complete.before == self._base:
            # No camera sees whose hand it was, but a player with a finished turn has no cause to take their own piece.
            since = changes(complete.after, part).items()
            rethought = any(old != self._base.at(cell) for cell, (old, _) in changes(complete.after, self._pieces).items())
            if not rethought and all(new == "." and old.lower() == colour.mark for _, (old, new) in since):
                return complete.after
        return part

    def _could_pass(self, roller: Colour | None) -> bool:
        passing = replace(self._base, roller=roller, mover=roller)
        return roller is None or self._evidence.rule(passing, passing.pieces).legal is not False

    def _name_roller(self, now: Pieces, laid: set[Colour]) -> None:
        def legal_as_roller(colour: Colour) -> bool:
            return bool(self._evidence.rule(replace(self._base, roller=colour, mover=colour), self._part_of(colour, now)).legal)

        roller = max(sorted(laid), key=legal_as_roller) if len(laid) > 1 else min(laid)
        # If this colour's opponent could pass, the opponent may have rolled; then who rolls next is unknown too.
        self._trusted &= len(laid) == 1 and not self._could_pass(roller.other)
        self._base = replace(self._base, roller=roller, mover=roller)

    def _close_out_of_turn(self, player: Colour) -> None:
        fault = Violation("3C", Fault.OUT_OF_TURN, tuple(changes(self._base.pieces, self._pieces)))
        self._close(Turn(replace(self._base, roller=player, mover=player), self._pieces, False, (fault,)))
        self._trusted = False  # the players may now go on in either role

    def _close_open_turn(self) -> None:
        base = self._base
        if self._winning:
            self._close(self._winning)
        elif outcome(base):
            if late := self._late_pieces():
                player = min(_laid(base.pieces, self._pieces))
                self._history.turns.append(Turn(replace(base, mover=player), self._pieces, False, late))
        elif base.dice and base.mover and not self._undoing(self._pieces):
            self._follow_colours(self._pieces, ending=True)
            turn = self._rule(self._pieces)
            if turn.changed:  # the recording may have stopped in mid-turn
                unfinished = turn.legal is False and self._evidence.progress(self._base, self._pieces)
                self._close(Turn(turn.before, turn.after, None) if unfinished else turn)
        elif _laid(base.pieces, self._pieces):
            self._history.skip_to(self._pieces)

    def _late_pieces(self) -> tuple[Violation, ...]:
        ended, late = outcome(self._base), changes(self._base.pieces, self._pieces)
        if not ended or not _laid(self._base.pieces, self._pieces) or any(new == "." for _, new in late.values()):
            return ()  # clearing the board is no foul
        return (Violation("2" if ended.path else "5E", Fault.GAME_OVER, tuple(late)),)

    def _assess(self) -> Status:
        base, now = self._base, self._pieces
        if not self._joined:
            return Status(Phase.SET_UP)
        if ended := outcome(base):
            late = self._late_pieces()
            return Status(Phase.FOUL if late else Phase.OVER, min(_laid(base.pieces, now), default=None), None, late, ended)
        if self._undoing(now) or self._mending(now):
            return Status(Phase.TAKING_BACK, base.mover)
        if not base.dice:
            return self._assess_between_rounds()
        if base.mover is None:
            return Status(Phase.TO_PLAY if now == base.pieces else Phase.UNSURE, self._evidence.reading.roller)
        turn = self._rule(now)
        if turn.legal:
            ended = outcome(after_turn(turn.before, turn.after))
            self._complete, self._winning = turn, turn if ended else None
            return Status(Phase.OVER if ended else Phase.COMPLETE, base.mover, outcome=ended)
        if set(self._standing) == set(base.dice) and (progress := self._evidence.progress(base, now)):
            return Status(Phase.IN_PROGRESS if now != base.pieces else Phase.TO_PLAY, base.mover, progress.points_left)
        if turn.legal is None:
            return Status(Phase.UNSURE, base.mover)
        jumped = any(violation.fault is Fault.OUT_OF_TURN for violation in turn.violations)
        return Status(Phase.FOUL, base.mover.other if jumped else base.mover, violations=turn.violations)

    def _mending(self, now: Pieces) -> bool:
        """Whether the last turn is being laid again, and can still come right."""
        marks = self._amendments(now, self._standing)
        if not marks or len(marks) < len(changes(self._base.pieces, now)):
            return False
        last = self._history.turns[-1]
        return self._evidence.progress(last.before, with_marks(last.after, marks)) is not None

    def _assess_between_rounds(self) -> Status:
        base, changed = self._base, changes(self._base.pieces, self._pieces)
        if changed:
            okto = len(changed) == 1 and _laid(base.pieces, self._pieces) - {base.roller and base.roller.other}
            return Status(Phase.OKTO if okto else Phase.UNSURE, base.roller)
        if self._setting_up(self._pieces) and (faults := set_up_faults(base)):
            whole = _count(base.pieces) == OPENING_PIECES[base.rules.start]
            return Status(Phase.SET_UP, violations=faults if whole else ())
        return Status(Phase.ROLL, base.roller)
