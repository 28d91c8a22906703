"""Short ways to write what a camera reads."""

import numpy as np

from vision.reading import ANY_MARK, FACES, MARKS, Holds, Reading, SeenDie

UNLISTED = 0.0005  # the chance of each face that a look does not offer, as the reader gives it


def _falling(first, count):
    """Chances for so many options, each later one being half as likely as the one before."""
    rest = 0.5 ** np.arange(count - 1)
    return np.append(first, (1 - first) * rest / rest.sum()) if count > 1 else np.array([first])


def seen_die(cell, faces, confidence=None, pedestal=None):
    """`faces` is the value, or those that it may show with the likeliest first. With None it is unreadable."""
    if faces is None:
        return SeenDie.from_faces(cell, np.full(FACES, 1 / FACES), pedestal)
    faces = np.atleast_1d(faces)
    chances = np.full(FACES, UNLISTED)
    chances[faces - 1] = _falling(confidence or (1 if len(faces) == 1 else 0.6), len(faces))
    if len(faces) == 1 and confidence:
        chances[chances < confidence] = (1 - confidence) / (FACES - 1)
    return SeenDie.from_faces(cell, chances / chances.sum(), pedestal)


def reading_of(pieces, dice=(), doubts=None, hidden=(), behind_dice=()):
    """`doubts` gives a cell the marks that it may hold, the likeliest first."""
    chances = np.eye(len(Holds))[[[MARKS[mark] for mark in row.lower()] for row in pieces]]
    stacked = np.array([[mark.isupper() for mark in row] for row in pieces], float)
    for die in dice:
        chances[die.cell] = np.eye(len(Holds))[Holds.DIE]
    for cell, marks in (doubts or {}).items():
        holds = [Holds.DIE if mark == "d" else MARKS[mark] for mark in marks]
        chances[cell] = np.bincount(holds, _falling(0.7, len(marks)), len(Holds))
    for cell in {*hidden, *behind_dice}:
        chances[cell], stacked[cell] = ANY_MARK, 0
    seen = [die for die in dice if die.cell not in hidden]
    return Reading.from_chances(
        chances, seen, stacked=stacked, hidden=frozenset(hidden), behind_dice=frozenset(behind_dice)
    )
