"""Start-up, exit status, and quiet endings."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from companion.cli.arguments import build_parser
from companion.cli.output import BAD_INPUT, complain, use_forgiving_streams
from companion.language import language_for, set_language
from okto import OktoError

INTERRUPTED, PIPE_CLOSED = 130, 141
# Imported on demand: OpenCV and Kivy take longer to load than most commands take to run.
MODULES = {
    "moves": "positions", "check": "positions", "stock": "positions", "example": "positions",
    "read": "photos", "dice": "photos", "calibrate": "sets", "print": "sets", "show": "sets",
    "watch": "watch", "replay": "replay", "hint": "coaching", "doctor": "doctor", "app": "launch",
}  # fmt: skip


def _language_asked(words: list[str]) -> str | None:
    """Found before the call is parsed, so that the help and any mistake in the call come in that language."""
    parts = [part for word in words for part in word.split("=", 1)]
    return language_for(parts[parts.index("--lang") + 1]) if "--lang" in parts[:-1] else None


def _run(words: list[str]) -> int:
    set_language(_language_asked(words))
    try:
        parser = build_parser()
        call = parser.parse_args(words)
        if call.command is None:
            call = parser.parse_args(["app", *words])
        call.json, call.lang = "json" in call, getattr(call, "lang", None)
        set_language(call.lang)
        status: int = getattr(import_module(f"companion.cli.{MODULES[call.command]}"), f"run_{call.command}")(call)
    except OktoError as error:
        complain(error, "--json" in words)
        return BAD_INPUT
    return status


def main(words: Sequence[str] | None = None) -> int:
    for quiet in ("OPENCV_LOG_LEVEL=SILENT", "OPENCV_FFMPEG_LOGLEVEL=-8", "OPENBLAS_NUM_THREADS=1"):
        os.environ.setdefault(*quiet.split("="))
    use_forgiving_streams()
    try:
        try:
            return _run(list(sys.argv[1:] if words is None else words))
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's own flush at exit fails too
        return PIPE_CLOSED
    except OSError as error:
        print(f"okto: {error.strerror or error}", file=sys.stderr)
        return BAD_INPUT
