"""Why a piece cannot go on a cell."""

from enum import Enum, auto

from okto.board import Cell
from okto.moves import OktoPiece, discs_needed, unplayed_dice
from okto.position import Position
from okto.search import PlacementSearch


class Obstacle(Enum):
    DIE = auto()
    OWN_PIECE = auto()
    IMMORTAL = auto()
    ONLY_ROLLER_CAPTURES = auto()
    SAFE_CELL = auto()
    STOCK = auto()
    ROOM_FOR_DICE = auto()
    TOO_DEAR = auto()  # its own price is more than the points left
    OUT_OF_REACH = auto()
    SPENDS_LESS = auto()  # the die could pay for it, and would then fall short of the most


def cell_price(position: Position, cell: Cell) -> int:
    """In points: a capture costs double."""
    value = position.board.value(cell)
    return value if position.at(cell) == "." else 2 * value


def _plain_obstacle(position: Position, cell: Cell, stacks: int) -> Obstacle | None:
    mark, mover = position.at(cell), position.mover
    if cell in dict(position.dice):
        return Obstacle.DIE
    if mover and mark.lower() == mover.mark:
        return Obstacle.OWN_PIECE
    if mark.isupper():
        return Obstacle.IMMORTAL
    if mover and discs_needed(position, cell) + stacks > position.stock.of(mover):
        return Obstacle.STOCK
    return None


def okto_obstacle(position: Position, move: OktoPiece) -> Obstacle:
    """For a free piece that is not legal."""
    return _plain_obstacle(position, move.cell, move.stack) or Obstacle.ROOM_FOR_DICE


def placement_obstacle(position: Position, cell: Cell, die: int, chosen: tuple[Cell, ...], stacks: int = 0) -> Obstacle:
    """For a cell that no legal placement of this die holds beside the `chosen` ones.

    With nothing chosen yet, the answer holds for every die that is still to play.
    """
    if obstacle := _plain_obstacle(position, cell, len(chosen) + stacks):
        return obstacle
    if position.at(cell) != "." and position.mover is not position.roller:
        return Obstacle.ONLY_ROLLER_CAPTURES
    if position.at(cell) != "." and position.board.value(cell) == 1:
        return Obstacle.SAFE_CELL
    search = PlacementSearch(position)
    dice = [die] if chosen else unplayed_dice(position)
    wanted = search.layout.mask({cell, *chosen})
    if all(search.price(wanted) > search.budgets[each] for each in dice):
        return Obstacle.TOO_DEAR
    for each in (each for each in dice if not wanted & ~search.reach[each]):
        if any(group & wanted == wanted for group in search.groups(each, search.free | search.prey, search.stock)):
            return Obstacle.SPENDS_LESS
    return Obstacle.OUT_OF_REACH
