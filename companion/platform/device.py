"""What the app asks of the machine that it runs on."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias

from okto import OktoError

if TYPE_CHECKING:
    from models.arrays import Array

CAMERA_SIZE = (1920, 1080)
WINDOW_SHARE = 0.9  # of the screen at most, which leaves room for the title bar

# BGR pictures, each with its time in seconds. Closing the generator lets the source go.
Frames: TypeAlias = Generator[tuple["Array", float], None, None]
Post = Callable[[Callable[[], None]], None]  # runs something on the caller's own thread
Failed = Callable[[OktoError], None]


def run_now(action: Callable[[], None]) -> None:
    """The `Post` of a caller that does not mind which thread answers it."""
    action()


class Camera(NamedTuple):
    number: int
    name: str


class Place(NamedTuple):
    """A folder or a drive that a file chooser offers as a short cut."""

    name: str
    path: Path


class Insets(NamedTuple):
    """The pixels at each edge that system bars and cutouts cover, in the order of Kivy's padding."""

    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0


class FileKind(Enum):
    PHOTO = "image/*"
    DOCUMENT = "*/*"  # file managers disagree on the type of a JSON or text file


@dataclass(frozen=True)
class Screen:
    density: float | None = None  # pixels to a dp, without the font scale; None where Kivy's own figure is right
    room: tuple[int, int] | None = None  # for windows, in the units that a window's size is given in

    def window_size(self, wanted: tuple[int, int]) -> tuple[int, int]:
        """The size to ask for, so that the window is `wanted` dp large, or as near as fits."""
        width, height = (side * (self.density or 1) for side in wanted)
        if self.room:
            width, height = min(width, self.room[0] * WINDOW_SHARE), min(height, self.room[1] * WINDOW_SHARE)
        return round(width), round(height)


class Speech(Protocol):
    """A system's speech engine. All but `hush` may block."""

    @property
    def name(self) -> str: ...

    def check(self, language: str) -> None:
        """Raise an `OktoError` that says why this language cannot be spoken."""

    def speak(self, text: str, language: str) -> None:
        """Return once the text has been said, or hushed."""

    def hush(self) -> None: ...


class Device(Protocol):
    has_chooser: bool  # the system has its own file chooser; otherwise the app browses from `places`
    takes_streams: bool
    opens_files: bool  # it can hand an exported file to the program for its kind
    speech: Speech

    def description(self) -> str:
        """The system and its version, for a bug report."""

    def language(self) -> str | None:
        """None leaves it to the environment."""

    def data_folder(self) -> Path: ...

    def cameras(self) -> list[Camera]:
        """Those that exist now. None of them is opened."""

    def allow_camera(self, allowed: Callable[[], None], refused: Failed) -> None:
        """Ask, if the system must. Call this on the main thread; it does not wait for the answer."""

    def camera_frames(self, number: int) -> Frames:
        """Upright and never mirrored. A camera that is missing, or drops out, raises an `OktoError`."""

    def hold_focus(self, held: bool) -> None:
        """While the board is sharp, so that the lens does not follow hands."""

    def pick_file(self, kind: FileKind, picked: Callable[[Path], None], failed: Failed) -> None:
        """Only where `has_chooser`. The path is a copy that lasts until the next pick. Cancelling calls neither."""

    def places(self) -> list[Place]: ...

    def export(self, name: str, content: bytes, saved: Callable[[str], None], failed: Failed) -> None:
        """Hand a file to the user. `saved` is told where it went."""

    def open_file(self, where: str, failed: Failed) -> None:
        """Only where `opens_files`. It takes what `saved` was told."""

    def screen(self) -> Screen:
        """This needs no window, so it can be asked before Kivy is imported."""

    def watch_insets(self, changed: Callable[[Insets], None]) -> None:
        """Tell `changed` of the insets once they are known, and whenever they change."""

    def keep_awake(self, awake: bool) -> None: ...
