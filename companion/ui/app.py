"""The Kivy application: it makes what the screens share, and passes on what the controller and the system tell it."""

import gc
import os
from functools import partial
from pathlib import Path
from typing import Any

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Window

from companion.controller import events
from companion.controller.controller import app_controller
from companion.language import set_language
from companion.platform import Device
from companion.speech.announcer import announce
from companion.speech.voice import Voice
from companion.storage.store import Store
from companion.ui.camera import SharedCamera, chosen_source
from companion.ui.chimes import Chimes
from companion.ui.context import Context, post
from companion.ui.kit import theme
from companion.ui.launch import Launch
from companion.ui.screen import Screen
from companion.ui.screens import screen_class
from companion.ui.screenshot import Screenshot
from companion.ui.unsaved_bar import UnsavedBar
from companion.ui.window import ScreenStack
from okto import OktoError
from vision.pictures.kinds import is_photo

BACK_KEY = 27  # Android's Back, and Escape


class CompanionApp(App):
    title = "OKTO Companion"
    icon = str(theme.ASSETS / "icon.png")

    def __init__(self, device: Device, launch: Launch) -> None:
        super().__init__()
        self._launch = launch
        self._running = True
        self.screenshot: Screenshot | None = None
        self.stack = ScreenStack(self._build_screen)
        store = Store(device.data_folder(), self._warn, read_only=launch.screenshot is not None)
        theme.choose(store.settings.dark, store.settings.text_size)
        set_language(launch.language or store.settings.language or device.language())
        self.context = Context(
            self.stack,
            device,
            SharedCamera(device, post, chosen_source(store.settings)),
            Voice(device.speech, store.settings.talk),
            Chimes(store),
            store,
            app_controller(store, self._post_event, seed=launch.seed, pause=launch.computer_pause),
            mirrored_this_run=launch.mirrored,
        )
        self.unsaved_bar = UnsavedBar(self.context)

    def _build_screen(self, name: str, options: dict[str, Any]) -> Screen:
        screen: Screen = screen_class(name)(self.context, **options)
        return screen

    def build(self) -> ScreenStack:
        Window.clearcolor = theme.GROUND
        Window.softinput_mode = "below_target"
        Window.bind(on_keyboard=self._on_key, on_drop_file=self._on_drop, on_request_close=self._on_close)
        self.context.device.watch_insets(self.unsaved_bar.set_insets)
        return self.stack

    def on_start(self) -> None:
        self.context.open("home")
        if not gc.get_freeze_count():  # searching all the libraries for garbage would stall a frame now and then
            gc.freeze()
        self.context.controller.after(partial(post, self._open_what_was_asked))

    def _open_what_was_asked(self) -> None:
        context, source = self.context, self._launch.source
        game_set = context.use_set(self._launch.game_set) if self._launch.game_set else None
        if isinstance(source, Path) and is_photo(source):
            context.open("check", source=source)
        elif source is not None:
            context.camera.source = source
            if game_set:
                context.referee(game_set)
            else:
                context.open("aiming")
        if self._launch.screenshot:
            self.screenshot = Screenshot(context, self._launch.screenshot, source is not None, self.stop)

    def on_pause(self) -> bool:
        self.stack.screen.leave()
        self.context.camera.pause()
        self.context.voice.hush()
        self.context.store.folder.retry()  # a paused app may be ended without a word
        return True

    def on_resume(self) -> None:
        self.stack.screen.enter()

    def on_stop(self) -> None:
        if not self._running:  # Kivy may say so twice
            return
        self._running = False
        self.stack.close_down_to(0)
        self.context.camera.close()
        self.context.voice.hush()
        self.context.controller.close()
        self.context.store.folder.retry()
        self.unsaved_bar.close()
        Window.unbind(on_keyboard=self._on_key, on_drop_file=self._on_drop, on_request_close=self._on_close)

    def open_settings(self, *_: object) -> None:
        """Kivy would open its own settings on F1 or the menu key."""

    def _on_key(self, _window: object, key: int, *_: object) -> bool:
        """On Home, Back is left to the system."""
        return key == BACK_KEY and self.stack.back()

    def _on_close(self, *_: object, **_source: object) -> bool:
        return self.unsaved_bar.holds_up_closing(self.stop)

    def _on_drop(self, _window: object, name: bytes, *_: object) -> None:
        if os.path.isdir(name):
            self.context.warn(OktoError("this is a folder, not a file"))
        else:
            self.context.open_from_home("check", source=Path(os.fsdecode(name)))

    def _warn(self, error: OktoError) -> None:
        self._post_event(events.Failed(error))

    def _post_event(self, event: events.Event) -> None:
        Clock.schedule_once(lambda _elapsed: self._hear(event))

    def _hear(self, event: events.Event) -> None:
        context = self.context
        if not self._running or not self.stack.names:
            return
        if isinstance(event, events.Failed):
            self.unsaved_bar.refresh()
            if not self.unsaved_bar.tells_of(event.error):
                context.warn(event.error)
        context.chimes.hear(event, context.view)
        announce(context.voice, event)
        if isinstance(event, events.ViewChanged):
            context.view = event.view
        self.stack.screen.hear(event)
