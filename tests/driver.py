"""Drive the app's real window with touches, as a player would."""

import time
from unittest.mock import patch

from companion.ui.start import prepare

prepare((1280, 800), headless=True)

from kivy.base import EventLoop  # noqa: E402
from kivy.core.window import Window  # noqa: E402
from kivy.tests.common import UnitTestTouch  # noqa: E402
from kivy.uix.label import Label  # noqa: E402
from kivy.uix.scrollview import ScrollView  # noqa: E402
from kivy.uix.textinput import TextInput  # noqa: E402

from companion.desk.devices import Desktop  # noqa: E402
from companion.ui.app import CompanionApp  # noqa: E402
from companion.ui.widgets import TapButton  # noqa: E402
from okto import OktoError  # noqa: E402


class Cameras(Desktop):
    """Camera 0 shows `frame` ten times a second, on its own clock. With no frame, there is no camera."""

    def __init__(self, frame=None):
        self.frame, self.open = frame, 0

    def camera(self, index):
        if self.frame is None or index:
            raise OktoError("camera {index} is missing, or another program is using it", index=index)
        self.open += 1
        try:
            while self.frame is not None:
                yield self.frame, time.monotonic()
                time.sleep(0.1)
            raise OktoError("the camera has stopped: check its cable")
        finally:
            self.open -= 1


class Player:
    def __init__(self, size=(1280, 800), camera=None, wait=True, **options):
        EventLoop.ensure_window()
        Window.size = size
        self.cameras = Cameras(camera)
        self.app = CompanionApp(device=self.cameras, **options)
        Window.add_widget(self.app.build())
        self.app.on_start()
        self.wait_until(lambda: not wait or self.app.eye.has_read or self.app.eye.source is None)

    def close(self):
        self.app.on_stop()
        Window.release_all_keyboards()
        Window.remove_widget(self.app.shell)
        self.settle()

    def settle(self, frames=5):
        for _ in range(frames):
            EventLoop.idle()

    def wait_until(self, condition, patience=60):
        deadline = time.monotonic() + patience
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting; the screen says: {self.words}"
            self.settle(1)
        self.settle()

    def widgets(self, kind):
        return [widget for widget in self.app.shell.walk(restrict=True) if isinstance(widget, kind)]

    @property
    def words(self):
        return " | ".join(label.text for label in self.widgets(Label))

    def touch(self, x, y, to=None):
        touch = UnitTestTouch(x, y)
        touch.touch_down()
        if to:
            touch.touch_move(*to)
        touch.update_time_end()
        touch.touch_up()
        self.settle()

    @staticmethod
    def scroller_of(widget):
        while widget is not Window and not isinstance(widget, ScrollView):
            widget = widget.parent
        return None if widget is Window else widget

    def reveal(self, widget):
        if scroller := self.scroller_of(widget):
            scroller.scroll_to(widget, animate=False)
            self.settle(2)
        return widget.to_window(*widget.center)

    def press(self, text):
        """The button that reads so, or else the first that begins so."""
        buttons = [button for button in self.widgets(TapButton) if not button.disabled]
        found = [b for b in buttons if b.text == text] or [b for b in buttons if b.text.startswith(text)]
        assert found, f"no button {text!r} among {[button.text for button in buttons]}"
        with patch.object(TapButton, "on_release", autospec=True, side_effect=TapButton.on_release) as released:
            self.touch(*self.reveal(found[0]))
            self.wait_until(lambda: released.called, 5)  # a scrolling panel holds a touch back for a moment
        assert released.call_args.args[0].text == found[0].text

    def tap(self, *cells):
        """Small cells take a first tap to zoom in."""
        board = self.app.shell.board
        for cell in cells:
            if board.zoomed and not board.collide_point(*board.at(*cell)):
                self.press("zoom")
            zoomed = board.zoomed
            self.touch(*board.at(*cell))
            if board.zoomed and not zoomed:
                self.touch(*board.at(*cell))

    def type(self, index, text):
        field = self.widgets(TextInput)[index]
        self.touch(*self.reveal(field))
        self.wait_until(lambda: field.focus, 5)
        field.text = ""
        Window.dispatch("on_textinput", text)
        self.settle()

    def back(self):
        handled = Window.dispatch("on_keyboard", 27, None, None, [])
        self.settle()
        return handled
