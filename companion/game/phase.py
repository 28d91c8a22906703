"""The steps of a round, and what can hold one up."""

from enum import StrEnum


class Phase(StrEnum):
    """What the game is waiting for. Touch and camera share these."""

    SET_UP = "set_up"
    CHOOSE_ROLLER = "choose_roller"
    ROLL = "roll"
    OKTO = "okto"  # the free piece of a double 8: on offer, or at a real table laid before any dice
    STAND_DICE = "stand_dice"
    TO_PLAY = "to_play"
    IN_PROGRESS = "in_progress"
    COMPLETE = "complete"  # legal as it lies; the player may still think again
    FOUL = "foul"
    UNSURE = "unsure"
    TAKING_BACK = "taking_back"
    CLEARING = "clearing"
    OVER = "over"
