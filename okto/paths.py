"""Who has won, by which path, and how far a player is from one."""

import heapq
from dataclasses import dataclass

from okto.bits import layout_of
from okto.board import Cell
from okto.position import Colour, Position


@dataclass(frozen=True)
class Outcome:
    """A finished game. `path` runs from row 0 to the last row, and is empty if the loser ran out of pieces."""

    winner: Colour
    path: tuple[Cell, ...]


@dataclass(frozen=True)
class Route:
    """The way from end to end that lacks the fewest pieces."""

    path: tuple[Cell, ...]
    gaps: tuple[Cell, ...]
    blocked: bool  # it crosses a piece that only an OKTO could remove, or that nothing can


def best_route(position: Position, colour: Colour) -> Route:
    board, last_row = position.board, position.board.shape[0] - 1

    def toll(cell: Cell) -> tuple[int, int, int, int]:
        """Compared in order: immortal or safe pieces, gaps, captures, length."""
        mark = position.at(cell)
        theirs = mark.lower() == colour.other.mark
        wall = theirs * (2 if mark.isupper() else board.value(cell) == 1)
        return wall, mark.lower() != colour.mark, theirs, 1

    queue: list[tuple[tuple[int, ...], tuple[Cell, ...]]] = [(toll((0, c)), ((0, c),)) for c in range(board.shape[1])]
    heapq.heapify(queue)
    seen = set()
    while True:
        cost, path = heapq.heappop(queue)
        if path[-1][0] == last_row:
            return Route(path, tuple(cell for cell in path if toll(cell)[1]), cost[0] > 0)
        if path[-1] not in seen:
            seen.add(path[-1])
            for cell in board.neighbours(path[-1]):
                if cell not in seen:
                    heapq.heappush(queue, (tuple(map(sum, zip(cost, toll(cell), strict=True))), (*path, cell)))


def diagonal_gaps(route: Route) -> list[tuple[Cell, Cell]]:
    """Pairs of pieces on the route that touch only at a corner."""
    steps = zip(route.path, route.path[1:], route.path[2:], strict=False)
    return [
        (a, c)
        for a, b, c in steps
        if b in route.gaps and not {a, c} & set(route.gaps) and a[0] != c[0] and a[1] != c[1]
    ]


def outcome(position: Position) -> Outcome | None:
    """How the game has ended, or None while it goes on."""
    layout, first = layout_of(position.board), position.mover or Colour.RED
    for colour in (first, first.other):
        if layout.connects(layout.marked(position.pieces, colour.mark + colour.mark.upper())):
            return Outcome(colour, best_route(position, colour).path)
    for colour in (first, first.other):
        if position.stock.of(colour) <= 0:
            return Outcome(colour.other, ())
    return None
