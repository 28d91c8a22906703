"""How much of the app's picture lies under the system bars and the camera's cutout."""

from collections.abc import Callable
from typing import Any

from android.runnable import Runnable
from jnius import PythonJavaClass, autoclass, java_method

from companion.platform.android import java
from companion.platform.device import Insets

CONTENT_VIEW = 0x01020002  # android.R.id.content
CUTOUTS_FROM, INSET_TYPES_FROM = 28, 30  # API levels


def watch(changed: Callable[[Insets], None]) -> None:
    """`changed` is called on Android's UI thread, the only one that may touch views."""
    listener = java.kept_for_good(_LayoutListener(changed))

    def start() -> None:
        java.activity().getWindow().getDecorView().getViewTreeObserver().addOnGlobalLayoutListener(listener)
        listener.onGlobalLayout()

    java.kept_for_good(Runnable(start))()


class _LayoutListener(PythonJavaClass):
    __javainterfaces__ = ("android/view/ViewTreeObserver$OnGlobalLayoutListener",)

    def __init__(self, changed: Callable[[Insets], None]) -> None:
        super().__init__()
        self._changed = changed
        self._last: Insets | None = None

    @java_method("()V")
    def onGlobalLayout(self) -> None:
        insets = _covered()
        if insets != self._last:
            self._last = insets
            self._changed(insets)


def _covered() -> Insets:
    """Before API 35 the system keeps the app clear of the bars itself, and that margin must not count twice."""
    window = java.activity().getWindow().getDecorView()
    reported, content = window.getRootWindowInsets(), java.Rect()
    if reported is None or not window.findViewById(CONTENT_VIEW).getGlobalVisibleRect(content):
        return Insets()
    margins = (content.left, content.top, window.getWidth() - content.right, window.getHeight() - content.bottom)
    return Insets(*(max(0, bar - margin) for bar, margin in zip(_bars(reported), margins, strict=True)))


def _bars(reported: Any) -> Insets:
    """At the window's edges, and without the keyboard."""
    if java.Version.SDK_INT >= INSET_TYPES_FROM:
        kinds = autoclass("android.view.WindowInsets$Type")
        both = reported.getInsets(kinds.systemBars() | kinds.displayCutout())
        return Insets(both.left, both.top, both.right, both.bottom)
    bars = Insets(
        reported.getStableInsetLeft(),
        reported.getStableInsetTop(),
        reported.getStableInsetRight(),
        reported.getStableInsetBottom(),
    )
    cutout = reported.getDisplayCutout() if java.Version.SDK_INT >= CUTOUTS_FROM else None
    if cutout is None:
        return bars
    return Insets(
        max(bars.left, cutout.getSafeInsetLeft()),
        max(bars.top, cutout.getSafeInsetTop()),
        max(bars.right, cutout.getSafeInsetRight()),
        max(bars.bottom, cutout.getSafeInsetBottom()),
    )
