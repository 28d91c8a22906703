"""The app's few sounds. scripts/make_assets.py makes them."""

from typing import Any, Literal

from companion.ui.kit import theme

Chime = Literal["foul", "win", "piece", "capture", "roll"]


class Chimes:
    def __init__(self) -> None:
        self.on = True
        self._sounds: dict[Chime, Any] = {}

    def play(self, name: Chime) -> None:
        if not self.on:
            return
        if name not in self._sounds:
            from kivy.core.audio import SoundLoader

            self._sounds[name] = SoundLoader.load(str(theme.ASSETS / f"{name}.wav"))
        if self._sounds[name]:  # None where the machine has no sound
            self._sounds[name].stop()
            self._sounds[name].play()
