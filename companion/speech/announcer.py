"""Which of the controller's events the voice says, and how urgently. The words are the screen's."""

from companion.controller import events
from companion.controller.events import Event
from companion.speech.voice import Voice
from companion.text.events import event_text


def announce(voice: Voice, event: Event) -> None:
    """Call this with each of the controller's events, from any thread."""
    if isinstance(event, events.Refused | events.Failed):  # whoever caused these is looking at the screen
        return
    if _outdates_what_is_being_said(event):
        voice.hush()
    if text := event_text(event):
        voice.say(text, urgent=_play_must_not_go_on_without(event))


def _play_must_not_go_on_without(event: Event) -> bool:
    if isinstance(event, events.Advised):
        return event.advice.is_computers_turn
    stops_play = isinstance(event, events.FoulCalled | events.GameEnded | events.LaidOtherwise | events.ViewBlocked)
    return stops_play or _clears_a_foul(event)


def _clears_a_foul(event: Event) -> bool:
    if isinstance(event, events.TurnRevised):
        return event.old.legal is False and event.turn.legal is True
    return isinstance(event, events.FoulMended)


def _outdates_what_is_being_said(event: Event) -> bool:
    return _clears_a_foul(event) or isinstance(event, events.TurnTakenBack | events.TurnOverruled)
