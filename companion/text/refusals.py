"""Why a tap did nothing."""

from companion.controller.events import NotNow, Refused
from companion.language import N_, _
from companion.text.phrases import points
from okto import cell_name
from okto.obstacles import Obstacle

_REASONS = {
    Obstacle.DIE: (N_("A die stands on {cell}."), "3A"),
    Obstacle.OWN_PIECE: (N_("You already have a piece on {cell}."), ""),
    Obstacle.IMMORTAL: (N_("Nothing removes an immortal."), "A2"),
    Obstacle.ONLY_ROLLER_CAPTURES: (N_("Only the player who rolled can capture."), "3D"),
    Obstacle.SAFE_CELL: (N_("Pieces on cells worth 1 are safe."), "3D"),
    Obstacle.STOCK: (N_("You do not have enough pieces for that."), "5E"),
    Obstacle.ROOM_FOR_DICE: (N_("Leave two free cells for the dice."), "3E"),
    Obstacle.TOO_DEAR: (N_("{cell} costs {price}, and the {die} cannot pay that."), "3B"),
    Obstacle.OUT_OF_REACH: (N_("The {die} cannot reach {cell}. Pieces lead to their die side by side."), "3B"),
    Obstacle.SPENDS_LESS: (N_("With {cell}, the {die} would waste points that it can spend elsewhere."), "3B"),
    NotNow.GAME_OVER: (N_("The game is over."), ""),
    NotNow.CHOOSE_ROLLER: (N_("First say who rolls."), ""),
    NotNow.ROLL_FIRST: (N_("Roll the dice first."), "3A"),
    NotNow.ALREADY_ROLLED: (N_("Finish this round first."), ""),
    NotNow.NO_ROOM: (N_("There is no room for two dice."), "3A"),
    NotNow.COMPUTERS_TURN: (N_("It is the computer's turn."), ""),
    NotNow.CELL_TAKEN: (N_("A die needs a free cell."), "3A"),
    NotNow.DIE_PLAYED: (N_("That die has been played."), ""),
    NotNow.DIE_UNFINISHED: (N_("This die can still spend more."), "3B"),
    NotNow.TURN_PLAYED: (N_("The first turn of this round has been played. Take it back first."), "3C"),
    NotNow.NO_STACK: (N_("You cannot make an immortal now."), "A2"),
    NotNow.NO_HINT: (N_("There is no hint to give now."), ""),
    NotNow.OTHER_BOARD: (N_("That set has another board. Start a new game with it."), ""),
    NotNow.ON_THE_TABLE: (N_("Play that on the table: the camera will see it."), ""),
}


def refusal_text(refused: Refused) -> str:
    cell = cell_name(refused.cell) if refused.cell else ""
    return _(_REASONS[refused.reason][0], cell=cell, price=points(refused.price), die=refused.die)


def refusal_rule(refused: Refused) -> str:
    """The booklet's number for the rule behind it, or nothing."""
    return _REASONS[refused.reason][1]
