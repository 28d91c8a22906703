"""Who plays, as several screens show it."""

from companion.controller.view import View
from companion.language import _, colour_name, sentence
from companion.referee.rulings import Phase
from companion.storage.saved_game import Details
from okto import Colour, Level


def level_name(level: Level) -> str:
    return {
        Level.BEGINNER: _("Beginner"),
        Level.EASY: _("Easy"),
        Level.CASUAL: _("Casual"),
        Level.MEDIUM: _("Medium"),
        Level.SKILLED: _("Skilled"),
        Level.HARD: _("Hard"),
    }[level]


def player_name(details: Details, colour: Colour) -> str:
    if colour is details.computer:
        return _("Computer")
    return details.name(colour) or sentence(colour_name(colour))


def player_to_move(view: View) -> Colour | None:
    """At a table, a turn that lies complete already hands the move on."""
    if view.result:
        return view.result.winner
    if view.phase is Phase.COMPLETE and view.player:
        return (view.position.roller or view.player).other if view.round_done else view.player.other
    return view.player
