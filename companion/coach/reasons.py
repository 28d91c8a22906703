"""A hint in words: what to do, and why."""

from dataclasses import replace

from companion.language import _, ngettext, sentence
from companion.text.phrases import cell_list
from okto import Cell, Colour, Die, Hint, OktoPiece, Place, Position, cell_name, outcome
from okto.computer.opinions import points_from_connecting
from okto.position import changes, playable, with_marks
from okto.rounds import after_turn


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
    """Why the turn is good, in one sentence to the mover. Each figure in it can be counted on the board."""
    before = replace(position, dice=hint.dice, in_hand=())
    mover, after = playable(before), after_turn(before, hint.pieces)
    if ended := outcome(after):
        if ended.winner is mover:
            return _("Connects the two ends, and wins.")
        return _("Lays your last piece, which loses: nothing better was found.")
    if after.pieces == before.pieces:
        if position.in_hand:
            return _("Stands the dice where you lay nothing: any piece would do you more harm than good.")
        return _("No free cell can be paid for, so you pass.")
    progress, harm = _progress(before, after, mover), _harm(before, after, mover.other)
    return _("{progress}, and {harm}.", progress=progress, harm=harm) if harm else progress + "."


def _progress(before: Position, after: Position, mover: Colour) -> str:
    left = points_from_connecting(after, mover)
    if left is None:
        return _("Plays for a draw, as you have no way through")
    if points_from_connecting(before, mover) is None:
        return ngettext(
            "Opens a way through, {count} point from connecting",
            "Opens a way through, {count} points from connecting",
            left,
        )
    return ngettext("Leaves you {count} point from connecting", "Leaves you {count} points from connecting", left)


def _harm(before: Position, after: Position, opponent: Colour) -> str | None:
    """What the turn does to the opponent, told by the one cell that does most of it."""
    laid = changes(before.pieces, after.pieces)
    was, now = (_distance(position, opponent) for position in (before, after))

    def without(cell: Cell) -> tuple[float, float]:
        undone = replace(after, pieces=with_marks(after.pieces, {cell: before.at(cell)}))
        alone = replace(before, pieces=with_marks(before.pieces, {cell: after.at(cell)}))
        return _distance(undone, opponent), -_distance(alone, opponent)

    captured = [cell for cell in laid if before.at(cell) != "."]
    if now > was:
        cell = min(laid, key=without)
        if now == float("inf"):
            return _("shuts {colour} out at {cell}", colour=opponent, cell=cell_name(cell))
        if cell not in captured:
            return _("cuts {colour} at {cell}", colour=opponent, cell=cell_name(cell))
    if captured:
        return _("captures {cells} from {colour}", colour=opponent, cells=cell_list(captured))
    stacks = [cell for cell in laid if after.at(cell).isupper()]
    return _("makes {cells} immortal", cells=cell_list(stacks)) if stacks else None


def _distance(position: Position, colour: Colour) -> float:
    points = points_from_connecting(position, colour)
    return float("inf") if points is None else points
