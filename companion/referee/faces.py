"""What each standing die may show, from every look at it so far."""

from collections import defaultdict
from dataclasses import replace

from companion.doubts import ALL_FACES, LIKELY_FACE, MOST_FACES_SETTLED, Values, variants
from okto import Cell, Die, Position, Turn, is_legal_turn
from vision.reading import FIRM, SeenDie


class Faces:
    def __init__(self, possible: tuple[int, ...]) -> None:
        self.possible = possible  # likeliest first
        self.fitting = ALL_FACES  # the faces under which the round's legal turn is so
        self.dropped: set[int] = set()  # the guesses that a better look has ruled out
        self._votes: dict[int, float] = defaultdict(float)
        self._looks = 0
        self._favoured: set[int] = set()  # first or second in a look that said anything
        self.is_firm = False  # a firm look outweighs unsure ones

    @property
    def has_likely_face(self) -> bool:
        """Whether the looks, on average, make the first face likelier than all the others together."""
        return self._looks > 0 and self._votes[self.possible[0]] >= LIKELY_FACE * self._looks

    @property
    def conceivable(self) -> tuple[int, ...]:
        """With the faces that no look has offered, unless a legal turn rules them out."""
        return tuple(dict.fromkeys(self.possible + self.fitting))

    def note(self, seen: SeenDie) -> None:
        """A clear look settles the die. A later look with a few rivals unsettles it again, and a vague one does not."""
        known, options = self.possible, seen.options
        self.is_firm |= seen.sure and seen.confidence >= FIRM
        if not self.is_firm and len(known) > 1 and seen.sure and seen.value in known:
            faces = known  # of many looks, one is bound to scrape past as sure
        elif not self.is_firm and len(known) == 1 and self._looks and not seen.sure:
            faces = tuple(dict.fromkeys(known + options))
        elif len(options) > MOST_FACES_SETTLED:
            shared = tuple(face for face in known if face in options)
            faces = shared or (known if len(known) <= MOST_FACES_SETTLED else options)
        elif seen.sure or len(known) > MOST_FACES_SETTLED:
            faces = options
        else:
            faces = tuple(dict.fromkeys(known + options))
        if not seen.sure and len(known) > 1:  # it may narrow them down, but not past what earlier looks favoured
            faces += tuple(face for face in known if face in self._favoured and face not in faces)
        if len(options) < len(ALL_FACES):
            self._favoured.update(options[:2])
        if set(known) & set(faces):
            self.dropped |= set(known) - set(faces)
        if seen.value:
            self._votes[seen.value] += 2 if seen.sure else seen.confidence
            self._looks += 1
        self.possible = tuple(sorted(faces, key=lambda face: -self._votes[face]))


class DiceFaces:
    """Those of the die that last stood on each cell."""

    def __init__(self) -> None:
        self._by_cell: dict[Cell, Faces] = {}

    def forget(self, cell: Cell) -> None:
        self._by_cell[cell] = Faces(ALL_FACES)

    def note(self, seen: SeenDie, value: int | None, both_in_place: bool) -> Die:
        """`value` is what the die on this cell was taken to show, if one stood there."""
        faces = self._by_cell.get(seen.cell)
        if value is None:
            faces = Faces(seen.options)
        elif faces is None:
            faces = Faces((value,))
        if not both_in_place and not set(faces.possible) & set(seen.options):  # a new roll, on the same cell
            faces = Faces(seen.options)
        faces.note(seen)
        self._by_cell[seen.cell] = faces
        return Die(seen.cell, value if value is not None and value in faces.possible else faces.possible[0])

    @property
    def guesses(self) -> dict[Cell, tuple[int, ...]]:
        """The faces that each unsure die may show."""
        return {cell: faces.possible for cell, faces in self._by_cell.items() if len(faces.possible) > 1}

    def of(self, before: Position) -> dict[Cell, tuple[int, ...]]:
        """The same for the dice of this position."""
        guesses = self.guesses
        return {cell: guesses[cell] for cell, value in before.dice if value in guesses.get(cell, ())}

    def not_firm(self, before: Position) -> list[Cell]:
        """Its dice that no look has been firm on. Such a die is misread about as often as a player errs."""
        seen = {cell: faces for cell, faces in self._by_cell.items() if not faces.is_firm}
        return [cell for cell, value in before.dice if cell in seen and value in seen[cell].possible]

    def conceivable(self, before: Position) -> list[Values]:
        """The faces that the looks offered; and then, for one die at a time, those that they did not."""
        offered = self.of(before)
        return [offered, *(offered | {cell: self._by_cell[cell].conceivable} for cell in self.not_firm(before))]

    def note_legal(self, turn: Turn) -> None:
        """A face under which this turn would be a foul cannot excuse the other turn of its round."""
        for cell in self.not_firm(turn.before):
            turns = variants(turn.before, turn.after, {}, {cell: ALL_FACES})
            self._by_cell[cell].fitting = tuple(
                dict(start.dice)[cell] for start, end in turns if is_legal_turn(start, end)
            )

    def with_known_faces(self, before: Position) -> Position:
        """A die that was only guessed at may have been read clearly since."""
        dice = []
        for cell, value in before.dice:
            faces = self._by_cell.get(cell)
            guessed_wrongly = faces and value in faces.dropped and value not in faces.possible
            dice.append(Die(cell, faces.possible[0] if faces and guessed_wrongly else value))
        return replace(before, dice=tuple(dice))

    def with_guesses(self, turn: Turn) -> Turn:
        return replace(turn, guessed_dice=tuple(sorted(self.of(turn.before).keys() - set(turn.settled))))

    def likely(self, before: Position) -> list[Die]:
        """Its unsure dice that have a likely face, showing that."""
        return [Die(cell, faces[0]) for cell, faces in self.of(before).items() if self._by_cell[cell].has_likely_face]
