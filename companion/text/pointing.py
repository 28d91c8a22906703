"""Cells told by the dice, for people who hear the referee but cannot see its screen, on a board with no labels."""

from companion.language import _, ngettext
from okto import Cell, Position, cell_name
from okto.board import steps_between


def _by_the_dice(position: Position, cells: list[Cell]) -> str:
    """Told by the one that lies nearest a die. Once the dice are lifted, only a cell's name is left."""
    if not position.dice:
        return _("on {cell}", cell=cell_name(cells[0]))
    pairs = [(steps_between(die.cell, cell), die.value) for cell in cells for die in position.dice]
    steps, die = min(pairs)
    if steps <= 1:
        return _("next to the {die}", die=die)
    return _("{count} cells from the {die}", count=steps, die=die)


def mend_text(position: Position, mend: dict[Cell, str]) -> str:
    added = [cell for cell in mend if position.at(cell) == "."]
    lifted = [cell for cell in mend if position.at(cell) != "."]
    sentences = []
    if lifted:
        where = _by_the_dice(position, lifted)
        sentences.append(
            ngettext("Take one back, {where}.", "Take {count} back, starting {where}.", len(lifted), where=where)
        )
    if added:
        where = _by_the_dice(position, added)
        sentences.append(ngettext("One more, {where}.", "{count} more, starting {where}.", len(added), where=where))
    return " ".join(sentences)
