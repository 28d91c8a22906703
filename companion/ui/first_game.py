"""The game that the lessons lead to: a short one, against the weakest opponent."""

from calibration.sets import SHORT_SET
from companion.controller.commands import NewGame
from companion.storage.saved_game import Details
from companion.ui.context import Context
from okto import Colour, Level


def play_first_game(context: Context) -> None:
    details = Details(SHORT_SET, app_rolls=True, computer=Colour.YELLOW, level=Level.BEGINNER, hints=True)
    context.open_table(NewGame(details))
