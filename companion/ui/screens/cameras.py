"""Which camera to use, each with a picture of what it sees, and whether that picture is a mirror image."""

from functools import partial

from kivy.metrics import dp

from companion.camera.feed import Preview, Snapshots, SourcePhase, SourceState
from companion.camera.sources import Stream
from companion.language import _
from companion.text.problems import problem_text
from companion.ui.board.view import Thumbnail
from companion.ui.context import Context, post
from companion.ui.kit import theme
from companion.ui.kit.buttons import ListRow, TapButton
from companion.ui.kit.choices import Choice
from companion.ui.kit.layout import Card, Column
from companion.ui.kit.pictures import Icon
from companion.ui.kit.text import Field, Text, note
from companion.ui.screen import Page
from okto import OktoError

EXAMPLE_ADDRESS = "http://192.168.1.20:8080/video"


class CameraRow(ListRow):
    def __init__(self, name: str, choose: partial[None]) -> None:
        self._picture, self._tick = Thumbnail(size=(dp(112), dp(72))), Icon("check", theme.ACCENT)
        self.has_picture = False
        super().__init__(name, _("Opening…"), choose, self._picture, self._tick)

    def mark(self, chosen: bool) -> None:
        self.outline, self._tick.opacity = theme.ACCENT if chosen else None, float(chosen)

    def show_view(self, view: Preview | OktoError) -> None:
        self.has_picture = isinstance(view, Preview)
        self._picture.show_picture(view if isinstance(view, Preview) else None)
        self.detail.text = "" if isinstance(view, Preview) else problem_text(view)

    def note_state(self, state: SourceState) -> None:
        if state.problem and state.phase is not SourcePhase.RUNNING:
            self.show_view(state.problem)


class CamerasScreen(Page):
    """Phones open one camera at a time. So each is opened in turn for a picture, and then the chosen one stays on."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, _("Camera"))
        self._rows: dict[int | Stream, CameraRow] = {}
        self._snapshots: Snapshots | None = None
        self._list = Column(spacing=dp(10))
        self._none = Card(
            note(_("No camera was found. Plug one in, and look again.")), TapButton(_("Look again"), self.enter)
        )
        self._address = Field(EXAMPLE_ADDRESS, context.store.settings.stream, longest=500)
        self._address.bind(on_text_validate=lambda _field: self._connect())
        self._advice = note(_("Run an IP camera app on the phone, and type the address that it shows."))
        stream = Card(
            Text(_("A phone as the camera"), font=theme.MEDIUM),
            self._advice,
            self._address,
            TapButton(_("Connect"), self._connect),
        )
        ways = [(_("Automatic"), None), (_("Mirrored"), True), (_("Not mirrored"), False)]
        mirroring = Card(
            Text(_("Mirror image"), font=theme.MEDIUM),
            note(_("Some cameras flip the picture. The app notices that from the dice, or you can tell it.")),
            Choice(ways, context.mirrored, self._set_mirrored),
        )
        self.body.show(self._list, stream if context.device.takes_streams else None, mirroring)

    def enter(self) -> None:
        self.leave()
        context, chosen = self.context, self.context.camera.source
        names: dict[int | Stream, str] = {camera.number: camera.name for camera in context.device.cameras()}
        if isinstance(chosen, Stream):
            names[chosen] = chosen.name
        self._rows = {
            source: self._rows.get(source) or CameraRow(name, partial(self._choose, source))
            for source, name in names.items()
        }
        self._list.show(*self._rows.values(), None if self._rows else self._none)
        for source, row in self._rows.items():
            row.mark(source == chosen)
        unseen = [source for source, row in self._rows.items() if isinstance(source, int) and not row.has_picture]
        if set(unseen) <= {chosen}:
            self._show_live()
            return
        context.camera.close()
        self._snapshots = Snapshots(
            sorted(unseen, key=lambda number: number != chosen),
            context.device,
            post,
            lambda number, view: self._rows[number].show_view(view),
            then=self._show_live,
        )

    def _show_live(self) -> None:
        camera = self.context.camera
        if isinstance(camera.source, int | Stream) and (row := self._rows.get(camera.source)):
            camera.take(row.show_view, row.note_state)

    def leave(self) -> None:
        if self._snapshots:
            self._snapshots.stop()
        self.context.camera.give_back()

    def _choose(self, source: int | Stream) -> None:
        if isinstance(source, Stream):
            self.context.store.change_settings(stream=source.address)
        else:
            self.context.store.change_settings(camera=source, stream="")
        self.context.camera.source = source
        self.enter()

    def _connect(self) -> None:
        address = self._address.text.strip()
        try:
            stream = Stream.parse(address)
        except OktoError as error:
            self.context.warn(error)
            return
        self._address.text = stream.address
        if stream != Stream.parse(stream.address):
            self.context.toast(_("What may be a password in this address is not stored: type it again next time."))
        self._choose(stream)
        self.scroll.scroll_y = 1

    def _set_mirrored(self, mirrored: bool | None) -> None:
        self.context.mirrored_this_run = None
        self.context.store.change_settings(mirrored=mirrored)
