"""`okto app`."""

import re
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from calibration.sets import GameSet
from companion.cli.inputs import check_output, load_photo, load_set
from companion.cli.output import DONE, about
from okto import OktoError
from vision.pictures.kinds import is_photo

if TYPE_CHECKING:
    from companion.camera.sources import Source


def _window(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    size = re.fullmatch(r"([1-9]\d{2,3})x([1-9]\d{2,3})", text)
    if not size:
        raise OktoError("write the window's size as in 1280x800")
    return int(size[1]), int(size[2])


def _named_set(path: Path) -> GameSet:
    game_set = load_set(path)
    return game_set if game_set.name or game_set == GameSet() else game_set.renamed(path.stem)


def _checked_source(call: Namespace) -> "Source":
    """A bad file is reported here, where there is still a terminal to say so."""
    from companion.camera.sources import parse_source
    from vision.pictures.video import Video

    source = parse_source(call.source)
    if isinstance(source, Path):
        check_output(call.screenshot, source)
        with about(source):
            if is_photo(source):
                load_photo(source)
            else:
                Video(source)
    return source


def run_app(call: Namespace) -> int:
    window = _window(call.window)
    game_set = _named_set(call.board) if call.board else None
    check_output(call.screenshot, call.board)
    source = None if call.source is None else _checked_source(call)
    from companion.ui.launch import Launch
    from companion.ui.start import start

    start(Launch(source, game_set, call.lang, call.mirrored, call.screenshot, window))
    return DONE
