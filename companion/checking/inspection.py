"""The board that is being checked, and all that people have said about it, as one immutable value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.controller.overrides import nearest_die, with_content
from companion.photos.doubts import seen_position
from companion.storage.checked import Checked, SeenPosition
from okto import Board, Cell, Colour, Position, Rules, Stock
from okto.position import changes
from okto.rounds import stock_after, with_rules
from vision.reading import Reading

MOST_CAPTURES = 5  # with more pieces gone between two pictures, they are of different games
FREE = "."


@dataclass(frozen=True)
class Inspection:
    """A turn is known from `before`, an earlier picture, or else from `new_pieces`, which a person has pointed out."""

    now: SeenPosition
    before: SeenPosition | None = None
    new_pieces: Mapping[Cell, str] = field(default_factory=dict)  # what each one's cell held before

    @classmethod
    def of(cls, reading: Reading, board: Board, rules: Rules) -> "Inspection":
        return cls(SeenPosition(seen_position(reading, board, rules), reading))

    @classmethod
    def restored(cls, checked: Checked) -> "Inspection":
        return cls(checked.now, checked.before)

    @property
    def stored(self) -> Checked:
        return Checked(self.now, self.before)

    @property
    def position(self) -> Position:
        return self.now.position

    @property
    def awaits_after(self) -> bool:
        return self.before is not None and self.before.position.pieces == self.position.pieces

    def with_picture(self, reading: Reading) -> "Inspection":
        """A later picture of the same board, the same way round. Within one game, the stock and the roller carry on."""
        old = self.position
        new = seen_position(reading, old.board, old.rules)
        gone = sum(was.lower() not in (FREE, now.lower()) for was, now in changes(old.pieces, new.pieces).values())
        if gone > MOST_CAPTURES:
            return Inspection(SeenPosition(new, reading))
        new = replace(new, stock=stock_after(old, new.pieces))
        if old.roller and old.dice and set(old.dice) == set(new.dice):
            new = replace(new, roller=old.roller, mover=old.mover)
        return Inspection(SeenPosition(new, reading), self.before if self._is_same_turn(new) else None)

    def _is_same_turn(self, later: Position) -> bool:
        """As when a picture is taken again for a clearer view, or once a foul is mended."""
        if self.before is None or self.awaits_after:
            return True
        laid = {new.lower() for _old, new in changes(self.before.position.pieces, later.pieces).values()}
        return len(laid) <= 1 and dict(later.dice).keys() == dict(self.position.dice).keys()

    def with_content(self, cell: Cell, content: str | int, *, earlier: bool = False) -> "Inspection":
        """A piece's mark, or a die's value. A die that stands in both pictures is one die."""
        now, before = self.now, self.before
        if before and isinstance(content, int) and _has_die(before, cell) and _has_die(now, cell):
            return replace(self, now=_with_content(now, cell, content), before=_with_content(before, cell, content))
        if before and earlier:
            return replace(self, before=_with_content(before, cell, content))
        new_pieces = {other: old for other, old in self.new_pieces.items() if other != cell}
        if cell in self.new_pieces and isinstance(content, str) and content not in (FREE, self.new_pieces[cell]):
            new_pieces[cell] = self.new_pieces[cell]
        return Inspection(_with_content(now, cell, content), before, new_pieces)

    def with_turn(self, roller: Colour, mover: Colour) -> "Inspection":
        before = self.before and _amended(self.before, replace(self.before.position, roller=roller, mover=mover))
        return replace(self, now=_amended(self.now, replace(self.position, roller=roller, mover=mover)), before=before)

    def with_stock(self, stock: Stock) -> "Inspection":
        before = self.before
        if before:
            earlier = before.position.stock
            for colour in Colour:
                earlier = earlier.plus(colour, stock.of(colour) - self.position.stock.of(colour))
            before = _amended(before, replace(before.position, stock=earlier))
        return replace(self, now=_amended(self.now, replace(self.position, stock=stock)), before=before)

    def with_loose_stock(self, counted: Stock) -> "Inspection":
        """A colour of which no disc was in view is taken to lie elsewhere."""
        held = self.position.stock
        return self.with_stock(Stock(counted.red or held.red, counted.yellow or held.yellow))

    def with_rules(self, rules: Rules) -> "Inspection":
        before = self.before and _amended(self.before, with_rules(self.before.position, rules))
        return replace(self, now=_amended(self.now, with_rules(self.position, rules)), before=before)

    def with_piece_tapped(self, cell: Cell) -> "Inspection":
        """Once says that it is new, twice that it captured, and a third time that it was there before."""
        new_pieces = dict(self.new_pieces)
        if cell not in new_pieces:
            new_pieces[cell] = FREE
        elif new_pieces[cell] == FREE:
            new_pieces[cell] = "y" if self.position.at(cell).lower() == "r" else "r"
        else:
            del new_pieces[cell]
        return replace(self, new_pieces=new_pieces)

    def kept_as_before(self) -> "Inspection":
        return Inspection(self.now, self.now)

    def without_turn(self) -> "Inspection":
        return Inspection(self.now)


def _has_die(seen: SeenPosition, cell: Cell) -> bool:
    return any(die.cell == cell for die in seen.reading.dice)


def _amended(seen: SeenPosition, position: Position) -> SeenPosition:
    return replace(seen, position=position)


def _with_content(seen: SeenPosition, cell: Cell, content: str | int) -> SeenPosition:
    reading, others = seen.reading, [die.cell for die in seen.position.dice if die.cell != cell]
    if isinstance(content, int) and len(others) >= 2:
        reading = reading.corrected(nearest_die(others, cell), FREE)
    position = replace(with_content(seen.position, cell, content), mover=seen.position.mover)
    return SeenPosition(position, reading.corrected(cell, content))
