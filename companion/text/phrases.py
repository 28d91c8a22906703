"""Cells, points, dice and stock in words."""

from collections.abc import Iterable, Sequence

from companion.language import _, ngettext
from okto import Cell, Colour, Die, Stock, cell_name
from okto.placements import Placements

MOST_NAMED = 10


def cell_list(cells: Iterable[Cell], joint: str = ", ") -> str:
    names = [cell_name(cell) for cell in cells]
    if len(names) > MOST_NAMED:
        names = [*names[:MOST_NAMED], "…"]
    return joint.join(names)


def cell_sum(cells: Iterable[Cell]) -> str:
    return cell_list(cells, " + ")


def any_of(choices: Sequence[str]) -> str:
    if len(choices) == 1:
        return choices[0]
    return _("{others} or {last}", others=", ".join(choices[:-1]), last=choices[-1])


def all_of(parts: Sequence[str]) -> str:
    if len(parts) == 1:
        return parts[0]
    return _("{others} and {last}", others=", ".join(parts[:-1]), last=parts[-1])


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count)


def ways(count: int) -> str:
    return ngettext("{count} way", "{count} ways", count)


def die_text(die: Die) -> str:
    return _("{die} on {cell}", die=die.value, cell=cell_name(die.cell))


def doubt_text(cells: Iterable[Cell]) -> str:
    return _("Please check {cells}: the picture is unclear there.", cells=cell_list(cells))


def stock_text(stock: Stock) -> str:
    counts = {"red": stock.red, "yellow": stock.yellow}
    return _("Stock: {first} {red}, {second} {yellow}.", first=Colour.RED, second=Colour.YELLOW, **counts)


def must_spend(placements: Placements) -> str:
    plain, *capturing = placements.spends()
    if capturing:
        return _("must spend {spend}, or {more} with a capture", spend=plain, more=capturing[0])
    return _("must spend {spend}", spend=plain) if plain else _("must pass")
