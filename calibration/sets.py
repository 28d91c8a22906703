"""A game set, which is a board and the counters played on it, and the plain values of its file."""

import re
from dataclasses import dataclass, replace
from typing import Any

from okto.board import BUILT_IN_BOARD, SHORT_BOARD, Board
from okto.errors import OktoError, quoted
from okto.format import board_from_dict, board_to_dict, check_version
from okto.position import Colour
from vision.counters import Counters, Shade

COUNTERS_VERSION = 2  # a release that knows only red and yellow refuses this, and so cannot misread the counters
LONGEST_COLOUR_NAME = 20
STRONGEST_SHADE = 255  # white on the blackest paper

RGB = tuple[int, int, int]
"""From 0 to 255."""


@dataclass(frozen=True)
class Look:
    """How one kind of counter is shown to people."""

    name: str  # a word of `calibration.colour_names`, which `_()` translates, or a person's own word
    rgb: RGB


RED_DISC, YELLOW_DISC = Look("red", (217, 48, 42)), Look("yellow", (250, 204, 36))


@dataclass(frozen=True)
class GameSet:
    board: Board = BUILT_IN_BOARD
    counters: Counters | None = None  # None: red and yellow discs
    name: str = ""
    red: Look = RED_DISC  # the kind that plays red
    yellow: Look = YELLOW_DISC

    def __post_init__(self) -> None:
        for look in (self.red, self.yellow):
            if not 0 < len(look.name) <= LONGEST_COLOUR_NAME or not look.name.isprintable():
                raise OktoError(
                    "a colour's name takes 1 to {limit} letters, not {found}",
                    limit=LONGEST_COLOUR_NAME, found=quoted(look.name),
                )  # fmt: skip
        if self.red.name.casefold() == self.yellow.name.casefold():
            raise OktoError("the two kinds of counter need different names")

    @property
    def colour_names(self) -> tuple[str, str]:
        """Red's, then yellow's."""
        return self.red.name, self.yellow.name

    def look(self, colour: Colour) -> Look:
        return self.red if colour is Colour.RED else self.yellow

    def swapped(self) -> "GameSet":
        """The other kind plays red. Red and yellow discs always play their own colours."""
        if self.counters is None:
            return self
        return replace(self, counters=self.counters.swapped(), red=self.yellow, yellow=self.red)

    def renamed(self, name: str) -> "GameSet":
        return replace(self, name=" ".join(name.split()))

    def with_colour_names(self, red: str, yellow: str) -> "GameSet":
        """Raises `OktoError` for a name that is empty, too long, or the same as the other."""
        return replace(
            self,
            red=replace(self.red, name=" ".join(red.split())),
            yellow=replace(self.yellow, name=" ".join(yellow.split())),
        )


BUILT_IN_SET, SHORT_SET = GameSet(), GameSet(SHORT_BOARD)
BUNDLED_SETS = {"": BUILT_IN_SET, "short": SHORT_SET}
"""By id. A saved set's id is its file's name."""


def _bad_entry(key: str, value: object) -> OktoError:
    return OktoError("the set's {key} cannot be {found}: learn the set again", key=key, found=quoted(value))


def _shade_from(key: str, value: Any) -> Shade:
    if not isinstance(value, list | tuple) or len(value) != 3:
        raise _bad_entry(key, value)
    if any(type(number) not in (int, float) or not 0 <= number <= STRONGEST_SHADE for number in value):
        raise _bad_entry(key, value)
    return float(value[0]), float(value[1]), float(value[2])


def _look_from(key: str, entry: dict[str, Any], default: Look) -> Look:
    name, code = entry.get("name", default.name), entry.get("rgb", _colour_code(default.rgb))
    if not isinstance(name, str):
        raise _bad_entry(f"{key}.name", name)
    if not isinstance(code, str) or not re.fullmatch(r"#[0-9a-fA-F]{6}", code):
        raise _bad_entry(f"{key}.rgb", code)
    red, green, blue = bytes.fromhex(code[1:])
    return Look(" ".join(name.split()), (red, green, blue))


def _colour_code(rgb: RGB) -> str:
    return "#" + bytes(rgb).hex()


def set_from_dict(data: dict[str, Any]) -> GameSet:
    """Read a set file. A board file or a position is a set with red and yellow discs. Raises `OktoError`."""
    if data.get("version") is not None:
        check_version(data, COUNTERS_VERSION)
    board, name = board_from_dict({"values": data.get("values")}), " ".join(str(data.get("name") or "").split())
    kinds = data.get("counters")
    if kinds is None:
        return GameSet(board, name=name)
    if not isinstance(kinds, dict) or not all(isinstance(kinds.get(key), dict) for key in ("red", "yellow")):
        raise _bad_entry("counters", kinds)
    red, yellow = kinds["red"], kinds["yellow"]
    counters = None
    if "shade" in red or "shade" in yellow:
        counters = Counters(
            _shade_from("counters.red.shade", red.get("shade")),
            _shade_from("counters.yellow.shade", yellow.get("shade")),
        )
    looks = _look_from("counters.red", red, RED_DISC), _look_from("counters.yellow", yellow, YELLOW_DISC)
    return GameSet(board, counters, name, *looks)


def set_to_dict(game_set: GameSet) -> dict[str, Any]:
    """Plain values, ready for `json.dumps`. With red and yellow discs, it is a board file that any release reads."""
    data = board_to_dict(game_set.board)
    if game_set.name:
        data["name"] = game_set.name
    if game_set.counters or (game_set.red, game_set.yellow) != (RED_DISC, YELLOW_DISC):
        looks = {"red": game_set.red, "yellow": game_set.yellow}
        data["counters"] = {key: {"name": look.name, "rgb": _colour_code(look.rgb)} for key, look in looks.items()}
    if game_set.counters:
        data["version"] = COUNTERS_VERSION
        data["counters"]["red"]["shade"] = list(game_set.counters.red)
        data["counters"]["yellow"]["shade"] = list(game_set.counters.yellow)
    return data
