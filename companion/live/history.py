"""The finished turns of a game, and the ways in which players go back on them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.live.record import Turn
from okto import Cell, Colour, Die, Position, Stock, next_turn
from okto.position import Pieces, changes, is_playable, with_marks
from okto.rounds import after_turn, stock_after

RECENT = 8  # turns within which a missing piece is read as the start of a take-back


def following(before: Position, after: Pieces) -> Position:
    """Where the next turn starts. If this one could not even start, the round is given up."""
    if is_playable(before):
        return next_turn(before, after)
    return replace(after_turn(before, after), dice=(), roller=None, mover=None)


class History:
    def __init__(self, base: Position, turns: Sequence[Turn] = ()) -> None:
        self.base = base  # where the open turn started
        self.turns = list(turns)

    def add(self, turn: Turn) -> None:
        self.turns.append(turn)
        self.base = following(turn.before, turn.after)

    def skip_to(self, pieces: Pieces) -> None:
        """Record what each colour did out of sight, and go on from there with no round open."""
        for colour in Colour:
            own = {cell: new for cell, (old, new) in changes(self.base.pieces, pieces).items()
                   if (old if new == "." else new).lower() == colour.mark}  # fmt: skip
            if own:
                self.turns.append(
                    Turn(replace(self.base, dice=(), mover=colour), with_marks(self.base.pieces, own), None)
                )
                self.adopt(own)
        self.base = replace(self.base, dice=(), roller=None, mover=None)

    def adopt(self, marks: Mapping[Cell, str]) -> None:
        pieces = with_marks(self.base.pieces, marks)
        self.base = replace(self.base, pieces=pieces, stock=stock_after(self.base, pieces))

    def revise_last(self, turn: Turn) -> None:
        old, self.turns[-1] = self.turns[-1], turn
        was, now = (after_turn(each.before, each.after).stock for each in (old, turn))
        stock = Stock(*(held + new - gone for held, new, gone in zip(self.base.stock, now, was, strict=True)))
        marks = {cell: new for cell, (_, new) in changes(old.after, turn.after).items()}
        self.base = replace(self.base, pieces=with_marks(self.base.pieces, marks), stock=stock)

    def reopen(self, index: int) -> None:
        self.base = self.turns[index].before
        del self.turns[index:]

    def taken_back_to(self, now: Pieces, dice: Sequence[Die]) -> int | None:
        """The turn whose start the table shows again. A follower's turn needs its dice back too."""
        for index, turn in reversed(list(enumerate(self.turns)) if now != self.base.pieces else []):
            opens_round = turn.before.mover is turn.before.roller
            if turn.changed and turn.before.pieces == now and (opens_round or set(turn.before.dice) == set(dice)):
                return index
        return None

    def once_stood(self, dice: Sequence[Die]) -> bool:
        return any(set(turn.before.dice) == set(dice) for turn in self.turns[-RECENT:])

    def being_undone(self, now: Pieces) -> bool:
        """Whether all that has happened since the last turn is that recent turns' pieces were put back."""
        undone = changes(self.base.pieces, now)
        if not undone:
            return False
        played = {
            (cell, old)
            for turn in self.turns[-RECENT:]
            for cell, (old, _) in changes(turn.before.pieces, turn.after).items()
        }
        cells = {cell for cell, _ in played}
        return all((cell, new) in played or (new == "." and cell in cells) for cell, (_, new) in undone.items())

    def amendments(self, now: Pieces, additions: bool) -> dict[Cell, str]:
        """The changes that could be second thoughts about the last turn: its cells put back, or more of its colour."""
        last = self.turns[-1]
        theirs = last.before.mover.mark if last.before.mover and additions else None
        played = changes(last.before.pieces, last.after)
        return {
            cell: new
            for cell, (_, new) in changes(self.base.pieces, now).items()
            if new.lower() == theirs or (cell in played and new == played[cell][0])
        }
