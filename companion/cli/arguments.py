"""The commands and their flags."""

import argparse
import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from companion import __version__
from companion.cli.parser import Parser
from companion.language import _, explain, language_for
from okto import Level, OktoError
from okto.board import check_shape
from okto.errors import quoted
from okto.format import rules_from_dict
from okto.rules import not_one_of

Parsed = TypeVar("Parsed")
EXAMPLES = {
    "app": ["okto app", "okto app --source table.jpg --board mine.json"],
    "example": ["okto example", "okto example --copy-to ."],
    "calibrate": ["okto calibrate empty.jpg -o mine.json", "okto calibrate set-up.jpg --own-pieces -o stones.json"],
    "show": ["okto show typed.txt"],
    "read": ["okto read table.jpg --board mine.json --overlay seen.png", "okto read other-game.jpg --size 6x7"],
    "dice": ["okto dice close-up.jpg"],
    "moves": ["okto moves table.jpg --roller red --mover yellow"],
    "check": ["okto check before.jpg after.jpg --roller red --rule capture=forced"],
    "hint": ["okto hint position.json --roll 5,3", "okto hint table.jpg --roller red --level easy"],
    "stock": ["okto stock position.json", "okto stock --loose discs.jpg"],
    "print": ["okto print -o board.pdf --paper letter"],
    "watch": ["okto watch game.mp4 --board mine.json", "okto watch 0 --speak"],
    "replay": ["okto replay", "okto replay game.json --turn 7", "okto replay --review"],
    "doctor": ["okto doctor"],
}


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
    key, _sign, word = (part.strip().lower() for part in text.partition("="))
    value = int(word) if re.fullmatch(r"[0-9]{1,9}", word) else {"true": True, "false": False}.get(word, word)
    rules_from_dict({key: value})
    return key, value


def _language(text: str) -> str:
    if code := language_for(text):
        return code
    raise OktoError("the languages are en and pt")


