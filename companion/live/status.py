"""What the referee has to say: the state of the round, and the events that change it."""

from dataclasses import dataclass
from enum import StrEnum

from companion.live.record import Turn
from okto import Colour, Outcome, Violation


class Phase(StrEnum):
    SET_UP = "set_up"
    ROLL = "roll"  # no dice on the board
    OKTO = "okto"  # one new piece, and no dice yet
    TO_PLAY = "to_play"
    IN_PROGRESS = "in_progress"
    COMPLETE = "complete"  # legal as it lies; the player may still think again
    FOUL = "foul"
    UNSURE = "unsure"
    TAKING_BACK = "taking_back"
    OVER = "over"


@dataclass(frozen=True)
class Status:
    phase: Phase
    player: Colour | None = None
    points_left: tuple[int, int] | None = None
    violations: tuple[Violation, ...] = ()
    outcome: Outcome | None = None


@dataclass(frozen=True)
class Event:
    """`kind` is turn, takeback, foul, mended, win or gap."""

    kind: str
    turn: Turn | None = None
    player: Colour | None = None
    violations: tuple[Violation, ...] = ()


def events_between(old: list[Turn], new: list[Turn], was: Status, now: Status) -> list[Event]:
    kept = next(
        (i for i, (one, other) in enumerate(zip(old, new, strict=False)) if one != other), min(len(old), len(new))
    )
    events = [Event("takeback", turn, turn.before.mover) for turn in reversed(old[kept:]) if turn.changed]
    announced = was.phase is Phase.FOUL
    for turn in new[kept:]:
        if turn.called_foul:
            events += [] if announced else [Event("foul", None, turn.before.mover, turn.violations)]
            announced = False
        events += [Event("turn", turn, turn.before.mover, turn.violations)] if turn.changed else []
    if now.phase is Phase.FOUL and not announced:
        events.append(Event("foul", None, now.player, now.violations))
    elif announced and now.phase not in (Phase.FOUL, Phase.UNSURE):
        events.append(Event("mended", None, was.player))
    if now.outcome and not was.outcome:
        events.append(Event("win", None, now.outcome.winner))
    return events
