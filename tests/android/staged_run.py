"""Runs main.py in the current folder as a phone would, uses it, and prints what it saw as JSON.

It runs under -OO, which strips assertions, so test_staged_app.py does the judging.
"""

import json
import os
import runpy
import sys
import time

import cv2
from phone import aim, boot

NOT_ON_ANDROID = ("onnxruntime", "PIL", "pillow_heif", "wakepy", "cv2_enumerate_cameras")
PACKAGES = ("okto", "vision", "models", "calibration", "companion")
BACK_KEY = 27
PATIENCE = 200
seen = {}


def make_phone():
    from jnius import autoclass

    phone = Phone.reset(36, sys.argv[1])
    phone.density, phone.fontScale = 1.5, 1.3
    phone.bars.set(0, 30, 20, 40)
    phone.setCutout(10, 0, 0, 0)
    aim(phone, cv2.resize(cv2.imread("companion/examples/before.jpg"), (1280, 720), interpolation=cv2.INTER_AREA))
    locale = autoclass("java.util.Locale")
    locale.setDefault(locale.forLanguageTag("pt-BR"))
    return phone


def prepare_kivy(prepare):
    """Kivy's window is the desktop's, but it measures as it does on Android."""

    def prepared(size, headless):
        prepare(size, headless=True)
        import kivy.metrics
        from kivy.clock import Clock
        from kivy.config import Config

        Config.set("graphics", "maxfps", 10)
        kivy.metrics.platform = "android"
        steps, deadline = use_the_app(), time.monotonic() + PATIENCE
        waiting_for = [lambda: True]

        def advance(_elapsed):
            if time.monotonic() > deadline:
                raise TimeoutError(seen)
            if waiting_for[0]():
                waiting_for[0] = next(steps, lambda: False)

        Clock.schedule_interval(advance, 0.1)

    return prepared


def use_the_app():
    """Yields each condition that it must wait for."""
    from kivy.app import App
    from kivy.core.window import Window
    from kivy.metrics import dp, sp

    from calibration.sets import BUILT_IN_SET
    from companion.platform.android.java import Intent, activity
    from companion.speech.voice import Talk

    app = App.get_running_app()
    context, stack = app.context, app.stack
    yield lambda: any(stack.insets)
    yield lambda: True
    home = stack.screen
    seen["margins"] = [home.x, Window.height - home.top, Window.width - home.right, home.y]
    seen["scales"] = [round(dp(100)), round(sp(100))]
    seen["asked_at_home"] = phone.permissionRequests

    context.voice.talk = Talk.EVERYTHING
    context.referee(BUILT_IN_SET)
    yield lambda: phone.permissionRequests
    app.on_pause()  # as the question does
    activity().answerPermission(True)
    app.on_resume()
    yield lambda: phone.spoken.size()
    seen["pieces"], seen["spoken"] = context.view.position.pieces, phone.spoken.get(0)
    seen["while_refereeing"] = [phone.camerasHeld.get(), phone.windowFlags]

    app.on_pause()
    yield lambda: (phone.camerasHeld.get(), phone.windowFlags) == (0, 0)
    app.on_resume()
    yield lambda: context.camera.feed.frame is not None

    context.export("game", ".txt", b"1. Red")
    seen["export_name"] = phone.chooserIntent.getStringExtra(Intent.EXTRA_TITLE)
    seen["back"] = [[bool(app._on_key(Window, BACK_KEY)), stack.names[-1]] for _ in range(2)]
    yield lambda: phone.camerasHeld.get() == 0
    seen["folders"] = [os.path.dirname(os.path.dirname(sys.modules[name].__file__)) for name in PACKAGES]
    app.stop()


if __name__ == "__main__":
    sys.modules.update(dict.fromkeys(NOT_ON_ANDROID))
    sys.path.insert(0, os.getcwd())
    Phone = boot()
    phone = make_phone()

    import companion.platform

    companion.platform.is_android = lambda: True
    import companion.ui.start

    companion.ui.start.prepare = prepare_kivy(companion.ui.start.prepare)
    runpy.run_path("main.py", run_name="__main__")
    print(json.dumps(seen))
