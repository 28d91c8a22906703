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
    return isinstance(event, events.FoulCalled | events.GameEnded | events.LaidOtherwise | events.ViewBlocked)


def _outdates_what_is_being_said(event: Event) -> bool:
    if isinstance(event, events.TurnRevised):
        return event.old.legal is False and event.turn.legal is True
    return isinstance(event, events.FoulMended | events.TurnTakenBack | events.TurnOverruled)
