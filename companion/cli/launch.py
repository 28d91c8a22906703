"""`okto app`."""

import re
from argparse import Namespace
from pathlib import Path

from companion.cli.inputs import check_output, load_board, load_photo, names_camera
from companion.cli.output import DONE, about
from okto import OktoError
from vision.kinds import is_photo


def run_app(call: Namespace) -> int:
    size = re.fullmatch(r"([1-9]\d{2,3})x([1-9]\d{2,3})", call.window)
    if not size:
        raise OktoError("write the window's size as in 1280x800")
    board = load_board(call.board) if call.board else None
    source: int | Path | None = None
    if call.source is not None:
        source = int(call.source) if names_camera(call.source) else Path(call.source)
    if isinstance(source, Path):
        check_output(call.screenshot, source, call.board)
        from vision.video import Video

        with about(source):  # a bad file is reported here, where there is still a terminal to say so
            load_photo(source) if is_photo(source) else Video(source)
    from companion.ui.start import start

    start(source, board, call.lang, call.screenshot, (int(size[1]), int(size[2])))
    return DONE
