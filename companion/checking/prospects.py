"""What can be played and who has won, each with the unclear cells that could change the answer."""

from dataclasses import dataclass, replace

from companion.game.spare_die import with_spare_die
from companion.storage.checked import SeenPosition
from okto import Cell, Colour, Die, Placement, Position, Stock, legal_placements, outcome
from okto.computer.opinions import best_placements
from okto.paths import best_route
from okto.position import playable, with_marks
from okto.unseen import cells_in_reach

WAYS_SHOWN = 20
LOW_STOCK = 16  # what two 8s can take in one turn


@dataclass(frozen=True)
class Plays:
    """What one die can pay for, on the board as it stands."""

    die: Die
    cells: frozenset[Cell]
    spends: tuple[int, ...]  # two where a capture spends more
    count: int
    ways: tuple[Placement, ...]  # the best few


def _playable_stand_in(position: Position) -> Position:
    """A lone die gets a partner far away. Until the roller is known, nobody captures."""
    if position.roller is None:
        position = replace(position, roller=Colour.YELLOW, mover=Colour.RED)
    if len(position.dice) == 1:
        position = with_spare_die(position)
    return replace(position, mover=position.mover or position.roller)


def plays_of(position: Position) -> tuple[Plays, ...]:
    """For each die. It may take a second. Raises `OktoError` for a position that cannot be played."""
    stand_in = _playable_stand_in(position)
    playable(stand_in)
    plays = []
    for index, die in enumerate(position.dice):
        placements = legal_placements(stand_in, index)
        ways = tuple(way for way in best_placements(stand_in, index, WAYS_SHOWN) if way.cells)
        plays.append(Plays(die, frozenset(placements.cells()), placements.spends(), len(placements), ways))
    return tuple(plays)


def doubts_about_plays(seen: SeenPosition) -> list[Cell]:
    position, highest = seen.position, [Die(die.cell, max(die.options)) for die in seen.reading.dice]
    in_reach = {cell for die in highest for cell in (die.cell, *cells_in_reach(position.board, die))}
    return [cell for cell in seen.reading.uncertain if cell in in_reach or position.okto_open]


def nearer_to_winning(position: Position) -> Colour:
    routes = {colour: best_route(position, colour) for colour in Colour}
    return min(routes, key=lambda colour: (routes[colour].blocked, len(routes[colour].gaps)))


def doubts_about_winner(seen: SeenPosition) -> list[Cell]:
    """Those that a path needs: the winner's, or one that would be whole if they all went one colour's way."""
    position, reading = seen.position, seen.reading
    may_hold = {cell: marks.lower() for cell, marks in reading.doubts.items()} | dict.fromkeys(reading.hidden, "ry")
    if won := outcome(position):
        sure = replace(position, pieces=with_marks(position.pieces, dict.fromkeys(may_hold, ".")))
        return [] if outcome(sure) else [cell for cell in won.path if cell in may_hold]
    for colour in Colour:
        hoped = {cell: colour.mark for cell, marks in may_hold.items() if colour.mark in marks}
        if won := outcome(replace(position, pieces=with_marks(position.pieces, hoped))):
            return [cell for cell in won.path if cell in hoped]
    return []


def running_low(position: Position) -> list[Colour]:
    return [colour for colour in Colour if position.stock.of(colour) <= LOW_STOCK]


def may_be_whole_stock(counted: Stock, held: Stock) -> bool:
    """A picture of the board mostly shows only a few of the discs that lie round it."""
    return counted != held and all(seen >= expected / 2 for seen, expected in zip(counted, held, strict=True))
