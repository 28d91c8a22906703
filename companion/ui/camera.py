"""The one camera feed, passed from screen to screen. Opening a camera can take seconds, so it is not opened twice."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from kivy.clock import Clock

from companion.camera.addresses import Stream
from companion.platform import Device, Post
from companion.storage.settings import Settings
from okto import OktoError

if TYPE_CHECKING:
    from companion.camera.feed import Feed, Preview, SourceState
    from companion.camera.sources import Source

HANDOVER_SECONDS = 1.5  # the table takes the camera only once the controller has started its game


def chosen_source(settings: Settings) -> "Source":
    if settings.stream:
        return Stream.parse(settings.stream)
    return settings.camera or 0


class SharedCamera:
    """A screen calls `take` when it enters and `give_back` when it leaves. Until then no camera is asked for."""

    def __init__(self, device: Device, post: Post, source: "Source" = 0) -> None:
        self.source = source
        self.feed: Feed | None = None
        self._device, self._post = device, post
        self._listeners: tuple[Callable[[Preview], object], Callable[[SourceState], object]] | None = None
        self._preview: Preview | None = None
        self._state: SourceState | None = None
        self._paused_source: Source | None = None
        self._close_soon = Clock.create_trigger(lambda _elapsed: self.close(), HANDOVER_SECONDS)

    @property
    def problem(self) -> OktoError | None:
        return self._state.problem if self._state else None

    def take(
        self,
        on_preview: "Callable[[Preview], object]",
        on_state: "Callable[[SourceState], object]",
        source: "Source | None" = None,
    ) -> "Feed":
        """Frames from `self.source`, or from another source just this once. What is known already is told at once."""
        from companion.camera.feed import Feed, SourcePhase

        self._close_soon.cancel()
        wanted = self.source if source is None else source
        failed = self._state is not None and self._state.phase is SourcePhase.FAILED
        if self.feed is None or self.feed.source != wanted or failed:
            has_worked = wanted == self._paused_source
            self.close()
            self.feed = Feed(wanted, self._device, self._post, self._show, self._tell, has_worked=has_worked)
        feed = self.feed
        self._paused_source = None
        self._listeners = on_preview, on_state
        if self._preview:
            on_preview(self._preview)
        if self._state:
            on_state(self._state)
        return feed

    def give_back(self) -> None:
        """The camera closes, unless the next screen takes it straight away."""
        self._listeners = None
        if self.feed:
            self.feed.assign(None)
            self._close_soon()

    def pause(self) -> None:
        """The system takes the camera from a paused app, and may be slow to hand it back."""
        self._paused_source = self.feed.source if self.feed and self._preview else None
        self.close()

    def close(self) -> None:
        if self.feed:
            self.feed.stop()
        self.feed = self._preview = self._state = self._listeners = None

    def _show(self, preview: "Preview") -> None:
        self._preview = preview
        if self._listeners:
            self._listeners[0](preview)

    def _tell(self, state: "SourceState") -> None:
        self._state = state
        if self._listeners:
            self._listeners[1](state)
