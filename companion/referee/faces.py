"""What a standing die may show, from every look at it so far."""

from collections import Counter

from companion.doubts import MOST_FACES_SETTLED
from vision.reading import SeenDie


class Faces:
    def __init__(self, possible: tuple[int, ...]) -> None:
        self.possible = possible  # likeliest first
        self.dropped: set[int] = set()  # the guesses that a better look has ruled out
        self._votes: Counter[int] = Counter()

    def note(self, seen: SeenDie) -> None:
        """A clear look settles the die. A later look with a few rivals unsettles it again, and a vague one does not."""
        known, options = self.possible, seen.options
        if len(options) > MOST_FACES_SETTLED:
            shared = tuple(face for face in known if face in options)
            faces = shared or (known if len(known) <= MOST_FACES_SETTLED else options)
        elif seen.sure or len(known) > MOST_FACES_SETTLED:
            faces = options
        else:
            faces = tuple(dict.fromkeys(known + options))
        if set(known) & set(faces):
            self.dropped |= set(known) - set(faces)
        if seen.value:
            self._votes[seen.value] += 2 if seen.sure else 1
        self.possible = tuple(sorted(faces, key=lambda face: -self._votes[face]))
