"""What the referee remembers of the table between readings. Only the methods here change it."""

from collections.abc import Mapping
from dataclasses import replace

from companion.referee.coverage import Coverage, Happening
from companion.referee.evidence import Evidence
from companion.referee.history import History
from companion.referee.one_roll import with_one_roll
from okto import Cell, Colour, Die, Fault, Position, Turn
from okto.conduct import colours_laid, with_moved_dice
from okto.position import Pieces, changes, count_pieces, with_marks
from okto.rounds import OPENING_PIECES
from okto.state import GameState


class Round:
    def __init__(self, game: GameState) -> None:
        begun = game.turns or count_pieces(game.turn_start.pieces)
        self.coverage = Coverage.INTERRUPTED if begun else Coverage.NOT_JOINED
        self.evidence = Evidence()
        self.history = History(game.turn_start, game.turns)
        self.pieces = game.turn_start.pieces  # as last seen
        self.pieces_at_roll = game.turn_start.pieces  # when the dice were stood
        self.standing = game.turn_start.dice  # as last seen, which a foul may have moved
        self.vague_pair: set[Cell] = set()  # between rounds, two cells that may hold dice which the reader misses
        self.last_legal: Turn | None = None  # the open turn, when it was last legal
        self.adjourned: Turn | None = None  # the last turn, if only unclear cells kept it from being judged

    def open_game(self, game: GameState) -> None:
        """Every ruling starts from the controller's game, whatever people have done to it since the last."""
        self.history = History(game.turn_start, game.turns)

    @property
    def start(self) -> Position:
        """Where the open turn started."""
        return self.history.turn_start

    @property
    def dice_unmoved(self) -> bool:
        """Whether the dice stand as they did when the open turn started."""
        return set(self.standing) == set(self.start.dice)

    def undergo(self, happening: Happening) -> None:
        self.coverage = self.coverage.after(happening)

    # What the table shows.

    def now(self) -> Pieces:
        return self.evidence.pieces(self.pieces, self.start.pieces)

    def rule(self, after: Pieces) -> Turn:
        """The open turn, if it ended with these pieces."""
        turn = self.evidence.rule(self.start, after, self.coverage.may_call_fouls)
        return with_moved_dice(turn, self.start.dice, self.standing)

    def recapturing(self, now: Pieces) -> bool:
        """To capture a piece back looks just like undoing the capture. The dice decide which it is."""
        start, changed = self.start, changes(self.start.pieces, now).values()
        if not start.dice or not changed or any({old.lower(), new.lower()} != {"r", "y"} for old, new in changed):
            return False
        roller = start.roller or min(colours_laid(start.pieces, now), default=Colour.RED)
        return self.evidence.progress(replace(start, roller=roller, mover=start.mover or roller), now) is not None

    def undoing(self, now: Pieces) -> bool:
        return self.history.being_undone(now) and not self.recapturing(now)

    def setting_up(self, now: Pieces) -> bool:
        """A whole set-up plus one piece is not adopted: that piece may be an OKTO."""
        opening = OPENING_PIECES[self.start.rules.start]
        return not self.history.turns and (count_pieces(self.start.pieces) < opening or count_pieces(now) <= opening)

    # What it has been seen to do.

    def note_pieces(self, pieces: Pieces) -> None:
        self.pieces = pieces

    def note_dice(self, dice: tuple[Die, ...]) -> None:
        self.standing = dice

    def note_vague_pair(self, cells: set[Cell]) -> None:
        self.vague_pair = cells

    def note_legal(self, turn: Turn) -> None:
        self.last_legal = turn

    def note_earlier_marks(self, marks: Mapping[Cell, str]) -> None:
        """These cells turn out to have changed before the open turn."""
        self.history.adopt(marks)
        self.pieces = with_marks(self.pieces, marks)
        self.pieces_at_roll = with_marks(self.pieces_at_roll, marks)

    # The transitions of a round.

    def join(self, pieces: Pieces, dice: tuple[Die, ...]) -> None:
        self.history.start_from(pieces)
        self.pieces = pieces
        self.stand_dice(dice if len(dice) == 2 else ())
        self.evidence.note_turn_end(-1)
        self.undergo(Happening.JOIN)

    def stand_dice(self, dice: tuple[Die, ...]) -> None:
        self.history.set_dice(dice)
        self.standing, self.pieces_at_roll, self.vague_pair = dice, self.pieces, set()

    def close_turn(self, turn: Turn) -> None:
        is_unclear = turn.legal is None  # a later view may mend this, but not a clash with the roller's turn
        if turn.legal and not turn.overruled:
            self.evidence.faces.note_legal(turn)
        turn = self._with_rollers_turn(turn)
        self._keep_settled(self.pieces, turn)
        self.evidence.note_turn_end(len(self.history.turns), bool(turn.legal))
        self.history.add(turn)
        self.adjourned = turn if is_unclear and turn.legal is None and self.coverage.may_call_fouls else None
        if self.start.dice and any(violation.fault is Fault.DIE_MOVED for violation in turn.violations):
            self.history.set_dice(self.standing)
        if self.start.dice:
            self.standing = self.start.dice

    def _keep_settled(self, assumed: Pieces, turn: Turn) -> None:
        """Doubtful cells stay as this turn has settled them."""
        changed = changes(assumed, turn.after).items()
        settled = {cell: new for cell, (_, new) in changed if cell in self.evidence.reading.doubts}
        self.pieces = with_marks(self.pieces, settled)

    def _with_rollers_turn(self, turn: Turn) -> Turn:
        last = self.history.last
        is_follower = turn.before.mover is not turn.before.roller
        if not is_follower or last is None or last.overruled or turn.overruled or last.after != turn.before.pieces:
            return turn
        if dict(last.before.dice).keys() != dict(turn.before.dice).keys():
            return turn
        rollers, followers = with_one_roll(self.evidence.faces, last, turn)
        if rollers.legal is None and followers.legal and last == self.adjourned:
            again = self.evidence.rule(last.before, last.after)  # the face that excused it may be ruled out now
            rollers = again if again.legal is False else rollers
        if rollers.legal != last.legal or set(rollers.before.dice) != set(last.before.dice):
            self.revise_last_turn(rollers)
        return followers

    def revise_last_turn(self, turn: Turn) -> None:
        if self.adjourned == self.history.last:
            self.adjourned = turn if turn.legal is None else None
        if turn.legal:
            self.evidence.faces.note_legal(turn)
        dice_unmoved = self.dice_unmoved  # the revision may change their faces
        self._keep_settled(self.history.turns[-1].after, turn)
        self.history.revise_last(turn)
        if dice_unmoved:
            self.standing = self.start.dice

    def leave_last_turn_unjudged(self) -> None:
        """No later view can say any more which pieces were its own."""
        self.adjourned = None

    def reopen_turn(self, index: int) -> None:
        self.history.reopen(index)
        self.standing, self.adjourned = self.start.dice, None

    def take_back_to(self, index: int) -> None:
        self.reopen_turn(index)
        self.pieces = self.pieces_at_roll = self.start.pieces

    def skip_to(self, pieces: Pieces) -> None:
        self.history.skip_to(pieces)
        self.pieces = pieces
