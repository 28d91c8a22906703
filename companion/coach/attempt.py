"""A turn laid with the game's own gestures, but judged only when it is whole, so that a learner can be wrong."""

from dataclasses import dataclass, field, replace

from okto import Cell, Colour, Die, OktoError, Position, cell_name, judge_turn, outcome, roll
from okto.obstacles import cell_price
from okto.position import Pieces, changes, free_cells, stacks_left, with_marks
from okto.rounds import with_turn_laid


@dataclass(frozen=True)
class Attempt:
    """Taps lay the OKTO piece if there is one, then stand the dice in hand, and then lay pieces."""

    start: Position
    stood: tuple[Die, ...] = ()
    laid: tuple[tuple[Cell, str], ...] = ()  # each cell's new mark, in the order of the taps
    chosen_die: int = 0  # of those in hand, the one that the next tap stands
    stack_next: bool = False
    okto_declined: bool = False
    earlier: "Attempt | None" = field(default=None, compare=False, repr=False)  # what Undo returns to

    @classmethod
    def of(cls, start: Position, dice: tuple[Die, ...], pieces: Pieces) -> "Attempt":
        """A whole turn, as if it had been laid by taps."""
        stood = dice[len(start.dice) :]
        laid = [(cell, new) for cell, (_old, new) in changes(start.pieces, pieces).items()]
        shares = judge_turn(roll(start, dice), pieces).shares if start.okto_open and stood else ()
        free = [cell for share in shares if share.die is None for cell in share.cells]
        laid.sort(key=lambda piece: piece[0] not in free)
        return cls(start, stood, tuple(laid), okto_declined=not free)

    @property
    def mover(self) -> Colour:
        return self.start.mover or Colour.RED

    @property
    def pieces(self) -> Pieces:
        return with_marks(self.start.pieces, dict(self.laid))

    @property
    def position(self) -> Position:
        """The table as it looks now."""
        in_hand = list(self.start.in_hand)
        for die in self.stood:
            in_hand.remove(die.value)
        dice = (*self.start.dice, *self.stood)
        return replace(with_turn_laid(self.start, self.pieces), dice=dice, in_hand=tuple(in_hand))

    @property
    def _takes_okto(self) -> bool:
        return self.start.okto_open and bool(self.start.in_hand) and not self.okto_declined

    @property
    def awaits_okto(self) -> bool:
        return self._takes_okto and not self.laid

    @property
    def prices(self) -> dict[Cell, int]:
        """What each new piece costs. The OKTO piece is free."""
        paid = self.laid[1:] if self._takes_okto else self.laid
        return {cell: cell_price(self.start, cell) for cell, _mark in paid}

    @property
    def is_whole(self) -> bool:
        """Whether it can be judged: the dice stand, or an OKTO piece has ended the game without them."""
        return not self.position.in_hand or outcome(self.position) is not None

    @property
    def can_stack(self) -> bool:
        return (self.awaits_okto or self.is_whole) and stacks_left(self.position, self.mover) > 0

    @property
    def before(self) -> Position:
        """Where the turn began, with its dice. Any still in hand stand on the first free cells."""
        if not self.start.in_hand:
            return self.start
        now = self.position
        return roll(self.start, [*now.dice, *map(Die, free_cells(now), now.in_hand)])

    def choosing_die(self, index: int) -> "Attempt":
        return replace(self, chosen_die=index) if 0 <= index < len(self.position.in_hand) else self

    def stacking_next(self, on: bool) -> "Attempt":
        return replace(self, stack_next=on and self.can_stack)

    def declining_okto(self) -> "Attempt":
        return replace(self, okto_declined=True, earlier=self)

    def tapped(self, cell: Cell) -> "Attempt":
        """A second tap lifts a piece that a die paid for. Raises `OktoError` where a tap does nothing."""
        now = self.position
        if cell in dict(now.dice):
            raise OktoError("a die stands on {cell}: tap a cell beside it", cell=cell_name(cell))
        if now.in_hand and not self.awaits_okto:
            if now.at(cell) != ".":
                raise OktoError("a die needs a free cell, and {cell} holds a piece", cell=cell_name(cell))
            die = Die(cell, now.in_hand[self.chosen_die])
            return replace(self, stood=(*self.stood, die), chosen_die=0, earlier=self)
        if cell in self.prices:
            return replace(self, laid=tuple(piece for piece in self.laid if piece[0] != cell), earlier=self)
        if now.at(cell).lower() == self.mover.mark:
            raise OktoError("the piece on {cell} is already yours", cell=cell_name(cell))
        mark = self.mover.mark.upper() if self.stack_next else self.mover.mark
        return replace(self, laid=(*self.laid, (cell, mark)), stack_next=False, earlier=self)
