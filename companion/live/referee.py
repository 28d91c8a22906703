"""Follow a game from steady readings of the table.

The open turn is always judged afresh from its start to the table as it is now, so second thoughts cost nothing.
A turn ends only when play moves on: the other colour starts, or the dice are lifted.
"""

from collections.abc import Callable
from dataclasses import replace

from companion.live.assessment import assess, late_pieces
from companion.live.dice_watch import follow_dice
from companion.live.play import Play, colours_laid
from companion.live.record import Record, Turn
from companion.live.second_thoughts import go_back, keep_win, take_in_revealed
from companion.live.status import Event, Phase, Status, events_between
from companion.live.turn_watch import follow_colours
from okto import Board, Cell, Colour, Die, Position, Rules, Stock, outcome
from okto.position import changes, with_marks
from okto.rounds import after_turn, set_up_faults, with_rules
from vision.reading import Reading

WAIT_FOR_CLEAR_VIEW = 3  # readings; what happened in a gap is best worked out from the whole board


class Referee:
    def __init__(self, board: Board, rules: Rules, resume: Record | None = None) -> None:
        self._play = Play(board, rules, resume)
        self._waited = 0
        self.status = Status(Phase.SET_UP)

    @property
    def turn_start(self) -> Position:
        return self._play.base

    @property
    def position(self) -> Position:
        """The table now, with the stock that the history gives."""
        return replace(after_turn(self._play.base, self._play.pieces), dice=self._play.standing)

    @property
    def record(self) -> Record:
        play = self._play
        if play.winning:
            return Record((*play.history.turns, play.winning), after_turn(play.winning.before, play.winning.after))
        return Record(tuple(play.history.turns), play.base)

    def see(self, reading: Reading) -> list[Event]:
        play = self._play
        reading = replace(reading, confidence=())
        if play.after_gap and reading.hidden and self._waited < WAIT_FOR_CLEAR_VIEW:
            self._waited += 1
            return []
        if reading == play.evidence.reading and not play.after_gap:
            return []
        play.evidence.reading = reading
        return self._change(self._follow)

    def lose_sight(self) -> list[Event]:
        """Anything may happen before the next reading."""
        noted, self._play.after_gap, self._waited = self._play.after_gap, True, 0
        return [] if noted or not self._play.joined else [Event("gap")]

    def finish(self) -> list[Event]:
        """The watching is over: close whatever was played."""
        return self._change(self._close_open_turn)

    def overrule(self, turn: Turn, legal: bool) -> list[Event]:
        play = self._play

        def change() -> None:
            if turn == play.winning:
                play.close(turn)
            play.history.turns[play.history.turns.index(turn)] = replace(turn, legal=legal, overruled=True)

        return self._change(change)

    def allow_open_turn(self) -> list[Event]:
        """The players say that what lies on the table is legal."""
        play = self._play

        def change() -> None:
            if play.base.dice and play.base.mover:
                play.close(Turn(play.base, play.pieces, True, overruled=True))
            else:
                play.history.skip_to(play.pieces)

        return self._change(change)

    def set_turn(self, roller: Colour, mover: Colour) -> list[Event]:
        """Said before the mover has laid anything, this also vouches for a round that was joined late."""
        play = self._play
        play.trusted |= play.pieces == play.base.pieces
        return self._change(lambda: setattr(play, "base", replace(play.base, roller=roller, mover=mover)))

    def set_rules(self, rules: Rules) -> list[Event]:
        return self._change(lambda: setattr(self._play, "base", with_rules(self._play.base, rules)))

    def set_stock(self, stock: Stock) -> list[Event]:
        """What the players hold now."""
        start = Stock(*(a + b - c for a, b, c in zip(self._play.base.stock, stock, self.position.stock, strict=True)))
        return self._change(lambda: setattr(self._play, "base", replace(self._play.base, stock=start)))

    def mistrust(self, cell: Cell, content: str | int) -> None:
        """A person says that this cell was misread, perhaps since before this turn."""
        play = self._play
        play.evidence.reading = Reading(())
        if isinstance(content, int):
            play.evidence.faces[cell] = tuple(range(1, 9))
        elif content.lower() == play.base.at(cell).lower():
            play.history.adopt({cell: content})
        elif content.lower() == play.pieces[cell[0]][cell[1]].lower():
            play.pieces = with_marks(play.pieces, {cell: content})
        elif play.base.at(cell) == play.pieces[cell[0]][cell[1]]:
            play.evidence.unseen_since[cell] = max(0, len(play.history.turns) - 1)

    def _change(self, change: Callable[[], None]) -> list[Event]:
        turns, status = list(self._play.history.turns), self.status
        change()
        self.status = assess(self._play)
        return events_between(turns, self._play.history.turns, status, self.status)

    def _follow(self) -> None:
        play = self._play
        guessed = {cell for cell, faces in play.evidence.faces.items() if len(faces) > 1}
        faces, dice = dict(play.evidence.faces), play.evidence.dice(play.standing)
        if not play.joined:
            self._join(dice)
            return
        # A die that was only guessed at, and now reads clearly as one of the guesses, has not been turned.
        clearer = {die.cell: die for die in dice if die.cell in guessed and die.value in faces[die.cell]}
        if {die.cell for die in dice} == {die.cell for die in play.base.dice} and set(play.standing) == set(
            play.base.dice
        ):
            play.standing = tuple(clearer.get(die.cell, die) for die in play.base.dice)
            play.base = replace(play.base, dice=play.standing)
        take_in_revealed(play)
        hidden = bool(play.evidence.reading.hidden)
        if play.after_gap and (hidden or any(new == "." for _, new in changes(play.pieces, play.now()).values())):
            play.trusted = False
        go_back(play, dice)
        keep_win(play, dice)
        if not outcome(play.base):
            follow_dice(play, dice)
            follow_colours(play, play.now())
        if play.after_gap and hidden and not play.base.dice:
            play.base = replace(play.base, roller=None, mover=None)
        play.pieces, play.after_gap = play.now(), play.after_gap and hidden

    def _join(self, dice: tuple[Die, ...]) -> None:
        play = self._play
        play.pieces = play.at_roll = play.evidence.reading.pieces
        play.base = Position.of(
            play.base.board, play.pieces, dice=dice if len(dice) == 2 else (), rules=play.base.rules
        )
        play.evidence.note_turn_end(-1)
        play.standing, play.joined, play.after_gap = play.base.dice, True, False
        play.trusted = not dice or not set_up_faults(play.base)

    def _close_open_turn(self) -> None:
        play = self._play
        base = play.base
        if play.winning:
            play.close(play.winning)
        elif outcome(base):
            if late := late_pieces(play):
                player = min(colours_laid(base.pieces, play.pieces))
                play.history.turns.append(Turn(replace(base, mover=player), play.pieces, False, late))
        elif base.dice and base.mover and not play.undoing(play.pieces):
            follow_colours(play, play.pieces, ending=True)
            turn = play.rule(play.pieces)
            if turn.changed:  # the recording may have stopped in mid-turn
                unfinished = turn.legal is False and play.evidence.progress(play.base, play.pieces)
                play.close(Turn(turn.before, turn.after, None) if unfinished else turn)
        elif colours_laid(base.pieces, play.pieces):
            play.history.skip_to(play.pieces)
