"""The computer's answer to an offer of a draw."""

from companion.storage.saved_game import SavedGame
from okto import Stall
from okto.computer.opinions import chance_before_roll
from okto.moves import must_roll
from okto.stalls import stall

CLEAR_LEAD = 0.1  # in expected result, either side of a half


def accepts_draw(game: SavedGame) -> bool:
    """It plays a stalled game on only with a clear lead, and gives any other up only when it is clearly behind."""
    position, computer, why = game.state.position, game.details.computer, stall(game.state)
    if computer is None or position.roller is None or game.state.result or why is Stall.JAMMED:
        return True
    roller = position.roller if must_roll(position) else position.roller.other
    chance = chance_before_roll(position, roller)
    lead = (chance if roller is computer else 1 - chance) - 0.5
    return lead < (CLEAR_LEAD if why else -CLEAR_LEAD)
