"""Everything that a board view shows, as one value."""

from dataclasses import dataclass, field
from typing import NamedTuple

from companion.game.marks import Marks
from companion.ui.kit import theme
from companion.ui.kit.icons import Point
from companion.ui.kit.theme import DiscInks, Ink
from okto import Cell, Colour, Die, Position


class Callout(NamedTuple):
    """A few words beside some cells, each of which gets a dashed ring."""

    text: str
    cells: tuple[Cell, ...]
    ink: Ink
    ghost: Colour | None = None  # whose see-through pieces lie on the cells


@dataclass(frozen=True)
class Scene:
    position: Position | None = None
    marks: Marks = field(default_factory=Marks)
    inks: DiscInks = theme.STANDARD_DISCS
    active: Cell | None = None  # the die being played, or the cell being asked about
    faint: frozenset[Cell] = frozenset()  # lesser options, such as those of a die that is only previewed
    recent: frozenset[Cell] = frozenset()  # the pieces of the last turns
    gaps: frozenset[Cell] = frozenset()  # the cells that `marks.path` still lacks
    stars: frozenset[Cell] = frozenset()  # pieces that may be made immortal
    advised: frozenset[Cell] = frozenset()  # see-through pieces: a hint, or the computer's move at a real table
    advised_colour: Colour = Colour.RED
    advised_dice: tuple[Die, ...] = ()
    callouts: tuple[Callout, ...] = ()
    standing: int | None = None  # the value of the die that a tap would stand, for its preview
    laying: Colour | None = None  # whose piece a tap on a marked cell would lay, for its preview
    stickers: bool = True  # over a picture, each piece is drawn as it was read; without them, only the marked ones
    shows_values: bool = False  # each cell's value as a numeral, for a board that is being typed
    rim: Ink | None = theme.ACCENT  # the line round the board in a picture
    # The rest are points of the picture, as shares of its width and height, from the top left.
    spots: tuple[tuple[Point, Colour], ...] = ()  # loose discs that were counted
    handles: tuple[Point, ...] = ()  # corners that can be dragged
