"""The language of everything that people read. English is the source; the rest is gettext."""

import gettext
import io
import locale
import os
from functools import cache
from pathlib import Path

from okto import Colour, OktoError

LANGUAGES = {"en": "English", "pt_BR": "Português (Brasil)"}
_current = "en"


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
    source = (Path(__file__).with_name("locale") / f"{code}.po").read_text(encoding="utf-8")
    return gettext.GNUTranslations(io.BytesIO(polib.pofile(source).to_binary()))


def _worded(fact: object) -> object:
    return colour_name(fact) if isinstance(fact, Colour) else explain(fact) if isinstance(fact, OktoError) else fact


def _(text: str, /, **facts: object) -> str:
    """Translate, then fill in the facts. Of those, only colours and errors are translated."""
    worded = {name: _worded(fact) for name, fact in facts.items()}
    translated = _catalogue(_current).gettext(text)
    return translated.format(**worded) if facts else translated


def colour_name(colour: Colour) -> str:
    return _("red") if colour is Colour.RED else _("yellow")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def explain(error: OktoError) -> str:
    return _(error.text, **error.facts)
