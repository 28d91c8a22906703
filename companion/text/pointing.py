"""Cells told by the dice, for people who hear the referee but cannot see its screen, on a board with no labels."""

from collections.abc import Sequence

from companion.language import _, ngettext
from okto import Cell, Die, Position, cell_name
from okto.board import steps_between


def _by_the_dice(standing: Sequence[Die], lifted: Sequence[Die], cells: list[Cell]) -> str:
    """Told by the one that lies nearest a die. With no dice to go by, only a cell's name is left."""
    if not (standing or lifted):
        return _("on {cell}", cell=cell_name(cells[0]))
    steps, die = min((steps_between(die.cell, cell), die.value) for cell in cells for die in standing or lifted)
    if not standing and steps <= 1:
        return _("next to where the {die} stood", die=die)
    if not standing:
        return _("{count} cells from where the {die} stood", count=steps, die=die)
    if steps <= 1:
        return _("next to the {die}", die=die)
    return _("{count} cells from the {die}", count=steps, die=die)


def mend_text(position: Position, mend: dict[Cell, str], last_dice: Sequence[Die] = ()) -> str:
    """`last_dice` are those of the foul, for when it shows only as they are lifted."""
    added = [cell for cell in mend if position.at(cell) == "."]
    lifted = [cell for cell in mend if position.at(cell) != "."]
    sentences = []
    if lifted:
        where = _by_the_dice(position.dice, last_dice, lifted)
        sentences.append(
            ngettext("Take one back, {where}.", "Take {count} back, starting {where}.", len(lifted), where=where)
        )
    if added:
        where = _by_the_dice(position.dice, last_dice, added)
        sentences.append(ngettext("One more, {where}.", "{count} more, starting {where}.", len(added), where=where))
    return " ".join(sentences)
