"""The commands and their flags."""

import argparse
import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn, TypeVar

from companion import __version__
from companion.language import explain, language_for
from okto import OktoError
from okto.board import check_shape
from okto.format import rules_from_dict

Parsed = TypeVar("Parsed")
EXAMPLES = {
    "app": ["okto app", "okto app --source table.jpg --board mine.json"],
    "example": ["okto example", "okto example --copy-to ."],
    "calibrate": ["okto calibrate empty.jpg -o mine.json"],
    "read": ["okto read table.jpg --board mine.json --overlay seen.png", "okto read other-game.jpg --size 6x7"],
    "dice": ["okto dice close-up.jpg"],
    "moves": ["okto moves table.jpg --roller red --mover yellow"],
    "check": ["okto check before.jpg after.jpg --roller red --rule capture=forced"],
    "stock": ["okto stock position.json", "okto stock --loose discs.jpg"],
    "print": ["okto print -o board.pdf --paper letter"],
    "watch": ["okto watch game.mp4 --board mine.json", "okto watch 0"],
    "replay": ["okto replay", "okto replay game.json --turn 7"],
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise OktoError("{reason} (see {command} --help)", reason=message, command=self.prog)


def _checked(parse: Callable[[str], Parsed]) -> Callable[[str], Parsed]:
    """argparse would replace our message with its own."""

    def checked(text: str) -> Parsed:
        try:
            return parse(text)
        except OktoError as error:
            raise argparse.ArgumentTypeError(explain(error)) from None

    return checked


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,4})\s*[x×]\s*(\d{1,4})\s*", text.lower())
    if not found:
        raise OktoError("write a size such as 8x20")
    check_shape(int(found[1]), int(found[2]))
    return int(found[1]), int(found[2])


def _corners(text: str) -> list[tuple[float, float]]:
    numbers = [float(number) for number in re.findall(r"-?\d{1,6}(?:\.\d+)?", text)]
    if len(numbers) != 8:
        raise OktoError('write four points, such as "120,80 900,95 880,600 110,590"')
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _rule(text: str) -> tuple[str, object]:
    key, _, word = (part.strip().lower() for part in text.partition("="))
    value = int(word) if re.fullmatch(r"[0-9]{1,9}", word) else {"true": True, "false": False}.get(word, word)
    rules_from_dict({key: value})
    return key, value


def _language(text: str) -> str:
    if code := language_for(text):
        return code
    raise OktoError("the languages are en and pt")


def _cell_size(text: str) -> float:
    size = float(text) if re.fullmatch(r"[0-9.]{1,6}", text) and text.count(".") < 2 and text != "." else math.nan
    if not 10 <= size <= 60:
        raise OktoError("a cell is 10 to 60 mm wide")
    return size


def _option(*names: str, **settings: object) -> Parser:
    parent = Parser(add_help=False)
    parent.add_argument(*names, **settings)  # type: ignore[arg-type]
    return parent


def build_parser() -> Parser:
    shared = [
        _option("--lang", type=_checked(_language), default=argparse.SUPPRESS, help="en or pt (default: the system's)"),
        _option("--json", action="store_true", default=argparse.SUPPRESS, help="print one JSON object a line"),
    ]
    board = _option("--board", type=Path, metavar="FILE", help="a board file (default: the built-in reconstruction)")
    rule = _option(
        "--rule", type=_checked(_rule), action="append", default=[], metavar="KEY=VALUE", help="such as immortals=8"
    )
    corners = _option(
        "--corners", type=_checked(_corners), metavar='"X,Y ..."', help="the four corner cells' centres, in order"
    )
    size = _option("--size", type=_checked(_size), metavar="RxC", help="the grid's size, either way round")
    overlay = _option("--overlay", type=Path, metavar="OUT.png", help="draw the result on the photo")
    output = _option("-o", "--output", type=Path, required=True, metavar="FILE", help="the file to write")
    table = [
        board,
        rule,
        _option(
            "--roller", type=str.lower, choices=("red", "yellow"), help="who rolled (default: the pedestals' colour)"
        ),
        _option("--mover", type=str.lower, choices=("red", "yellow"), help="whose turn it is (default: the roller's)"),
        _option("--okto-played", action="store_true", help="the free piece of a double 8 is already on the board"),
    ]

    def help_with(examples: list[str]) -> dict[str, object]:
        return {
            "epilog": "examples:\n  " + "\n  ".join(examples),
            "formatter_class": argparse.RawDescriptionHelpFormatter,
        }

    about = "An unofficial camera referee for OKTO, the board game by Vince Vader. With no command, it opens the app."
    firsts = [examples[0] for examples in EXAMPLES.values()]
    parser = Parser(prog="okto", description=about, parents=shared, allow_abbrev=False, **help_with(firsts))  # type: ignore[arg-type]
    parser.add_argument("--version", action="version", version=f"okto-companion {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, job: str, *parents: Parser, inputs: str = "") -> argparse.ArgumentParser:
        settings = help_with(EXAMPLES[name]) | {"allow_abbrev": False}
        added = commands.add_parser(name, help=job, description=job, parents=[*parents, *shared], **settings)  # type: ignore[arg-type]
        if inputs:
            added.add_argument("inputs", nargs="+", type=Path, metavar=inputs)
        return added

    app = command("app", "open the app", board)
    app.add_argument("--source", metavar="CAMERA_OR_FILE", help="a camera's number, a photo or a video")
    app.add_argument(
        "--screenshot", type=Path, metavar="OUT.png", help="save the window at the first reading, and exit"
    )
    app.add_argument("--window", metavar="WxH", default="1280x800", help="the window's size")
    example = command("example", "judge a turn from two bundled, rendered pictures", overlay)
    example.add_argument("--copy-to", type=Path, metavar="FOLDER", help="copy the two pictures there instead")
    command("calibrate", "learn a board's size and values from a photo", output, corners, size).add_argument(
        "photo", type=Path
    )
    command("read", "read the pieces and dice in photos", *table, size, corners, overlay, inputs="PHOTO")
    command("dice", "read the top face in close-ups of one D8", inputs="PHOTO")
    moves = command("moves", "list the legal placements of each die", *table, overlay, inputs="POSITION")
    moves.add_argument("--all", action="store_true", help="list every placement, however many")
    command("check", "judge one player's turn", *table, overlay, inputs="BEFORE AFTER")
    stock = command("stock", "count what each player has left", *table, inputs="POSITION")
    stock.add_argument("--loose", action="store_true", help="count the discs spread on the table in a photo")
    printing = command("print", "write a board and discs to print", output, board)
    printing.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4")
    printing.add_argument(
        "--cell", type=_checked(_cell_size), default=22.0, metavar="MM", help="a cell's side (default: 22)"
    )
    watch = command("watch", "follow and referee a game", board, rule)
    watch.add_argument("source", metavar="VIDEO_OR_CAMERA")
    watch.add_argument(
        "--record", type=Path, metavar="GAME.json", help="where to save it (default: with the app's games)"
    )
    replay = command("replay", "step through a saved game")
    replay.add_argument("game", nargs="?", type=Path, metavar="GAME.json", help="default: the latest")
    replay.add_argument("--turn", type=int, metavar="N", help="show the board before and after this turn")
    replay.add_argument("--step", action="store_true", help="show each turn's boards, waiting for Enter on a terminal")
    replay.add_argument("-o", "--output", type=Path, metavar="OUT.txt", help="export the game as text")
    return parser
