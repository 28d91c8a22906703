"""A foul in a player's words: what happened, and then why it matters or what would have been right."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.language import N_, _, ngettext, sentence
from companion.text.phrases import any_of, cell_list, cell_sum, points
from okto import Colour, Fault, Violation


class Words(NamedTuple):
    headline: str
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.headline} {self.detail}".strip()


_WORDS = {
    Fault.SET_UP: (N_("The set-up is not right yet."), N_("Look at {cells}.")),
    Fault.GAME_OVER: (N_("{colour} played on after the end."), N_("The game was over before {cells}.")),
    Fault.DIE_MOVED: (N_("The {die} was moved or turned."), N_("It stays on {cells} for the whole round.")),
    Fault.ON_DIE: (N_("{colour} played on a die's cell."), N_("No piece goes on {cells} in this round.")),
    Fault.OUT_OF_TURN: (N_("A piece was played out of turn."), N_("Take back {cells}: whoever rolled plays first.")),
    Fault.REMOVED: (N_("A piece has left {cells}."), N_("Pieces stay where they were laid.")),
    Fault.WRONG_COLOUR: (N_("The piece on {cells} is the wrong colour."), N_("This turn belongs to {colour}.")),
    Fault.UNCONNECTED: (
        N_("No die reaches {cells}."),
        N_("New pieces must touch their die, or lead to it side by side."),
    ),
    Fault.OFF_LINE: (
        N_("No die is in line with {cells}."),
        N_("In this game, pieces go in a straight line from the die."),
    ),
    Fault.UNDERSPENT: (N_("{colour} spent only {spent} of the {die}."), N_("It could spend {allowed} on {better}.")),
    Fault.TOO_FEW_CELLS: (N_("{colour} filled too few cells with the {die}."), N_("The same points pay for {better}.")),
    Fault.OVERSPENT: (N_("{colour} spent too much with the {die}."), N_("{sum} costs {spent}.")),
    Fault.BOTH_OVERSPENT: (
        N_("{colour} spent more than both dice."),
        N_("{sum} costs {spent}, and the dice give {allowed}."),
    ),
    Fault.NO_SPLIT: (
        N_("{colour} mixed the two dice's points."),
        N_("Each die pays for its own cells, and {cells} cannot be shared out so."),
    ),
    Fault.FOLLOWER_CAPTURE: (N_("{colour} may not capture {cells}."), N_("Only the player who rolled can capture.")),
    Fault.SAFE_CAPTURE: (N_("{colour} may not capture {cells}."), N_("Pieces on cells worth 1 are safe.")),
    Fault.EXTRA_OKTO: (
        N_("{colour} laid more than one free piece."),
        N_("A double 8 gives only one, and no die pays for {cells}."),
    ),
    Fault.OUT_OF_STOCK: (
        N_("{colour} does not have enough pieces."),
        N_("The turn takes {used}, and the stock has {allowed}."),
    ),
    Fault.IMMORTAL_TOUCHED: (N_("The immortal on {cells} was changed."), N_("Nothing removes an immortal.")),
    Fault.LATE_STACK: (
        N_("It is too late to stack {cells}."),
        N_("A piece is made immortal in the turn when it is laid."),
    ),
    Fault.TOO_MANY_STACKS: (
        N_("{colour} has too many immortals."),
        N_("{cells} makes {used}, and this game allows {allowed}."),
    ),
}
_UNPLAYED = (N_("{colour} did not play the {die}."), N_("It could pay for {better}."))


def foul_words(violation: Violation, player: Colour | None) -> Words:
    unplayed = violation.fault is Fault.UNDERSPENT and not violation.used
    facts = {
        "colour": player or Colour.RED,
        "cells": cell_list(violation.cells),
        "sum": cell_sum(violation.cells),
        "better": any_of(sorted(cell_sum(cells) for cells in violation.choices or [violation.better])),
        "die": violation.die,
        "spent": points(violation.used or 0),
        "used": violation.used,
        "allowed": violation.allowed,
    }
    headline, detail = _UNPLAYED if unplayed else _WORDS[violation.fault]
    return Words(sentence(_(headline, **facts)), _(detail, **facts))


def spoken_foul(violation: Violation, player: Colour | None) -> Words:
    """For people at a table. Too few points or too many are told by their die, with no list of cells."""
    if violation.fault is Fault.OVERSPENT:
        return Words(
            foul_words(violation, player).headline, _("Its cells cost {spent}.", spent=points(violation.used or 0))
        )
    if violation.fault is not Fault.UNDERSPENT or violation.allowed is None:
        return foul_words(violation, player)
    facts = {"die": violation.die, "spent": points(violation.used or 0), "allowed": points(violation.allowed)}
    if not violation.used:
        return Words(foul_words(violation, player).headline, _("It can pay for {allowed}.", **facts))
    short = violation.allowed - violation.used
    headline = ngettext(
        "{colour} is {count} point short.", "{colour} is {count} points short.", short, colour=player or Colour.RED
    )
    return Words(sentence(headline), _("The {die} has paid for {spent}, and it can pay for {allowed}.", **facts))


def foul_banner(violations: Sequence[Violation], player: Colour | None) -> Words:
    first, *others = (spoken_foul(violation, player) for violation in violations)
    is_set_up = violations[0].fault is Fault.SET_UP  # nobody has played yet
    headline = first.headline if is_set_up else _("Foul: {what}", what=first.headline)
    return Words(headline, " ".join([first.detail, *map(str, others)]))


def violation_text(violation: Violation, player: Colour | None) -> str:
    """With the booklet's number for the rule."""
    return _("{words} (Rule {rule})", words=foul_words(violation, player), rule=violation.rule)
