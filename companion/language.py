"""The language of everything that people read. English is the source; the rest is gettext."""

import gettext
import io
import locale
import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import NamedTuple

from okto import Colour, OktoError

LANGUAGES = {"en": "English", "pt_BR": "Português (Brasil)"}
ColourNames = tuple[str | None, str | None]
"""For red and for yellow: an English name that can be translated, the players' own word, or None for the usual."""


class Sides(NamedTuple):
    """What the two sides are called. A sentence uses a player's name where there is one, and else the colour."""

    colours: ColourNames = (None, None)
    players: tuple[str, str] = ("", "")  # as they were typed
    computer: Colour | None = None


# Portuguese puts an article before a colour, "a vez do vermelho", which would give a person's name a gender.
_ARTICLE = re.compile(r"\b(o|do|ao|pelo) \{(\w+)\}", re.IGNORECASE)
_WITHOUT_ARTICLE = {"o": "", "do": "de ", "ao": "a ", "pelo": "por "}

_current = "en"
_usual_sides = Sides()
_borrowed_sides: ContextVar[Sides | None] = ContextVar("sides", default=None)


def language_for(name: str) -> str | None:
    """Ours for a name such as `pt`, `pt-BR` or `Portuguese_Brazil`."""
    name = name.lower()
    return "pt_BR" if name.startswith(("pt", "portug")) else "en" if name.startswith("en") else None


def system_language() -> str:
    names = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    try:
        names.append(locale.getlocale()[0])
    except ValueError:  # a locale name that Python does not know
        names.append(None)
    return language_for(next(filter(None, names), "en")) or "en"


def set_language(code: str | None) -> None:
    """None follows the system."""
    global _current
    _current = code or system_language()


def current_language() -> str:
    return _current


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    import polib

    # Compiled as it loads, so that there is no binary copy to fall out of date.
    paths = sorted((Path(__file__).with_name("locale") / code).glob("*.po"))
    whole, *others = (polib.pofile(path.read_text(encoding="utf-8")) for path in paths)
    for other in others:
        whole.extend(other)
    return gettext.GNUTranslations(io.BytesIO(whole.to_binary()))


def _worded(fact: object) -> object:
    if isinstance(fact, Colour):
        return side_name(fact)
    return explain(fact) if isinstance(fact, OktoError) else fact


def _filled(text: str, facts: dict[str, object]) -> str:
    def without_article(match: re.Match[str]) -> str:
        fact = facts.get(match[2])
        is_person = isinstance(fact, Colour) and _typed_name(fact)
        return f"{_WITHOUT_ARTICLE[match[1].lower()]}{{{match[2]}}}" if is_person else match[0]

    if _current == "pt_BR":
        text = _ARTICLE.sub(without_article, text)
    return text.format(**{name: _worded(fact) for name, fact in facts.items()}) if facts else text


def _(text: str, /, **facts: object) -> str:
    """Translate, then fill in the facts. Of those, a colour becomes its side's name, and an error is translated."""
    return _filled(_catalogue(_current).gettext(text), facts)


def ngettext(singular: str, plural: str, count: int, /, **facts: object) -> str:
    """Like `_`, in the form that suits `{count}`."""
    return _filled(_catalogue(_current).ngettext(singular, plural, count), {"count": count, **facts})


def N_(text: str) -> str:
    """Mark a text that `_` will translate later."""
    return text


def speak_of(sides: Sides) -> None:
    """What every sentence calls the two sides, from now on."""
    global _usual_sides
    _usual_sides = sides


@contextmanager
def speaking_of(sides: Sides) -> Iterator[None]:
    """The same for a while and on this thread only, as when speaking of another game."""
    token = _borrowed_sides.set(sides)
    try:
        yield
    finally:
        _borrowed_sides.reset(token)


def set_colour_names(red: str | None, yellow: str | None) -> None:
    """`speak_of`, where there are counters but no players."""
    speak_of(Sides((red, yellow)))


def colour_names(red: str | None, yellow: str | None) -> AbstractContextManager[None]:
    """`speaking_of`, where there are counters but no players."""
    return speaking_of(Sides((red, yellow)))


def _sides() -> Sides:
    return _borrowed_sides.get() or _usual_sides


def colour_name(colour: Colour) -> str:
    red, yellow = _sides().colours
    return _(red or N_("red")) if colour is Colour.RED else _(yellow or N_("yellow"))


def _typed_name(colour: Colour) -> str:
    red, yellow = _sides().players
    return "" if colour is _sides().computer else red if colour is Colour.RED else yellow


def side_name(colour: Colour) -> str:
    return _("Computer") if colour is _sides().computer else _typed_name(colour) or colour_name(colour)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def explain(error: OktoError) -> str:
    return _(error.text, **error.facts)
