"""A hint in words: what to do, and why. Each reason names the cells to draw, and can be checked on the board."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from math import inf

from companion.coach.wins import threatens_to_win, wins
from companion.language import _, ngettext, sentence
from companion.text.phrases import cell_list, points
from okto import Cell, Colour, Die, Hint, OktoPiece, Place, Position, cell_name, next_turn, outcome
from okto import hint as computers_turn
from okto.position import Pieces, changes, playable, with_marks
from okto.rounds import with_turn_laid
from okto.ways import cheapest_way

MOST_NAMED = 4  # cells of an answer; the board shows them all

# The searches are kept, since a screen words the same hint again and again.
_way = lru_cache(maxsize=64)(cheapest_way)
_threatens = lru_cache(maxsize=8)(threatens_to_win)


class Idea(StrEnum):
    WINS = "wins"  # its cells are the path
    THREATENS = "threatens"  # the gaps that one more roll could fill
    ADVANCES = "advances"
    BLOCKS = "blocks"  # the new pieces that cut or capture
    LEAVES = "leaves"  # the follower's best answer with the same dice
    OTHER = "other"


@dataclass(frozen=True)
class Reason:
    idea: Idea
    text: str  # one sentence, to the mover
    cells: tuple[Cell, ...] = ()


def moves_text(position: Position, hint: Hint) -> str:
    """The whole turn, for someone who has to lay it on a real board."""
    steps, placed = [], {move.die for move in hint.moves if isinstance(move, Place)}
    for move in hint.moves:
        match move:
            case OktoPiece(cell):
                steps.append(_("the OKTO piece goes on {cells}", cells=cell_name(cell)))
            case Place(die, cells):
                steps.append(_die_text(hint.dice[die], cells, in_hand=die >= len(position.dice)))
    # A die that the win leaves unplayed still has to stand.
    for die in range(len(position.dice), 2):
        if die not in placed:
            steps.append(_("the {die} goes on {cell}", die=hint.dice[die].value, cell=cell_name(hint.dice[die].cell)))
    stacks = [cell for cell, (_old, new) in changes(position.pieces, hint.pieces).items() if new.isupper()]
    if stacks:
        steps.append(_("a second disc goes on {cells}", cells=cell_list(stacks)))
    return sentence("; ".join(steps)) + "."


def _die_text(die: Die, cells: tuple[Cell, ...], in_hand: bool) -> str:
    facts = {"die": die.value, "cell": cell_name(die.cell), "cells": cell_list(cells)}
    if in_hand and cells:
        return _("the {die} goes on {cell} and pays for {cells}", **facts)
    if in_hand:
        return _("the {die} goes on {cell} and passes", **facts)
    return _("the {die} on {cell} pays for {cells}", **facts) if cells else _("the {die} on {cell} passes", **facts)


def chance_text(colour: Colour, chance: float) -> str:
    return _("Chance for {colour}: {percent}%.", colour=colour, percent=percent(chance))


def percent(chance: float) -> int:
    return round(100 * chance)


def reason(position: Position, hint: Hint) -> str:
    """All the reasons, as one text."""
    return " ".join(each.text for each in reasons(position, hint))


def reasons(position: Position, hint: Hint) -> tuple[Reason, ...]:
    """Why the turn is good: what it does for the mover, what to the opponent, and what it leaves the follower."""
    before = replace(position, dice=hint.dice, in_hand=())
    mover, after = playable(before), with_turn_laid(before, hint.pieces)
    if ended := outcome(after):
        if ended.winner is mover:
            return (Reason(Idea.WINS, _("Connects the two ends, and wins."), ended.path),)
        return (Reason(Idea.OTHER, _("Lays your last piece, which loses: nothing better was found.")),)
    if after.pieces != before.pieces:
        found = [_progress(before, after, mover), _harm(before, after, mover.other), _immortals(before, after)]
    elif position.in_hand:
        found = [Reason(Idea.OTHER, _("Lays nothing: any piece would do you more harm than good."))]
    else:
        found = [Reason(Idea.OTHER, _("No free cell can be paid for, so you pass."))]
    if mover is before.roller:
        found.append(_left_to_follower(next_turn(before, hint.pieces)))
    return tuple(filter(None, found))


def _progress(before: Position, after: Position, mover: Colour) -> Reason:
    way = _way(after, mover)
    if way is None:
        return Reason(Idea.OTHER, _("No die can pay for a way through, so this plays for a draw."))
    if _threatens(after, mover):
        text = _(
            "Threatens to win: you lack only {cells} ({points}).", cells=cell_list(way.gaps), points=points(way.points)
        )
        return Reason(Idea.THREATENS, text, way.gaps)
    if _way(before, mover) is None:
        text = ngettext(
            "Opens a way through, {count} point from connecting.",
            "Opens a way through, {count} points from connecting.",
            way.points,
        )
    else:
        text = ngettext(
            "Leaves you {count} point from connecting.", "Leaves you {count} points from connecting.", way.points
        )
    return Reason(Idea.ADVANCES, text)


def _harm(before: Position, after: Position, opponent: Colour) -> Reason | None:
    """What the turn does to the opponent, told by the one cell that does most of it."""
    laid = changes(before.pieces, after.pieces)
    was, now = (_distance(position, opponent) for position in (before, after))

    def without(cell: Cell) -> tuple[float, float]:
        undone = replace(after, pieces=with_marks(after.pieces, {cell: before.at(cell)}))
        alone = replace(before, pieces=with_marks(before.pieces, {cell: after.at(cell)}))
        return _distance(undone, opponent), -_distance(alone, opponent)

    captured = tuple(cell for cell in laid if before.at(cell) != ".")
    if now > was:
        cell = min(laid, key=without)
        if now == inf:
            return Reason(
                Idea.BLOCKS, _("Shuts {colour} out at {cell}.", colour=opponent, cell=cell_name(cell)), (cell,)
            )
        if cell not in captured:
            return Reason(Idea.BLOCKS, _("Blocks {colour} at {cell}.", colour=opponent, cell=cell_name(cell)), (cell,))
    if captured:
        text = _("Captures {cells} from {colour}.", colour=opponent, cells=cell_list(captured))
        return Reason(Idea.BLOCKS, text, captured)
    return None


def _distance(position: Position, colour: Colour) -> float:
    way = _way(position, colour)
    return inf if way is None else way.points


def _immortals(before: Position, after: Position) -> Reason | None:
    stacks = tuple(cell for cell, (_old, new) in changes(before.pieces, after.pieces).items() if new.isupper())
    return Reason(Idea.OTHER, _("Makes {cells} immortal.", cells=cell_list(stacks)), stacks) if stacks else None


@lru_cache(maxsize=8)
def _best_answer(following: Position) -> Pieces:
    return computers_turn(following).pieces


def _left_to_follower(following: Position) -> Reason:
    answer = _best_answer(following)
    cells = tuple(changes(following.pieces, answer))
    facts = {"colour": following.mover, "cells": cell_list(cells), "count": len(cells)}
    if wins(following, answer):
        text = _("{colour} can still win with these dice.", **facts)
    elif len(cells) > MOST_NAMED:
        text = _("With the same dice, the best for {colour} lays {count} pieces.", **facts)
    elif cells:
        text = _("With the same dice, the best for {colour} is {cells}.", **facts)
    else:
        text = _("Leaves {colour} nothing to lay with these dice.", **facts)
    return Reason(Idea.LEAVES, sentence(text), cells)
