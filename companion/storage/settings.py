"""The settings, and their file."""

import json
import re
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from cattrs import Converter

from companion.camera.addresses import storable_address
from companion.language import LANGUAGES
from companion.speech.voice import Talk
from okto.format import check_version

SETTINGS_VERSION = 3
TEXT_SIZES = (1.0, 1.25, 1.5)


@dataclass(frozen=True)
class Settings:
    language: str | None = None  # None follows the system
    sound: bool = True
    talk: Talk = Talk.FOULS
    camera: int | None = 0  # None: no camera has been chosen
    stream: str = ""  # the address of a phone's stream, without its password; it is used in place of the camera
    mirrored: bool | None = None  # None: the reader notices it
    diagram: bool = False  # the table shows a diagram in place of the camera's picture
    game: str = ""  # the id of the game in hand
    game_set: str = ""  # the id of the set last used; empty for the built-in one
    lessons_done: tuple[str, ...] = ()
    new_game: dict[str, Any] = field(default_factory=dict)  # what was last chosen for a new game
    dark: bool = False  # the theme
    text_size: float = 1.0  # one of TEXT_SIZES


def settings_from_dict(data: dict[str, Any]) -> Settings:
    """Version 1 had no voice, and does not start to talk unasked."""
    check_version(data, SETTINGS_VERSION)
    settings = Converter(detailed_validation=False).structure({"talk": Talk.OFF} | data, Settings)
    return replace(
        settings,
        language=settings.language if settings.language in LANGUAGES else None,
        stream=storable_address(settings.stream),
        text_size=settings.text_size if settings.text_size in TEXT_SIZES else 1.0,
    )


def settings_to_dict(settings: Settings) -> dict[str, Any]:
    return {"version": SETTINGS_VERSION} | asdict(settings) | {"stream": storable_address(settings.stream)}


def without_password(text: str) -> str:
    """The text of a settings file, even of one that is damaged or cut short."""
    return re.sub(
        r'("stream"\s*:\s*)"((?:[^"\\\n]|\\.)*)("?)',
        lambda found: found[1] + json.dumps(storable_address(found[2]) if found[3] else ""),
        text,
    )
