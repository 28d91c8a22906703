"""The events between one view of a game and the next."""

from companion.controller.events import (
    Event,
    FoulCalled,
    FoulMended,
    GameEnded,
    Rolled,
    TurnFinished,
    TurnOverruled,
    TurnRevised,
    TurnTakenBack,
)
from companion.controller.view import View
from companion.game.phase import Phase
from okto import Colour, Position, Turn

Turns = tuple[Turn, ...]


def _is_same_turn(old: Turn, new: Turn) -> bool:
    """Its ruling aside."""
    return (old.before, old.after) == (new.before, new.after)


def _shared(old: Turns, new: Turns) -> int:
    """How many turns are the same, or differ only by the players' word."""
    count = 0
    for was, now in zip(old, new, strict=False):
        if was != now and not (_is_same_turn(was, now) and (was.overruled or now.overruled)):
            break
        count += 1
    return count


def withdrawn_turns(old: Turns, new: Turns) -> Turns:
    """Those whose pieces no longer stand in the record."""
    return tuple(turn for turn in old[_shared(old, new) :] if not any(_is_same_turn(turn, each) for each in new))


def _is_called_foul(turn: Turn) -> bool:
    return turn.legal is False and not turn.overruled


def _closes_foul(turn: Turn, accused: Colour | None) -> bool:
    """Whether a foul that was called ends with this turn, and not by being put right."""
    return turn.legal is False or turn.overruled or (turn.legal is None and accused in (None, turn.player))


def _turn_events(before: View, new: Turns) -> tuple[list[Event], bool]:
    """Also whether a foul that was called earlier is still waiting for its turn to end."""
    old, foul_is_known = before.game.state.turns, before.phase is Phase.FOUL
    shared = _shared(old, new)
    events: list[Event] = [TurnOverruled(new[at], at + 1) for at in range(shared) if old[at] != new[at]]
    withdrawn = list(old[shared:])
    revised = withdrawn.pop() if len(withdrawn) == 1 and len(new) > shared else None
    events += map(TurnTakenBack, reversed(withdrawn))
    for index, turn in enumerate(new[shared:], shared):
        if revised and index == shared:
            if _is_called_foul(turn) and not _is_called_foul(revised):
                events.append(FoulCalled(turn.player, turn.violations))
            events.append(TurnRevised(revised, turn, index + 1))
            continue
        if _is_called_foul(turn) and not foul_is_known:
            events.append(FoulCalled(turn.player, turn.violations))
        if _closes_foul(turn, before.player):
            foul_is_known = False
        events.append(TurnFinished(turn, index + 1))
    return events, foul_is_known


def _roll(position: Position) -> list[int]:
    return sorted((*position.in_hand, *(die.value for die in position.dice)))


def _is_new_roll(old: View, new: View) -> bool:
    start, was = new.game.state.turn_start, old.game.state.turn_start
    if (
        len(_roll(start)) < 2
        or start.mover is not start.roller
        or len(new.game.state.turns) < len(old.game.state.turns)
    ):
        return False
    if start.dice and new.marks.doubts & dict(start.dice).keys():
        return False
    return len(_roll(was)) < 2 or new.game.state.turns != old.game.state.turns or _roll(start) != _roll(was)


def _shows_fair_play(view: View) -> bool:
    """A foul also leaves the screen when the players give up the game or the camera, with nothing put right."""
    is_watched = view.game.details.at_table and not view.game.state.agreed
    return is_watched and view.phase not in (Phase.FOUL, Phase.UNSURE, Phase.CLEARING)


def events_between(old: View, new: View) -> list[Event]:
    events, foul_is_known = _turn_events(old, new.game.state.turns)
    if new.phase is Phase.FOUL and not foul_is_known:
        events.append(FoulCalled(new.player, new.violations))
    elif foul_is_known and _shows_fair_play(new):
        events.append(FoulMended(old.player))
    if new.result and not old.result:
        events.append(GameEnded(new.result))
    elif _is_new_roll(old, new) and not any(isinstance(event, TurnOverruled | TurnRevised) for event in events):
        start = new.game.state.turn_start
        events.append(Rolled(start.roller, start.dice_values))
    return events
