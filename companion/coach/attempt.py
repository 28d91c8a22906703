"""A turn laid by taps and judged only when it is whole, so that a learner can be wrong and be told why."""

from dataclasses import dataclass, replace

from okto import Cell, Colour, Die, OktoError, Position, cell_name, outcome, roll
from okto.position import Pieces, free_cells, stacks_left, with_marks
from okto.rounds import after_turn


@dataclass(frozen=True)
class Attempt:
    """Taps lay the OKTO piece if there is one, then stand the dice in hand, and then lay pieces."""

    start: Position
    stood: tuple[Die, ...] = ()
    laid: tuple[tuple[Cell, str], ...] = ()  # each cell's new mark, in the order of the taps

    @property
    def mover(self) -> Colour:
        return self.start.mover or Colour.RED

    @property
    def pieces(self) -> Pieces:
        return with_marks(self.start.pieces, dict(self.laid))

    @property
    def position(self) -> Position:
        """The table as it looks now."""
        dice, in_hand = (*self.start.dice, *self.stood), self.start.in_hand[len(self.stood) :]
        return replace(after_turn(self.start, self.pieces), dice=dice, in_hand=in_hand)

    @property
    def awaits_okto(self) -> bool:
        return self.start.okto_open and bool(self.start.in_hand) and not self.laid

    @property
    def is_whole(self) -> bool:
        """Whether it can be judged: the dice stand, or an OKTO piece has ended the game without them."""
        return not self.position.in_hand or outcome(self.position) is not None

    @property
    def before(self) -> Position:
        """Where the turn began, with its dice. Any still in hand stand on the first free cells."""
        if not self.start.in_hand:
            return self.start
        now = self.position
        return roll(self.start, [*now.dice, *map(Die, free_cells(now), now.in_hand)])

    def tapped(self, cell: Cell) -> "Attempt":
        """A second tap takes a die or a piece back, or first stacks it. Raises `OktoError` where a tap does nothing."""
        now, laid = self.position, dict(self.laid)
        if cell in dict(self.stood):
            kept = self.stood[: [die.cell for die in self.stood].index(cell)]
            return replace(self, stood=kept, laid=self.laid[:1] if self.start.okto_open else ())
        if cell in laid:
            if laid[cell].islower() and stacks_left(now, self.mover):
                laid[cell] = laid[cell].upper()
            else:
                del laid[cell]
            return replace(self, laid=tuple(laid.items()))
        if cell in dict(now.dice):
            raise OktoError("a die stands on {cell}: tap a cell beside it", cell=cell_name(cell))
        if now.in_hand and not self.awaits_okto:
            if now.at(cell) != ".":
                raise OktoError("a die needs a free cell, and {cell} holds a piece", cell=cell_name(cell))
            return replace(self, stood=(*self.stood, Die(cell, now.in_hand[0])))
        if now.at(cell).lower() == self.mover.mark:
            raise OktoError("the piece on {cell} is already yours", cell=cell_name(cell))
        return replace(self, laid=(*self.laid, (cell, self.mover.mark)))
