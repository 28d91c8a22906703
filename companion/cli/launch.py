"""`okto app` and `print`."""

import re
from argparse import Namespace
from pathlib import Path

from calibration.printing import Captions, printable_set, tiles
from companion.cli.inputs import check_output, load_board, load_photo, names_camera
from companion.cli.output import DONE, Answer, about, show
from companion.language import _
from companion.storage import write_atomically
from okto import BUILT_IN_BOARD, OktoError
from vision.kinds import is_photo


def run_print(call: Namespace) -> int:
    check_output(call.output, call.board)
    board = load_board(call.board)
    title = _("OKTO, a game by Vince Vader. Unofficial print.")
    captions = Captions(
        _("Sheet {number} of {count}: row {row}, column {column}. Print at 100%, trim at the marks and join."),
        _("Cut out and glue to card. Two discs back to back, one of each colour, make a pedestal."),
        title + " " + _("The board is a reconstruction.") * (board == BUILT_IN_BOARD),
    )
    write_atomically(call.output, printable_set(board, call.paper, call.cell, captions))
    sheets = len(tiles(board, call.paper, call.cell))
    line = _("Saved {name}. Sheets for the board: {count}; the rest are discs.", name=call.output, count=sheets)
    return show(Answer(lambda: {"file": str(call.output), "board_sheets": sheets}, lambda: [line]), call.json)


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
