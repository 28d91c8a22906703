"""The advanced rules and the house rules."""

from dataclasses import dataclass
from typing import Literal

from okto.errors import OktoError, quoted

CHOICES = {
    "start": ("lines", "centre"),
    "reach": ("connected", "straight"),
    "capture": ("optional", "forced"),
    "ties": ("any", "most_cells"),
}
HOUSE_RULES = ("reach", "capture", "ties")
MOST_PIECES = 9999


def check_number(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise OktoError(
            "{name} must be a whole number from {low} to {high}, not {found}",
            name=name, low=low, high=high, found=quoted(value),
        )  # fmt: skip


def not_one_of(name: str, value: object, choices: tuple[str, ...]) -> OktoError:
    return OktoError(
        "{name} must be {choices}, not {found}", name=name, choices=" / ".join(choices), found=quoted(value)
    )


@dataclass(frozen=True)
class Rules:
    """The defaults are the basic game. docs/rules.md explains each option."""

    pieces: int = 100
    immortals: int = 0
    start: Literal["lines", "centre"] = "lines"
    sacrifice: bool = False
    reach: Literal["connected", "straight"] = "connected"
    capture: Literal["optional", "forced"] = "optional"
    ties: Literal["any", "most_cells"] = "any"

    def __post_init__(self) -> None:
        check_number("pieces", self.pieces, 1, MOST_PIECES)
        check_number("immortals", self.immortals, 0, MOST_PIECES)
        if not isinstance(self.sacrifice, bool):
            raise not_one_of("sacrifice", self.sacrifice, ("true", "false"))
        for name, choices in CHOICES.items():
            if getattr(self, name) not in choices:
                raise not_one_of(name, getattr(self, name), choices)
