"""Drives the app's real window with touches, as a player would. All tests share the one window."""

import time

from companion.ui.launch import Launch
from companion.ui.start import prepare

prepare((1280, 800), headless=True)

from kivy.base import EventLoop  # noqa: E402
from kivy.clock import Clock  # noqa: E402
from kivy.core.window import Keyboard, Window  # noqa: E402
from kivy.input.motionevent import MotionEvent  # noqa: E402
from kivy.lang import Builder  # noqa: E402
from kivy.metrics import Metrics  # noqa: E402
from kivy.uix.label import Label  # noqa: E402
from kivy.uix.scrollview import ScrollView  # noqa: E402

from companion.language import _, sentence  # noqa: E402
from companion.platform.desktop import Desktop  # noqa: E402
from companion.ui.app import CompanionApp  # noqa: E402
from companion.ui.board.view import BoardView, Thumbnail  # noqa: E402
from companion.ui.context import post  # noqa: E402
from companion.ui.kit.buttons import Tappable  # noqa: E402
from companion.ui.kit.layout import Later  # noqa: E402
from companion.ui.kit.text import Field, FitText, LinkedText, text_size  # noqa: E402
from okto import OktoError  # noqa: E402

TABLET, UPRIGHT_TABLET, PHONE, SMALL_PHONE = SIZES = (1280, 800), (800, 1280), (412, 915), (360, 640)
Clock._max_fps = 0  # never sleep between frames


class Silence:
    """A speech engine that only takes notes."""

    name = "silence"

    def __init__(self):
        self.said = []

    def check(self, language):
        pass

    def speak(self, text, language):
        self.said.append(text)

    def hush(self):
        pass


class Machine(Desktop):
    """Camera 0 shows `frame` ten times a second, on its own clock. With no frame, there is no camera."""

    def __init__(self, frame=None):
        super().__init__(post)
        self.frame, self.speech = frame, Silence()
        self.asked, self.open, self.awake, self.holds_focus = 0, 0, False, False

    def cameras(self):
        from companion.platform import Camera

        return [] if self.frame is None else [Camera(0, "Test camera")]

    def allow_camera(self, allowed, refused):
        self.asked += 1
        allowed()

    def camera_frames(self, number):
        if self.frame is None or number:
            raise OktoError("camera {index} is missing, or another program is using it", index=number)
        self.open += 1
        try:
            while (frame := self.frame) is not None:
                yield frame, time.monotonic()
                time.sleep(0.1)
            raise OktoError("the camera has stopped: check its cable")
        finally:
            self.open -= 1

    def hold_focus(self, held):
        self.holds_focus = held

    def keep_awake(self, awake):
        self.awake = awake


class Finger(MotionEvent):
    def __init__(self, point):
        super().__init__("finger", id(self), point, is_touch=True, type_id="touch")
        self.profile = ["pos"]
        EventLoop.post_dispatch_input("begin", self)

    def depack(self, point):
        self.sx, self.sy = point[0] / (Window.width - 1), point[1] / (Window.height - 1)
        super().depack(point)

    def slide(self, point):
        self.move(point)
        EventLoop.post_dispatch_input("update", self)

    def lift(self):
        self.update_time_end()
        EventLoop.post_dispatch_input("end", self)


