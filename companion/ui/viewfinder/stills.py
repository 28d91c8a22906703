"""Pictures that are held still, and the work on them. All of it is for a thread other than the screen's."""

from dataclasses import dataclass
from pathlib import Path

from companion.camera.aiming import Advice, Aim, Aimer, Found
from companion.camera.feed import PREVIEW_SIDE, Preview
from models.arrays import Array
from vision.pictures.kinds import is_photo
from vision.pictures.photo import open_photo


@dataclass(frozen=True, eq=False)
class Still:
    frame: Array
    preview: Preview
    is_photo: bool = False  # from a file, and not from the camera

    @classmethod
    def of(cls, frame: Array, *, is_photo: bool = False) -> "Still":
        return cls(frame, Preview.of(frame, PREVIEW_SIDE), is_photo)


def open_still(path: Path) -> Still | None:
    """None for a file that is no photo, and so may be a video."""
    return Still.of(open_photo(path).pixels, is_photo=True) if is_photo(path) else None


def aim_at(aimer: Aimer, frame: Array, seconds: float) -> tuple[Aim, Still | None]:
    """With the frame that was read, wherever it may be kept: the camera has moved on by the time it is wanted."""
    aim = aimer.see(frame, seconds)
    usable = isinstance(aim, Found) or (isinstance(aim, Advice) and aim.anyway)
    return aim, Still.of(frame) if usable else None
