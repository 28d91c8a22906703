"""The language of everything that people read. English is the source; the rest is gettext."""

import gettext
import io
import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from okto import Colour, OktoError

LANGUAGES = {"en": "English", "pt_BR": "Português (Brasil)"}
ColourNames = tuple[str | None, str | None]
"""For red and for yellow: an English name that can be translated, the players' own word, or None for the usual."""

_current = "en"
_usual_names: ColourNames = (None, None)
_borrowed_names: ContextVar[ColourNames | None] = ContextVar("colour names", default=None)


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
        return colour_name(fact)
    return explain(fact) if isinstance(fact, OktoError) else fact


def _filled(text: str, facts: dict[str, object]) -> str:
    return text.format(**{name: _worded(fact) for name, fact in facts.items()}) if facts else text


def _(text: str, /, **facts: object) -> str:
    """Translate, then fill in the facts. Of those, only colours and errors are translated."""
    return _filled(_catalogue(_current).gettext(text), facts)


def ngettext(singular: str, plural: str, count: int, /, **facts: object) -> str:
    """Like `_`, in the form that suits `{count}`."""
    return _filled(_catalogue(_current).ngettext(singular, plural, count), {"count": count, **facts})


def N_(text: str) -> str:
    """Mark a text that `_` will translate later."""
    return text


def set_colour_names(red: str | None, yellow: str | None) -> None:
    """What every sentence calls the two sides, from now on."""
    global _usual_names
    _usual_names = red, yellow


@contextmanager
def colour_names(red: str | None, yellow: str | None) -> Iterator[None]:
    """The same for a while and on this thread only, as when speaking of another game."""
    token = _borrowed_names.set((red, yellow))
    try:
        yield
    finally:
        _borrowed_names.reset(token)


def colour_name(colour: Colour) -> str:
    red, yellow = _borrowed_names.get() or _usual_names
    return _(red or N_("red")) if colour is Colour.RED else _(yellow or N_("yellow"))


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def explain(error: OktoError) -> str:
    return _(error.text, **error.facts)