class Player:
    """`taps` counts every touch. Use it in a `with`, or through the `play` fixture."""

    def __init__(self, size=TABLET, camera=None, font_scale=1, **options):
        EventLoop.ensure_window()
        Metrics.fontscale = font_scale
        Window.size = size
        self.taps = 0
        self.machine = Machine(camera)
        self.app = CompanionApp(self.machine, Launch(**{"seed": 0, "computer_pause": 0} | options))
        self.context, self.stack = self.app.context, self.app.stack
        Window.add_widget(self.app.build())
        self.app.on_start()
        self.settle()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.close()

    def close(self):
        if self.stack.parent:
            self.app.on_stop()
            Window.remove_widget(self.stack)
            self.frame()

    def resize(self, size):
        Window.size = size
        self.settle()

    def frame(self):
        """All that a frame does, but for painting the pixels, which is slow without a graphics card."""
        Clock.tick()
        Builder.sync()
        Clock.tick_draw()
        Builder.sync()

    def painted_frame(self):
        EventLoop.idle()

    def rest(self, seconds):
        """Let the animations run."""
        until = time.monotonic() + seconds
        self.wait_until(lambda: time.monotonic() > until)

    def settle(self):
        """Until the controller has answered and the layout is at rest."""
        for _step in range(3):
            self.context.controller.wait()
            self.frame()
        while self.stack.sheet and any(not part.children for part in self.widgets(Later)):
            self.settle()

    def wait_until(self, condition, patience=60):
        deadline = time.monotonic() + patience
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting; {self.screen_name} says: {self.words}"
            time.sleep(0.01)
            self.frame()
        self.settle()

    def wait_for(self, text, patience=60):
        self.wait_until(lambda: text in self.words, patience)

    def says(self, text, **facts):
        """Whether this English text shows, in the app's language. A headline has no full stop."""
        return sentence(_(text, **facts)).removesuffix(".") in self.words

    def wait_for_work(self):
        self.wait_until(lambda: not self.context.working)

    def open(self, name, /, **options):
        self.context.open(name, **options)
        self.settle()

    @property
    def view(self):
        return self.context.view

    def send(self, command):
        """Set a game up, as no finger could."""
        self.context.controller.send(command)
        self.settle()

    @property
    def screen(self):
        return self.stack.screen

    @property
    def screen_name(self):
        return self.stack.names[-1]

    def widgets(self, kind):
        """Those that can be reached: on the sheet if one is open, else on the screen, and on the toast."""
        layers = [self.stack.toast, self.stack.sheet or self.screen]
        return [part for layer in layers if layer for part in layer.walk(restrict=True) if isinstance(part, kind)]

    @property
    def words(self):
        texts = [getattr(label, "words", label.text) for label in self.widgets(Label)]
        return " | ".join(filter(None, texts)).replace("\N{NO-BREAK SPACE}", " ")

    @property
    def buttons(self):
        """What can be pressed now, by text or name. Of two alike, the first."""
        found = {}
        for button in self.widgets((Tappable, LinkedText)):
            if button.action is not None:
                found.setdefault(button.name or getattr(button, "text", ""), button)
        return found

    @property
    def board(self):
        return next(view for view in self.widgets(BoardView) if not isinstance(view, Thumbnail))

    def finger(self, point):
        """Put a finger down. Then `slide` and `lift` it."""
        self.taps += 1
        return Finger(point)

    def touch(self, point, to=None):
        finger = self.finger(point)
        if to:
            self.frame()
            finger.slide(to)
        finger.lift()
        self.settle()

    def reveal(self, widget):
        """Scroll to a widget, and give its middle in the window."""
        holder = widget.parent
        while holder is not Window and not isinstance(holder, ScrollView):
            holder = holder.parent
        if holder is not Window and holder.viewport_size[1] > holder.height:
            holder.scroll_to(widget, padding=70, animate=False)
            self.settle()
        point, toast = widget.to_window(*widget.center), self.stack.toast
        if toast and widget not in toast.walk(restrict=True):
            self.wait_out_toast(point)
        return point

    def wait_out_toast(self, point):
        if self.stack.toast and self.stack.toast.collide_point(*point):
            self.stack.close_toast()

    def press(self, text):
        """The button that reads so, or else the first that begins so. A widget will do too."""
        button = text
        if isinstance(text, str):
            buttons = self.buttons
            button = buttons.get(text) or next((each for name, each in buttons.items() if name.startswith(text)), None)
            assert button, f"no button {text!r} on {self.screen_name}, among {list(buttons)}"
        released = []
        binding = button.fbind("on_release", released.append)
        self.touch(self.reveal(button))
        self.wait_until(lambda: released, 3)  # a scrolling column holds a touch back for a moment
        button.unbind_uid("on_release", binding)

    def tap(self, *cells):
        for cell in cells:
            point = self.board.to_window(*self.board.projection().at(*cell))
            self.wait_out_toast(point)
            self.touch(point)

    def type(self, name, text):
        """Into the field whose hint this is."""
        field = next(field for field in self.widgets(Field) if field.name == name)
        self.touch(self.reveal(field))
        self.wait_until(lambda: field.focus, 3)
        field.text = ""
        Window.dispatch("on_textinput", text)
        self.settle()

    def key(self, *names):
        """By Kivy's names, such as "left", "spacebar", "shift+tab" or "ctrl+z", as its window hands keys on."""
        for name in names:
            *modifiers, last = name.split("+")
            code = Keyboard.keycodes[last]
            if not Window.dispatch("on_key_down", code, 0, None, modifiers):
                Window.dispatch("on_keyboard", code, 0, None, modifiers)
            Window.dispatch("on_key_up", code, 0)
            self.settle()

    def enter(self):
        self.key("enter")

    @property
    def focused(self):
        return self.stack.keyboard.focused

    def tab_to(self, text):
        """Press Tab until the button or field whose name begins so has the focus."""
        for _step in range(60):
            self.key("tab")
            if (getattr(self.focused, "name", "") or getattr(self.focused, "text", "")).startswith(text):
                return
        raise AssertionError(f"Tab never reaches {text!r} on {self.screen_name}")

    def arrow_to(self, cell):
        """Move the board's cursor there."""
        if self.board.cursor is None:
            self.key("left")
        while self.board.cursor != cell:
            (x, y), (to_x, to_y) = (self.board.projection().at(*each) for each in (self.board.cursor, cell))
            across, up = to_x - x, to_y - y
            self.key(("right" if across > 0 else "left") if abs(across) > abs(up) else "up" if up > 0 else "down")

    def hover(self, cell):
        Window.mouse_pos = self.board.to_window(*self.board.projection().at(*cell))
        self.settle()

    def back(self):
        handled = Window.dispatch("on_keyboard", 27, None, None, [])
        self.settle()
        return handled

    def clipped(self):
        """The texts that do not fit their box, that break a word, or that lie past the window's sides."""
        found = []
        for label in self.widgets(Label):
            left = label.to_window(*label.pos)[0]
            outside = left < -1 or left + label.width > Window.width + 1
            longest = max(getattr(label, "words", label.text).split(), key=len, default="")
            broken = not label.shorten and text_size(longest, label.font_name, label.font_size)[0] > label.width + 1
            if label.text and (outside or broken or (isinstance(label, FitText) and label.clipped)):
                found.append(label.text)
        return found

    def pixels(self):
        """The window as it is this instant, in BGR."""
        import numpy as np

        texture = self.stack.export_as_image().texture
        return np.frombuffer(texture.pixels, np.uint8).reshape(texture.height, texture.width, 4)[..., 2::-1].copy()

    def screenshot(self, path, wait=0.6):
        """Once the animations have run."""
        import cv2

        self.rest(wait)
        cv2.imwrite(str(path), self.pixels())
