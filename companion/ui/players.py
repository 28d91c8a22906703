"""Who plays, as several screens show it."""

from companion.controller.view import View
from companion.language import _, sentence, side_name, speaking_of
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
    with speaking_of(details.sides):
        name = side_name(colour)
    return name if name == details.name(colour) else sentence(name)  # a name stays as it was typed


def player_to_move(view: View) -> Colour | None:
    """Or the winner."""
    return view.result.winner if view.result else view.next_to_act
