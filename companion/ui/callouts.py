"""What the board says in words: how to put a foul right, and why a hint is good."""

from dataclasses import replace

from companion.coach.reasons import Idea, reasons
from companion.language import _, ngettext
from companion.ui.board.scene import Callout, Scene
from companion.ui.kit import theme
from okto import Cell, Colour, Hint, Position


def with_reasons(scene: Scene, position: Position, hint: Hint) -> Scene:
    """What the hint threatens, what it blocks, and what it leaves the follower."""
    found = {reason.idea: reason.cells for reason in reasons(position, hint) if reason.cells}
    rival = position.mover.other if position.mover else None
    possible = (
        Callout(_("Your threat"), found.get(Idea.THREATENS, ()), theme.GOOD),
        Callout(_("Blocks"), found.get(Idea.BLOCKS, ()), theme.UNSURE),
        Callout(_("Their reply"), found.get(Idea.LEAVES, ()), theme.QUIET, rival),
    )
    callouts = tuple(callout for callout in possible if callout.cells)
    return replace(scene, marks=replace(scene.marks, path=found.get(Idea.WINS, scene.marks.path)), callouts=callouts)


def with_mend(scene: Scene, position: Position, mend: dict[Cell, str]) -> Scene:
    """One way to put a foul right, in place of all the cells that are at fault or could help."""
    if not mend:
        return scene
    added = tuple(cell for cell in mend if position.at(cell) == ".")
    lifted = tuple(cell for cell, mark in mend.items() if mark in (".", position.at(cell).lower()))
    swapped = tuple(cell for cell in mend if cell not in added + lifted)
    words = [
        (ngettext("Add one here", "Add these {count}", len(added)), added),
        (ngettext("Take this one back", "Take these {count} back", len(lifted)), lifted),
        (ngettext("Swap this one", "Swap these {count}", len(swapped)), swapped),
    ]
    colour = Colour.YELLOW if added and mend[added[0]].lower() == Colour.YELLOW.mark else Colour.RED
    return replace(
        scene,
        marks=replace(scene.marks, options=frozenset(), faults=frozenset(lifted + swapped)),
        recent=frozenset(),
        advised=frozenset(cell for cell in added if mend[cell].lower() == colour.mark),
        advised_colour=colour,
        callouts=tuple(Callout(text, cells, theme.FOUL) for text, cells in words if cells),
    )
