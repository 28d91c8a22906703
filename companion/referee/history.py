"""The referee's working copy of the turns, for the length of one ruling, and the ways in which players go back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from okto import Cell, Colour, Die, Position, Stock, Turn
from okto.position import Pieces, changes, with_marks
from okto.rounds import after_turn, stock_after
from okto.state import position_after

MOST_TAKEN_BACK = 6  # turns at once; a table that has gone further back shows another game


class History:
    def __init__(self, turn_start: Position, turns: Sequence[Turn]) -> None:
        self.turn_start = turn_start
        self.turns = list(turns)

    @property
    def last(self) -> Turn | None:
        return self.turns[-1] if self.turns else None

    def add(self, turn: Turn) -> None:
        self.turns.append(turn)
        self.turn_start = position_after(turn.before, turn.after)

    def set_dice(self, dice: tuple[Die, ...]) -> None:
        self.turn_start = replace(self.turn_start, dice=dice, in_hand=() if dice else self.turn_start.in_hand)

    def set_roller(self, roller: Colour | None) -> None:
        self.turn_start = replace(self.turn_start, roller=roller, mover=roller)

    def start_from(self, pieces: Pieces) -> None:
        """Before the first turn, the board is whatever the players have set up."""
        start = self.turn_start
        self.turn_start = Position.of(start.board, pieces, rules=start.rules, roller=start.roller)
        self.turn_start = replace(self.turn_start, in_hand=start.in_hand)

    def skip_to(self, pieces: Pieces) -> None:
        """Record what each colour did out of sight, and go on from there with no round open."""
        for colour in Colour:
            changed = changes(self.turn_start.pieces, pieces).items()
            own = {cell: new for cell, (old, new) in changed if (old if new == "." else new).lower() == colour.mark}
            if own:
                before = replace(self.turn_start, dice=(), mover=colour)
                self.turns.append(Turn(before, with_marks(before.pieces, own), None))
                self.adopt(own)
        self.turn_start = replace(self.turn_start, dice=(), played=(), okto_played=False, roller=None, mover=None)

    def adopt(self, marks: Mapping[Cell, str]) -> None:
        """These cells were already so when the open turn began."""
        pieces = with_marks(self.turn_start.pieces, marks)
        self.turn_start = replace(self.turn_start, pieces=pieces, stock=stock_after(self.turn_start, pieces))

    def revise_last(self, turn: Turn) -> None:
        old, self.turns[-1] = self.turns[-1], turn
        start = self.turn_start
        was, now = (after_turn(each.before, each.after).stock for each in (old, turn))
        stock = Stock(start.stock.red + now.red - was.red, start.stock.yellow + now.yellow - was.yellow)
        marks = {cell: new for cell, (_, new) in changes(old.after, turn.after).items()}
        self.turn_start = replace(start, pieces=with_marks(start.pieces, marks), stock=stock)
        if start.dice and set(start.dice) == set(old.before.dice):  # a die's face may have been settled with it
            self.set_dice(turn.before.dice)

    def reopen(self, index: int) -> None:
        self.turn_start = self.turns[index].before
        del self.turns[index:]

    def taken_back_to(self, now: Pieces, dice: Sequence[Die]) -> int | None:
        """The recent turn whose start the table shows again. A follower's turn needs its dice back too."""
        if now == self.turn_start.pieces:
            return None
        for index in reversed(range(len(self.turns))[-MOST_TAKEN_BACK:]):
            turn = self.turns[index]
            opens_round = turn.before.mover is turn.before.roller
            if turn.changed and turn.before.pieces == now and (opens_round or set(turn.before.dice) == set(dice)):
                return index
        return None

    def once_stood(self, dice: Sequence[Die]) -> bool:
        return any(set(turn.before.dice) == set(dice) for turn in self.turns[-MOST_TAKEN_BACK:])

    def being_undone(self, now: Pieces) -> bool:
        """Whether all that has happened since the last turn is that recent turns' pieces were put back."""
        undone = changes(self.turn_start.pieces, now)
        if not undone:
            return False
        played = {
            (cell, old)
            for turn in self.turns[-MOST_TAKEN_BACK:]
            for cell, (old, _) in changes(turn.before.pieces, turn.after).items()
        }
        cells = {cell for cell, _ in played}
        return all((cell, new) in played or (new == "." and cell in cells) for cell, (_, new) in undone.items())

    def amendments(self, now: Pieces, additions: bool) -> dict[Cell, str]:
        """The changes that could be second thoughts about the last turn: its cells put back, or more of its colour."""
        last = self.turns[-1]
        played = changes(last.before.pieces, last.after)
        return {
            cell: new
            for cell, (_, new) in changes(self.turn_start.pieces, now).items()
            if (additions and new.lower() == last.player.mark) or (cell in played and new == played[cell][0])
        }
