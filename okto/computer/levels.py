"""How widely each level searches, and how clearly it sees."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Level(StrEnum):
    """How well the computer plays, from the weakest up."""

    BEGINNER = "beginner"
    EASY = "easy"
    CASUAL = "casual"
    MEDIUM = "medium"
    SKILLED = "skilled"
    HARD = "hard"


@dataclass(frozen=True)
class Breadth:
    stands: int  # cells tried for a die in hand
    placements: int  # tried at each of them
    replies: int  # the follower's placements tried against each; 0 forgets that the follower plays these dice too
    leads: int  # first dice that get a second
    finalists: int  # whole turns that meet the follower's best turn
    standing: int  # placements tried for a die that already stands
    blur: float = 0.0  # the spread of the error added to each score, in log-odds
    heedless: bool = False  # it builds its own path, and never looks at the opponent's
    finds_wins: bool = False
    positions: int = 4000  # past this much work, each step of the search takes its first candidate


# Against a perfect opponent a jam is as good as an open game. The computer plays as if its opponent could go wrong, and
# so keeps the game open; the `chance` that it reports is still that between equals.
OPPONENT_WEAKNESS = 0.5

_NARROW = Breadth(stands=3, placements=1, replies=0, leads=1, finalists=1, standing=4)
BREADTHS = {
    Level.BEGINNER: replace(_NARROW, blur=1.0, heedless=True),
    Level.EASY: replace(_NARROW, blur=0.5, heedless=True),
    Level.CASUAL: replace(_NARROW, blur=0.07, heedless=True),
    Level.MEDIUM: replace(_NARROW, stands=4, replies=1, blur=0.13),
    Level.SKILLED: replace(_NARROW, stands=4, replies=1, blur=0.02),
    Level.HARD: Breadth(stands=24, placements=3, replies=3, leads=5, finalists=16, standing=24, finds_wins=True),
}
