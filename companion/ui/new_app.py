"""The Kivy application: it makes what the screens share, and passes on what the system tells it."""

from typing import Any

from kivy.app import App
from kivy.core.window import Window

from companion.platform import Device, this_device
from companion.ui.camera import SharedCamera
from companion.ui.chimes import Chimes
from companion.ui.context import Context, post
from companion.ui.screen import Screen
from companion.ui.screens import screen_class
from companion.ui.window import ScreenStack
from companion.voice import Voice

BACK_KEY = 27  # Android's Back, and Escape


class CompanionApp(App):
    title = "OKTO Companion"

    def __init__(self, device: Device | None = None) -> None:
        super().__init__()
        device = device or this_device(post)
        self.stack = ScreenStack(self._build_screen)
        self.context = Context(self.stack, device, SharedCamera(device, post), Voice(device.speech), Chimes())

    def _build_screen(self, name: str, options: dict[str, Any]) -> Screen:
        screen: Screen = screen_class(name)(self.context, **options)
        return screen

    def build(self) -> ScreenStack:
        Window.softinput_mode = "below_target"
        Window.bind(on_keyboard=self._on_key)
        return self.stack

    def on_start(self) -> None:
        self.context.open("home")

    def on_stop(self) -> None:
        self.stack.close_down_to(0)
        self.context.camera.close()
        Window.unbind(on_keyboard=self._on_key)

    def _on_key(self, _window: object, key: int, *_: object) -> bool:
        return key == BACK_KEY and self.stack.back()
