"""Read the one die in a picture that is taken from above or from the near side, with no board to say where it is."""

from collections.abc import Iterator

import numpy as np

from models.arrays import Array
from vision.chances.odds import Question, Signs, log_odds
from vision.dice.faces import TWISTS, Face, face_of, locate, top_view

# Ever smaller views: their share of the picture's side, and the places of their middles.
SEARCHES = ((1, [0]), (0.55, [0, -0.25, 0.25]), (0.28, [0, -0.17, 0.17, -0.34, 0.34]))
# Twice, since the first guess at the die's size may be poor: each view's width in radii of the top, turn and mirror.
CLOSER_VIEWS = (
    ((3.8, 0, False),),
    ((3.2, 0, False), (3.6, 0, True), (4, 0.12, False), (3.4, -0.12, True), (4.4, 0, True)),
)


def candidates(picture: Array) -> Iterator[tuple[Face, Question]]:
    """What looks most like a top face at each size, and whether it is one. Marbled tables have their triangles."""
    size = np.array(picture.shape[1::-1], float)
    for share, steps in SEARCHES:
        sides = {size.min() * share, size.max() * share}
        middles = [size * (0.5 + x, 0.5 + y) for x in steps for y in steps]
        rough = locate(picture, [top_view(middle, side) for middle in middles for side in sides])
        top = max(rough, key=lambda found: found.presence)
        if top.presence < 0.5:
            continue
        for views in CLOSER_VIEWS:
            middle = top.centre + (0, top.radius * 0.3)
            tops = locate(picture, [top_view(middle, top.radius * wide, *turn) for wide, *turn in views])
            top = tops[0]
        face = face_of("die_face_careful", picture, tops, TWISTS)
        signs: Signs = {
            "always": 1.0,
            "a top face shows": log_odds(np.median([found.presence for found in tops])),
            "it has a numeral": log_odds(face.by_hand.max()),
        }
        yield face, Question("close-up", np.zeros(2), {"a die": np.array([0, 1])}, signs)


def read_close_up(picture: Array) -> Face | None:
    """None if there is no die."""
    return next((face for face, is_a_die in candidates(picture) if is_a_die.calibrated()[1] > 0.5), None)
