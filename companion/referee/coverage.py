"""How much of the present round the referee has seen, which decides what it may conclude."""

from enum import Enum, auto


class Happening(Enum):
    JOIN = auto()  # the first reading of a game
    MISS = auto()  # something was played unseen, or nobody knows who played it
    CATCH_UP = auto()  # a round ended in plain view, or a player vouched for this one
    LOSE_SIGHT = auto()
    REGAIN_SIGHT = auto()
    SWEEP = auto()  # many pieces have left the board


class Coverage(Enum):
    NOT_JOINED = auto()
    WHOLE = auto()  # seen from its start: a turn can be found illegal
    PARTIAL = auto()  # a turn can be found legal, and is otherwise not judged
    INTERRUPTED = auto()  # whole until the board went out of sight
    PARTIAL_AND_INTERRUPTED = auto()
    BEING_CLEARED = auto()  # nothing is judged until the pieces are back, or a new game is set up

    def after(self, happening: Happening) -> "Coverage":
        return _TRANSITIONS.get((self, happening), self)

    @property
    def may_call_fouls(self) -> bool:
        return self in (Coverage.WHOLE, Coverage.INTERRUPTED)

    @property
    def interrupted(self) -> bool:
        return self in (Coverage.INTERRUPTED, Coverage.PARTIAL_AND_INTERRUPTED)


_TRANSITIONS = {
    (Coverage.NOT_JOINED, Happening.JOIN): Coverage.WHOLE,
    (Coverage.WHOLE, Happening.MISS): Coverage.PARTIAL,
    (Coverage.WHOLE, Happening.LOSE_SIGHT): Coverage.INTERRUPTED,
    (Coverage.WHOLE, Happening.SWEEP): Coverage.BEING_CLEARED,
    (Coverage.PARTIAL, Happening.CATCH_UP): Coverage.WHOLE,
    (Coverage.PARTIAL, Happening.LOSE_SIGHT): Coverage.PARTIAL_AND_INTERRUPTED,
    (Coverage.PARTIAL, Happening.SWEEP): Coverage.BEING_CLEARED,
    (Coverage.INTERRUPTED, Happening.MISS): Coverage.PARTIAL_AND_INTERRUPTED,
    (Coverage.INTERRUPTED, Happening.REGAIN_SIGHT): Coverage.WHOLE,
    (Coverage.INTERRUPTED, Happening.SWEEP): Coverage.BEING_CLEARED,
    (Coverage.PARTIAL_AND_INTERRUPTED, Happening.CATCH_UP): Coverage.INTERRUPTED,
    (Coverage.PARTIAL_AND_INTERRUPTED, Happening.REGAIN_SIGHT): Coverage.PARTIAL,
    (Coverage.PARTIAL_AND_INTERRUPTED, Happening.SWEEP): Coverage.BEING_CLEARED,
    (Coverage.BEING_CLEARED, Happening.REGAIN_SIGHT): Coverage.PARTIAL_AND_INTERRUPTED,
}
