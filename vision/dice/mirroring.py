"""Whether a picture is mirrored, as log odds. In a mirror a 2 and a 5 change places, so the dice depend on it."""

import math
from dataclasses import replace

from vision.dice.faces import Face

USUAL_ODDS = -4.0  # most cameras do not mirror
SETTLED_ODDS = 3.0
MOST_NUMERAL_ODDS = 9.0  # that one numeral may give


def first_mirror_odds(mirrored: bool | None) -> float:
    """Before any numeral is read. `mirrored` is what a person or the board's dots have said."""
    return {None: USUAL_ODDS, True: math.inf, False: -math.inf}[mirrored]


def numeral_odds(face: Face) -> float:
    return max(-MOST_NUMERAL_ODDS, min(face.mirror_odds, MOST_NUMERAL_ODDS))


def as_seen(face: Face, mirror_odds: float) -> Face:
    """The face, given all that is known about mirroring. Where that is little, a 2 or a 5 stays in doubt."""
    return replace(face, mirror_odds=mirror_odds).seen(None)