def _roll(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([1-8])\s*[,+ ]\s*([1-8])\s*", text)
    if not found:
        raise OktoError("write a roll as two numbers from 1 to 8, such as 5,3")
    return int(found[1]), int(found[2])


def _whole_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise OktoError("{found} is not a whole number", found=quoted(text)) from None


def _mirrored(text: str) -> bool | None:
    answers = {"auto": None, "yes": True, "no": False}
    if text.lower() not in answers:
        raise not_one_of("--mirrored", text, tuple(answers))
    return answers[text.lower()]


def _millimetres(text: str) -> float:
    """Not a number, unless it is a plain decimal with a point or a comma."""
    return float(text.replace(",", ".")) if re.fullmatch(r"[0-9]{1,4}([.,][0-9]*)?", text) else math.nan


def _counter_size(text: str) -> float:
    size = _millimetres(text)
    if not 8 <= size <= 54:
        raise OktoError("a counter is 8 to 54 mm across")
    return size


def _cell_size(text: str) -> float:
    size = _millimetres(text)
    if not 10 <= size <= 60:
        raise OktoError("a cell is 10 to 60 mm wide")
    return size


def _option(*names: str, **settings: object) -> Parser:
    parent = Parser(add_help=False)
    parent.add_argument(*names, **settings)  # type: ignore[arg-type]
    return parent


def build_parser() -> Parser:
    shared = [
        _option(
            "--lang",
            metavar="en|pt",
            type=_checked(_language),
            default=argparse.SUPPRESS,
            help=_("the language (default: the system's)"),
        ),
        _option("--json", action="store_true", default=argparse.SUPPRESS, help=_("print one JSON object a line")),
    ]
    board = _option(
        "--board",
        type=Path,
        metavar=_("FILE"),
        help=_("a board file, or the word short (default: the built-in reconstruction)"),
    )
    rule = _option(
        "--rule",
        type=_checked(_rule),
        action="append",
        default=[],
        metavar=_("KEY=VALUE"),
        help=_("such as immortals=8"),
    )
    corners = _option(
        "--corners", type=_checked(_corners), metavar='"X,Y ..."', help=_("the four corner cells' centres, in order")
    )
    size = _option("--size", type=_checked(_size), metavar=_("RxC"), help=_("the grid's size, either way round"))
    overlay = _option("--overlay", type=Path, metavar=_("OUT.png"), help=_("draw the result on the photo"))
    output = _option("-o", "--output", type=Path, required=True, metavar=_("FILE"), help=_("the file to write"))
    mirrored = _option(
        "--mirrored", type=_checked(_mirrored), metavar="auto|yes|no", help=_("whether the camera mirrors its picture")
    )
    own_pieces = _option(
        "--own-pieces", action="store_true", help=_("work out the two kinds of counter from the photo")
    )
    table = [
        board,
        mirrored,
        rule,
        _option(
            "--roller", type=str.lower, choices=("red", "yellow"), help=_("who rolled (default: the pedestals' colour)")
        ),
        _option(
            "--mover", type=str.lower, choices=("red", "yellow"), help=_("whose turn it is (default: the roller's)")
        ),
        _option("--okto-played", action="store_true", help=_("the free piece of a double 8 is already on the board")),
    ]

    def help_with(examples: list[str]) -> dict[str, object]:
        return {
            "epilog": _("examples:") + "\n  " + "\n  ".join(examples),
            "formatter_class": argparse.RawDescriptionHelpFormatter,
        }

    about = _(
        "An unofficial camera referee for OKTO, the board game by Vince Vader. With no command, it opens the app."
    )
    firsts = [examples[0] for examples in EXAMPLES.values()]
    parser = Parser(prog="okto", description=about, parents=shared, allow_abbrev=False, **help_with(firsts))  # type: ignore[arg-type]
    parser.add_argument(
        "--version", action="version", version=f"okto-companion {__version__}", help=_("show the version, and exit")
    )
    commands = parser.add_subparsers(dest="command", metavar=_("COMMAND"))

    def command(name: str, job: str, *parents: Parser, inputs: str = "") -> argparse.ArgumentParser:
        settings = help_with(EXAMPLES[name]) | {"allow_abbrev": False}
        added = commands.add_parser(name, help=job, description=job, parents=[*parents, *shared], **settings)  # type: ignore[arg-type]
        if inputs:
            added.add_argument(
                "inputs", nargs="+", type=Path, metavar=inputs, help=_("a file, or - for standard input")
            )
        return added

    app = command("app", _("open the app"), board, mirrored)
    app.add_argument("--source", metavar=_("CAMERA_OR_FILE"), help=_("a camera's number, a photo, a video or a URL"))
    app.add_argument(
        "--screenshot", type=Path, metavar=_("OUT.png"), help=_("save the window at the first reading, and exit")
    )
    app.add_argument("--window", metavar=_("WxH"), help=_("the window's size (default: 1280x800, or what fits)"))
    example = command("example", _("judge a turn from two bundled, rendered pictures"), overlay)
    example.add_argument("--copy-to", type=Path, metavar=_("FOLDER"), help=_("copy the two pictures there instead"))
    learning = [output, corners, size, own_pieces, mirrored]
    calibrate = command("calibrate", _("learn a board, or a whole set, from a photo"), *learning)
    calibrate.add_argument("photo", type=Path, metavar=_("PHOTO"))
    calibrate.add_argument("--swap", action="store_true", help=_("the lighter kind of counter plays red"))
    calibrate.add_argument("--names", nargs=2, metavar=(_("RED"), _("YELLOW")), help=_("what to call the two kinds"))
    command("show", _("show a position or a board as it was understood"), *table, inputs=_("POSITION"))
    command(
        "read", _("read the pieces and dice in photos"), *table, size, corners, own_pieces, overlay, inputs=_("PHOTO")
    )
    command("dice", _("read the top face in close-ups of one D8"), mirrored, inputs=_("PHOTO"))
    moves = command("moves", _("list the legal placements of each die"), *table, overlay, inputs=_("POSITION"))
    moves.add_argument("--all", action="store_true", help=_("list every placement, however many"))
    command("check", _("judge one player's turn"), *table, overlay, inputs=_("BEFORE AFTER"))
    hint = command("hint", _("give the computer's whole turn"), *table, inputs=_("POSITION"))
    hint.add_argument(
        "--level",
        type=str.lower,
        choices=[level.value for level in Level],
        default="hard",
        help=_("how well it plays (default: hard)"),
    )
    hint.add_argument("--roll", type=_checked(_roll), metavar="5,3", help=_("the dice to stand, where none stand yet"))
    hint.add_argument(
        "--seed", type=_checked(_whole_number), default=0, metavar="N", help=_("another number may give another turn")
    )
    stock = command("stock", _("count what each player has left"), *table, overlay, inputs=_("POSITION"))
    stock.add_argument("--loose", action="store_true", help=_("count the discs spread on the table in a photo"))
    printing = command("print", _("write a board and discs to print"), output, board)
    printing.add_argument(
        "--paper", type=str.lower, choices=("a4", "letter"), default="a4", help=_("the paper's size (default: a4)")
    )
    printing.add_argument(
        "--cell",
        type=_checked(_cell_size),
        metavar="MM",
        help=_("a cell's side (default: what takes the fewest sheets)"),
    )
    printing.add_argument("--counter", type=_checked(_counter_size), metavar="MM", help=_("your counters' diameter"))
    watch = command("watch", _("follow and referee a game"), board, rule, mirrored)
    watch.add_argument("source", metavar=_("VIDEO_CAMERA_OR_URL"))
    watch.add_argument("--speak", action="store_true", help=_("say aloud what happens"))
    watch.add_argument(
        "--record", type=Path, metavar=_("GAME.json"), help=_("where to save it (default: with the app's games)")
    )
    watch.add_argument("--replace", action="store_true", help=_("let --record replace a file that is there"))
    replay = command("replay", _("step through a saved game"))
    replay.add_argument("game", nargs="?", type=Path, metavar=_("GAME.json"), help=_("default: the latest"))
    replay.add_argument(
        "--turn", type=_checked(_whole_number), metavar="N", help=_("show the board before and after this turn")
    )
    replay.add_argument(
        "--step", action="store_true", help=_("show each turn's boards, waiting for Enter on a terminal")
    )
    replay.add_argument("-o", "--output", type=Path, metavar=_("OUT.txt"), help=_("export the game as text"))
    replay.add_argument(
        "--review", action="store_true", help=_("show each side's chances, and the turns that decided it")
    )
    doctor = command("doctor", _("try the camera, models, voice and data folder, for a bug report"))
    doctor.add_argument("--source", metavar=_("CAMERA_OR_URL"), help=_("the camera to try (default: the first)"))
    return parser
