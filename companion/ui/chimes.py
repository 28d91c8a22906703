"""The app's few sounds. scripts/make_assets.py makes them."""

from typing import Any, Literal

from companion.controller import events
from companion.controller.view import View
from companion.storage.store import Store
from companion.ui.kit import theme
from okto.position import changes

Chime = Literal["foul", "win", "piece", "capture", "roll"]


def chime_for(event: events.Event, view: View | None) -> Chime | None:
    """`view` is the one before the event. Real pieces and real dice make their own sound."""
    match event:
        case events.FoulCalled():
            return "foul"
        case events.GameEnded(result) if result.winner:
            return "win"
        case events.Rolled() if view and view.game.details.app_rolls:
            return "roll"
        case events.ViewChanged(new) if new and view and new.game.id == view.game.id and not new.game.details.at_table:
            if new.position.board != view.position.board:
                return None
            laid = [old for old, mark in changes(view.position.pieces, new.position.pieces).values() if mark != "."]
            if set(laid) - {"."}:
                return "capture"
            return "piece" if laid or len(new.position.dice) > len(view.position.dice) else None
    return None


class Chimes:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._sounds: dict[Chime, Any] = {}

    def hear(self, event: events.Event, view: View | None) -> None:
        if name := chime_for(event, view):
            self.play(name)

    def play(self, name: Chime) -> None:
        if not self._store.settings.sound:
            return
        if name not in self._sounds:
            from kivy.core.audio import SoundLoader

            self._sounds[name] = SoundLoader.load(str(theme.ASSETS / f"{name}.wav"))
        if self._sounds[name]:  # None where the machine has no sound
            self._sounds[name].stop()
            self._sounds[name].play()
