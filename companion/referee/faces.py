"""What a standing die may show, from every look at it so far."""

from collections import defaultdict

from companion.doubts import LIKELY_FACE, MOST_FACES_SETTLED
from vision.reading import SeenDie

FIRM = 0.975  # the confidence of a look that outweighs unsure ones


class Faces:
    def __init__(self, possible: tuple[int, ...]) -> None:
        self.possible = possible  # likeliest first
        self.dropped: set[int] = set()  # the guesses that a better look has ruled out
        self._votes: dict[int, float] = defaultdict(float)
        self._looks = 0
        self._is_firm = False

    @property
    def has_likely_face(self) -> bool:
        """Whether the looks, on average, make the first face likelier than all the others together."""
        return self._looks > 0 and self._votes[self.possible[0]] >= LIKELY_FACE * self._looks

    def note(self, seen: SeenDie) -> None:
        """A clear look settles the die. A later look with a few rivals unsettles it again, and a vague one does not."""
        known, options = self.possible, seen.options
        self._is_firm |= seen.sure and seen.confidence >= FIRM
        if not self._is_firm and len(known) > 1 and seen.sure and seen.value in known:
            faces = known  # of many looks, one is bound to scrape past as sure
        elif not self._is_firm and len(known) == 1 and self._looks and not seen.sure:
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
            self._votes[seen.value] += 2 if seen.sure else seen.confidence
            self._looks += 1
        self.possible = tuple(sorted(faces, key=lambda face: -self._votes[face]))
