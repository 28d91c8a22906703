"""What differs between a desktop and Android: cameras, choosing a photo, and handing a file to the user."""

import os
from collections.abc import Callable
from pathlib import Path

from companion.desk.feed import Frames
from companion.storage import make_folder, unused_name, write_atomically
from vision.video import Webcam


class Desktop:
    has_gallery = False

    def language(self) -> str | None:
        """None leaves it to the environment."""
        return None

    def cameras(self) -> list[int]:
        return [0, 1, 2]

    def allow_camera(self, answer: Callable[[bool], None]) -> None:
        answer(True)

    def camera(self, index: int) -> Frames:
        return Webcam(index)

    def pick_photo(self, folder: Path, picked: Callable[[Path], None]) -> None:
        raise NotImplementedError("a desktop browses its files in the app")

    def export(self, name: str, content: bytes, saved: Callable[[str], None]) -> None:
        """Into the user's documents; with OKTO_DATA_DIR set, everything stays under that."""
        from platformdirs import user_documents_path

        folder = make_folder(Path(os.environ.get("OKTO_DATA_DIR") or user_documents_path()) / "OKTO")
        path = unused_name(folder, Path(name).stem, Path(name).suffix)
        write_atomically(path, content)
        saved(str(path))
