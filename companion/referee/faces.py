"""What a standing die may show, from every look at it so far."""

from collections import Counter

from companion.doubts import MOST_FACES_SETTLED
from vision.reading import SeenDie

FIRM = 0.975  # the confidence of a look that outweighs unsure ones


class Faces:
    def __init__(self, possible: tuple[int, ...]) -> None:
        self.possible = possible  # likeliest first
        self.dropped: set[int] = set()  # the guesses that a better look has ruled out
        self._votes: Counter[int] = Counter()
        self._is_firm = False

    def note(self, seen: SeenDie) -> None:
        """A clear look settles the die. A later look with a few rivals unsettles it again, and a vague one does not."""
        known, options = self.possible, seen.options
        self._is_firm |= seen.sure and seen.confidence >= FIRM
        if not self._is_firm and len(known) > 1 and seen.sure and seen.value in known:
            faces = known  # of many looks, one is bound to scrape past as sure
        elif not self._is_firm and len(known) == 1 and self._votes and not seen.sure:
            faces = tuple(dict.fromkeys(known + options))
        elif len(options) > MOST_FACES_SETTLED:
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
